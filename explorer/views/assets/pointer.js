// The mouse, touch and keys on one pane of a Stage.

const CLICK_PIXELS = 4;
// A wheel that was scrolling the page a moment ago goes on scrolling it.
const SCROLL_PAUSE_MS = 350;

function followPointer(pane, stage, signal) {
  const canvas = pane.nodeCanvas;
  const on = (event, handler, options) =>
    canvas.addEventListener(event, (each) => pane.figure && handler(each), { signal, ...options });
  const at = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  let drag = null;

  on("pointerdown", (event) => {
    if (event.button) return;
    const point = at(event);
    const lasso = stage.selects(pane) && (stage.lassoing || event.shiftKey);
    drag = { start: point, last: point, node: pane.figure.nodeAt(...point), lasso, figure: pane.figure };
    canvas.setPointerCapture(event.pointerId);
  });

  on("pointermove", (event) => {
    const point = at(event);
    if (drag && drag.figure.shape !== pane.figure.shape) drag = null;
    if (!drag) return stage.hover(pane, pane.figure.nodeAt(...point));
    drag.moved ||= Math.hypot(point[0] - drag.start[0], point[1] - drag.start[1]) > CLICK_PIXELS;
    if (!drag.moved) return;
    const { shape, camera } = pane.figure;
    const [dx, dy] = [point[0] - drag.last[0], point[1] - drag.last[1]];
    drag.last = point;
    if (drag.lasso) (pane.lasso ??= [drag.start]).push(point);
    else if (drag.node < 0) shape.panBy(dx, dy);
    else {
      for (const node of drag.figure.members(drag.node)) {
        shape.place(node, shape.xy[2 * node] + dx / camera.scale, shape.xy[2 * node + 1] + dy / camera.scale);
      }
    }
    stage.hover(pane, -1);
    stage.redraw();
  });

  on("pointerup", (event) => {
    if (!drag) return;
    if (pane.lasso) stage.select(enclosed(pane.figure, pane.lasso), event.shiftKey);
    else if (!drag.moved) stage.click(pane, drag.node);
    else if (drag.node >= 0) stage.dropped(pane, drag.figure.members(drag.node));
  });
  on("lostpointercapture", () => {
    drag = pane.lasso = null;
    stage.redraw();
  });
  on("pointerleave", () => stage.hover(pane, -1));
  on("dblclick", (event) => pane.figure.nodeAt(...at(event)) < 0 && stage.fit());
  // JupyterLab would take a shift-click as selecting cells.
  on("mousedown", (event) => event.shiftKey && (event.stopPropagation(), event.preventDefault()));

  let scrolled = -Infinity;
  document.addEventListener("wheel", (event) => event.defaultPrevented || (scrolled = event.timeStamp), { signal, passive: true });
  on("wheel", (event) => {
    if (event.timeStamp - scrolled < SCROLL_PAUSE_MS && !event.ctrlKey) return;
    event.preventDefault();
    const [x, y] = at(event);
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    const factor = Math.exp(-Math.max(-0.5, Math.min(0.5, pixels * (event.ctrlKey ? 0.01 : 0.002))));
    pane.figure.shape.zoomBy(factor, x - canvas.clientWidth / 2, y - canvas.clientHeight / 2 - TITLE_SHIFT);
    stage.hover(pane, -1);
    stage.redraw();
  }, { passive: false });

  on("keydown", (event) => {
    const { shape } = pane.figure;
    const action = {
      ArrowLeft: () => shape.panBy(30, 0),
      ArrowRight: () => shape.panBy(-30, 0),
      ArrowUp: () => shape.panBy(0, 30),
      ArrowDown: () => shape.panBy(0, -30),
      "+": () => shape.zoomBy(1.3),
      "=": () => shape.zoomBy(1.3),
      "-": () => shape.zoomBy(1 / 1.3),
      0: () => shape.fit(),
      Escape: () => stage.select([], false),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
    stage.redraw();
  });
}

function enclosed(figure, lasso) {
  const context = document.createElement("canvas").getContext("2d");
  for (const [x, y] of lasso) context.lineTo(x, y);
  return figure.nodes
    .filter((node) => context.isPointInPath(figure.x[node], figure.y[node]))
    .flatMap((node) => figure.members(node));
}
