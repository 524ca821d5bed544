// Rows of buttons that each download a file.

export default view(({ model, el, listen, watch }) => {
  const request = fileRequests(model, listen);
  watch(["rows"], () => {
    el.replaceChildren();
    for (const [heading, entries] of model.get("rows")) {
      element("div", "ex-download-heading", el, heading);
      const row = element("div", "ex-download-row", el);
      for (const [label, name] of entries) button("jupyter-button", row, label, `Download ${name}`, () => request(name));
    }
  });
});
