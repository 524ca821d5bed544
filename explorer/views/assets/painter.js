// Painting a Figure. Edges have a canvas of their own, which new colours leave untouched.

const EDGE_COLOUR = "#8a9099";
const TURN = 2 * Math.PI;
// A canvas slows down sharply on one long path, so paths are drawn in batches.
const BATCH = 64;
// Past this many, edges are hairlines, which are much quicker to draw.
const MOST_WIDE = 1500;
// Past this many, edges have no arrowheads until the user zooms in.
const MOST_ARROWS = 800;

function freshContext(canvas, width, height) {
  const ratio = window.devicePixelRatio;
  const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const context = canvas.getContext("2d");
  context.setTransform(across / width, 0, 0, down / height, 0, 0);
  context.clearRect(0, 0, width, height);
  context.globalAlpha = 1;
  return context;
}

// Return the centres of the arrowheads, as x, y, x, y and so on.
function paintEdges(context, figure) {
  const { x, y, dot, zoom, scale } = figure;
  const { edges, thirds, directed } = figure.graph;
  const count = edges.length / 2;
  const width = count > MOST_WIDE ? 1 / window.devicePixelRatio : Math.min(1.6, 0.55 + dot * 0.14);
  const byWidth = Array.from({ length: 10 }, () => []);
  let length = 0;
  for (let end = 0; end < edges.length; end += 2) {
    byWidth[thirds && count <= MOST_WIDE ? thirds[end / 2] : 3].push(end);
    length += Math.sqrt((x[edges[end]] - x[edges[end + 1]]) ** 2 + (y[edges[end]] - y[edges[end + 1]]) ** 2);
  }
  // Edges fade with the number of times that their ink would cover the picture.
  const [x0, y0, x1, y1] = figure.shape.box;
  const cover = (length * width) / ((scale * (x1 - x0) + 40) * (scale * (y1 - y0) + 40));
  context.globalAlpha = Math.max(0.04, Math.min(0.8, 0.17 / cover ** 0.6));
  context.strokeStyle = context.fillStyle = EDGE_COLOUR;
  const heads = directed && count <= MOST_ARROWS * zoom ** 2 ? [] : null;
  byWidth.forEach((chosen, third) => {
    context.lineWidth = (width * third) / 3;
    for (let first = 0; first < chosen.length; first += BATCH) strokeEdges(context, figure, chosen.slice(first, first + BATCH), heads);
  });
  return heads ?? [];
}

// `chosen` holds the index in `edges` of each edge's source. With `heads`, edges are arrows.
function strokeEdges(context, figure, chosen, heads) {
  const { x, y, radius, dot } = figure;
  const [{ edges }, { bends }] = [figure.graph, figure.shape];
  const tips = heads && new Path2D();
  const size = 2 + dot * 0.7 + 1.5 * context.lineWidth;
  context.beginPath();
  for (const end of chosen) {
    const a = edges[end];
    const b = edges[end ^ 1];
    if (a === b) {
      const loop = 1 + 0.7 * dot + 0.2 * radius[a];
      const [away, side] = [radius[a] + 0.5 * loop, bends ? bends[end >> 1] : TURN / 8];
      addDisc(context, x[a] + away * Math.cos(side), y[a] + away * Math.sin(side), loop);
      heads?.push(x[a] + (away + loop / 2) * Math.cos(side), y[a] + (away + loop / 2) * Math.sin(side));
      continue;
    }
    context.moveTo(x[a], y[a]);
    const bend = bends ? bends[end >> 1] * (end & 1 ? -2 : 2) : 0;
    if (!bend && !heads) {
      context.lineTo(x[b], y[b]);
      continue;
    }
    const via = [(x[a] + x[b]) / 2 - bend * (y[b] - y[a]), (y[a] + y[b]) / 2 + bend * (x[b] - x[a])];
    const length = Math.hypot(x[b] - via[0], y[b] - via[1]);
    const [dx, dy] = [(x[b] - via[0]) / length, (y[b] - via[1]) / length];
    const gap = radius[b];
    if (!heads || !(2 * length > gap + size)) {
      context.quadraticCurveTo(...via, x[b], y[b]);
      continue;
    }
    const [baseX, baseY] = [x[b] - dx * (gap + size), y[b] - dy * (gap + size)];
    if (length > gap + size) context.quadraticCurveTo(...via, baseX, baseY);
    else context.lineTo(baseX, baseY);
    tips.moveTo(x[b] - dx * gap, y[b] - dy * gap);
    tips.lineTo(baseX - dy * size * 0.4, baseY + dx * size * 0.4);
    tips.lineTo(baseX + dy * size * 0.4, baseY - dx * size * 0.4);
    heads.push(baseX + (dx * size) / 2, baseY + (dy * size) / 2);
  }
  context.stroke();
  if (tips) context.fill(tips);
}

function addDisc(context, x, y, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, TURN);
}

