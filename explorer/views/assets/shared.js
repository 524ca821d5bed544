// Helpers for every view. Text always goes in through textContent, so it is never markup.

function element(tag, className, parent, text) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text !== undefined) made.textContent = text;
  parent?.append(made);
  return made;
}

function button(className, parent, text, hint, action) {
  const made = element("button", className, parent, text);
  made.type = "button";
  if (hint) made.title = hint;
  made.addEventListener("click", action);
  return made;
}

// Make a view's `render` from a function that is given a signal, which ends with the view.
function view(draw) {
  return {
    render({ model, el }) {
      const life = new AbortController();
      const listen = (event, handler) => {
        model.on(event, handler);
        life.signal.addEventListener("abort", () => model.off(event, handler));
      };
      const watch = (names, handler) => {
        for (const name of names) listen(`change:${name}`, handler);
        handler();
      };
      draw({ model, el, signal: life.signal, listen, watch });
      return () => life.abort();
    },
  };
}

// Return a function that asks the kernel for a file, and save each answer. A ticket keeps the other
// views of the same widget from saving it too.
function fileRequests(model, listen) {
  const tickets = new Set();
  listen("msg:custom", ({ name, ticket }, [content]) => {
    if (!tickets.delete(ticket)) return;
    const link = element("a");
    Object.assign(link, { download: name, href: URL.createObjectURL(new Blob([content])) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
  return (name) => {
    const ticket = String(Math.random());
    tickets.add(ticket);
    model.send({ event: "request", name, ticket });
  };
}

// Call back when the element is resized or uncovered, or the theme or the screen changes.
function onAppearance(el, signal, callback) {
  const size = new ResizeObserver(callback);
  const theme = new MutationObserver(callback);
  size.observe(el);
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
  window.addEventListener("resize", callback, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", callback, { signal });
  signal.addEventListener("abort", () => [size, theme].forEach((each) => each.disconnect()));
}

function themeOf(el) {
  const style = getComputedStyle(el);
  const read = (name, otherwise) => style.getPropertyValue(name).trim() || otherwise;
  return {
    text: read("--jp-ui-font-color1", "#212121"),
    page: read("--jp-layout-color0", "#ffffff"),
    accent: read("--jp-brand-color1", "#1976d2"),
    font: read("--jp-ui-font-family", "sans-serif"),
  };
}
