// The list of groups. Elements with data-group or data-node light up the picture when pointed at.

const ROWS_AT_ONCE = 30;
const NAMES_WHEN_CLOSED = 80;
const UNGROUPED = -1;

function integers(bytes) {
  return bytes ? new Int32Array(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength)) : [];
}

export default view(({ model, el, watch }) => {
  const search = element("input", "", el);
  Object.assign(search, { type: "search", placeholder: "Find a node or macro-node" });
  search.setAttribute("aria-label", search.placeholder);
  const list = element("div", "ex-group-rows", el);
  let [opened, rowsShown, reported] = [null, ROWS_AT_ONCE, ""];

  // Every group with its members, largest first, and then the nodes in none.
  function allGroups() {
    const { rows = [], tags: bytes } = model.get("groups");
    const tags = integers(bytes);
    const groups = new Map(rows.map((row) => [row.tag, { ...row, members: [] }]));
    const alone = { tag: UNGROUPED, name: "Not grouped", members: [] };
    for (const node of integers(model.get("nodes").order)) (groups.get(tags[node]) ?? alone).members.push(node);
    return [...[...groups.values()].sort((a, b) => b.members.length - a.members.length), alone];
  }

  function addRow({ tag, name, colour, bits, pieces, rich, members, matches }, labels) {
    const row = element("div", "ex-group", list);
    const open = tag === opened;
    if (tag !== UNGROUPED) row.dataset.group = tag;
    const head = button("ex-group-head", row, undefined, open ? "Close" : "Show all its members");
    head.setAttribute("aria-expanded", open);
    head.dataset.tag = tag;
    if (colour) head.style.setProperty("--ex-swatch", colour);
    element("strong", "", head, name);
    element("span", "", head, `${members.length.toLocaleString("en")} node${members.length === 1 ? "" : "s"}`);
    if (bits) element("span", "ex-group-bits", head, bits).title = "The effective information that is lost if it is ungrouped";
    const names = element("div", "ex-group-members", row);
    const matching = new Set(matches);
    const listed = [...matches, ...members.filter((node) => !matching.has(node))];
    listed.slice(0, open ? undefined : NAMES_WHEN_CLOSED).forEach((node, at) => {
      if (at) names.append(", ");
      const label = element(matching.has(node) ? "mark" : "span", "", names, labels[node]);
      if (matching.has(node)) label.dataset.node = node;
    });
    if (!open && listed.length > NAMES_WHEN_CLOSED) names.append(", …");
    if (rich) element("div", "ex-group-remark", row, `Rich in ${rich}`);
    if (open && pieces) element("div", "ex-group-remark", row, `By the links among them alone, its members form ${pieces}.`);
    row.classList.toggle("ex-open", open);
    row.addEventListener("click", () => {
      if (open && String(getSelection())) return;
      opened = open ? null : tag;
      draw();
    });
  }

  function draw() {
    const { labels = [] } = model.get("nodes");
    const wanted = search.value.trim().toLowerCase();
    const everyGroup = allGroups();
    for (const group of everyGroup) {
      group.matches = wanted ? group.members.filter((node) => labels[node].toLowerCase().includes(wanted)) : [];
    }
    const isNamed = ({ name }) => name.toLowerCase() === wanted.replace(/^mu?/, "μ");
    const groups = everyGroup.filter((group) => (wanted ? group.matches.length || isNamed(group) : group.members.length));
    const focused = list.contains(document.activeElement) && document.activeElement.dataset.tag;
    const scrolled = list.scrollTop;
    list.replaceChildren();
    groups.slice(0, rowsShown).forEach((group) => addRow(group, labels));
    if (groups.length > rowsShown) {
      button("ex-group-more", list, `Show more (${groups.length - rowsShown} left)`, "", () => {
        rowsShown *= 4;
        draw();
      });
    }
    if (wanted && !groups.length) element("div", "ex-group-remark", list, "Nothing has that name.");
    list.scrollTop = scrolled;
    if (focused) list.querySelector(`[data-tag="${focused}"]`)?.focus({ preventScroll: true });
    report(groups.find(({ tag }) => tag === opened)?.members ?? groups.flatMap((group) => (isNamed(group) ? group.members : group.matches)));
  }

  function report(nodes) {
    if (String(nodes) === reported) return;
    reported = String(nodes);
    model.send({ event: "find", nodes });
  }

  search.addEventListener("input", () => {
    [opened, list.scrollTop] = [null, 0];
    draw();
  });
  watch(["nodes"], () => {
    [opened, rowsShown, reported] = [null, ROWS_AT_ONCE, reported && "again"];
    // A name from another network would leave the list empty.
    const wanted = search.value.trim().toLowerCase();
    if (!model.get("nodes").labels?.some((label) => label.toLowerCase().includes(wanted))) search.value = "";
  });
  watch(["nodes", "groups"], draw);
  watch(["faded"], () => el.classList.toggle("ex-faded", model.get("faded")));
});
