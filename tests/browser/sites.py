"""Checks for any built site, and a static host that serves one under a path."""

from contextlib import contextmanager
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit


class _Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.anchors = [], {""}
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.links += [(tag, to) for key, to in attributes if key in ("href", "src", "data-script")]
        self.anchors |= {value for key, value in attributes if key == "id"}


def broken_links(folder):
    """Return the addresses that lead nowhere, depend on the site's path, or load from elsewhere."""
    pages = {path.name: _Page(path) for path in folder.glob("*.html")}
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}

    def works(name, tag, link):
        address = urlsplit(link)
        if address.scheme or address.netloc:
            return tag == "a" or address.scheme == "data"
        target = unquote(address.path) or name
        anchors = pages[target].anchors if target in pages else {""}
        return target in files and unquote(address.fragment) in anchors

    found = [(name, tag, link) for name, page in pages.items() for tag, link in page.links]
    assert found
    return [(name, link) for name, tag, link in found if not works(name, tag, link)]


@contextmanager
def hosting(folder):
    """Serve a folder on loopback, under its own name as the path."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/{folder.name}/")
        finally:
            server.shutdown()
