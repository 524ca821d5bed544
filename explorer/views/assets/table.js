// The table of properties. Its cells stay in place, and only their text changes.

export default view(({ model, el, watch }) => {
  const table = element("table", "", el);
  const fold = button("ex-fold", el, "", "Show or hide the other properties", () => {
    model.set("unfolded", !model.get("unfolded"));
    model.save_changes();
  });
  const footer = element("div", "ex-footnote", el);
  const headings = model.get("headings");
  const head = table.createTHead().insertRow();
  for (const text of ["", ...headings]) element("th", "", head, text).scope = "col";
  const body = table.createTBody();
  let pointed = -1;
  const shown = () => (model.get("unfolded") ? cells.length : Math.min(cells.length, model.get("leading")));

  const cells = model.get("rows").map(([name, meaning], index) => {
    const row = body.insertRow();
    row.title = meaning;
    element("th", "", row, name).scope = "row";
    row.addEventListener("pointerenter", () => explain(index));
    return headings.map(() => row.insertCell());
  });
  body.addEventListener("pointerleave", () => explain(-1));
  table.tabIndex = 0;
  table.addEventListener("blur", () => explain(-1));
  table.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    explain((Math.max(pointed, -(step > 0)) + step + shown()) % shown());
  });

  function explain(index) {
    pointed = index;
    [...body.rows].forEach((row, at) => row.classList.toggle("ex-pointed", at === index));
    const columns = model.get("columns");
    if (index >= 0) {
      const notes = columns.map((column, at) => column[index][1] && `${headings[at]}: ${column[index][1]}.`);
      footer.textContent = [model.get("rows")[index][1], ...notes].filter(Boolean).join(" ");
      return;
    }
    const notes = new Set(columns.flatMap((column) => column.slice(0, shown())).filter(([text, note]) => note && text !== "—").map(([, note]) => note));
    footer.textContent =
      notes.size === 1 ? `* ${[...notes][0]}` :
      notes.size ? "* of the largest component or the skeleton: point at a row to see which" :
      "Point at a row for its meaning.";
  }

  watch(["columns"], () => {
    model.get("columns").forEach((column, at) =>
      column.forEach(([text, note], row) => {
        const cell = cells[row][at];
        if (cell.textContent !== text) cell.textContent = text;
        cell.className = text === "…" ? "ex-pending" : note && text !== "—" ? "ex-noted" : "";
        if (note) cell.title = note;
        else cell.removeAttribute("title");
      }),
    );
    explain(pointed);
  });
  watch(["unfolded"], () => {
    [...body.rows].forEach((row, at) => (row.hidden = at >= shown()));
    fold.hidden = cells.length <= model.get("leading");
    fold.textContent = model.get("unfolded") ? "Fewer properties" : `All ${cells.length} properties`;
    explain(-1);
  });
});
