// One recorded page of a panel: from the values that the reader wants, to a frame.

class Grid {
  constructor(parent, grid, page) {
    Object.assign(this, { grid, page, playing: null });
    this.frames = new Frames(parent, grid, page, this);
    const fixed = grid.fixed.length ? ` Made with ${grid.fixed.join(" · ")}.` : "";
    element("p", "ex-recorded-note", parent, `A recording: editing, uploads and the other controls need Python.${fixed}`);
    page.follow(() => this.show());
  }

  show() {
    const { grid, page } = this;
    let node = grid.tree;
    this.stops = grid.axes.map(({ name }) => {
      const { branches, shortcuts, untouched } = node;
      node = branchFor(shortcuts, page.get(name)) ?? branchFor(branches, page.get(name)) ?? untouched;
      return branches.map(([stop]) => stop);
    });
    const [changes, moves] = page.value(grid.frames[node]);
    const frame = [...grid.first];
    grid.varying.forEach((slot, at) => (frame[slot] = changes[at]));
    this.moves = page.value(moves);
    this.frames.show(frame);
  }

  stopsOf(name) {
    return this.stops[this.grid.axes.findIndex((axis) => axis.name === name)];
  }

  set(name, value) {
    const { axes } = this.grid;
    const resets = axes.find((axis) => axis.name === name).resets.map((level) => [axes[level].name, null]);
    this.page.set({ ...Object.fromEntries(resets), [name]: value });
  }

  canPress(name) {
    const [level, value] = this.moves[name] ?? [];
    return level !== undefined && (value === name || this.stops[level].includes(value));
  }

  // A button does what some control can. One that plays does so again and again.
  press(name) {
    const again = this.playing === name;
    const step = () => {
      if (this.canPress(name)) return this.set(this.grid.axes[this.moves[name][0]].name, this.moves[name][1]);
      this.pause();
    };
    this.pause();
    if (again) return;
    const seconds = this.grid.buttons[name];
    if (seconds) [this.playing, this.timer] = [name, setInterval(step, 1000 * seconds)];
    step();
  }

  pause() {
    if (!this.playing) return;
    clearInterval(this.timer);
    this.playing = null;
    this.show();
  }
}

// A number between two stops shows the same as the stop below it.
function branchFor(branches, wanted) {
  if (wanted === null || !branches.length) return undefined;
  if (typeof branches[0][0] !== "number") return branches.find(([stop]) => String(stop) === wanted)?.[1];
  if (Number.isNaN(Number(wanted))) return undefined;
  return (branches.findLast(([stop]) => stop <= Number(wanted) + 1e-9) ?? branches[0])[1];
}
