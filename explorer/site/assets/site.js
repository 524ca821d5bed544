// Loads a page's recordings in order, and plotly.js after the first. They are plain scripts, which
// a page may load from a folder as well as from a server.

(async () => {
  const library = new URL("plotly.min.js", document.currentScript.src);
  const load = (src) => new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));

  const contents = document.querySelector(".contents");
  addEventListener("click", ({ target }) => contents.contains(target) || (contents.open = false));
  addEventListener("keydown", ({ key }) => key === "Escape" && (contents.open = false));

  const address = document.body.classList.contains("demo");
  for (const [index, slot] of document.querySelectorAll(".recording").entries()) {
    let shown;
    globalThis.explorerSite = { show: (recording) => (shown = explorerReplay(slot, recording, { address })) };
    await load(slot.dataset.script).catch(() => (slot.textContent = "This panel could not be loaded. Reload the page to try again."));
    await shown;
    slot.dataset.loaded = "";
    if (index === 0) load(library).then(() => ((globalThis.explorerPlotly ??= {}).plotly = globalThis.Plotly));
  }
})();
