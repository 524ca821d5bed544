// An upload button, which also takes files dropped on its panel.

const PIECE_BYTES = 2 ** 21;

export default view(({ model, el, signal }) => {
  const input = element("input", "", el);
  Object.assign(input, { type: "file", multiple: model.get("multiple"), hidden: true });
  const opener = button("jupyter-button", el, model.get("label"), model.get("hint"), () => input.click());

  async function send(chosen) {
    const files = [...chosen].slice(0, model.get("multiple") ? undefined : 1);
    const large = files.find((file) => file.size > model.get("limit"));
    if (large) return model.send({ event: "refuse", name: large.name, size: large.size });
    if (!files.length || opener.disabled) return;
    opener.disabled = true;
    try {
      model.send({ event: "begin" });
      for (const file of files) {
        for (let at = 0; at === 0 || at < file.size; at += PIECE_BYTES) {
          const piece = await file.slice(at, at + PIECE_BYTES).arrayBuffer();
          model.send({ event: "piece", name: file.name }, undefined, [piece]);
        }
      }
      model.send({ event: "end" });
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
