// The network view: a Stage of two Panes, kept in step with the model.

class Pane {
  constructor(parent, index) {
    Object.assign(this, { index, data: {}, ownCamera: new Camera() });
    this.el = element("div", "ex-pane", parent);
    this.el.hidden = true;
    this.edgeCanvas = element("canvas", "ex-edges", this.el);
    this.nodeCanvas = element("canvas", "ex-nodes", this.el);
    this.nodeCanvas.tabIndex = 0;
    this.nodeCanvas.setAttribute("role", "img");
    this.title = element("div", "ex-pane-title", this.el);
    this.legend = element("div", "ex-legend", this.el);
  }

  // Rebuild the parts whose data have changed. The second pane may share those of the `first`.
  load(model, first) {
    const [graph, places, paint] = ["graph", "places", "paint"].map((part) => model.get(part + this.index));
    const { data, graph: oldGraph, shape: oldShape } = this;
    this.data = { graph, places, paint };
    this.el.hidden = !paint.inks;
    if (!paint.inks) return Object.assign(this, { graph: null, shape: null, figure: null });
    if (graph.same) this.graph = first.graph;
    else if (graph !== data.graph) this.graph = new Graph(graph);
    if (places.same) this.shape = first.shape;
    else if (places !== data.places || this.graph !== oldGraph) this.shape = new Shape(this.graph, places, oldShape);
    // A picture of the first one's nodes, or of its groups, moves and lights up with it.
    this.linked = this === first || this.graph === first.graph || this.shape.owners?.length === first.graph.size;
    this.camera = this.linked ? first.ownCamera : this.ownCamera;
    if (this.graph !== oldGraph || !paint.cells !== !data.paint?.cells) this.ownCamera.fit();
    if (this.shape === oldShape && paint === data.paint) return;
    this.figure = new (paint.cells ? Matrix : Figure)(this.shape, paint);
    this.title.textContent = paint.title;
    this.nodeCanvas.setAttribute("aria-label", `${paint.title}. Arrow keys pan, + and − zoom, 0 fits.`);
    if (String(paint.legend) === String(data.paint?.legend)) return;
    this.legend.replaceChildren();
    for (const [colour, text] of paint.legend) {
      element("span", colour && "ex-key", this.legend, text).style.setProperty("--ex-swatch", colour);
    }
  }

  draw(look) {
    const { figure, shape, camera } = this;
    const { width, height } = look;
    if (!width || !height) return;
    figure.project(camera, width, height, look.bottom);
    const state = [shape, shape.version, figure.outlined, figure.cells, camera.zoom, ...camera.pan, ...figure.middle, window.devicePixelRatio];
    if (state.some((part, i) => part !== this.edgeState?.[i])) {
      this.edgeState = state;
      const context = freshContext(this.edgeCanvas, width, height);
      this.heads = figure.cells ? [] : paintEdges(context, figure);
    }
    figure.heads = this.heads;
    this.el.classList.toggle("ex-dimmed", Boolean(look.lit));
    const context = freshContext(this.nodeCanvas, width, height);
    (figure.cells ? paintMatrix : paintNodes)(context, figure, look);
    if (this.lasso) paintLasso(context, this.lasso, look);
  }

  // Flag the nodes here that stand for these nodes of the first picture.
  flags(nodes) {
    if (!this.linked || !nodes.length) return null;
    const flags = new Uint8Array(this.shape.size);
    for (const node of nodes) flags[this.index && this.shape.owners ? this.shape.owners[node] : node] = 1;
    return flags;
  }
}

class Stage {
  constructor(model, el, signal) {
    Object.assign(this, { model, el, outside: {} });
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
    el.style.setProperty("--ex-tools", tools.childElementCount);
    for (const pane of this.panes) followPointer(pane, this, signal);
    followPanel(this, signal);
    signal.addEventListener("abort", () => cancelAnimationFrame(this.frame));
  }

