// The parts of a picture: a Graph (its edges), a Shape (its positions), a Figure (its colours) and a Camera.

const GLIDE_MS = 300;
const JOIN_WAIT_MS = 250;
const JOIN_MS = 750;
const MOST_GLIDING = 1500;
// The pixels kept clear above a picture, for its title.
const TITLE_HEIGHT = 24;

function typed(Kind, data) {
  return data && new Kind(data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength));
}

function percent(share) {
  return share < 0.001 && share > 0 ? "< 0.1%" : `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

class Graph {
  constructor(data) {
    Object.assign(this, { size: data.size, directed: data.directed, named: data.named, text: data.names });
    for (const name of ["edges", "exits"]) this[name] = typed(Int32Array, data[name]);
    for (const name of ["chances", "shares"]) this[name] = typed(Float32Array, data[name]);
    this.thirds = typed(Uint8Array, data.thirds);
    this.degrees = new Int32Array(this.size);
    for (const end of this.edges) this.degrees[end]++;
  }

  get names() {
    return (this.lines ??= this.text.split("\n"));
  }

  // Where a walker on this node may step, likeliest first.
  steps(node) {
    const steps = [];
    this.chances?.forEach((chance, end) => {
      if (chance && this.edges[end] === node) steps.push({ end, to: this.edges[end ^ 1], chance });
    });
    return steps.sort((a, b) => b.chance - a.chance);
  }
}

class Shape {
  constructor(graph, data, before) {
    Object.assign(this, { graph, size: graph.size, unit: data.unit, frame: data.frame });
    for (const name of ["keys", "owners"]) this[name] = typed(Int32Array, data[name]);
    this.bends = typed(Float32Array, data.bends);
    this.target = typed(Float32Array, data.xy);
    this.xy = this.target.slice();
    this.box = this.frame;
    this.members = new Float32Array(this.size);
    for (const owner of this.owners ?? []) this.members[owner]++;
    this.growth = this.members.map((count) => Math.sqrt(count || 1));
    this.version = 0;
    // A macro network glides only if its micro network does.
    if ((this.owners?.length ?? this.size) > MOST_GLIDING || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const origin = typed(Float32Array, data.origin);
    const now = performance.now();
    if (origin && graph !== before?.graph) {
      this.glide = { xy: origin, box: boxOf(origin), start: now + JOIN_WAIT_MS, time: JOIN_MS };
    } else if (before) {
      const from = this.owners ? this.fromMembers(before) : this.fromKeys(before);
      if (from) this.glide = { ...from, box: before.box, start: now - 16, time: GLIDE_MS };
    }
  }

  // The nodes of the micro network that a node stands for.
  membersOf(node) {
    if (!this.owners) return [node];
    const members = [];
    this.owners.forEach((owner, member) => owner === node && members.push(member));
    return members;
  }

  // A macro-node starts from where its members were drawn, at the size of their largest group.
  fromMembers(before) {
    if (before.owners?.length !== this.owners.length) return null;
    const xy = this.target.map((at, i) => (this.members[i >> 1] ? 0 : at));
    const growth = new Float32Array(this.size).fill(1);
    this.owners.forEach((node, member) => {
      const old = before.owners[member];
      for (const axis of [0, 1]) xy[2 * node + axis] += before.xy[2 * old + axis] / this.members[node];
      if (this.members[node] > 1) growth[node] = Math.max(growth[node], before.growth[old]);
    });
    return { xy, growth };
  }

  // Nodes start from where they were. Each new one grows out of a neighbour.
  fromKeys(before) {
    const { edges } = this.graph;
    const was = new Map();
    for (let i = 0; i < before.size; i++) was.set(before.keys ? before.keys[i] : i, i);
    const xy = this.target.slice();
    const known = new Uint8Array(this.size);
    const put = (node, source, at) => {
      xy.set(source.subarray(2 * at, 2 * at + 2), 2 * node);
      known[node] = 1;
    };
    for (let i = 0; i < this.size; i++) {
      const old = was.get(this.keys ? this.keys[i] : i);
      if (old !== undefined) put(i, before.xy, old);
    }
    for (let grew = known.includes(0); grew; ) {
      grew = false;
      for (let e = 0; e < edges.length; e++) {
        if (known[edges[e]] || !known[edges[e ^ 1]]) continue;
        put(edges[e], xy, edges[e ^ 1]);
        grew = true;
      }
    }
    return known.includes(1) ? { xy } : null;
  }

  // Move to the moment `now`, and return whether the glide goes on.
  advance(now) {
    if (!this.glide) return false;
    const { xy, growth, box, start, time } = this.glide;
    const t = Math.min(1, Math.max(0, (now - start) / time));
    const eased = time === JOIN_MS ? t * t * (3 - 2 * t) : 1 - (1 - t) ** 3;
    const between = (a, b) => a + (b - a) * eased;
    for (let i = 0; i < xy.length; i++) this.xy[i] = between(xy[i], this.target[i]);
    if (growth) this.growth = this.members.map((count, node) => between(growth[node], Math.sqrt(count || 1)));
    this.box = this.frame.map((end, i) => between(box[i], end));
    this.version++;
    if (t === 1) this.glide = null;
    return t < 1;
  }

  shift(node, dx, dy) {
    const place = [this.xy[2 * node] + dx, this.xy[2 * node + 1] + dy];
    for (const places of [this.xy, this.target]) places.set(place, 2 * node);
    this.version++;
  }
}

function boxOf(xy) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < xy.length; i++) {
    box[i & 1] = Math.min(box[i & 1], xy[i]);
    box[2 + (i & 1)] = Math.max(box[2 + (i & 1)], xy[i]);
  }
  return box;
}

// The user's zoom, and pan in pixels.
class Camera {
  constructor() {
    this.fit();
  }

  fit() {
    Object.assign(this, { zoom: 1, pan: [0, 0] });
  }

  // Zoom about a point, given in pixels from the middle of the picture.
  zoomBy(factor, x = 0, y = 0) {
    const zoom = Math.min(400, Math.max(0.25, this.zoom * factor));
    const ratio = zoom / this.zoom;
    this.zoom = zoom;
    this.panBy((this.pan[0] - x) * (ratio - 1), (this.pan[1] - y) * (ratio - 1));
  }

  panBy(x, y) {
    this.pan = [this.pan[0] + x, this.pan[1] + y];
  }
}

class Figure {
  constructor(shape, paint) {
    Object.assign(this, paint, { shape, graph: shape.graph });
    this.inks = typed(Uint8Array, paint.inks);
    this.tags = typed(Int32Array, paint.tags) ?? new Int32Array(shape.size).fill(-1);
    this.heat = typed(Float32Array, paint.heat);
    this.nodes = [...this.tags.keys()];
    const groups = new Map(paint.groups.map(([tag, name, colour]) => [tag, { tag, name, colour, nodes: [], size: 0 }]));
    this.tags.forEach((tag, node) => {
      const group = tag >= 0 && groups.get(tag);
      if (!group) return;
      group.nodes.push(node);
      group.size += shape.owners ? shape.members[node] : 1;
    });
    // The labelled groups by tag, largest first.
    this.groups = new Map([...groups].filter(([, group]) => group.size).sort((a, b) => b[1].size - a[1].size));
    for (const name of ["x", "y", "radius"]) this[name] = new Float32Array(shape.size);
  }

  isMacro(node) {
    return Boolean(this.shape.owners) && this.tags[node] >= 0;
  }

  // Work out where each node is drawn, and how large. `bottom` is the height of the legend.
  project({ zoom, pan }, width, height, bottom) {
    const { xy, size, growth, owners } = this.shape;
    const [x0, y0, x1, y1] = this.shape.box;
    const tall = height - TITLE_HEIGHT - bottom;
    const widest = Math.max(64, Math.min(width, height) / 3.5);
    const fits = [(width - 48) / (x1 - x0), (tall - Math.min(40, tall / 6)) / (y1 - y0)];
    const scale = (this.scale = zoom * Math.max(1e-6, Math.min(widest, ...fits)));
    this.middle = [width / 2, TITLE_HEIGHT + tall / 2];
    this.zoom = zoom;
    const crowd = 0.3 * zoom * Math.sqrt((width * height) / (owners?.length ?? size));
    const dot = (this.dot = Math.max(1, Math.min(7, 1.2 + scale * 0.13, scale * 0.42, crowd)));
    const left = this.middle[0] + pan[0] - (scale * (x0 + x1)) / 2;
    const top = this.middle[1] + pan[1] - (scale * (y0 + y1)) / 2;
    for (let node = 0; node < size; node++) {
      this.x[node] = left + scale * xy[2 * node];
      this.y[node] = top + scale * xy[2 * node + 1];
      const links = this.graph.degrees[node];
      const hub = links > 3 && !owners && !this.outlined ? Math.min(1.8, (links / 3) ** 0.14) : 1;
      this.radius[node] = Math.max(dot * hub, Math.min(dot, 0.3 * scale) * growth[node]);
    }
  }

  // The node under a point, or −1. Of two that overlap, the one whose centre is nearer.
  nodeAt(x, y, slack) {
    let [found, nearest] = [-1, Infinity];
    for (const node of this.nodes) {
      const [dx, dy] = [this.x[node] - x, this.y[node] - y];
      const apart = Math.sqrt(dx * dx + dy * dy);
      if (apart < nearest && apart <= this.radius[node] + slack) [found, nearest] = [node, apart];
    }
    return found;
  }

  nameOf(node) {
    const name = this.graph.names[node];
    return this.graph.named || !/^\d+$/.test(name) ? name : `Node ${name}`;
  }

  // A heading and lines of text about a node. `micro` is the graph that names a macro-node's members.
  describe(node, micro) {
    const { graph, shape } = this;
    const group = this.groups.get(this.tags[node]);
    const size = group && `${group.size.toLocaleString()} nodes`;
    const lines = [];
    if (this.isMacro(node) && shape.members[node] && micro) {
      const members = shape.membersOf(node).sort((a, b) => micro.degrees[b] - micro.degrees[a]);
      const names = members.slice(0, 8).map((member) => shortened(micro.names[member]));
      lines.push(`${size}: ${names.join(", ")}${members.length > 8 ? ", …" : ""}`);
    } else if (group) lines.push(`In ${group.name}, of ${size}`);
    if (!graph.chances) return [this.nameOf(node), [...lines, `Degree ${graph.degrees[node].toLocaleString()}`]];

    const steps = graph.steps(node).slice(0, 4);
    const more = graph.exits[node] - steps.length;
    lines.push(steps.length ? "Its walker goes to" : "Its walker has nowhere to go");
    for (const { to, chance } of steps) lines.push(`   ${percent(chance)}  ${to === node ? "itself" : shortened(this.nameOf(to))}`);
    if (more) lines.push(`   and ${more.toLocaleString()} more`);
    if (graph.shares) lines.push(`Share of EI: ${percent(graph.shares[node])}`);
    return [this.nameOf(node), lines];
  }
}
