// Placing a Figure's group labels, badges and names, clear of each other, of macro-nodes and of arrowheads.

const LABEL_HEIGHT = 13;
const CELL = 3;
const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [0.7, -0.7], [-0.7, -0.7], [0.7, 0.7], [-0.7, 0.7]];
// What a cell of the pane holds. A label may cover a NODE if it must, but no RESERVED cell.
const [EMPTY, NODE, RESERVED] = [0, 1, 2];

function shortened(name) {
  return name.length > 24 ? `${name.slice(0, 23)}…` : name;
}

function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

function inkOn(colour) {
  const [red, green, blue] = channels(colour);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "#111" : "#fff";
}

// Which parts of a pane are taken. A box is its centre and two half-sides.
class Occupancy {
  constructor(width, height) {
    Object.assign(this, { width, height, across: Math.ceil(width / CELL) + 1 });
    this.cells = new Uint8Array(this.across * (Math.ceil(height / CELL) + 1));
  }

  // Raise a box's cells to `level`, and return the highest level that was there.
  take(x, y, halfWidth, halfHeight, level) {
    const left = Math.max(0, x - halfWidth) / CELL;
    const right = Math.min(this.width, x + halfWidth) / CELL;
    const top = Math.max(0, y - halfHeight) / CELL;
    const bottom = Math.min(this.height, y + halfHeight) / CELL;
    let highest = EMPTY;
    for (let row = Math.floor(top); row < bottom; row++) {
      for (let column = Math.floor(left); column < right; column++) {
        const cell = row * this.across + column;
        highest = Math.max(highest, this.cells[cell]);
        this.cells[cell] = Math.max(level, this.cells[cell]);
      }
    }
    return highest;
  }

  // Reserve a place beside a disc for a label, over nothing more than `worst`. Return its centre, or null.
  beside(x, y, radius, half, worst) {
    const high = LABEL_HEIGHT / 2;
    for (let allowed = EMPTY; allowed <= worst; allowed++) {
      for (const [dx, dy] of SIDES) {
        const [cx, cy] = [x + dx * (radius + 2) + Math.sign(dx) * half, y + dy * (radius + 2) + Math.sign(dy) * high];
        if (cx < half || cx > this.width - half || cy < high || cy > this.height - high) continue;
        if (this.take(cx, cy, half - 1, high - 1, EMPTY) > allowed) continue;
        this.take(cx, cy, half, high, RESERVED);
        return [cx, cy];
      }
    }
    return null;
  }

  // Like `beside`, for a label that matters enough to go over nodes, or further away.
  near(x, y, radius, half) {
    return [0, 5, 10, 16].reduce((place, gap) => place ?? this.beside(x, y, radius + gap, half, NODE), null);
  }
}

function paintPill(context, [x, y], half, text, colour) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(x - half, y - LABEL_HEIGHT / 2, 2 * half, LABEL_HEIGHT, 4);
  context.stroke();
  context.fill();
  context.fillStyle = inkOn(colour);
  context.fillText(text, x, y + 0.5);
}

function paintLabels(context, figure, visible, look) {
  const { x, y, radius, heads } = figure;
  const room = new Occupancy(look.width, look.height - look.bottom);
  room.take(0, 0, look.width, TITLE_HEIGHT - 4, RESERVED);
  for (let at = 0; at < heads.length; at += 2) room.take(heads[at], heads[at + 1], 2.5, 2.5, RESERVED);
  for (const node of visible) {
    const half = 0.75 * radius[node];
    room.take(x[node], y[node], half, half, figure.isMacro(node) ? RESERVED : NODE);
  }
  Object.assign(context, { textAlign: "center", textBaseline: "middle", font: `600 10px ${look.theme.font}` });
  Object.assign(context, { strokeStyle: look.theme.page, lineWidth: 1.5 });
  figure.labels = [];
  for (const [node, text] of figure.marks) {
    const half = context.measureText(text).width / 2 + 3;
    const place = room.near(x[node], y[node], radius[node] + 1, half);
    if (place) paintPill(context, place, half, text, figure.colours[figure.inks[node]]);
  }
  paintGroupLabels(context, figure, room, look);
  paintNames(context, figure, visible, room, look);
}

// Label the largest groups first, as far as there is room. Zooming in makes more.
function paintGroupLabels(context, figure, room, look) {
  const most = 40 * figure.zoom ** 2;
  for (const group of figure.groups.values()) {
    const lit = look.lit?.[group.nodes[0]];
    // Among many groups, a label much larger than its group would only hide the picture.
    const speck = figure.groups.size > 30 && figure.labels.length >= 8 && figure.dot ** 2 * group.size < 30;
    if ((speck || figure.labels.length >= most) && !(lit && figure.labels.length < 2 * most)) continue;
    const half = context.measureText(group.name).width / 2 + 3;
    const [around, [x, y, radius]] = labelAnchors(figure, group);
    const within = figure.shape.owners && radius >= half - 1;
    let place = within ? [x, y] : around && room.beside(...around, half, figure.outlined ? NODE : EMPTY);
    place ||= room.near(x, y, radius, half);
    if (!place) continue;
    context.globalAlpha = look.lit && !lit ? 0.3 : 1;
    if (within) {
      context.fillStyle = inkOn(group.colour);
      context.fillText(group.name, x, y + 0.5);
    } else paintPill(context, place, half, group.name, group.colour);
    figure.labels.push({ place, half, group });
  }
  context.globalAlpha = 1;
}

// The discs that a group's label may go beside: one around the group, unless it is scattered, and
// its most central node.
function labelAnchors(figure, { nodes }) {
  const { x, y, radius } = figure;
  const [cx, cy] = [x, y].map((axis) => nodes.reduce((sum, node) => sum + axis[node], 0) / nodes.length);
  const apart = (node) => Math.sqrt((x[node] - cx) ** 2 + (y[node] - cy) ** 2);
  const central = nodes.reduce((best, node) => (apart(node) < apart(best) ? node : best));
  const reach = nodes.reduce((most, node) => Math.max(most, apart(node)), 0);
  const compact = !figure.shape.owners && (figure.outlined || reach < Math.min(50, 3 * figure.dot * Math.sqrt(nodes.length)));
  return [compact && [cx, cy, reach + figure.dot], [x[central], y[central], radius[central]]];
}

// Name the nodes that are lit, or else the best connected, as far as there is room.
function paintNames(context, figure, visible, room, look) {
  const { x, y, radius, graph } = figure;
  if (!look.named && !look.lit) return;
  const nodes = visible.filter((node) => !figure.isMacro(node) && (!look.lit || look.lit[node]));
  if (!look.named && nodes.length > 12) return;
  nodes.sort((a, b) => graph.degrees[b] - graph.degrees[a]);
  let left = look.lit || nodes.length <= 40 ? 60 : Math.min(150, 14 * figure.zoom ** 2);
  Object.assign(context, { font: `11px ${look.theme.font}`, lineWidth: 3, lineJoin: "round" });
  Object.assign(context, { fillStyle: look.theme.text, strokeStyle: look.theme.page });
  nodes.slice(0, 400).every((node, rank) => {
    const text = shortened(graph.names[node]);
    const half = context.measureText(text).width / 2 + 2;
    const place = room.beside(x[node], y[node], radius[node] - 1, half, look.lit || rank < 6 || nodes.length <= 40 ? NODE : EMPTY);
    if (!place) return true;
    context.strokeText(text, ...place);
    context.fillText(text, ...place);
    return --left > 0;
  });
}
