// A plotly chart. The first one on a page asks the kernel for plotly.js, and the others share it.

const GRID = "rgba(128,134,142,0.18)";
const AXIS = "rgba(128,134,142,0.55)";
// While a slider moves, the network picture comes first: a chart waits this long between draws.
const REST_MS = 120;
const TABLE_ICON = { width: 10, height: 10, path: "M0 1h10v2H0zM0 4h4v2H0zM5 4h5v2H5zM0 7h4v2H0zM5 7h5v2H5z" };

const library = (globalThis.explorerPlotly ??= {});
library.ready ??= new Promise((resolve) => (library.resolve = resolve));

async function installPlotly(source) {
  const parts = ["const module = { exports: {} }, define = undefined;\n", source, "\nexport default module.exports;"];
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  library.resolve((library.plotly = (await import(url)).default));
  URL.revokeObjectURL(url);
}

function themed(layout, theme) {
  const axis = { gridcolor: GRID, linecolor: AXIS, zerolinecolor: AXIS, automargin: true, title: { standoff: 6 } };
  const template = {
    layout: {
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { color: theme.text, family: theme.font, size: 11 },
      margin: { l: 46, r: 12, t: 22, b: 34 },
      hoverlabel: { bgcolor: theme.page, font: { color: theme.text } },
      modebar: { bgcolor: "rgba(0,0,0,0)", color: AXIS, activecolor: theme.text },
      xaxis: axis,
      yaxis: axis,
    },
  };
  return { ...layout, template };
}

function settings(plotly, request) {
  const save = (format) => ({
    name: `Save as ${format.toUpperCase()}`,
    icon: format === "png" ? plotly.Icons.camera : plotly.Icons.disk,
    click(plot) {
      const theme = { ...themeOf(plot), text: "#212121" };
      const layout = { ...themed(plot.layout, theme), paper_bgcolor: "#fff" };
      plotly.downloadImage({ data: plot.data, layout }, { format, filename: "chart", scale: 3, width: layout.width, height: layout.height });
    },
  });
  const data = { name: "Save the data as CSV", icon: TABLE_ICON, click: () => request("chart.csv") };
  return { displaylogo: false, modeBarButtons: [[save("png"), save("svg"), data]], showTips: false };
}

// The pair of axes under a point, in pixels from the chart's corner.
function axesAt(plot, x, y) {
  const within = (axis, at) => at >= axis._offset - 4 && at <= axis._offset + axis._length + 4;
  return Object.values(plot._fullLayout?._plots ?? {}).find(({ xaxis, yaxis }) => within(xaxis, x) && within(yaxis, y));
}

export default view(({ model, el, signal, listen, watch }) => {
  const plot = element("div", "ex-plot", el);
  const waiting = element("div", "ex-placeholder", el);
  const line = element("div", "ex-cursor", el);
  const label = element("span", "", line);
  const request = fileRequests(model, listen);
  let [timer, busy, stale, drawn] = [0, false, false, false];

  function placeCursor() {
    const { x, y, text } = model.get("cursor");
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
    const [width, height] = [el.clientWidth, el.clientHeight];
    const spec = structuredClone(model.get("spec"));
    if (!width || !height) return;
    if (spec.data && !library.plotly) {
      if (!library.asker) (library.asker = model).send({ event: "plotly" });
      await library.ready;
      stale = true;
      return;
    }
    const plotly = library.plotly;
    if (spec.data) {
      const layout = { ...themed(spec.layout, themeOf(el)), width, height };
      if (model.get("clickable")) layout.dragmode = false;
      await plotly.react(plot, spec.data, layout, settings(plotly, request));
    } else if (drawn) plotly.purge(plot);
    drawn = Boolean(spec.data);
    if (!stale) el.classList.toggle("ex-faded", model.get("faded"));
    waiting.textContent = drawn ? "" : model.get("placeholder");
    placeCursor();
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
  listen("msg:custom", ({ event }, [source]) => event === "plotly" && !library.plotly && installPlotly(source));
  watch(["spec", "placeholder", "faded"], () => {
    if (model.get("faded")) el.classList.add("ex-faded");
    schedule();
  });
  watch(["cursor"], placeCursor);
  onAppearance(el, signal, schedule);
  el.classList.toggle("ex-clickable", model.get("clickable"));
  el.addEventListener("pointerdown", (event) => {
    if (!model.get("clickable") || event.button || event.target.closest(".modebar, .legend")) return;
    const box = el.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    const { xaxis, yaxis } = axesAt(plot, x, y) ?? {};
    if (xaxis) model.send({ event: "click", x: xaxis.p2c(x - xaxis._offset), y: yaxis.p2c(y - yaxis._offset) });
  }, { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    if (library.asker === model) library.asker = null;
    if (drawn) library.plotly.purge(plot);
  });
});
