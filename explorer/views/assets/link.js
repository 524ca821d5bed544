// The demo's link. In JupyterLab the address is the lab's own, and is left alone.

const REST_MS = 250;

function reach() {
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return `It opens only ${local ? "on this computer" : "for those who can log in to this server"}, while the app runs. For others, export a live page.`;
}

export default view(({ model, el, watch }) => {
  const address = () => `${location.origin}${location.pathname}?${model.get("query")}`;
  const note = element("span", "", el);
  const field = element("input", "", el);
  Object.assign(field, { readOnly: true, ariaLabel: "A link to what you see" });
  field.addEventListener("focus", () => field.select());
  const copy = button("jupyter-button", el, "Copy link", "A link to what you see", async () => {
    field.select();
    await navigator.clipboard?.writeText(address());
    copy.textContent = navigator.clipboard ? "Copied" : "Press Ctrl+C";
  });
  let timer = 0;
  watch(["query", "caveat"], () => {
    [field.value, note.textContent, copy.textContent] = [address(), `${model.get("caveat")} ${reach()}`, "Copy link"];
    clearTimeout(timer);
    if (document.body.dataset.voila) timer = setTimeout(() => history.replaceState(null, "", address()), REST_MS);
  });
});
