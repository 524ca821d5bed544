// Replays a recording from panels/base/recording.py: finds the frame that the controls ask for, and
// hands it to the views' own scripts. Nothing is computed here.

const ADDRESS_REST_MS = 200;

async function inflate(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

// Return the recording's root, and a function that gives any value by its number.
function unpack(bytes) {
  const text = (from, to) => new TextDecoder().decode(bytes.subarray(from, to));
  const starts = [bytes.indexOf(10) + 1];
  const { root, lengths } = JSON.parse(text(0, starts[0]));
  for (const length of lengths) starts.push(starts.at(-1) + length);
  const binary = (_, each) => (Number.isInteger(each?.$) ? new DataView(bytes.buffer.slice(starts[each.$], starts[each.$ + 1])) : each);
  const value = (number) => {
    const json = text(starts[number], starts[number + 1]);
    return json.includes('{"$":') ? JSON.parse(json, binary) : JSON.parse(json);
  };
  return [value(root), value];
}

// Tabs whose contents are drawn when first opened. `key` holds the open one's name in the address.
function drawTabs(parent, entries, first, key, classes, page, draw) {
  const root = element("div", `${classes} jupyter-widgets jupyter-widget-tab`, parent);
  const bar = element("div", "lm-TabBar-content", element("div", "lm-TabBar", root));
  const contents = element("div", "widget-tab-contents", root);
  bar.role = "tablist";
  const parts = entries.map((entry) => ({ entry, tab: button("lm-TabBar-tab", bar, entry.title, "", () => page.set({ [key]: entry.name })) }));
  page.follow(() => {
    const open = parts.find(({ entry }) => entry.name === page.get(key)) ?? parts.find(({ entry }) => entry.name === first);
    if (!open.el) draw((open.el = element("div", "ex-slot", contents)), open.entry);
    for (const part of parts) {
      Object.assign(part.tab, { role: "tab", ariaSelected: part === open });
      part.tab.classList.toggle("lm-mod-current", part === open);
      if (part.el) part.el.hidden = part !== open;
    }
  });
}

const KINDS = {
  still: (parent, node, page) => new Frames(parent, node, page).show(node.first),
  tabs: (parent, node, page) => drawTabs(parent, node.tabs, node.opened, "panel", "ex-explorer", page, (slot, tab) => KINDS.panel(slot, tab, page)),
  panel(parent, node, page) {
    const draw = (slot, grid) => new Grid(element("div", ["ex-recorded", ...node.classes].join(" "), slot), grid, page);
    if (node.pages.length === 1) draw(parent, node.pages[0]);
    else drawTabs(parent, node.pages, node.opened, "page", "ex-pages", page, draw);
  },
  demo(parent, node, page) {
    addStyle(page.value(node.style));
    const root = element("div", "ex-demo widget-box", parent);
    element("div", "widget-html-content", element("div", "ex-introduction", root)).innerHTML = node.introduction;
    const row = element("div", "ex-presets widget-box", root);
    element("span", "", row, "Try");
    for (const [label, hint, address] of node.presets) button("jupyter-button", row, label, hint, () => page.go(address));
    KINDS.tabs(root, node.explorer, page);
  },
};

// With `address`, the page's address keeps what the reader has chosen.
globalThis.explorerReplay = async (parent, recording, { address = false } = {}) => {
  const [root, value] = unpack(await inflate(recording));
  const followers = [];
  let chosen = new URLSearchParams(address ? location.hash.slice(1) : "");
  let timer = 0;
  const changed = () => {
    for (const follower of [...followers]) follower();
    clearTimeout(timer);
    if (address) timer = setTimeout(() => history.replaceState(null, "", `#${chosen}`), ADDRESS_REST_MS);
  };
  const page = {
    value,
    get: (key) => chosen.get(key),
    follow: (follower) => (followers.push(follower), follower()),
    go: (query) => ((chosen = new URLSearchParams(query)), changed()),
    set(changes) {
      for (const [key, each] of Object.entries(changes)) each === null ? chosen.delete(key) : chosen.set(key, each);
      changed();
    },
  };
  if (address) addEventListener("hashchange", () => page.go(location.hash.slice(1)));
  parent.classList.add("ex-replay");
  KINDS[root.kind](parent, root, page);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
};

explorerReplay.plotly = async (packed) => {
  const module = { exports: {} };
  new Function("module", "define", new TextDecoder().decode(await inflate(packed)))(module);
  (globalThis.explorerPlotly ??= {}).plotly = module.exports;
};
