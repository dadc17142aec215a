// The window on the grid: where it looks, how it is drawn, and how the pointer moves it.

const COLOURS = {
  paper: "#fff",
  line: "#d5d9de",
  live: "#1c2128",
  free: "#b9d7ee",
  target: "#f0b4ae",
  wrong: "#e69f00",
};
// These are in pixels.
const LARGEST_CELL = 80;
const LARGEST_FITTED_CELL = 24;
const LEAST_CELL_WITH_LINES = 6;
const LEAST_LEGIBLE_CELL = 3;
const LEAST_DRAG = 10;

const canvas = byId("world");
// The row and column in the middle of the window, and the size of a cell. Once a person has chosen
// that size, only Fit changes it again.
const view = { row: 0, column: 0, size: LARGEST_FITTED_CELL, isZoomed: false };

function pointAt(x, y) {
  const row = view.row + (y - canvas.clientHeight / 2) / view.size;
  const column = view.column + (x - canvas.clientWidth / 2) / view.size;
  return [row, column];
}

const cellAt = (x, y) => pointAt(x, y).map(Math.floor);

function countInView(cells) {
  const [top, left] = cellAt(0, 0);
  const [bottom, right] = cellAt(canvas.clientWidth, canvas.clientHeight);
  const isInView = ([row, column]) => top < row && row < bottom && left < column && column < right;
  return cells.filter(isInView).length;
}

// The view of all these cells with some room round them, or of the whole of a bounded grid.
function viewOf(cells) {
  const { top, left, rows, columns } = grid.rows && grid.columns ? grid : boxOf(cells);
  const withRoom = (length) => length * 1.3 + 4;
  const size = Math.min(canvas.clientWidth / withRoom(columns), canvas.clientHeight / withRoom(rows));
  return { row: top + rows / 2, column: left + columns / 2, size: Math.min(LARGEST_FITTED_CELL, size) };
}

function fit(cells) {
  Object.assign(view, viewOf(cells), { isZoomed: false });
}

// Show all these cells, unless that would undo a person's zoom, or shrink a pattern that began
// legible to specks. Then show some of them.
function bringIntoView(cells, firstCells) {
  if (!cells.length) return;
  const legible = Math.min(LEAST_LEGIBLE_CELL, viewOf(firstCells).size / 2);
  if (!view.isZoomed && viewOf(cells).size >= legible) return fit(cells);
  const { top, left, rows, columns } = boxOf(cells);
  const fitsAtThisSize = rows * view.size < canvas.clientHeight && columns * view.size < canvas.clientWidth;
  if (fitsAtThisSize) lookAt([top + rows / 2, left + columns / 2]);
  else if (!countInView(cells)) lookAt(nearestOf(cells));
}

function lookAt([row, column]) {
  Object.assign(view, { row, column });
}

function nearestOf(cells) {
  const distance = ([row, column]) => Math.hypot(row - view.row, column - view.column);
  return cells.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
}

// The point of the grid that is under this pixel stays there.
function zoomAt(x, y, factor) {
  const [row, column] = pointAt(x, y);
  view.size = Math.min(LARGEST_CELL, view.size * factor);
  view.isZoomed = true;
  const [movedRow, movedColumn] = pointAt(x, y);
  lookAt([view.row + row - movedRow, view.column + column - movedColumn]);
}

// `ground` is the colour of the grid. Each layer is a colour and its cells, from the lowest up.
function paint(ground, layers) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const x = (column) => Math.round((column - view.column) * view.size + width / 2);
  const y = (row) => Math.round((row - view.row) * view.size + height / 2);

  pen.fillStyle = COLOURS.line;
  pen.fillRect(0, 0, width, height);
  const [left, wide] = grid.columns ? [x(grid.left), grid.columns * view.size] : [0, width];
  const [top, tall] = grid.rows ? [y(grid.top), grid.rows * view.size] : [0, height];
  pen.fillStyle = ground;
  pen.fillRect(left, top, wide, tall);

  for (const [colour, cells] of layers) {
    pen.fillStyle = colour;
    for (const [row, column] of cells) {
      const cellWidth = Math.max(1, x(column + 1) - x(column));
      const cellHeight = Math.max(1, y(row + 1) - y(row));
      pen.fillRect(x(column), y(row), cellWidth, cellHeight);
    }
  }

  if (view.size < LEAST_CELL_WITH_LINES) return;
  const [firstRow, firstColumn] = cellAt(0, 0);
  pen.fillStyle = COLOURS.line;
  for (let row = firstRow; y(row) < height; row++) pen.fillRect(0, y(row), width, 1);
  for (let column = firstColumn; x(column) < width; column++) pen.fillRect(x(column), 0, 1, height);
}

// One pointer drags the view, and calls `dragged`. Two zoom it, as the wheel does, and call `zoomed`.
// A press that stays where it is passes its cell to `clicked`.
function lookByHand(dragged, zoomed, clicked) {
  const pointers = new Map();
  let isClick = false;
  let isPinch = false; // until the last of its fingers lets go

  const placeOf = (event) => ({ x: event.offsetX, y: event.offsetY });

  function middleAndSpread() {
    const [one, other = one] = pointers.values();
    const spread = Math.hypot(one.x - other.x, one.y - other.y);
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread };
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear(); // A menu can swallow a release.
    pointers.set(event.pointerId, placeOf(event));
    isClick = pointers.size === 1;
    isPinch = !isClick;
    if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId); // A finger has it.
  };
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || !event.buttons) return;
    if (isClick && Math.hypot(event.offsetX - last.x, event.offsetY - last.y) < LEAST_DRAG) return;
    isClick = false;
    const before = middleAndSpread();
    pointers.set(event.pointerId, placeOf(event));
    const now = middleAndSpread();
    view.row -= (now.y - before.y) / view.size;
    view.column -= (now.x - before.x) / view.size;
    if (before.spread && now.spread) zoomAt(now.x, now.y, now.spread / before.spread);
    if (isPinch) zoomed();
    else dragged();
  };
  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && isClick) clicked(cellAt(event.offsetX, event.offsetY));
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoomAt(event.offsetX, event.offsetY, 1.2 ** -Math.max(-1, Math.min(1, event.deltaY / 40)));
    zoomed();
  };
}
