// Painting a Figure. Edges have a canvas of their own, which new colours leave untouched.

const EDGE_COLOUR = "#8a9099";
const TURN = 2 * Math.PI;
// A canvas slows down sharply on one long path, so paths are drawn in batches.
const BATCH = 64;
// Past this many, edges are hairlines, which are much quicker to draw.
const MOST_WIDE = 1500;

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

function paintEdges(context, figure) {
  const { edges, weights, unit } = figure;
  const count = edges.length / 2;
  const density = count / figure.nodes.length / figure.shape.zoom;
  context.strokeStyle = context.fillStyle = EDGE_COLOUR;
  context.globalAlpha = Math.max(0.14, Math.min(0.75, 1 / Math.sqrt(density)));
  const width = count > MOST_WIDE ? 1 / window.devicePixelRatio : Math.min(1.6, 0.55 + unit * 0.14);
  const arrows = figure.shape.directed && (count < 4000 || figure.shape.zoom > 3);
  // An edge's width grows as the root of its weight, in a few steps.
  const mean = weights && count <= MOST_WIDE ? weights.reduce((sum, each) => sum + each, 0) / count : 0;
  const steps = Array.from({ length: 9 }, () => []);
  for (let edge = 0; edge < count; edge++) {
    steps[mean ? Math.max(1, Math.min(8, Math.round(3 * Math.sqrt(weights[edge] / mean)))) : 3].push(edge);
  }
  steps.forEach((chosen, step) => {
    context.lineWidth = (width * step) / 3;
    for (let first = 0; first < chosen.length; first += BATCH) strokeEdges(context, figure, chosen.slice(first, first + BATCH), arrows);
  });
}

function strokeEdges(context, { edges, x, y, radius, unit }, chosen, arrows) {
  const heads = arrows && new Path2D();
  context.beginPath();
  for (const edge of chosen) {
    const [a, b] = [edges[2 * edge], edges[2 * edge + 1]];
    if (a === b) {
      const size = 1 + unit + radius[a] * 0.35;
      const away = 0.7 * (radius[a] + 0.5 * size);
      addDisc(context, x[a] + away, y[a] + away, size);
      continue;
    }
    context.moveTo(x[a], y[a]);
    context.lineTo(x[b], y[b]);
    if (heads) addArrowhead(heads, x[a], y[a], x[b], y[b], radius[b], 2.5 + unit);
  }
  context.stroke();
  if (heads) context.fill(heads);
}

function addArrowhead(path, x0, y0, x1, y1, gap, size) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  if (length < gap + size) return;
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const [baseX, baseY] = [x1 - dx * (gap + size), y1 - dy * (gap + size)];
  path.moveTo(x1 - dx * gap, y1 - dy * gap);
  path.lineTo(baseX - dy * size * 0.4, baseY + dx * size * 0.4);
  path.lineTo(baseX + dy * size * 0.4, baseY - dx * size * 0.4);
}

function addDisc(context, x, y, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, TURN);
}

// `look` holds the theme, the palette, the lit and selected nodes (as flags), and `named`.
function paintNodes(context, figure, look, width, height) {
  const { x, y, radius, tags } = figure;
  const visible = figure.nodes.filter(
    (node) => x[node] > -30 && x[node] < width + 30 && y[node] > -30 && y[node] < height + 30,
  );
  const flagged = (flags) => (flags ? visible.filter((node) => figure.members(node).some((each) => flags[each])) : []);
  if (figure.heat) paintWalkers(context, figure, visible, look);
  paintLinks(context, figure, look);

  context.globalAlpha = look.lit ? 0.22 : 1;
  paintDiscs(context, figure, visible, look);
  context.globalAlpha = 1;
  paintDiscs(context, figure, flagged(look.lit), look);

  context.strokeStyle = look.theme.text;
  context.lineWidth = 1.5;
  for (const node of flagged(look.selected)) {
    context.beginPath();
    addDisc(context, x[node], y[node], radius[node] + 1.5);
    context.stroke();
  }
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.font = `600 10px ${look.theme.font}`;
  const macros = figure.lumped ? visible.filter((node) => tags[node] >= 0 && radius[node] >= 10) : [];
  for (const [node, text] of [...macros.map((node) => [node, figure.groupName(tags[node])]), ...figure.marks]) {
    context.fillStyle = inkOn(colourOf(tags[node], look));
    context.fillText(text, x[node], y[node] + 0.5);
  }
  if (look.named) paintNames(context, figure, visible, look, width);
}

