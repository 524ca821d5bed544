from tests.browser.browsers import launch  # noqa: F401
