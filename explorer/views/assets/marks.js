// Ticks behind a stock slider's track, and arrow keys that go from one to the next.

const DIRECTIONS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

export default view(({ model, el, signal, watch }) => {
  const slider = `.ex-control-${model.get("control")}`;

  function step(event) {
    const direction = DIRECTIONS[event.key];
    const track = event.target.closest?.(`${slider} .noUi-handle`)?.closest(".noUi-target");
    if (!direction || event.shiftKey || !track || !el.closest(".ex-panel")?.contains(track)) return;
    const now = Number(track.noUiSlider.get());
    const ahead = [0, ...model.get("values"), 1].filter((value) => (value - now) * direction > 1e-9);
    event.preventDefault();
    event.stopPropagation();
    if (ahead.length) track.noUiSlider.set(ahead.at(direction > 0 ? 0 : -1));
  }

  // The slider may be drawn later than this view, so the stylesheet takes the ticks from the panel.
  function draw() {
    const path = model.get("values").map((value) => `M${value} 0v1`).join("");
    const ticks = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1" preserveAspectRatio="none"><path d="${path}" stroke="#868c94" vector-effect="non-scaling-stroke"/></svg>`;
    el.closest(".ex-panel")?.style.setProperty("--ex-marks", `url("data:image/svg+xml,${encodeURIComponent(ticks)}")`);
  }

  watch(["values"], draw);
  onAppearance(el, signal, draw);
  document.addEventListener("keydown", step, { capture: true, signal });
});
