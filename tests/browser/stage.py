"""A network view on a bare page, with a stand-in for the widget model and no kernel."""

import base64

from explorer.views.network import NetworkView

DARK = "--jp-layout-color0:#111;--jp-layout-color1:#212121;--jp-ui-font-color1:#ddd;color:#ddd"
_MOUNT = """async (source) => {
    const script = new Blob([source], { type: "text/javascript" });
    const module = await import(URL.createObjectURL(script));
    const [state, handlers] = [{}, {}];
    window.sent = [];
    window.model = {
        get: (name) => state[name],
        set: (name, value) => ((state[name] = value), handlers[`change:${name}`]?.()),
        on: (event, handler) => (handlers[event] = handler),
        send: (message) => sent.push(message),
        off() {},
        save_changes() {},
    };
    const revived = (value) => {
        if (value?.base64 !== undefined) {
            return new DataView(Uint8Array.from(atob(value.base64), (c) => c.charCodeAt(0)).buffer);
        }
        if (value?.constructor !== Object) return value;
        return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, revived(each)]));
    };
    window.receive = (all) => Object.entries(revived(all)).forEach((each) => model.set(...each));
    // Keep the Stage, and each piece of text of the latest painting of each pane.
    window.texts = new Map();
    const context = CanvasRenderingContext2D.prototype;
    const { fillText, clearRect } = context;
    context.clearRect = function (...box) {
        texts.set(this.canvas, []);
        clearRect.apply(this, box);
    };
    context.fillText = function (text, x, y, ...rest) {
        texts.get(this.canvas).push({ text, x, y, half: this.measureText(text).width / 2 });
        fillText.call(this, text, x, y, ...rest);
    };
    window.mount = () => module.default.render({ model, el: document.querySelector(".ex-canvas") });
}"""


class Stage:
    """Shows a view's traits in a page, and hands the page's messages back to the view."""

    def __init__(self, page, view=None, width=900, height=400, dark=False, beside=""):
        self.page, self.view, self._sent = page, view or NetworkView(), {}
        page.set_content(
            f"<style>{self.view._css}</style><body style='margin:0;font-family:sans-serif;"
            f"{DARK * dark}'><div class='ex-panel'><div class='ex-canvas' "
            f"style='width:{width}px;height:{height}px;border:0'></div>{beside}</div>"
        )
        exposed = "const stage = (window.stage = new Stage(model, el, signal));"
        source = str(self.view._esm).replace("const stage = new Stage(model, el, signal);", exposed)
        page.evaluate(_MOUNT, source)
        self._send()
        page.evaluate("void mount()")

    def show(self, *pictures, **options):
        self.view.show(*pictures, **options)
        self._send()
        return self.settled()

    def settled(self):
        self.page.wait_for_function("!stage.frame")
        return self

    def relay(self):
        """Give the view the messages that the page has sent."""
        for message in self.page.evaluate("sent.splice(0)"):
            self.view._receive(message, [])

    def place(self, node, pane=0):
        """Return where a node is on the page."""
        script = """([node, pane]) => {
            const { el, figure } = stage.panes[pane];
            return [el.offsetLeft + figure.x[node], el.offsetTop + figure.y[node]];
        }"""
        return self.settled().page.evaluate(script, [int(node), pane])

    def texts(self, pane=0):
        """Return what is written on a pane's canvas: each text, its x and y, and half its width."""
        return self.settled().page.evaluate(f"texts.get(stage.panes[{pane}].nodeCanvas)")

    def _send(self):
        state = {k: v for k, v in self.view.get_state().items() if not k.startswith("_")}
        changed = {name: value for name, value in state.items() if self._sent.get(name) != value}
        self._sent = state
        self.page.evaluate("traits => receive(traits)", _encoded(changed))


def _encoded(value):
    if isinstance(value, bytes):
        return {"base64": base64.b64encode(value).decode()}
    if isinstance(value, dict):
        return {key: _encoded(each) for key, each in value.items()}
    return [_encoded(each) for each in value] if isinstance(value, list | tuple) else value
