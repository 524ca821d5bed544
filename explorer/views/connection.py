"""The notice that a panel shows when its kernel or server has gone."""

from explorer.views.base import View, asset, script


class KernelNotice(View):
    """Hidden until the panel around it can no longer answer. It then says what to do."""

    _esm = script("connection.js")
    _css = asset("connection.css")

    def __init__(self) -> None:
        super().__init__("ex-connection")
