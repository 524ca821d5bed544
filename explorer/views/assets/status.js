// A panel's error line. It also makes the panel's stock controls work from the keyboard.

export default view(({ model, el, signal, watch }) => {
  const message = element("div", "ex-error", el);
  message.setAttribute("role", "alert");
  element("style", "", el, `.${model.get("still_class")} { display: none; }`);
  watch(["error"], () => {
    message.textContent = model.get("error");
    message.hidden = !model.get("error");
  });

  // ipywidgets gives a slider's handle no name, and JupyterLab takes keys for its own shortcuts.
  document.addEventListener("focusin", ({ target }) => {
    if (!el.closest(".ex-panel")?.contains(target)) return;
    target.dataset.lmSuppressShortcuts = "true";
    const label = target.closest(".widget-slider")?.querySelector(".widget-label");
    if (label) target.setAttribute("aria-label", label.textContent);
  }, { signal });
});
