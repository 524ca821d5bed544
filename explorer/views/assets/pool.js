// The pool of an assembly, or a graph's ancestors: a row of buttons, each with a thumbnail.
// Arrows run in arcs above the row, so they never cross a label.

const SVG = "http://www.w3.org/2000/svg";
const BADGES = { left: "L", right: "R", product: "new" };

const drawn = (tag, parent) => parent.appendChild(document.createElementNS(SVG, tag));

export default view(({ model, el, signal, watch }) => {
  el.setAttribute("role", "group");
  el.setAttribute("aria-label", model.get("label"));
  const strip = element("div", "ex-strip", el);
  const arcs = drawn("svg", strip);
  arcs.classList.add("ex-arcs");
  const cards = [];
  let pointed = null;
  let shown = null;

  function addCard(index) {
    const card = button("ex-card", strip, "", "", () => model.send({ event: "choose", index }));
    card.disabled = Boolean(model.recorded);
    const picture = drawn("svg", card);
    picture.setAttribute("viewBox", "-56 -56 112 112");
    card.onpointerenter = () => drawArcs((pointed = index));
    card.onpointerleave = () => drawArcs((pointed = null));
    const [caption, note] = ["ex-caption", "ex-caption ex-note"].map((name) => element("span", name, card));
    cards.push({ card, path: drawn("path", picture), caption, note, badges: element("span", "ex-badges", card) });
  }

  function drawArcs() {
    const links = model.get("links").filter(([, child]) => child < cards.length);
    arcs.replaceChildren();
    if (!links.length) return;
    const [lit, base] = [pointed ?? model.get("roles").shown, cards[0].card.offsetTop];
    const at = (index, share) => cards[index].card.offsetLeft + share * cards[index].card.offsetWidth;
    const widest = Math.max(...links.map(([parent, child]) => child - parent));
    const isLit = (link) => link.includes(lit);
    for (const link of links.toSorted((a, b) => isLit(a) - isLit(b))) {
      const [from, to] = [at(link[0], 0.72), at(link[1], 0.28)];
      const top = base - 12 - (base - 10) * 1.2 * ((link[1] - link[0]) / Math.max(widest, 3)) ** 0.6;
      const arc = drawn("path", arcs);
      arc.setAttribute("d", `M${from} ${base}C${from} ${top} ${to} ${top} ${to} ${base - 1}m-3 -5l3 5l3 -5`);
      if (isLit(link)) arc.classList.add(link[1] === lit ? "ex-parent" : "ex-child");
    }
  }

  // Scroll the strip alone, which scrollIntoView would not.
  function reveal(index) {
    const card = cards[index]?.card;
    if (!card) return;
    const least = card.offsetLeft + card.offsetWidth + 30 - strip.clientWidth;
    strip.scrollLeft = Math.min(Math.max(strip.scrollLeft, least), card.offsetLeft - 30);
  }

  watch(["graphs", "roles", "links"], () => {
    const [graphs, roles] = [model.get("graphs"), model.get("roles")];
    const grew = cards.length < graphs.length;
    while (cards.length < graphs.length) addCard(cards.length);
    while (cards.length > graphs.length) cards.pop().card.remove();
    graphs.forEach(([name, size, lines, remark], index) => {
      const { card, path, caption, note, badges } = cards[index];
      const held = Object.keys(BADGES).filter((role) => roles[role] === index);
      const state = [name, lines, remark, held, roles.largest === index, roles.shown === index].join();
      if (cards[index].state === state) return;
      cards[index].state = state;
      path.setAttribute("d", lines);
      path.style.strokeWidth = size < 12 ? 1.8 : size < 80 ? 1.1 : 0.7;
      [caption.textContent, note.textContent] = [name, remark];
      card.title = `${name}: ${size.toLocaleString()} nodes${roles.largest === index ? ", the largest" : ""}. ${model.recorded ? "" : model.get("hint")}`;
      card.setAttribute("aria-pressed", roles.shown === index);
      badges.replaceChildren(...held.map((role) => element("b", `ex-${role}`, null, BADGES[role])));
    });
    const moved = shown !== roles.shown;
    shown = roles.shown;
    requestAnimationFrame(() => {
      if (grew || moved) reveal(grew ? (roles.product ?? shown) : shown);
      drawArcs();
    });
  });
  onAppearance(el, signal, drawArcs);
});
