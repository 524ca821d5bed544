// The network view: a Stage of two Panes, kept in step with the model.

const LEGEND_ENTRIES = 10;

class Pane {
  constructor(parent, index) {
    this.index = index;
    this.el = element("div", "ex-pane", parent);
    this.el.hidden = true;
    this.edgeCanvas = element("canvas", "ex-edges", this.el);
    this.nodeCanvas = element("canvas", "ex-nodes", this.el);
    this.nodeCanvas.tabIndex = 0;
    this.nodeCanvas.setAttribute("role", "img");
    this.title = element("div", "ex-pane-title", this.el);
    this.legend = element("div", "ex-legend", this.el);
  }

  set(shape, paint, look) {
    this.el.hidden = !shape;
    if (shape === this.figure?.shape && paint === this.paint) return;
    this.paint = paint;
    this.figure = shape && new Figure(shape, paint);
    if (!shape) return;
    this.title.textContent = paint.title;
    this.nodeCanvas.setAttribute("aria-label", `${paint.title}. Arrow keys pan, + and − zoom, 0 fits.`);
    this.legend.replaceChildren();
    paint.legend?.forEach((name, tag) => {
      if (!this.figure.groups.has(tag) || this.legend.childElementCount === LEGEND_ENTRIES) return;
      element("span", "", this.legend, name).style.setProperty("--ex-swatch", colourOf(tag, look));
    });
  }

  draw(look) {
    const { figure } = this;
    const [width, height] = [this.el.clientWidth, this.el.clientHeight];
    if (!figure || !width || !height) return;
    figure.project(width, height);
    const state = [figure.edges, figure.shape.version, width, height, window.devicePixelRatio];
    if (state.some((part, i) => part !== this.edgeState?.[i])) {
      this.edgeState = state;
      paintEdges(freshContext(this.edgeCanvas, width, height), figure);
    }
    const context = freshContext(this.nodeCanvas, width, height);
    paintNodes(context, figure, look, width, height);
    if (this.lasso) paintLasso(context, this.lasso, look);
  }
}

class Stage {
  constructor(model, el, signal) {
    Object.assign(this, { model, el, shapes: [], sources: [] });
    this.panes = [0, 1].map((index) => new Pane(el, index));
    this.waiting = element("div", "ex-placeholder", el);
    this.tooltip = element("div", "ex-tooltip", el);
    this.tooltip.hidden = true;
    const tools = element("div", "ex-tools", el);
    if (model.get("selectable")) {
      const lasso = button("", tools, "Lasso", "Drag around nodes to select them (or hold Shift)", () => {
        lasso.setAttribute("aria-pressed", (this.lassoing = !this.lassoing));
      });
    }
    this.namesButton = button("", tools, "Names", "Show or hide the nodes' names", () => {
      this.named = !this.showsNames();
      this.redraw();
    });
    button("", tools, "Fit", "Fit the whole network in view (or double-click)", () => this.fit());
    for (const pane of this.panes) followPointer(pane, this, signal);
    signal.addEventListener("abort", () => cancelAnimationFrame(this.frame));
  }

