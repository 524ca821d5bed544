// An upload button, which also takes files dropped on its panel.

export default view(({ model, el, signal }) => {
  const input = element("input", "", el);
  Object.assign(input, { type: "file", multiple: model.get("multiple"), hidden: true });
  const opener = button("jupyter-button", el, model.get("label"), model.get("hint"), () => input.click());

  async function send(chosen) {
    if (opener.disabled) return;
    opener.disabled = true;
    try {
      await sendFiles(model, [...chosen].slice(0, model.get("multiple") ? undefined : 1));
    } finally {
      opener.disabled = false;
      input.value = "";
    }
  }

  input.addEventListener("change", () => send(input.files));
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      const panel = el.closest(".ex-panel");
      if (!panel?.contains(event.target) || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      panel.classList.toggle("ex-dropping", type === "dragover");
      if (type === "drop") send(event.dataTransfer.files);
    }, { signal, capture: true });
  }
});
