// A progress bar with a button to cancel, and then the reason why the work ended early.

export default view(({ model, el, watch }) => {
  const bar = element("progress", "", el);
  const text = element("span", "", el);
  const cancel = button("jupyter-button", el, "Cancel", "Stop, and keep the results so far", () => model.send({ event: "cancel" }));
  const again = button("jupyter-button", el, "Run again", "Start this work afresh", () => model.send({ event: "again" }));
  watch(["state"], () => {
    const state = model.get("state");
    el.dataset.running = Boolean(state.running);
    bar.hidden = cancel.hidden = !state.running;
    again.hidden = !state.again;
    text.textContent = state.error ?? state.text ?? "";
    text.className = state.error ? "ex-error" : "";
    if (typeof state.share === "number") bar.value = state.share;
    else bar.removeAttribute("value");
  });
});
