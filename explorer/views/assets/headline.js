// The words above a panel's table.

export default view(({ model, el, watch }) => {
  const parts = ["label", "value", "detail"].map((name) => [name, element("div", `ex-headline-${name}`, el)]);
  watch(["words"], () => {
    const words = model.get("words");
    el.dataset.tone = words.tone ?? "";
    for (const [name, part] of parts) part.textContent = words[name] ?? "";
  });
});
