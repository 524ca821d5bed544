// The mouse, touch and keys on one pane of a Stage.

// How far from a node a pointer may be, and how far it may stray in a click.
const SLACK = { mouse: 4, pen: 6, touch: 12 };
// A wheel that was scrolling the page a moment ago goes on scrolling it.
const SCROLL_PAUSE_MS = 350;

function followPointer(pane, stage, signal) {
  const canvas = pane.nodeCanvas;
  const on = (event, handler, options) =>
    canvas.addEventListener(event, (each) => pane.figure?.middle && handler(each), { signal, ...options });
  const at = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const slack = (event) => SLACK[event.pointerType] ?? SLACK.mouse;
  const nodeAt = (event) => pane.figure.nodeAt(...at(event), slack(event));
  const zoomAt = (factor, [x, y]) => pane.camera.zoomBy(factor, x - pane.figure.middle[0], y - pane.figure.middle[1]);
  const pressed = new Map();
  let drag = null;

  on("pointerdown", (event) => {
    if (event.button) return;
    pressed.set(event.pointerId, at(event));
    canvas.setPointerCapture(event.pointerId);
    const lasso = stage.selects(pane) && (stage.lassoing || event.shiftKey);
    const node = nodeAt(event);
    // A finger covers many nodes, so it drags only the one that it has tapped, and otherwise pans.
    const held = node >= 0 && !pane.figure.cells && (event.pointerType !== "touch" || stage.pointed?.node === node);
    drag = pressed.size > 1 ? { ...drag, moved: true, held: false, lasso: false } : { start: at(event), node, held, lasso };
    drag.graph = pane.figure.graph;
  });

  on("pointermove", (event) => {
    const [point, last] = [at(event), pressed.get(event.pointerId)];
    if (drag?.graph !== pane.figure.graph) drag = null;
    if (!drag || !last) return stage.point(pane, nodeAt(event), point);
    drag.moved ||= Math.hypot(point[0] - drag.start[0], point[1] - drag.start[1]) > slack(event);
    if (!drag.moved) return;
    pressed.set(event.pointerId, point);
    const [dx, dy] = [point[0] - last[0], point[1] - last[1]];
    const other = [...pressed.values()].find((each) => each !== point);
    if (other) {
      const apart = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      pane.camera.panBy(dx / 2, dy / 2);
      zoomAt(apart(point) / apart(last), [(point[0] + other[0]) / 2, (point[1] + other[1]) / 2]);
    } else if (drag.lasso) (pane.lasso ??= [drag.start]).push(point);
    else if (drag.held) stage.drag(pane, drag.node, dx / pane.figure.scale, dy / pane.figure.scale);
    else pane.camera.panBy(dx, dy);
    stage.point(null);
    stage.redraw();
  });

  on("pointerup", (event) => {
    if (!drag) return;
    if (pane.lasso) stage.select(stage.inFirst(pane, enclosed(pane.figure, pane.lasso)), event.shiftKey);
    else if (drag.moved) drag.held && stage.dropped(pane, drag.node);
    else {
      stage.point(pane, drag.node, at(event));
      stage.click(pane, drag.node);
    }
  });
  on("lostpointercapture", (event) => {
    pressed.delete(event.pointerId);
    if (!pressed.size) drag = pane.lasso = null;
    stage.redraw();
  });
  // What a finger has tapped stays lit after it lifts.
  on("pointerleave", (event) => event.pointerType === "touch" || stage.point(null));
  on("blur", () => stage.point(null));
  on("dblclick", (event) => (pane.figure.cells || nodeAt(event) < 0) && stage.fit());
  // JupyterLab would take a shift-click as selecting cells.
  on("mousedown", (event) => event.shiftKey && (event.stopPropagation(), event.preventDefault()));

  let scrolled = -Infinity;
  document.addEventListener("wheel", (event) => event.defaultPrevented || (scrolled = event.timeStamp), { signal, passive: true });
  on("wheel", (event) => {
    if (event.timeStamp - scrolled < SCROLL_PAUSE_MS && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoomAt(Math.exp(-Math.max(-0.5, Math.min(0.5, pixels * (event.ctrlKey ? 0.01 : 0.002)))), at(event));
    stage.point(null);
    stage.redraw();
  }, { passive: false });

  on("keydown", (event) => {
    const { camera } = pane;
    const action = {
      ArrowLeft: () => camera.panBy(30, 0),
      ArrowRight: () => camera.panBy(-30, 0),
      ArrowUp: () => camera.panBy(0, 30),
      ArrowDown: () => camera.panBy(0, -30),
      "+": () => camera.zoomBy(1.3),
      "=": () => camera.zoomBy(1.3),
      "-": () => camera.zoomBy(1 / 1.3),
      0: () => camera.fit(),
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
  return figure.nodes.filter((node) => context.isPointInPath(figure.x[node], figure.y[node]));
}

// Light the group or the node named by any element of the same panel that is pointed at or focused.
function followPanel(stage, signal) {
  const follow = ({ type, target }) => {
    const leaving = type === "focusout" || type === "pointerout";
    const source = !leaving && target.closest?.("[data-group], [data-node]");
    const ours = source && source.closest(".ex-panel") === stage.el.closest(".ex-panel");
    const { group, node } = ours ? source.dataset : {};
    if (group === stage.outside.group && node === stage.outside.node) return;
    stage.outside = { group, node };
    stage.redraw();
  };
  for (const event of ["pointerover", "pointerout", "focusin", "focusout"]) {
    document.addEventListener(event, follow, { signal, passive: true });
  }
}
