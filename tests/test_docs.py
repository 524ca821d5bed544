"""The manual: its examples run, its links lead somewhere, and its tables match the code."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

import explorer

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^\1```", re.M | re.S)


def for_each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return FENCED.sub("", text_of(page))


def script_of(page):
    """Return a page's Python blocks, each on the lines that it has in the page."""
    text, script = text_of(page), ""
    for block in FENCED.finditer(text):
        if block[2] == "python":
            script += "\n" * (text.count("\n", 0, block.start(3)) - script.count("\n"))
            script += re.sub(f"(?m)^{block[1]}", "", block[3])
    return script


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"\]\(.*?\)", "", prose_of(page)))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@for_each([page for page in PAGES if script_of(page)])
def test_the_examples_run(page, tmp_path):
    # In a process of its own, as an example may register a property or start workers.
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script_of(page)],
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert result.returncode == 0, result.stderr


@for_each(PAGES)
def test_links_and_images_resolve(page):
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
    links = re.findall(r'(?:\]\(|\b(?:src|srcset|href)="|^\[.+\]: )([^\s")]+)', prose, re.M)
    for link in map(urlsplit, links):
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), link.geturl()
            if link.fragment and target.suffix == ".md":
                assert unquote(link.fragment) in anchors_of(target), link.geturl()


def test_the_api_page_lists_each_public_name_once():
    listed = re.findall(r"(?m)^\| `(\w+)` \|", text_of(ROOT / "docs" / "api.md"))
    assert sorted(listed) == sorted(explorer.__all__)


def test_the_limits_are_those_of_the_code():
    rows = re.findall(r"(?m)^\|.*", text_of(ROOT / "docs" / "limits.md"))[2:]
    # Each line names the constant that sets the limit in the same row of the page.
    for row, source in zip(rows, text_of(ROOT / "tests" / "limits.txt").split(), strict=True):
        stated = row.split("|")[-2].strip()
        module, constant = re.fullmatch(r"([a-z_.]+)\.(_?[A-Z].*)", source).groups()
        limit = eval(constant, vars(import_module(f"explorer.{module}")))
        assert stated == f"{limit:,}", source
