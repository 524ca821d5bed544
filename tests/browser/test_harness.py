"""The tests' own watchfulness, on which the claim that nothing loads from the internet rests."""

import pytest

from tests.browser.driving import watched_page


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ("await fetch('http://127.0.0.1:8/a').catch(() => null)", "127.0.0.1"),
        ("setTimeout(() => { throw Error('thrown') })", "thrown"),
    ],
)
def test_a_request_or_an_error_fails_a_watched_page(each_browser, tmp_path, script, fault):
    ending = "setTimeout(() => (document.title = 'done'), 300)"
    (path := tmp_path / "page.html").write_text(f"<script type=module>{script}; {ending}</script>")
    with pytest.raises(AssertionError, match=fault), watched_page(each_browser) as page:
        page.goto(path.as_uri())
        page.wait_for_function("document.title === 'done'")