  showsNames(shape = this.shapes[0]) {
    return this.named ?? Boolean(shape?.named);
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.el.clientWidth) this.draw();
    });
  }

  // Catch up with the model. A hidden view does this only when it is uncovered.
  load(look) {
    for (const index of [0, 1]) {
      const data = this.model.get(`shape${index}`);
      if (data === this.sources[index]) continue;
      this.sources[index] = data;
      this.shapes[index] = data.xy && new Shape(data, this.shapes[index]);
    }
    const [first, second] = this.shapes;
    const moved = this.model.get("moved");
    if (first && moved !== this.moved) {
      for (const [node, place] of Object.entries((this.moved = moved))) first.place(Number(node), ...place);
    }
    for (const pane of this.panes) {
      const paint = this.model.get(`paint${pane.index}`);
      pane.set(paint.marks && ((pane.index && second) || first), paint, look);
    }
    if (this.hovered && this.hovered.figure !== this.hovered.pane.figure) this.hover(null, -1);
    this.waiting.textContent = first ? "" : this.model.get("placeholder");
  }

  draw() {
    const look = { theme: themeOf(this.el), palette: this.model.get("palette"), grey: this.model.get("grey") };
    this.load(look);
    const now = performance.now();
    const gliding = this.shapes.map((shape) => shape?.advance(now));
    const selected = this.flags(this.shapes[0], this.model.get("selected"));
    const lit = this.hovered?.group && this.flags(this.hovered.figure.shape, this.hovered.group);
    for (const pane of this.panes) {
      const shape = pane.figure?.shape;
      pane.draw({
        ...look,
        named: this.showsNames(shape),
        selected: shape === this.shapes[0] && selected,
        lit: shape === this.hovered?.figure.shape && lit,
      });
    }
    this.namesButton.setAttribute("aria-pressed", this.showsNames());
    this.el.dataset.moving = gliding.includes(true);
    if (gliding.includes(true)) this.redraw();
  }

  flags(shape, nodes) {
    if (!shape || !nodes.length) return null;
    const flags = new Uint8Array(shape.size);
    for (const node of nodes) flags[node] = 1;
    return flags;
  }

  fit() {
    for (const shape of this.shapes) shape?.fit();
    this.redraw();
  }

  hover(pane, node) {
    if (node < 0 ? !this.hovered : this.hovered?.node === node && this.hovered.pane === pane) return;
    const figure = pane?.figure;
    this.hovered = node < 0 ? null : { pane, figure, node, group: figure.groups.get(figure.tags[node]) };
    this.tooltip.hidden = node < 0;
    this.el.classList.toggle("ex-over-node", node >= 0);
    this.redraw();
    if (node < 0) return;
    const [heading, body] = figure.describe(node);
    this.tooltip.replaceChildren(element("strong", "", null, heading), element("div", "", null, body));
    const [x, y] = [pane.el.offsetLeft + figure.x[node], pane.el.offsetTop + figure.y[node]];
    const beside = (at, size, room) => Math.max(2, at + 14 + size > room ? at - 14 - size : at + 14);
    this.tooltip.style.translate = `${beside(x, this.tooltip.offsetWidth, this.el.clientWidth)}px ${beside(y, this.tooltip.offsetHeight, this.el.clientHeight)}px`;
  }

  selects(pane) {
    return this.model.get("selectable") && pane.figure.shape === this.shapes[0];
  }

  // A click on a node adds it to the selection or takes it out. One on the background clears it.
  click(pane, node) {
    if (node >= 0) this.model.send({ event: "pick", picture: pane.index, node });
    if (!this.selects(pane)) return;
    if (node < 0) return this.select([], false);
    const members = new Set(pane.figure.members(node));
    const selected = this.model.get("selected");
    if (selected.includes(node)) this.select(selected.filter((each) => !members.has(each)), false);
    else this.select([...members], true);
  }

  select(nodes, adding) {
    this.save("selected", [...new Set([...(adding ? this.model.get("selected") : []), ...nodes])]);
  }

  dropped(pane, nodes) {
    const { shape } = pane.figure;
    if (shape !== this.shapes[0]) return;
    const places = nodes.map((node) => [node, [shape.xy[2 * node], shape.xy[2 * node + 1]]]);
    this.save("moved", { ...this.model.get("moved"), ...Object.fromEntries(places) });
  }

  save(name, value) {
    this.model.set(name, value);
    this.model.save_changes();
  }
}

export default view(({ model, el, signal, watch }) => {
  const stage = new Stage(model, el, signal);
  watch(["shape0", "shape1", "paint0", "paint1", "selected", "moved", "placeholder"], () => stage.redraw());
  onAppearance(el, signal, () => stage.redraw());
});
