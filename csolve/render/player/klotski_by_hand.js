// Moving a piece with the pointer. Only the finger or button that took hold of it counts.

// A press is a tap if it stays within these pixels. Past the first, it must lean the piece's way.
const STILL_PIXELS = 4;
const TAP_PIXELS = 12;
// A piece makes a step once the pointer has gone this part of a cell. It takes less in a straight
// flick, and more while the pointer is further off in another direction.
const LEAST_PULL = 0.55;
const LEAST_FLICK = 0.2;
const LEAST_PULL_ASIDE = 0.85;
const STRAIGHT = 0.85; // A flick ends at least this share of its reach along one direction.
let grip = null;

const translation = ([row, column]) => `translate(${column * data.unit}px, ${row * data.unit}px)`;

function lay(position, moved) {
  for (const motion of document.getAnimations()) motion.cancel();
  position.forEach((corner, piece) => {
    const shape = byId(`piece${piece}`);
    shape.style.transform = translation(corner);
    shape.classList.toggle("moved", piece === moved);
  });
}

const cellPixels = () => data.unit * byId("stage").firstElementChild.getScreenCTM().a;
const along = (letter, [down, right]) => STEPS[letter][0] * down + STEPS[letter][1] * right;

// How far the pointer is from where it took hold, in cells. The grip remembers the farthest.
function offsetOf(event) {
  const offset = [event.clientY - grip.y, event.clientX - grip.x].map((pixels) => pixels / cellPixels());
  grip.reach = Math.max(grip.reach, Math.hypot(...offset));
  return offset;
}

// The legal step that brings the piece nearest to the pointer, if the pointer pulls it that way.
function stepTowards(position, [down, right]) {
  const [firstRow, firstColumn] = grip.position[grip.piece];
  const [row, column] = position[grip.piece];
  const left = [firstRow + down - row, firstColumn + right - column];
  const pull = (letter) => along(letter, left);
  const strongest = Math.max(...left.map(Math.abs));
  const isPulled = (letter) => pull(letter) > (pull(letter) < strongest ? LEAST_PULL_ASIDE : LEAST_PULL);
  const ways = openWays(position, grip.piece).filter(isPulled);
  return ways.sort((one, other) => pull(other) - pull(one))[0];
}

// The piece follows the pointer, and stops at a win. Where it crosses its trail, the loop is dropped.
function follow(event) {
  const offset = offsetOf(event);
  let position = after(grip.position, [grip]);
  while (!isWon(position)) {
    const letter = stepTowards(position, offset);
    if (!letter) break;
    const trail = trailOf(grip.position, { piece: grip.piece, path: grip.path + letter }).map(String);
    grip.path = (grip.path + letter).slice(0, trail.indexOf(trail.at(-1)));
    position = after(grip.position, [grip]);
  }
  lay(position, grip.piece);
}

const isTap = () => grip.reach * cellPixels() < TAP_PIXELS;

// A tap moves a piece that has only one way to go, and a flick moves it one step.
function pathOnRelease(event) {
  if (grip.path || event.type !== "pointerup") return grip.path;
  const offset = offsetOf(event);
  const ways = openWays(grip.position, grip.piece);
  if (isTap()) {
    const isStill = grip.reach * cellPixels() <= STILL_PIXELS;
    return ways.length === 1 && (isStill || along(ways[0], offset) > 0) ? ways[0] : "";
  }
  const least = Math.max(LEAST_FLICK, STRAIGHT * grip.reach);
  return ways.find((letter) => along(letter, offset) >= least) ?? "";
}

// `takeHold` gives the position that is shown. `letGo` gets the move, whose path may be empty,
// and whether it was a tap.
function playByHand(takeHold, letGo) {
  const isGripping = (event) => event.pointerId === grip?.pointer;

  function release(event) {
    if (!isGripping(event)) return;
    const move = { piece: grip.piece, path: pathOnRelease(event) };
    const wasTap = isTap();
    grip = null;
    letGo(move, wasTap);
  }

  data.names.forEach((_, piece) => {
    byId(`piece${piece}`).onpointerdown = (event) => {
      if (grip || event.button !== 0) return;
      const position = takeHold();
      if (isWon(position)) return;
      const { pointerId: pointer, clientX: x, clientY: y } = event;
      grip = { pointer, x, y, position, piece, path: "", reach: 0 };
    };
  });
  addEventListener("pointermove", (event) => {
    const isPressed = (event.buttons & 1) === 1; // A menu can swallow the release.
    if (!isPressed) release(event);
    else if (isGripping(event)) follow(event);
  });
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}
