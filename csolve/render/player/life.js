const { tables, grid, offset } = data;
const canvas = byId("world");
const key = (row, column) => `${row},${column}`;
const mapOf = (list) => new Map(list.map((cell) => [key(...cell), cell]));
const ORIGINAL = [{ generation: 0, cells: data.cells }, ...data.later];
const [LINE, INK, FREE, TARGET, WRONG] = ["#d5d9de", "#1c2128", "#b9d7ee", "#f0b4ae", "#e69f00"];
let known = ORIGINAL; // Reset goes to the first. After an edit, that is the edited pattern.
let cells, generation;
let timer = null;
let view = { row: 0, column: 0, size: 20 }; // the middle of the window, and a cell in pixels

// A coordinate on the grid, or null beyond a dead edge.
function onAxis(n, first, size) {
  if (!size || (n >= first && n < first + size)) return n;
  return grid.edge === "torus" ? first + ((((n - first) % size) + size) % size) : null;
}

// A live cell sets one bit of the block of each cell round it, and the table gives the outcome.
function step() {
  const near = new Map();
  const table = tables[generation % 2];
  const count = (row, column, more) => {
    const name = key(row, column);
    if (!near.has(name)) near.set(name, [row, column, 0]);
    near.get(name)[2] += more;
  };
  for (let row = 0; table[0] === "1" && row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) count(grid.top + row, grid.left + column, 0);
  }
  for (const [row, column] of cells.values()) {
    for (const down of [-1, 0, 1]) {
      for (const right of [-1, 0, 1]) {
        const r = onAxis(row + down, grid.top, grid.rows);
        const c = onAxis(column + right, grid.left, grid.columns);
        if (r !== null && c !== null) count(r, c, 1 << (4 + 3 * down + right));
      }
    }
  }
  cells = new Map([...near].filter(([, cell]) => table[cell[2]] === "1"));
  generation++;
}

const isOriginal = () => known === ORIGINAL && !generation;
const shown = () => [...cells.values(), ...(isOriginal() ? data.free : [])];

function box(cells = shown()) {
  if (!cells.length) return { top: 0, left: 0, rows: 0, columns: 0 };
  let [top, left, bottom, right] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [row, column] of cells) {
    [top, bottom] = [Math.min(top, row), Math.max(bottom, row)];
    [left, right] = [Math.min(left, column), Math.max(right, column)];
  }
  return { top, left, rows: bottom - top + 1, columns: right - left + 1 };
}

function fit() {
  const { top, left, rows, columns } = grid.rows && grid.columns ? grid : box();
  const size = Math.min(24, canvas.clientWidth / (columns * 1.3 + 4), canvas.clientHeight / (rows * 1.3 + 4));
  view = { row: top + rows / 2, column: left + columns / 2, size };
}

// The view moves only when the pattern leaves it.
function show() {
  const { top, left, rows, columns } = box();
  const [first, last] = [cellAt(0, 0), cellAt(canvas.clientWidth, canvas.clientHeight)];
  const inView = first[0] < top && first[1] < left && top + rows <= last[0] && left + columns <= last[1];
  if (byId("follow").checked && cells.size && !inView) fit();
  draw();
}

function cellAt(x, y) {
  return [
    Math.floor(view.row + (y - canvas.clientHeight / 2) / view.size),
    Math.floor(view.column + (x - canvas.clientWidth / 2) / view.size),
  ];
}

function draw() {
  const { clientWidth: width, clientHeight: height } = canvas;
  const { size } = view;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const x = (column) => Math.round((column - view.column) * size + width / 2);
  const y = (row) => Math.round((row - view.row) * size + height / 2);
  const fill = (colour, ...area) => ((pen.fillStyle = colour), pen.fillRect(...area));
  fill(LINE, 0, 0, width, height);
  const [left, wide] = grid.columns ? [x(grid.left), grid.columns * size] : [0, width];
  const [top, tall] = grid.rows ? [y(grid.top), grid.rows * size] : [0, height];
  fill("#fff", left, top, wide, tall);
  const gap = size >= 6 ? 1 : 0;
  const paint = (colour, list) => {
    for (const [row, column] of list) {
      const sides = [x(column + 1) - x(column), y(row + 1) - y(row)].map((side) => Math.max(1, side - gap));
      fill(colour, x(column) + gap, y(row) + gap, ...sides);
    }
  };
  if (isOriginal() && data.dead) {
    fill(FREE, left, top, wide, tall);
    paint("#fff", data.dead);
  }
  paint(FREE, isOriginal() ? data.free : []);
  paint(TARGET, data.target);
  const [firstRow, firstColumn] = cellAt(0, 0);
  for (let row = firstRow; gap && y(row) < height; row++) fill(LINE, 0, y(row), width, 1);
  for (let column = firstColumn; gap && x(column) < width; column++) fill(LINE, x(column), 0, 1, height);
  paint(INK, cells.values());
  if (known === ORIGINAL && generation === data.opensAt) paint(WRONG, data.wrong);
  byId("status").textContent = `Generation ${generation}, population ${cells.size}`;
  if (!byId("rle").hidden) byId("rle").value = rle();
}

