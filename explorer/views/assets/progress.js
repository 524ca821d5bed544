// A progress bar with a button to cancel.

export default view(({ model, el, watch }) => {
  const bar = element("progress", "", el);
  const text = element("span", "", el);
  const cancel = button("jupyter-button", el, "Cancel", "Stop, and keep the results so far", () => model.send({ event: "cancel" }));
  watch(["state"], () => {
    const state = model.get("state");
    el.dataset.running = Boolean(state.running);
    bar.hidden = cancel.hidden = !state.running;
    text.textContent = state.text ?? "";
    if (typeof state.share === "number") bar.value = state.share;
    else bar.removeAttribute("value");
  });
});
