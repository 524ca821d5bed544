// A Figure that shows its walk as a matrix. A node is a row, with its colour in a strip at the side.

const STRIP = 6;
const MATRIX_MARGIN = 44;

class Matrix extends Figure {
  constructor(shape, paint) {
    super(shape, paint);
    const { side, colour, at, chances, opacities } = paint.cells;
    this.order = typed(Int32Array, paint.order);
    this.rank = new Int32Array(shape.size);
    this.order.forEach((node, rank) => (this.rank[node] = rank));
    [this.filled, this.chances] = [typed(Int32Array, at), typed(Float32Array, chances)];
    const pixels = new ImageData(side, side);
    const ink = channels(colour);
    typed(Uint8Array, opacities).forEach((opacity, cell) => {
      pixels.data.set(ink, 4 * this.filled[cell]);
      pixels.data[4 * this.filled[cell] + 3] = opacity;
    });
    this.image = Object.assign(document.createElement("canvas"), { width: side, height: side });
    this.image.getContext("2d").putImageData(pixels, 0, 0);
  }

  project({ zoom, pan }, width, height, bottom) {
    const tall = height - TITLE_HEIGHT - bottom - STRIP - 8;
    this.side = zoom * Math.max(1, Math.min(width - MATRIX_MARGIN - 24, tall));
    this.step = this.side / this.shape.size;
    this.middle = [(width + MATRIX_MARGIN - 8) / 2, TITLE_HEIGHT + STRIP + 2 + tall / 2];
    [this.left, this.top] = this.middle.map((middle, axis) => middle + pan[axis] - this.side / 2);
    for (const node of this.nodes) {
      this.x[node] = this.left + this.step * (this.rank[node] + 0.5);
      this.y[node] = this.top + this.step * (this.rank[node] + 0.5);
    }
  }

  nodeAt(x, y) {
    const column = Math.floor((x - this.left) / this.step);
    this.column = this.order[column];
    return x < this.left - MATRIX_MARGIN || column >= this.shape.size ? -1 : (this.order[Math.floor((y - this.top) / this.step)] ?? -1);
  }

  describe(node, micro) {
    if (this.column === undefined) return super.describe(node, micro);
    const { side, block } = this.cells;
    const [row, column] = [node, this.column].map((each) => Math.floor(this.rank[each] / block));
    const chance = this.chances[this.filled.indexOf(row * side + column)] ?? 0;
    const called = (each) => {
      const group = !this.isMacro(each) && this.groups.get(this.tags[each]);
      return `${shortened(this.nameOf(each))}${group ? ` (${group.name})` : ""}`;
    };
    const averaged = block > 1 ? [`Each row and column holds up to ${block} nodes.`] : [];
    return [`${called(node)} → ${called(this.column)}`, [chance ? `Chance: ${percent(chance)}` : "No step", ...averaged]];
  }
}

function paintMatrix(context, matrix, look) {
  const { left, top, side, step, rank } = matrix;
  // When the user zooms in, the strips and labels stay in view.
  const [edgeX, edgeY] = [Math.max(left, MATRIX_MARGIN), Math.max(top, TITLE_HEIGHT + STRIP + 2)];
  const span = matrix.image.width * matrix.cells.block * step;
  context.save();
  context.beginPath();
  context.rect(edgeX - 0.5, edgeY - 0.5, left + side - edgeX + 1, Math.min(top + side, look.height - look.bottom) - edgeY + 1);
  context.clip();
  context.imageSmoothingEnabled = span * window.devicePixelRatio < matrix.image.width;
  context.drawImage(matrix.image, left, top, span, span);
  Object.assign(context, { strokeStyle: EDGE_COLOUR, lineWidth: 0.6 });
  context.strokeRect(left, top, side, side);
  const blocks = [...matrix.groups.values()].map((group) => {
    const start = step * group.nodes.reduce((least, node) => Math.min(least, rank[node]), Infinity);
    return { group, start, length: step * group.nodes.length };
  });
  for (const { group, start, length } of blocks) {
    Object.assign(context, { strokeStyle: group.colour, lineWidth: 0.6, globalAlpha: length > 8 ? 0.45 : 0 });
    context.strokeRect(left, top + start, side, length);
    context.strokeRect(left + start, top, length, side);
    Object.assign(context, { lineWidth: 1.4, globalAlpha: 1 });
    context.strokeRect(left + start, top + start, length, length);
  }
  Object.assign(context, { fillStyle: look.theme.text, globalAlpha: 0.14 });
  for (const node of matrix.nodes) {
    if (look.lit?.[node] || look.selected?.[node]) context.fillRect(left, top + step * rank[node], side, step);
  }
  context.restore();

  for (const node of matrix.nodes) {
    const [x, y] = [left + step * rank[node], top + step * rank[node]];
    context.fillStyle = matrix.colours[matrix.inks[node]];
    if (x + step > edgeX) context.fillRect(Math.max(x, edgeX), edgeY - STRIP - 2, Math.min(step, x + step - edgeX) + 0.4, STRIP);
    if (y + step > edgeY) context.fillRect(edgeX - STRIP - 2, Math.max(y, edgeY), STRIP, Math.min(step, y + step - edgeY) + 0.4);
  }
  const rows = blocks.map(({ group, start, length }) => [group.name, top + start + length / 2, 600]);
  for (const node of step >= 10 ? matrix.nodes : []) {
    if (!matrix.isMacro(node)) rows.push([matrix.graph.names[node], matrix.y[node], 400]);
  }
  Object.assign(context, { textAlign: "right", textBaseline: "middle", fillStyle: look.theme.text });
  const room = new Occupancy(CELL, look.height);
  for (const [name, y, weight] of step >= 10 && !matrix.shape.owners ? rows.slice(blocks.length) : rows) {
    if (y < edgeY || y > look.height - look.bottom || room.take(0, y, CELL, 3, EMPTY)) continue;
    room.take(0, y, CELL, 4, RESERVED);
    context.font = `${weight} 10px ${look.theme.font}`;
    context.fillText(shortened(name), edgeX - STRIP - 5, y, edgeX - STRIP - 7);
  }
}