function colourOf(tag, look) {
  return tag < 0 ? look.grey : look.palette[tag % look.palette.length];
}

function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "#111" : "#fff";
}

// Grey nodes go underneath. Macro-nodes go largest first, so that none hides a smaller one.
function paintDiscs(context, figure, nodes, look) {
  const { x, y, radius, tags } = figure;
  const layers = Array.from({ length: look.palette.length + 2 }, () => []);
  const macros = [];
  for (const node of nodes) {
    if (figure.isMacro(node) && radius[node] > 4) macros.push(node);
    else layers[tags[node] < 0 ? 0 : 1 + (tags[node] % look.palette.length)].push(node);
  }
  macros.sort((a, b) => radius[b] - radius[a]);
  const marked = figure.marks.map(([node]) => node);
  context.strokeStyle = look.theme.page;
  context.lineWidth = 0.8;
  for (const layer of [...macros.map((node) => [node]), ...layers, ...marked.map((node) => [node])]) {
    if (layer.length) context.fillStyle = colourOf(tags[layer[0]], look);
    for (const node of layer) {
      const size = radius[node];
      // At this size a square looks like a disc, and is several times quicker to draw.
      if (size < (nodes.length > 1000 ? 2 : 1.4)) {
        context.fillRect(x[node] - size * 0.9, y[node] - size * 0.9, size * 1.8, size * 1.8);
        continue;
      }
      context.beginPath();
      context.arc(x[node], y[node], size, 0, TURN);
      context.fill();
      if (size > 2.6) context.stroke();
    }
  }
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
  context.strokeStyle = look.theme.text;
  context.lineWidth = 1;
  context.setLineDash([3, 3]);
  context.beginPath();
  for (const [a, b] of links) {
    context.moveTo(x[a], y[a]);
    context.quadraticCurveTo((x[a] + x[b]) / 2, (y[a] + y[b]) / 2 - Math.abs(x[a] - x[b]) * 0.12, x[b], y[b]);
  }
  context.stroke();
  context.setLineDash([]);
}

// Name the best-connected nodes first, as far as there is room. Zooming in makes more.
function paintNames(context, figure, nodes, look, width) {
  const { x, y, radius, shape } = figure;
  const taken = [[0, 12, 12 + 7 * figure.title.length]];
  const most = nodes.length <= 40 ? 40 : Math.min(120, 12 * shape.zoom ** 2);
  const single = nodes.filter((node) => !figure.isMacro(node));
  single.sort((a, b) => shape.degrees[b] - shape.degrees[a]);
  context.font = `11px ${look.theme.font}`;
  context.fillStyle = look.theme.text;
  context.strokeStyle = look.theme.page;
  context.lineWidth = 3;
  context.lineJoin = "round";
  for (const node of single.slice(0, 400)) {
    const name = shape.name(node);
    const text = name.length > 24 ? `${name.slice(0, 23)}…` : name;
    const half = context.measureText(text).width / 2 + 2;
    const inside = x[node] > 0 && x[node] < width;
    const [cx, cy] = [inside ? Math.min(Math.max(x[node], half), width - half) : x[node], y[node] - radius[node] - 7];
    if (taken.some(([ox, oy, other]) => Math.abs(ox - cx) < half + other && Math.abs(oy - cy) < 13)) continue;
    context.strokeText(text, cx, cy);
    context.fillText(text, cx, cy);
    if (taken.push([cx, cy, half]) > most) break;
  }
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
