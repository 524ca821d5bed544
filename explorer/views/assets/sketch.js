// A prediction that the reader draws on a chart's bare axes, before its curves are revealed.

const SVG = "http://www.w3.org/2000/svg";

function pointIn(el, event) {
  const box = el.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

// The pair of axes under a point, in pixels from the chart's corner.
function axesAt(plot, x, y) {
  const within = (axis, at) => at >= axis._offset - 4 && at <= axis._offset + axis._length + 4;
  return Object.values(plot._fullLayout?._plots ?? {}).find(({ xaxis, yaxis }) => within(xaxis, x) && within(yaxis, y));
}

// A figure with the same axes and titles, and no caption that has a result in it. Its traces stay,
// to set the axes' ranges, and the stylesheet hides them.
function bareAxes({ data, layout }) {
  const unseen = { hoverinfo: "skip", hovertemplate: null, showlegend: false };
  const isTitle = ({ xref, yref, text }) => !/\d/.test(text) && [xref, yref].every((ref) => /paper|domain/.test(ref));
  return {
    data: data.map((trace) => ({ ...trace, ...unseen })),
    layout: { ...layout, shapes: [], annotations: layout?.annotations?.filter(isTitle) },
  };
}

function svgElement(tag, parent, attributes) {
  const made = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// It is active in a chart within an element of the class ex-sketch. Strokes are kept in the data's
// units, so that they stay in place when the chart is resized or its axes change.
class Sketch {
  strokes = [];
  revealed = false;

  constructor(el, plot, signal, onReveal) {
    Object.assign(this, { el, plot, signal, onReveal });
  }

  get concealing() {
    return !this.revealed && Boolean(this.el.closest(".ex-sketch"));
  }

  build() {
    const { el, plot, signal } = this;
    this.surface = svgElement("svg", el, { class: "ex-strokes" });
    this.bar = element("div", "ex-sketch-bar", el);
    this.hint = element("span", "", this.bar, "Sketch your prediction here");
    this.erase = button("", this.bar, "Erase", "Remove your sketch", () => {
      this.strokes = [];
      this.redraw();
    });
    this.reveal = button("ex-reveal", this.bar, "Reveal", "Show the real result under your sketch", () => {
      this.revealed = true;
      this.onReveal();
    });
    let stroke = null;
    const extend = (event) => {
      if (!stroke) return;
      const [x, y] = pointIn(el, event);
      const { xaxis, yaxis } = plot._fullLayout._plots[stroke.axes];
      stroke.points.push([xaxis.p2c(x - xaxis._offset), yaxis.p2c(y - yaxis._offset)]);
      this.redraw();
    };
    this.surface.addEventListener("pointerdown", (event) => {
      const axes = axesAt(plot, ...pointIn(el, event));
      if (!axes || event.button) return;
      event.preventDefault();
      this.surface.setPointerCapture(event.pointerId);
      this.strokes.push((stroke = { axes: axes.id, points: [] }));
      extend(event);
    }, { signal });
    this.surface.addEventListener("pointermove", extend, { signal });
    this.surface.addEventListener("lostpointercapture", () => (stroke = null), { signal });
  }

  redraw(drawn = true) {
    const concealing = drawn && this.concealing;
    if (concealing && !this.surface) this.build();
    if (!this.surface) return;
    this.el.classList.toggle("ex-concealing", concealing);
    this.hint.hidden = this.strokes.length > 0;
    this.erase.hidden = !this.hint.hidden;
    this.surface.replaceChildren();
    for (const { axes, points } of drawn ? this.strokes : []) {
      const { xaxis, yaxis } = this.plot._fullLayout._plots[axes] ?? {};
      if (!xaxis) continue;
      const frame = svgElement("svg", this.surface, { x: xaxis._offset, y: yaxis._offset, width: xaxis._length, height: yaxis._length });
      svgElement("polyline", frame, { points: [points[0], ...points].map(([x, y]) => [xaxis.c2p(x), yaxis.c2p(y)]).join(" ") });
    }
  }
}
