// The rules of sliding blocks. A position lists the corner of each piece, as a row and a column.
// A move has the index of its `piece`, and a `path` with one letter for each step.

const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
const WORDS = { U: "up", D: "down", L: "left", R: "right" };
const kinds = data.kinds.map((kind) => ({ ...kind, spots: new Set(kind.spots.map(String)) }));
const kindOf = (piece) => kinds[data.kindOf[piece]];

function stepped([row, column], letter) {
  const [down, right] = STEPS[letter];
  return [row + down, column + right];
}

// The corners that a piece passes, from the first to the last.
function trailOf(position, { piece, path }) {
  const trail = [position[piece]];
  for (const letter of path) trail.push(stepped(trail.at(-1), letter));
  return trail;
}

function after(position, moves) {
  const corners = [...position];
  for (const move of moves) corners[move.piece] = trailOf(corners, move).at(-1);
  return corners;
}

function cellsOf(piece, [top, left]) {
  return kindOf(piece).shape.map(([row, column]) => String([top + row, left + column]));
}

function coveredCells(position, lifted = null) {
  const cells = position.flatMap((corner, piece) => (piece === lifted ? [] : cellsOf(piece, corner)));
  return new Set(cells);
}

// The letters of the steps that this piece can make.
function openWays(position, piece) {
  const { ways, spots } = kindOf(piece);
  const others = coveredCells(position, piece);
  return [...ways].filter((letter) => {
    const corner = stepped(position[piece], letter);
    return spots.has(String(corner)) && !cellsOf(piece, corner).some((cell) => others.has(cell));
  });
}

function isWon(position) {
  const isFilled = ([corner, pieces]) => pieces.some((piece) => String(position[piece]) === String(corner));
  const covered = coveredCells(position);
  return data.targets.every(isFilled) && !data.empty.some((cell) => covered.has(String(cell)));
}

function continues(move, piece, letter) {
  if (move?.piece !== piece || data.metric === "step") return false;
  return data.metric === "move" || move.path.endsWith(letter);
}

// The same steps, as the fewest moves in the page's metric.
function inMetric(moves) {
  const grouped = [];
  for (const { piece, path } of moves) {
    for (const letter of path) {
      if (continues(grouped.at(-1), piece, letter)) grouped.at(-1).path += letter;
      else grouped.push({ piece, path: letter });
    }
  }
  return grouped;
}

function inWords({ piece, path }) {
  const runs = path.match(/(.)\1*/g);
  const legs = runs.map((run) => WORDS[run[0]] + (run.length > 1 ? ` ${run.length}` : ""));
  return `${data.labels[piece]} ${legs.join(", ")}`;
}

// A plan as csolve reads it.
function planText(moves) {
  const lines = moves.map(({ piece, path }) => `${data.names[piece]} ${path}`);
  return [data.metric, ...lines, ""].join("\n");
}
