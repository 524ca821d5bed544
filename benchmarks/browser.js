// Stopwatches that run in the page, so that they leave out the test driver's own delays.
window.stopwatch = {
  // Resolve once `probe()` gives something new and that has been painted.
  async changed(probe, before = probe()) {
    while (probe() === before) {
      await new Promise((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error("nothing was drawn")), 60_000);
        const watcher = new MutationObserver(() => resolve(watcher.disconnect(), clearTimeout(timer)));
        watcher.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
      });
    }
    // A canvas is drawn within the frame in which its title changes. All else waits for the next.
    const canvases = [...document.querySelectorAll(".ex-pane canvas")].filter((each) => each.clientWidth);
    if (canvases.length) canvases.forEach((each) => each.getContext("2d").getImageData(0, 0, 1, 1));
    else await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
  },

  text: (selector) => () => [...document.querySelectorAll(selector)].map((each) => each.textContent).join(),

  // Return the milliseconds from each of `moves` to the repaint.
  async time(moves, selector, rest) {
    const [probe, times] = [this.text(selector), []];
    for (const [label, value] of moves) {
      const named = (each) => each.clientWidth && each.textContent.trim() === label;
      const control = [...document.querySelectorAll(".widget-label, button")].find(named);
      const native = control.parentElement.querySelector("input[type=range]");
      const [before, start] = [probe(), performance.now()];
      if (value === null) control.click();
      else if (native) Object.assign(native, { value }).dispatchEvent(new Event("input", { bubbles: true }));
      else control.parentElement.querySelector(".noUi-target").noUiSlider.set(value);
      await this.changed(probe, before);
      times.push(performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, rest + 17 * Math.random()));
    }
    return times;
  },

  // Return the milliseconds from running the active cell until `selector` holds something.
  async firstSight(selectors) {
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    const seen = (selector) => this.changed(() => Boolean(document.querySelector(selector)), false);
    return Promise.all(selectors.map((selector) => seen(selector).then(() => performance.now() - start)));
  },

  // Return the milliseconds from asking for this page until `selector` holds something.
  sinceLoad(selector) {
    return this.changed(() => Boolean(document.querySelector(selector)), false).then(() => performance.now());
  },

  // Peers draw in their own time, and each says when it has.
  tick() {
    const mark = document.getElementById("drawn") ?? document.body.appendChild(Object.assign(document.createElement("i"), { id: "drawn" }));
    mark.textContent = performance.now();
  },
};
addEventListener("message", ({ data }) => data === "drawn" && stopwatch.tick());
