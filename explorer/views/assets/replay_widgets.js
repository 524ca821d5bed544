// The widgets of a recording: a stand-in for their model, and native controls for the stock ones.

const styles = new Set();
const scripts = new Map();

function addStyle(text) {
  if (text && !styles.has(text)) element("style", "", document.head, text);
  styles.add(text);
}

class Model {
  traits = {};
  handlers = new Map();
  recorded = true;
  get = (name) => this.traits[name];
  on = (event, handler) => this.handlers.set(handler, [...(this.handlers.get(handler) ?? []), event]);
  off = (_, handler) => this.handlers.delete(handler);
  set = (name, value) => this.update({ [name]: value });
  send() {}
  save_changes() {}

  // As with a message from a kernel, all traits change before any handler hears of one.
  update(changes) {
    Object.assign(this.traits, changes);
    for (const [handler, events] of [...this.handlers]) {
      if (events.some((event) => event.slice("change:".length) in changes)) handler();
    }
  }
}

function labelled(el, model, tag) {
  const label = element("label", "widget-label", el, model.get("description"));
  const input = element(tag, "", el);
  el.title = model.get("tooltip") ?? "";
  input.ariaLabel = model.get("description");
  label.addEventListener("click", () => input.click());
  return input;
}

// Each draws a widget into `el`, and may return a function that brings it up to date.
const STOCK = {
  box: ({ el, model, frames }) => () => {
    const children = model.get("children").map((place) => frames.made[place].el);
    if (children.length !== el.children.length || children.some((child, at) => child !== el.children[at])) el.replaceChildren(...children);
  },
  html({ el, model }) {
    const content = element("div", "widget-html-content", el);
    let shown;
    return () => shown !== model.get("value") && (content.innerHTML = shown = model.get("value"));
  },
  view({ el, model, widget, frames }) {
    const source = frames.page.value(widget.script);
    if (!scripts.has(source)) scripts.set(source, new Function(`"use strict";\n${source.replace(/^export default /m, "const exported = ")}\nreturn exported;`)());
    addStyle(frames.page.value(widget.style));
    el.style.height = widget.height ?? "";
    Object.assign(model.traits, { clickable: false, selectable: false, details: [] });
    scripts.get(source).render({ model, el });
  },
  button({ el, model, widget: { name }, grid }) {
    el.addEventListener("click", () => grid.press(name));
    el.hidden = !(name in grid.grid.buttons);
    el.title = model.get("tooltip");
    el.classList.toggle("mod-primary", Boolean(model.get("button_style")));
    return () => {
      el.textContent = grid.playing === name ? "Pause" : model.get("description");
      el.disabled = grid.playing !== name && !grid.canPress(name);
    };
  },
  list({ el, model, widget: { name }, grid }) {
    const select = labelled(el, model, "select");
    select.addEventListener("change", () => (grid.pause(), grid.set(name, select.value)));
    return () => {
      const labels = new Set([...grid.stopsOf(name), model.get("label")]);
      if ([...labels].join() !== [...select.options].map((option) => option.value).join()) select.replaceChildren(...[...labels].map((label) => new Option(label, label)));
      Object.assign(select, { value: model.get("label"), disabled: model.get("disabled") });
    };
  },
  checkbox({ el, model, widget: { name }, grid }) {
    const box = labelled(el, model, "input");
    el.prepend(Object.assign(box, { type: "checkbox" }));
    box.addEventListener("change", () => grid.set(name, box.checked));
    return () => Object.assign(box, { checked: model.get("value"), disabled: model.get("disabled") });
  },
  // The handle goes to the nearest value that was recorded, and an arrow key to the next.
  slider({ el, model, widget: { name }, grid }) {
    const input = Object.assign(labelled(el, model, "input"), { type: "range" });
    const readout = element("output", "widget-readout", el);
    const go = (stop) => stop !== undefined && (grid.pause(), grid.set(name, stop));
    input.addEventListener("input", () => {
      const gap = (stop) => Math.abs(stop - input.valueAsNumber);
      go(grid.stopsOf(name).reduce((best, stop) => (gap(stop) < gap(best) ? stop : best), model.get("value")));
    });
    input.addEventListener("keydown", (event) => {
      const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!way) return;
      event.preventDefault();
      go(grid.stopsOf(name).filter((stop) => way * (stop - model.get("value")) > 1e-9).at(way > 0 ? 0 : -1));
    });
    return () => {
      for (const key of ["min", "max", "step", "value", "disabled"]) input[key] = model.get(key);
      readout.textContent = model.get("value").toFixed(model.get("readout_format")?.match(/\.(\d+)f/)?.[1] ?? 0).replace("-", "−");
    };
  },
};

const CLASSES = {
  box: "widget-box",
  html: "widget-html",
  button: "jupyter-button",
  list: "widget-inline-hbox widget-dropdown",
  checkbox: "widget-inline-hbox widget-checkbox",
  slider: "widget-inline-hbox widget-slider",
};

// Draws the frames of one set of widgets, changing only what differs from the last.
class Frames {
  made = [];
  last = [];

  constructor(parent, recorded, page, grid) {
    Object.assign(this, { parent, recorded, page, grid });
  }

  show(frame) {
    const changes = new Map();
    this.recorded.slots.forEach(([place, trait], slot) => {
      if (frame[slot] === null || frame[slot] === this.last[slot]) return;
      changes.set(place, { ...changes.get(place), [trait]: this.page.value((this.last[slot] = frame[slot])) });
    });
    const fresh = [...changes.keys()].filter((place) => !this.made[place]);
    for (const place of fresh) this.make(place);
    for (const [place, traits] of changes) {
      const { el, model } = this.made[place];
      if (traits._dom_classes) {
        el.classList.remove(...(model.get("_dom_classes") ?? []));
        el.classList.add(...traits._dom_classes);
      }
      model.update(traits);
    }
    // A view is drawn last, once it has its place in the page.
    const [views, stock] = [true, false].map((view) => fresh.map((place) => this.made[place]).filter((each) => (each.widget.kind === "view") === view));
    for (const each of stock) each.refresh = STOCK[each.widget.kind](each);
    for (const each of this.made) each?.refresh?.();
    for (const each of views) STOCK.view(each);
  }

  make(place) {
    const widget = this.recorded.widgets[place];
    const el = element(widget.kind === "button" ? "button" : "div", `jupyter-widgets ${CLASSES[widget.kind] ?? ""}`);
    this.made[place] = { el, widget, model: new Model(), frames: this, grid: this.grid };
    if (place === 0) this.parent.prepend(el);
  }
}
