// The pool of an assembly: a row of buttons, each with a thumbnail.

const SVG = "http://www.w3.org/2000/svg";
const BADGES = { left: "L", right: "R", product: "new" };

export default view(({ model, el, watch }) => {
  el.setAttribute("role", "group");
  el.setAttribute("aria-label", "The pool");
  const strip = element("div", "ex-strip", el);
  const cards = [];

  function addCard(index) {
    const card = button("ex-card", strip, "", "", () => model.send({ event: "choose", index }));
    const picture = card.appendChild(document.createElementNS(SVG, "svg"));
    picture.setAttribute("viewBox", "-56 -56 112 112");
    const path = picture.appendChild(document.createElementNS(SVG, "path"));
    cards.push({ card, path, caption: element("span", "ex-caption", card), badges: element("span", "ex-badges", card) });
  }

  watch(["graphs", "roles"], () => {
    const [graphs, roles] = [model.get("graphs"), model.get("roles")];
    const grew = cards.length < graphs.length;
    while (cards.length < graphs.length) addCard(cards.length);
    while (cards.length > graphs.length) cards.pop().card.remove();
    graphs.forEach(([name, size, lines], index) => {
      const { card, path, caption, badges } = cards[index];
      const held = Object.keys(BADGES).filter((role) => roles[role] === index);
      const state = [name, lines, held, roles.largest === index, roles.shown === index].join();
      if (cards[index].state === state) return;
      cards[index].state = state;
      path.setAttribute("d", lines);
      path.style.strokeWidth = size < 12 ? 1.8 : size < 80 ? 1.1 : 0.7;
      caption.textContent = name;
      card.title = `${name}: ${size.toLocaleString()} nodes${roles.largest === index ? ", the largest" : ""}. Click to inspect.`;
      card.setAttribute("aria-pressed", roles.shown === index);
      badges.replaceChildren(...held.map((role) => element("b", `ex-${role}`, null, BADGES[role])));
    });
    if (grew) requestAnimationFrame(() => (strip.scrollLeft = strip.scrollWidth));
  });
});
