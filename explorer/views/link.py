"""A button that copies a link to the page, whose address follows a query string."""

import traitlets

from explorer.views.base import View, asset, script


class ShareLink(View):
    """Keeps `query` in the address bar, so that a reload or a copy of the link restores it."""

    _esm = script("link.js")
    _css = asset("demo.css")

    query = traitlets.Unicode().tag(sync=True)
    #: What the link leaves out, if anything.
    caveat = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__("ex-link")
