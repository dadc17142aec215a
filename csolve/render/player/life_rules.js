// The rules of Life. A cell is a row and a column, and a pattern is a map of its live cells by name.

const { grid } = data;
const nameOf = ([row, column]) => `${row},${column}`;
const patternOf = (cells) => new Map(cells.map((cell) => [nameOf(cell), cell]));

// A coordinate on the grid, or null beyond a dead edge. An axis of size 0 is unbounded.
function onAxis(at, first, size) {
  if (!size || (at >= first && at < first + size)) return at;
  if (grid.edge !== "torus") return null;
  return first + ((((at - first) % size) + size) % size);
}

function isOnGrid([row, column]) {
  return onAxis(row, grid.top, grid.rows) === row && onAxis(column, grid.left, grid.columns) === column;
}

// A live cell sets one bit of the block of each cell round it, and the table gives the outcome.
function successor(pattern, generation) {
  const table = data.tables[generation % 2];
  const blocks = new Map();

  function addBits(row, column, bits) {
    const cell = [row, column];
    const name = nameOf(cell);
    if (!blocks.has(name)) blocks.set(name, { cell, bits: 0 });
    blocks.get(name).bits += bits;
  }

  const isBornAlone = table[0] === "1"; // Only a bounded grid has such a table.
  for (let row = 0; isBornAlone && row < grid.rows; row++) {
    for (let column = 0; column < grid.columns; column++) addBits(grid.top + row, grid.left + column, 0);
  }
  for (const [liveRow, liveColumn] of pattern.values()) {
    for (const down of [-1, 0, 1]) {
      for (const right of [-1, 0, 1]) {
        const row = onAxis(liveRow + down, grid.top, grid.rows);
        const column = onAxis(liveColumn + right, grid.left, grid.columns);
        if (row !== null && column !== null) addBits(row, column, 1 << (4 + 3 * down + right));
      }
    }
  }
  const next = new Map();
  for (const [name, { cell, bits }] of blocks) {
    if (table[bits] === "1") next.set(name, cell);
  }
  return next;
}

function boxOf(cells) {
  if (!cells.length) return { top: 0, left: 0, rows: 0, columns: 0 };
  let [top, left] = cells[0];
  let [bottom, right] = cells[0];
  for (const [row, column] of cells) {
    top = Math.min(top, row);
    bottom = Math.max(bottom, row);
    left = Math.min(left, column);
    right = Math.max(right, column);
  }
  return { top, left, rows: bottom - top + 1, columns: right - left + 1 };
}

// Those of the `cells` that are not live in the pattern are free. The file's own age may be huge.
function rleOf(cells, pattern, generation, comment) {
  const { top, left, rows, columns } = boxOf(cells);
  const runs = [];

  function addRun(tag, count) {
    if (runs.at(-1)?.tag === tag) runs.at(-1).count += count;
    else if (count) runs.push({ tag, count });
  }

  let nextRow = top;
  let nextColumn = left;
  for (const cell of [...cells].sort((one, other) => one[0] - other[0] || one[1] - other[1])) {
    const [row, column] = cell;
    addRun("$", row - nextRow);
    addRun("b", column - (row > nextRow ? left : nextColumn));
    addRun(pattern.has(nameOf(cell)) ? "o" : "?", 1);
    nextRow = row;
    nextColumn = column + 1;
  }
  const body = runs.map(({ tag, count }) => (count > 1 ? `${count}${tag}` : tag)).join("");
  const [down, right] = data.offset;
  const age = BigInt(data.age) + BigInt(generation);
  return [
    `#CXRLE Pos=${left + right},${top + down} Gen=${age}`,
    ...(comment ? [`#C ${comment}`] : []),
    `x = ${columns}, y = ${rows}, rule = ${data.rule}`,
    ...`${body}!`.match(/.{0,69}\D/g),
    "",
  ].join("\n");
}
