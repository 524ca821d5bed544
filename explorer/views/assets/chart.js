// A plotly chart in the page's theme, with a cursor that moves without redrawing it.

const GRID = "rgba(128,134,142,0.18)";
const AXIS = "rgba(128,134,142,0.55)";
// While a slider moves, the network picture comes first: a chart waits this long between draws.
const REST_MS = 120;
// The toolbar stands in a strip of this width beside the figure, where it can cover nothing.
const TOOLBAR_WIDTH = 20;
const INK = "#212121";
const TABLE_ICON = { width: 10, height: 10, path: "M0 1h10v2H0zM0 4h4v2H0zM5 4h5v2H5zM0 7h4v2H0zM5 7h5v2H5z" };

function themed(layout, theme) {
  const axis = { gridcolor: GRID, linecolor: AXIS, zerolinecolor: AXIS, automargin: true, title: { standoff: 6 } };
  const template = {
    layout: {
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { color: theme.text, family: theme.font, size: 11 },
      margin: { l: 46, r: 8, t: 22, b: 34 },
      hoverlabel: { bgcolor: theme.page, font: { color: theme.text } },
      modebar: { orientation: "v", bgcolor: "rgba(0,0,0,0)", color: AXIS, activecolor: theme.text },
      xaxis: axis,
      yaxis: axis,
    },
  };
  return { ...layout, template };
}

// A layout with the cursor as a part of it, for a saved picture.
function withCursor(plot, { x, y, text = "" }) {
  const { layout } = plot;
  if ((x ?? y) === undefined) return layout;
  const upright = x !== undefined;
  const axis = plot._fullLayout[upright ? "xaxis" : "yaxis"];
  const along = axis.d2p(x ?? y);
  const at = Math.max(0, Math.min(1, along / axis._length));
  const refs = { xref: "x domain", yref: "y domain" };
  const ends = upright ? { x0: at, x1: at, y0: 0, y1: 1 } : { x0: 0, x1: 1, y0: 1 - at, y1: 1 - at };
  const line = { type: "line", ...refs, ...ends, line: { color: INK, width: 1.5 } };
  const xanchor = upright && at <= 0.55 ? "left" : "right";
  const label = { ...refs, x: ends.x1, y: ends.y1, xanchor, yanchor: "bottom", text, showarrow: false, bgcolor: "#fff", borderpad: 0 };
  return { ...layout, shapes: [...(layout.shapes ?? []), line], annotations: [...(layout.annotations ?? []), ...(text ? [label] : [])] };
}

// Without `request`, there is no kernel to write the data.
function settings(plotly, cursor, request) {
  const save = (format) => ({
    name: `Save as ${format.toUpperCase()}`,
    icon: format === "png" ? plotly.Icons.camera : plotly.Icons.disk,
    click(plot) {
      const theme = { ...themeOf(plot), text: INK };
      const layout = { ...themed(withCursor(plot, cursor()), theme), paper_bgcolor: "#fff" };
      plotly.downloadImage({ data: plot.data, layout }, { format, filename: "chart", scale: 3, width: layout.width, height: layout.height });
    },
  });
  const data = { name: "Save the data as CSV", icon: TABLE_ICON, click: () => request("chart.csv") };
  return { displaylogo: false, modeBarButtons: [[save("png"), save("svg"), ...(request ? [data] : [])]], showTips: false };
}

export default view(({ model, el, signal, listen, watch }) => {
  const plot = element("div", "ex-plot", el);
  const waiting = element("div", "ex-placeholder", el);
  const line = element("div", "ex-cursor", el);
  const label = element("span", "", line);
  const request = !model.recorded && fileRequests(model, listen);
  const fetchPlotly = plotlyLoader(model, listen);
  const sketch = new Sketch(el, plot, signal, schedule);
  const cursor = () => (sketch.concealing ? {} : model.get("cursor"));
  let [timer, busy, stale, drawn] = [0, false, false, false];

  function placeCursor() {
    const { x, y, text } = cursor();
    const { xaxis, yaxis } = (drawn && plot._fullLayout) || {};
    line.hidden = !xaxis || (x ?? y) === undefined;
    if (line.hidden) return;
    const upright = x !== undefined;
    const axis = upright ? xaxis : yaxis;
    const along = Math.max(0, Math.min(axis._length, axis.d2p(x ?? y)));
    line.className = `ex-cursor ${upright ? "ex-upright" : "ex-level"}`;
    line.classList.toggle("ex-flipped", upright && along > xaxis._length * 0.55);
    label.textContent = text ?? "";
    Object.assign(line.style, {
      left: `${xaxis._offset + (upright ? along : 0)}px`,
      top: `${yaxis._offset + (upright ? 0 : along)}px`,
      width: upright ? "0" : `${xaxis._length}px`,
      height: upright ? `${yaxis._length}px` : "0",
    });
  }

  async function draw() {
    const [width, height] = [el.clientWidth - TOOLBAR_WIDTH, el.clientHeight];
    if (width <= 0 || !height) return;
    const { plotly } = library;
    if (model.get("spec").data && !plotly) {
      fetchPlotly();
      stale = true;
      return;
    }
    let spec = structuredClone(model.get("spec"));
    if (spec.data) {
      el.classList.toggle("ex-concealing", sketch.concealing);
      if (sketch.concealing) spec = bareAxes(spec);
      const layout = { ...themed(spec.layout, themeOf(el)), width, height };
      // On a touch screen, a drag scrolls the page.
      if (model.get("clickable") || matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
      await plotly.react(plot, spec.data, layout, settings(plotly, cursor, request));
    } else if (drawn) plotly.purge(plot);
    drawn = Boolean(spec.data);
    if (!stale) el.classList.toggle("ex-faded", model.get("faded"));
    waiting.textContent = drawn ? "" : model.get("placeholder");
    placeCursor();
    sketch.redraw(drawn);
  }

  function schedule() {
    stale = true;
    if (busy || signal.aborted) return;
    busy = true;
    timer = setTimeout(async () => {
      stale = false;
      await draw().finally(() => (busy = false));
      if (stale) schedule();
    }, REST_MS);
  }

  waiting.textContent = model.get("placeholder");
  watch(["spec", "placeholder", "faded"], () => {
    if (model.get("faded")) el.classList.add("ex-faded");
    schedule();
  });
  watch(["cursor"], placeCursor);
  onAppearance(el, signal, schedule);
  el.classList.toggle("ex-clickable", model.get("clickable"));
  el.addEventListener("pointerdown", (event) => {
    if (!model.get("clickable") || sketch.concealing || event.button || event.target.closest(".modebar, .legend, button")) return;
    const [x, y] = pointIn(el, event);
    const { xaxis, yaxis } = axesAt(plot, x, y) ?? {};
    if (xaxis) model.send({ event: "click", x: xaxis.p2c(x - xaxis._offset), y: yaxis.p2c(y - yaxis._offset) });
  }, { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    if (drawn) library.plotly.purge(plot);
  });
});
