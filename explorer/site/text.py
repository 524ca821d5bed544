"""A notebook's Markdown and code as HTML, with formulas as MathML, which browsers draw."""

from collections.abc import Mapping
from html import escape, unescape
from urllib.parse import quote, unquote, urlsplit

import mistune
from latex2mathml.converter import convert
from mistune.util import striptags
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


class _Renderer(mistune.HTMLRenderer):
    def __init__(self, pages: Mapping[str, str]) -> None:
        super().__init__(escape=False)
        self._pages = pages

    def heading(self, text: str, level: int, **attributes: object) -> str:
        # The same anchors as Jupyter's, so that a link to a section works in both.
        anchor = escape(unescape(striptags(text)).replace(" ", "-"))
        return f'<h{level} id="{anchor}">{text}</h{level}>\n'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        address = urlsplit(url)
        if address.scheme or address.netloc or not address.path:
            return super().link(text, url, title)
        page = self._pages.get(unquote(address.path).removeprefix("./"))
        if page is None:  # A file beside the notebook, which the site does not have.
            return text
        return super().link(text, address._replace(path=quote(page)).geturl(), title)

    def inline_math(self, text: str) -> str:
        return convert(text)

    def block_math(self, text: str) -> str:
        return f'<div class="formula">{convert(text, display="block")}</div>\n'


def markdown_html(source: str, pages: Mapping[str, str]) -> str:
    """Render Markdown. `pages` gives the page that stands for each notebook, for links."""
    plugins = ["math", "strikethrough", "table"]
    return str(mistune.create_markdown(renderer=_Renderer(pages), plugins=plugins)(source))


def code_html(source: str) -> str:
    """Render Python with the classes of Pygments."""
    return highlight(source, PythonLexer(), HtmlFormatter())
