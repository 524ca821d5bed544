// How uploads were read, and the form in which the user says which column is what.

const ROLES = { source: "Source", target: "Target", weight: "Weight", ignore: "Ignore" };

export default view(({ model, el, watch }) => {
  const act = (name, details) => model.send({ event: "action", name, ...details });
  const accounts = element("div", "ex-accounts", el);
  const sheet = element("div", "ex-form", el);
  sheet.setAttribute("role", "group");
  sheet.setAttribute("aria-label", "How to read the file");
  sheet.addEventListener("keydown", (event) => event.key === "Escape" && act("close"));
  // JupyterLab takes the keys of a cell's output for its own commands, unless told not to.
  sheet.dataset.lmSuppressShortcuts = "true";

  // The head is never rebuilt, so a press that straddles an update still counts.
  const head = element("div", "ex-form-head", sheet);
  const accept = button("jupyter-button mod-primary", head, "Use this network", "", () => act("accept"));
  button("jupyter-button", head, "Cancel", "", () => act("close"));
  const title = element("b", "", head);
  const counts = element("span", "ex-counts", head);
  counts.setAttribute("aria-live", "polite");
  const scroller = element("div", "ex-first-rows", sheet);
  const settings = element("div", "ex-settings", sheet);
  const notes = element("div", "ex-notes", sheet);

  function drawNotes(parent, list, choose) {
    for (const { text, answers, question } of list) {
      const note = element("div", question ? "ex-remark ex-asked" : answers.length ? "ex-remark ex-guess" : "ex-remark", parent);
      element("span", "", note, text);
      for (const { option, value, label, hint, chosen } of answers) {
        const made = button("ex-answer", note, label, hint ?? "Read the file this way instead", () => choose({ option, value }));
        made.dataset.key = `${option} ${label}`;
        if (chosen !== undefined) made.setAttribute("aria-pressed", chosen);
      }
    }
  }

  function menu(parent, name, labels, chosen, pick) {
    const made = element("select", "", parent);
    made.setAttribute("aria-label", name);
    made.dataset.key = name;
    for (const label of labels) element("option", "", made, label);
    made.selectedIndex = chosen;
    made.addEventListener("change", () => pick(made.selectedIndex));
    return made;
  }

  function drawTable({ columns, rows, labelled }) {
    const table = element("table", "", scroller);
    const heading = element("tr", "", element("thead", "", table));
    for (const { name, role, roles } of columns) {
      const cell = element("th", "", heading);
      cell.dataset.role = role;
      const offered = roles.length ? roles : [role];
      const assign = (index) => act("assign", { column: name, role: offered[index] });
      menu(cell, `Role of ${name}`, offered.map((each) => ROLES[each]), offered.indexOf(role), assign).disabled = offered.length < 2;
      element("div", "", cell, name).title = name;
    }
    const body = element("tbody", "", table);
    rows.forEach((cells, number) => {
      const row = element("tr", "", body);
      cells.forEach((text, index) => {
        const cell = element(labelled && !number ? "th" : "td", "", row, text);
        if (columns.length) cell.dataset.role = columns[index].role;
      });
    });
  }

  function drawSettings(form) {
    for (const { option, label, value, choices } of form.settings) {
      const field = element("label", "", settings);
      if (choices.length) {
        element("span", "", field, label);
        const chosen = choices.findIndex((each) => each.value === value);
        menu(field, label, choices.map((each) => each.label), chosen, (index) => act("choose", { option, value: choices[index].value }));
      } else {
        const box = Object.assign(element("input", "", field), { type: "checkbox", checked: value });
        box.dataset.key = label;
        box.addEventListener("change", () => act("choose", { option, value: box.checked }));
        element("span", "", field, label);
      }
    }
    if (form.nodes) {
      button("jupyter-button", settings, `Remove ${form.nodes}`, "Leave out these node attributes", () => act("remove_nodes"));
    } else if (form.nodes === "") {
      button("jupyter-button", settings, "Add node attributes…", "A second table, with a row for each node", () => {
        const input = Object.assign(element("input"), { type: "file" });
        input.addEventListener("change", () => sendFiles(model, [...input.files]));
        input.click();
      });
    }
  }

  function drawAccounts(files) {
    files.forEach(({ name, account, notes }, file) => {
      const line = element("div", "ex-account", accounts);
      button("jupyter-button", line, "Show table", "See the first rows, and change how they are read", () => act("open", { file }));
      const words = element("span", "", line);
      element("b", "", words, name);
      words.append(` ${account}`);
      drawNotes(line, notes, (answer) => act("reread", { file, ...answer }));
    });
  }

  watch(["files", "form"], () => {
    const form = model.get("form");
    const open = "name" in form;
    const opening = open && (sheet.hidden || title.textContent !== form.name);
    const focused = el.contains(document.activeElement) && document.activeElement.dataset.key;
    const scrolled = scroller.scrollLeft;
    for (const part of [accounts, scroller, settings, notes]) part.replaceChildren();
    sheet.hidden = !open;
    el.hidden = !open && !model.get("files").length;
    if (!open) return drawAccounts(model.get("files"));

    title.textContent = form.name;
    counts.textContent = form.error || form.counts;
    counts.classList.toggle("ex-fault", Boolean(form.error));
    accept.disabled = Boolean(form.error);
    drawTable(form);
    drawSettings(form);
    drawNotes(notes, form.notes, (answer) => act("choose", answer));
    scroller.scrollLeft = opening ? 0 : scrolled;
    const again = [...sheet.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused);
    (opening ? accept : again)?.focus({ preventScroll: true });
  });
});