// `look` holds the theme, the pane's size, the lit and selected nodes (as flags), the `steps` of the
// walker on the node that is pointed at, and `named`.
function paintNodes(context, figure, look) {
  const { x, y, radius } = figure;
  const visible = figure.nodes.filter((node) => {
    const reach = radius[node] + 4;
    return x[node] > -reach && x[node] < look.width + reach && y[node] > -reach && y[node] < look.height + reach;
  });
  const flagged = (flags) => (flags ? visible.filter((node) => flags[node]) : []);
  if (figure.outlined) paintOutlines(context, figure, look);
  if (figure.heat) paintWalkers(context, figure, visible, look);
  paintLinks(context, figure, look);
  context.globalAlpha = look.lit ? 0.25 : 1;
  paintDiscs(context, figure, visible, look);
  figure.heads = figure.heads.concat(paintSteps(context, figure, look));
  paintDiscs(context, figure, flagged(look.lit), look);
  Object.assign(context, { strokeStyle: look.theme.text, lineWidth: 1.5 });
  for (const node of [...flagged(look.selected), ...figure.marks.map(([marked]) => marked)]) {
    context.beginPath();
    addDisc(context, x[node], y[node], radius[node] + 1.5);
    context.stroke();
  }
  paintLabels(context, figure, visible, look);
}

// Grey nodes go underneath.
function paintDiscs(context, { x, y, radius, inks, colours }, nodes, look) {
  const layers = colours.map(() => []);
  for (const node of nodes) layers[inks[node]].push(node);
  Object.assign(context, { strokeStyle: look.theme.page, lineWidth: 0.8 });
  layers.forEach((layer, ink) => {
    context.fillStyle = colours[ink];
    for (const node of layer) {
      const size = radius[node];
      // At this size a square looks like a disc, and is several times quicker to draw.
      if (size < (nodes.length > 700 ? 2.4 : 1.4)) {
        context.fillRect(x[node] - size * 0.9, y[node] - size * 0.9, size * 1.8, size * 1.8);
        continue;
      }
      context.beginPath();
      context.arc(x[node], y[node], size, 0, TURN);
      context.fill();
      if (size > 2.6) context.stroke();
    }
  });
}

// A group's outline is its convex hull, widened and with round corners.
function paintOutlines(context, figure, look) {
  const { x, y } = figure;
  const margin = figure.dot + Math.min(6, Math.max(1.2, 0.17 * figure.scale));
  for (const { nodes, colour } of figure.groups.values()) {
    if (figure.dot ** 2 * nodes.length < 12) continue; // The line would hide so small a group.
    const hull = convexHull(nodes, x, y);
    const facing = (a, b) => Math.atan2(x[a] - x[b], y[b] - y[a]);
    context.beginPath();
    hull.forEach((node, at) => {
      context.arc(x[node], y[node], margin, facing(hull.at(at - 1), node), facing(node, hull[(at + 1) % hull.length]));
    });
    context.closePath();
    const strength = look.lit && !look.lit[nodes[0]] ? 0.3 : 1;
    Object.assign(context, { fillStyle: look.theme.page, globalAlpha: 0.5 });
    context.fill();
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.2, globalAlpha: 0.14 * strength });
    context.fill();
    context.globalAlpha = 0.85 * strength;
    context.stroke();
  }
  context.globalAlpha = 1;
}

// Andrew's monotone chain.
function convexHull(nodes, x, y) {
  const sorted = nodes.slice().sort((a, b) => x[a] - x[b] || y[a] - y[b]);
  const turns = (a, b, c) => (x[b] - x[a]) * (y[c] - y[a]) > (y[b] - y[a]) * (x[c] - x[a]) + 1e-3;
  const half = (order) => {
    const chain = [];
    for (const node of order) {
      while (chain.length > 1 && !turns(chain.at(-2), chain.at(-1), node)) chain.pop();
      chain.push(node);
    }
    return chain.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.reverse())];
}

// Arrows from the node that is pointed at, as wide as they are likely. Return their heads.
function paintSteps(context, figure, look) {
  const heads = [];
  context.strokeStyle = context.fillStyle = look.theme.text;
  context.globalAlpha = look.steps.length > 30 ? 0.35 : 0.7;
  for (const { end, chance } of look.steps.slice(0, 500)) {
    context.lineWidth = 0.4 + 3 * Math.sqrt(chance);
    strokeEdges(context, figure, [end], heads);
  }
  context.globalAlpha = 1;
  return heads;
}

// A halo's area is the share of walkers on its node.
function paintWalkers(context, figure, nodes, look) {
  context.fillStyle = look.theme.accent;
  context.globalAlpha = 0.35;
  for (const node of nodes) {
    if (figure.heat[node] < 1e-5) continue;
    context.beginPath();
    addDisc(context, figure.x[node], figure.y[node], Math.sqrt(figure.radius[node] ** 2 + 4200 * figure.heat[node]));
    context.fill();
  }
  context.globalAlpha = 1;
}

function paintLinks(context, { links, x, y }, look) {
  Object.assign(context, { strokeStyle: look.theme.text, lineWidth: 1 });
  context.setLineDash([3, 3]);
  context.beginPath();
  for (const [a, b] of links) {
    context.moveTo(x[a], y[a]);
    context.quadraticCurveTo((x[a] + x[b]) / 2, (y[a] + y[b]) / 2 - Math.abs(x[a] - x[b]) * 0.12, x[b], y[b]);
  }
  context.stroke();
  context.setLineDash([]);
}

function paintLasso(context, points, look) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.closePath();
  context.fillStyle = context.strokeStyle = look.theme.accent;
  context.lineWidth = 1.2;
  context.stroke();
  context.globalAlpha = 0.12;
  context.fill();
}
