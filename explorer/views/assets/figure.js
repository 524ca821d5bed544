// What a picture is made of: a Shape (nodes, edges and the camera) and a Figure (a painted shape).

const GLIDE_MS = 260;
const JOIN_WAIT_MS = 250;
const JOIN_MS = 750;
const MOST_GLIDING = 1500;
// The middle of a picture is this far below the middle of its pane, to clear the title.
const TITLE_SHIFT = 6;

function typed(Kind, data) {
  return data && new Kind(data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength));
}

class Shape {
  constructor(data, before) {
    this.target = typed(Float32Array, data.xy);
    this.size = this.target.length / 2;
    this.edges = typed(Int32Array, data.edges);
    this.weights = typed(Float32Array, data.weights);
    this.keys = typed(Int32Array, data.keys);
    this.directed = data.directed;
    this.names = data.names;
    this.named = data.named;
    this.details = data.details;
    this.degrees = new Int32Array(this.size);
    for (const end of this.edges) this.degrees[end]++;
    this.xy = this.target.slice();
    this.version = 0;
    this.fit();
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!still && this.size <= MOST_GLIDING) this.beginGlide(typed(Float32Array, data.origin), before);
  }

  name(node) {
    return this.names ? this.names[node] : String(node);
  }

  // Nodes glide from where they were. Each new one grows out of a neighbour.
  beginGlide(origin, before) {
    if (origin) {
      this.glide = { from: origin, box: boxOf(origin), start: performance.now() + JOIN_WAIT_MS, time: JOIN_MS };
      return;
    }
    if (!before || before.size > MOST_GLIDING) return;
    const was = new Map();
    for (let i = 0; i < before.size; i++) was.set(before.keys ? before.keys[i] : i, i);
    const from = this.target.slice();
    const known = new Uint8Array(this.size);
    const put = (node, source, at) => {
      from.set(source.subarray(2 * at, 2 * at + 2), 2 * node);
      known[node] = 1;
    };
    for (let i = 0; i < this.size; i++) {
      const old = was.get(this.keys ? this.keys[i] : i);
      if (old !== undefined) put(i, before.xy, old);
    }
    if (!known.includes(1)) return;
    for (let grew = true; grew; ) {
      grew = false;
      for (let e = 0; e < this.edges.length; e++) {
        const [node, other] = [this.edges[e], this.edges[e ^ 1]];
        if (known[node] || !known[other]) continue;
        put(node, from, other);
        grew = true;
      }
    }
    this.glide = { from, box: before.box, start: performance.now() - 16, time: GLIDE_MS };
  }

  // Move to the moment `now`, and say whether there is further to go.
  advance(now) {
    if (!this.glide) return false;
    const { from, box, start, time } = this.glide;
    const t = Math.min(1, Math.max(0, (now - start) / time));
    const eased = time === JOIN_MS ? t * t * (3 - 2 * t) : 1 - (1 - t) ** 3;
    const between = (a, b) => a + (b - a) * eased;
    for (let i = 0; i < from.length; i++) this.xy[i] = between(from[i], this.target[i]);
    this.box = boxOf(this.target).map((end, i) => between(box[i], end));
    this.version++;
    if (t === 1) this.glide = null;
    return t < 1;
  }

  place(node, x, y) {
    for (const places of [this.xy, this.target]) places.set([x, y], 2 * node);
    this.version++;
  }

  fit() {
    this.box = boxOf(this.target);
    this.zoom = 1;
    this.pan = [0, 0];
    this.version++;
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
    this.version++;
  }

  // A node at (x, y) is drawn at (left + scale × x, top + scale × y).
  camera(width, height) {
    const [x0, y0, x1, y1] = this.box;
    const room = Math.min((width - 44) / (x1 - x0), (height - Math.min(68, 18 + height / 7)) / (y1 - y0), Math.max(64, Math.min(width, height) / 3.5));
    const scale = Math.max(room, 1e-6) * this.zoom;
    return {
      scale,
      left: width / 2 + this.pan[0] - (scale * (x0 + x1)) / 2,
      top: height / 2 + TITLE_SHIFT + this.pan[1] - (scale * (y0 + y1)) / 2,
    };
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

// In a lumped figure, the first member of each group stands for all of it.
class Figure {
  constructor(shape, paint) {
    Object.assign(this, paint, { shape });
    this.tags = typed(Int32Array, paint.tags) ?? new Int32Array(shape.size).fill(-1);
    this.heat = typed(Float32Array, paint.heat);
    this.groups = new Map();
    this.owner = new Int32Array(shape.size);
    this.nodes = [];
    for (let node = 0; node < shape.size; node++) {
      const tag = this.tags[node];
      if (tag >= 0) this.groups.get(tag)?.push(node) ?? this.groups.set(tag, [node]);
      this.owner[node] = this.lumped && tag >= 0 ? this.groups.get(tag)[0] : node;
      if (this.owner[node] === node) this.nodes.push(node);
    }
    [this.edges, this.weights] = this.lumped && this.groups.size ? this.lumpedEdges() : [shape.edges, shape.weights];
    this.x = new Float32Array(shape.size);
    this.y = new Float32Array(shape.size);
    this.radius = new Float32Array(shape.size);
  }

  lumpedEdges() {
    const { edges, weights, size, directed } = this.shape;
    const [kept, sums, seen] = [[], [], new Map()];
    for (let e = 0; e < edges.length; e += 2) {
      const [a, b] = [this.owner[edges[e]], this.owner[edges[e + 1]]];
      if (this.tags[a] >= 0 || this.tags[b] >= 0) {
        const key = directed || a < b ? a * size + b : b * size + a;
        const at = seen.get(key);
        if (at !== undefined) {
          if (weights) sums[at] += weights[e / 2];
          continue;
        }
        seen.set(key, kept.length / 2);
      }
      kept.push(a, b);
      if (weights) sums.push(weights[e / 2]);
    }
    return [Int32Array.from(kept), weights && sums];
  }

  isMacro(node) {
    return this.lumped && this.tags[node] >= 0;
  }

  members(node) {
    return this.isMacro(node) ? this.groups.get(this.tags[node]) : [node];
  }

  groupName(tag) {
    return this.legend ? this.legend[tag] : `μ${tag + 1}`;
  }

  // Work out where each node is drawn, and how large.
  project(width, height) {
    const { xy, degrees, size } = this.shape;
    const { scale, left, top } = (this.camera = this.shape.camera(width, height));
    const crowd = 0.3 * this.shape.zoom * Math.sqrt((width * height) / size);
    const unit = (this.unit = Math.max(0.8, Math.min(7, 1.2 + scale * 0.13, scale * 0.42, crowd)));
    for (let node = 0; node < size; node++) {
      this.x[node] = left + scale * xy[2 * node];
      this.y[node] = top + scale * xy[2 * node + 1];
      const hub = degrees[node] > 3 ? Math.min(2.2, (degrees[node] / 3) ** 0.16) : 1;
      this.radius[node] = this.lumped ? unit : unit * hub;
    }
    for (const [node] of this.marks) this.radius[node] = 7.5;
    if (!this.lumped) return;
    let largest = 1;
    for (const members of this.groups.values()) largest = Math.max(largest, members.length);
    const power = Math.min(0.5, Math.log(Math.max(2, 20 / unit)) / Math.log(largest));
    for (const members of this.groups.values()) {
      for (const axis of [this.x, this.y]) {
        axis[members[0]] = members.reduce((sum, node) => sum + axis[node], 0) / members.length;
      }
      this.radius[members[0]] = unit * members.length ** power;
    }
    this.separateMacros();
    this.uncoverHubs();
  }

  // Groups can share a centre, as rings do. The smaller of two that overlap steps aside.
  separateMacros() {
    const { x, y, radius } = this;
    const large = [...this.groups.values()].map(([first]) => first).filter((node) => radius[node] > 5);
    large.sort((a, b) => radius[b] - radius[a]).splice(60);
    large.forEach((node, rank) => {
      for (const other of large.slice(0, rank)) {
        const [dx, dy] = [x[node] - x[other] + 0.01, y[node] - y[other]];
        const stretch = (radius[node] + radius[other] + 8) / Math.hypot(dx, dy);
        if (stretch > 1.2) [x[node], y[node]] = [x[other] + dx * stretch, y[other] + dy * stretch];
      }
    });
  }

  // A hub lies at the centre of its leaves, under their macro-node. It steps out to the rim, on the
  // side of its other neighbours.
  uncoverHubs() {
    const { edges, x, y, radius } = this;
    const covered = new Map();
    const reach = (macro, node) => radius[macro] + Math.max(2 * radius[node] + 1, Math.min(44, 0.6 * this.camera.scale));
    for (let e = 0; e < edges.length; e++) {
      const [node, macro] = [edges[e], edges[e ^ 1]];
      if (this.tags[node] >= 0 || this.tags[macro] < 0 || radius[macro] < 3) continue;
      const [dx, dy] = [x[node] - x[macro], y[node] - y[macro]];
      if (dx * dx + dy * dy < reach(macro, node) ** 2) covered.set(node, { macro, dx: dx / 4 + 0.01, dy: dy / 4 });
    }
    for (let e = 0; covered.size && e < edges.length; e++) {
      const [hub, other] = [covered.get(edges[e]), edges[e ^ 1]];
      if (!hub || other === hub.macro) continue;
      const [dx, dy] = [x[other] - x[hub.macro], y[other] - y[hub.macro]];
      const length = Math.hypot(dx, dy) || 1;
      [hub.dx, hub.dy] = [hub.dx + dx / length, hub.dy + dy / length];
    }
    for (const [node, { macro, dx, dy }] of covered) {
      const stretch = reach(macro, node) / Math.hypot(dx, dy);
      [x[node], y[node]] = [x[macro] + dx * stretch, y[macro] + dy * stretch];
    }
  }

  // The node under a point, or −1. Of two that overlap, the one whose centre is nearer.
  nodeAt(x, y) {
    let [found, nearest] = [-1, Infinity];
    for (const node of this.nodes) {
      const squared = (this.x[node] - x) ** 2 + (this.y[node] - y) ** 2;
      if (squared < nearest && squared <= (this.radius[node] + 4) ** 2) [found, nearest] = [node, squared];
    }
    return found;
  }

  describe(node) {
    const { shape } = this;
    const tag = this.tags[node];
    const group = tag < 0 ? "" : `${this.groupName(tag)}: ${this.groups.get(tag).length.toLocaleString()} nodes`;
    if (this.isMacro(node)) {
      const members = this.members(node);
      return [group, members.slice(0, 12).map((each) => shape.name(each)).join(", ") + (members.length > 12 ? ", …" : "")];
    }
    const lines = [`Degree ${shape.degrees[node].toLocaleString()}`, group, shape.details[node]];
    return [shape.names ? shape.name(node) : `Node ${node}`, lines.filter(Boolean).join("\n")];
  }
}
