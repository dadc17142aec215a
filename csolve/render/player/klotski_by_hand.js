// A person plays on from the plan's present position. Each step is a piece and a letter.
const { kinds, kindOf, targets, empty, metric, aim } = data;
const spots = kinds.map((kind) => new Set(kind.spots.map(String)));
let own = [];
let grip = null;

const stepped = (corner, letter) => corner.map((n, axis) => n + STEPS[letter][axis]);
const cellsOf = (piece, [top, left]) => kinds[kindOf[piece]].shape.map(([r, c]) => `${top + r},${left + c}`);

function corners() {
  const now = [...positions[at]];
  for (const [piece, letter] of own) now[piece] = stepped(now[piece], letter);
  return now;
}

function isLegal(now, piece, letter) {
  const to = stepped(now[piece], letter);
  const others = new Set(now.flatMap((corner, other) => (other === piece ? [] : cellsOf(other, corner))));
  const allowed = kinds[kindOf[piece]].ways.includes(letter) && spots[kindOf[piece]].has(String(to));
  return allowed && !cellsOf(piece, to).some((cell) => others.has(cell));
}

function isWon(now) {
  const covered = new Set(now.flatMap((corner, piece) => cellsOf(piece, corner)));
  const reached = targets.every(([place, pieces]) => pieces.some((n) => String(now[n]) === String(place)));
  return reached && !empty.some((cell) => covered.has(String(cell)));
}

function ownMoves() {
  const same = { step: () => false, slide: (a, b) => String(a) === String(b), move: (a, b) => a[0] === b[0] };
  return own.filter((step, n) => !n || !same[metric](own[n - 1], step)).length;
}

function showButtons(playing) {
  byId("undo").hidden = byId("resume").hidden = !playing;
  byId("scrub").hidden = byId("pace").hidden = playing;
}

function showOwn() {
  const [now, count] = [corners(), at + ownMoves()];
  if (!own.length) return show(at);
  lay(now, own.at(-1)[0]);
  showButtons(true);
  const made = `${count} ${metric}${count === 1 ? "" : "s"}`;
  byId("status").textContent = `${isWon(now) ? `Solved in ${made}!` : `You have made ${made}.`} ${aim}`;
}

function pointed(event) {
  const screen = byId("stage").querySelector("svg").getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(screen);
  return [y / unit, x / unit];
}

// The piece follows the pointer for as long as a legal step brings it closer.
function follow(wanted) {
  for (;;) {
    const now = corners();
    const gain = (letter) => STEPS[letter].reduce((sum, n, axis) => sum + n * (wanted[axis] - now[grip.piece][axis]), 0);
    const ways = Object.keys(STEPS).filter((letter) => gain(letter) > 0.55 && isLegal(now, grip.piece, letter));
    const [letter] = ways.sort((a, b) => gain(b) - gain(a));
    if (!letter) return;
    const [piece, last] = own.at(-1) ?? [];
    if (piece === grip.piece && String(stepped(STEPS[last], letter)) === "0,0") own.pop();
    else own.push([grip.piece, letter]);
    showOwn();
  }
}

kindOf.forEach((_, piece) => {
  byId(`piece${piece}`).onpointerdown = (event) => {
    pause();
    for (const motion of document.getAnimations()) motion.finish();
    grip = { piece, offset: pointed(event).map((n, axis) => n - corners()[piece][axis]) };
  };
});
onpointermove = (event) => grip && follow(pointed(event).map((n, axis) => n - grip.offset[axis]));
onpointerup = onpointercancel = () => (grip = null);
addEventListener("plan", () => ((own = []), showButtons(false)));
byId("resume").onclick = () => show(at);
byId("resume").textContent = moves.length ? "Back to the plan" : "Start again";
byId("undo").onclick = () => {
  for (const before = ownMoves(); own.length && ownMoves() === before; ) own.pop();
  showOwn();
};