function rle() {
  const { top, left, rows, columns } = box();
  const runs = [];
  const add = (tag, count) => {
    if (runs.at(-1)?.[0] === tag) runs.at(-1)[1] += count;
    else if (count) runs.push([tag, count]);
  };
  let [atRow, atColumn] = [top, left];
  for (const [row, column] of shown().sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    add("$", row - atRow);
    add("b", column - (row > atRow ? left : atColumn));
    add(cells.has(key(row, column)) ? "o" : "?", 1);
    [atRow, atColumn] = [row, column + 1];
  }
  const body = runs.map(([tag, count]) => (count > 1 ? count : "") + tag).join("") + "!";
  const head = [`#CXRLE Pos=${left + offset[1]},${top + offset[0]} Gen=${data.age + generation}`, `x = ${columns}, y = ${rows}, rule = ${data.rule}`];
  return [...head, ...body.match(/.{0,69}\D/g), ""].join("\n");
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  step();
  show();
  byId("play").textContent = "Pause";
  timer = setTimeout(play, 1000 / byId("speed").value);
}

// It starts from the last generation known, and works in slices so that Pause can stop it.
function go(wanted) {
  pause();
  const from = known.findLast((one) => one.generation <= wanted);
  if (!(from.generation < generation && generation <= wanted)) [cells, generation] = [mapOf(from.cells), from.generation];
  const work = () => {
    for (const until = performance.now() + 50; generation < wanted && performance.now() < until; ) step();
    if (byId("follow").checked) fit();
    draw();
    if (generation >= wanted) return pause();
    byId("play").textContent = "Pause";
    timer = setTimeout(work);
  };
  work();
}

function edited(now) {
  known = now;
  byId("goto").placeholder = `${known[0].generation} or more`;
  byId("original").hidden = known === ORIGINAL;
  for (const button of document.querySelectorAll(".later")) button.hidden = known !== ORIGINAL;
}

function zoom(factor) {
  view.size = Math.min(80, view.size * factor);
  byId("follow").checked = false;
  draw();
}

let drag = null;
canvas.onpointerdown = ({ isPrimary, clientX: x, clientY: y }) => (drag = isPrimary ? { x, y, view: { ...view } } : null);
canvas.onwheel = (event) => (event.preventDefault(), zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2));
canvas.onpointermove = (event) => {
  if (!drag || !event.buttons) return;
  const [right, down] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!(drag.moved ||= Math.hypot(right, down) > 5)) return;
  byId("follow").checked = false;
  view = { ...view, row: drag.view.row - down / view.size, column: drag.view.column - right / view.size };
  draw();
};
canvas.onclick = (event) => {
  const [row, column] = cellAt(event.offsetX, event.offsetY);
  const inside = onAxis(row, grid.top, grid.rows) === row && onAxis(column, grid.left, grid.columns) === column;
  if (inside && !drag?.moved) {
    if (!cells.delete(key(row, column))) cells.set(key(row, column), [row, column]);
    edited([{ generation, cells: [...cells.values()] }]);
  }
  drag = null;
  draw();
};
// The text is shown and selected too, since a page opened from a file may not use the clipboard.
byId("copy").onclick = () => {
  Object.assign(byId("rle"), { hidden: false, value: rle() }).select();
  draw();
  navigator.clipboard?.writeText(byId("rle").value).catch(() => document.execCommand("copy"));
};
byId("reset").onclick = () => go(known[0].generation);
byId("original").onclick = () => (edited(ORIGINAL), go(0));
byId("follow").onchange = () => (byId("follow").checked && fit(), draw());
byId("goto").onkeydown = ({ key, target }) => {
  if (key !== "Enter") return;
  if (target.value) go(Math.max(known[0].generation, Math.floor(target.value)));
  target.value = "";
  target.blur();
};
for (const { generation, name } of data.later) {
  const button = Object.assign(document.createElement("button"), { textContent: name, className: "later" });
  byId("places").appendChild(button).onclick = () => go(generation);
}
byId("legend").textContent = data.legend;
new ResizeObserver(show).observe(canvas);
onKeys({
  " ": (byId("play").onclick = () => (timer === null ? play() : pause())),
  ArrowRight: (byId("next").onclick = () => (pause(), step(), show())),
  "+": (byId("nearer").onclick = () => zoom(1.5)),
  "-": (byId("farther").onclick = () => zoom(1 / 1.5)),
});
go(data.opensAt);