  showsNames(pane = this.panes[0]) {
    return this.named ?? Boolean(pane.graph?.named);
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.el.clientWidth) this.draw();
    });
  }

  // The model is read here, so a hidden view does no work until it is shown.
  draw() {
    const [first] = this.panes;
    for (const pane of this.panes) pane.load(this.model, first);
    if (this.pointed && this.pointed.graph !== this.pointed.pane.graph) this.point(null);
    const waiting = first.figure ? "" : this.model.get("placeholder");
    if (this.waiting.textContent !== waiting) this.waiting.textContent = waiting;
    const shown = this.panes.filter((pane) => pane.figure);
    const now = performance.now();
    const gliding = shown.map((pane) => pane.shape.advance(now)).includes(true);
    const theme = themeOf(this.el);
    const bottom = Math.max(0, ...shown.map((pane) => pane.legend.offsetHeight));
    const sizes = shown.map((pane) => ({ width: pane.el.clientWidth, height: pane.el.clientHeight }));
    for (const pane of shown) {
      const selected = pane.flags(this.model.get("selected"));
      pane.draw({ theme, bottom, ...sizes[pane.index], selected, named: this.showsNames(pane), ...this.lighting(pane) });
    }
    this.namesButton.setAttribute("aria-pressed", this.showsNames());
    this.el.dataset.moving = gliding;
    if (gliding) this.redraw();
  }

  // The nodes of a pane that stand out, and the steps of the walker that is pointed at.
  lighting(pane) {
    const { pointed, outside } = this;
    const first = this.panes[0].figure;
    if (!pointed) {
      let nodes = this.model.get("lit");
      if (outside.node) nodes = [Number(outside.node)];
      else if (outside.group) nodes = first.nodes.filter((node) => first.tags[node] === Number(outside.group));
      return { lit: pane.flags(nodes), steps: [] };
    }
    const { figure } = pointed.pane;
    const group = figure.groups.get(pointed.tag)?.nodes ?? [];
    const own = pointed.node < 0 ? group : [pointed.node, ...(figure.cells ? [] : group)];
    if (pane !== pointed.pane) return { lit: pane.flags(this.inFirst(pointed.pane, own)), steps: [] };
    const steps = figure.cells ? [] : pane.graph.steps(pointed.node);
    const lit = new Uint8Array(pane.shape.size);
    for (const node of [...own, ...steps.map((step) => step.to)]) lit[node] = 1;
    return { lit: group.length || pane.graph.chances ? lit : null, steps };
  }

  // The nodes of the first picture that these nodes of a pane stand for.
  inFirst(pane, nodes) {
    if (!pane.linked) return [];
    if (!pane.index || !pane.shape.owners) return nodes;
    const chosen = new Set(nodes);
    return this.panes[0].figure.nodes.filter((node) => chosen.has(pane.shape.owners[node]));
  }

  fit() {
    for (const pane of this.panes) pane.ownCamera.fit();
    this.redraw();
  }

  // Point at a node, or at the group whose label is at (x, y), or at nothing.
  point(pane, node = -1, [x, y] = []) {
    const figure = pane?.figure;
    const label = figure?.labels?.find(({ place, half }) => Math.abs(place[0] - x) < half && Math.abs(place[1] - y) < 7);
    if (label && figure.shape.owners) node = label.group.nodes[0];
    const tag = node >= 0 ? figure.tags[node] : label?.group.tag;
    const before = this.pointed;
    this.pointed = tag === undefined ? null : { pane, node, tag, graph: pane.graph };
    if (before?.node === this.pointed?.node && before?.tag === tag && before?.pane === this.pointed?.pane && !figure?.cells) return;
    this.tooltip.hidden = node < 0;
    this.el.classList.toggle("ex-over-node", node >= 0);
    this.redraw();
    if (node >= 0) this.showTooltip(pane, node, x, y);
  }

  showTooltip(pane, node, x, y) {
    const [first] = this.panes;
    const [heading, lines] = pane.figure.describe(node, pane.index && pane.linked && first.graph);
    const details = pane.graph === first.graph && !pane.figure.cells && this.model.get("details")?.[node];
    this.tooltip.replaceChildren(element("strong", "", null, heading), element("div", "", null, lines.join("\n")));
    if (details) element("div", "ex-attributes", this.tooltip, details);
    const beside = (at, size, room) => Math.max(2, Math.min(room - size - 2, at + 18 + size > room ? at - 18 - size : at + 18));
    const left = beside(pane.el.offsetLeft + x, this.tooltip.offsetWidth, this.el.clientWidth);
    const top = beside(pane.el.offsetTop + y, this.tooltip.offsetHeight, this.el.clientHeight);
    this.tooltip.style.translate = `${left}px ${top}px`;
  }

  selects(pane) {
    return this.model.get("selectable") && pane.linked;
  }

  // A click on a node adds it to the selection or takes it out. One on the background clears it.
  click(pane, node) {
    if (node >= 0) this.model.send({ event: "pick", picture: pane.index, node });
    if (!this.selects(pane)) return;
    const members = new Set(node < 0 ? [] : this.inFirst(pane, [node]));
    const selected = this.model.get("selected");
    if (selected.some((each) => members.has(each))) this.select(selected.filter((each) => !members.has(each)), false);
    else this.select([...members], node >= 0);
  }

  select(chosen, adding) {
    const selected = this.model.get("selected");
    const nodes = [...new Set([...(adding ? selected : []), ...chosen])];
    if (String(nodes) === String(selected)) return;
    this.model.set("selected", nodes);
    this.model.save_changes();
    this.model.send({ event: "select", nodes });
  }

  // A macro-node takes its members along.
  drag(pane, node, dx, dy) {
    const { shape } = this.panes[0];
    for (const member of this.inFirst(pane, [node])) shape.shift(member, dx, dy);
    if (pane.shape !== shape) pane.shape.shift(node, dx, dy);
  }

  dropped(pane, node) {
    const { xy, unit } = this.panes[0].shape;
    const places = this.inFirst(pane, [node]).map((each) => [each, xy[2 * each] * unit, xy[2 * each + 1] * unit]);
    if (places.length) this.model.send({ event: "move", places });
  }
}

export default view(({ model, el, signal, watch }) => {
  const stage = new Stage(model, el, signal);
  const parts = ["graph0", "graph1", "places0", "places1", "paint0", "paint1"];
  watch([...parts, "selected", "lit", "placeholder"], () => stage.redraw());
  onAppearance(el, signal, () => stage.redraw());
});
