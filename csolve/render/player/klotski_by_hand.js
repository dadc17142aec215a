// Moving a piece with the pointer. Only the finger or button that took hold of it counts.

const TAP_PIXELS = 12;
// A piece makes a step once the pointer has gone this part of a cell, or less if it then lets go.
const LEAST_PULL = 0.55;
const LEAST_SWIPE = 0.2;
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

function cellsFromGrip(event) {
  const pixels = data.unit * byId("stage").firstElementChild.getScreenCTM().a;
  return [(event.clientY - grip.y) / pixels, (event.clientX - grip.x) / pixels];
}

// The legal step that brings the piece nearest to the pointer, if one brings it nearer.
function stepTowards(position, [down, right], leastPull) {
  const [firstRow, firstColumn] = grip.position[grip.piece];
  const [row, column] = position[grip.piece];
  const rowsLeft = firstRow + down - row;
  const columnsLeft = firstColumn + right - column;
  const pull = (letter) => STEPS[letter][0] * rowsLeft + STEPS[letter][1] * columnsLeft;
  const ways = openWays(position, grip.piece).filter((letter) => pull(letter) > leastPull);
  return ways.sort((one, other) => pull(other) - pull(one))[0];
}

// The piece follows the pointer, and stops at a win. A step back takes the last one off the path.
function follow(event) {
  grip.isTap &&= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < TAP_PIXELS;
  let position = after(grip.position, [grip]);
  while (!isWon(position)) {
    const letter = stepTowards(position, cellsFromGrip(event), LEAST_PULL);
    if (!letter) break;
    grip.path = grip.path.endsWith(OPPOSITE[letter]) ? grip.path.slice(0, -1) : grip.path + letter;
    position = after(grip.position, [grip]);
  }
  lay(position, grip.piece);
}

// A tap moves a piece that has only one way to go.
function pathOnRelease(event) {
  if (grip.path || event.type !== "pointerup") return grip.path;
  if (!grip.isTap) return stepTowards(grip.position, cellsFromGrip(event), LEAST_SWIPE) ?? "";
  const ways = openWays(grip.position, grip.piece);
  return ways.length === 1 ? ways[0] : "";
}

// `takeHold` gives the position that is shown. `letGo` gets the move, whose path may be empty.
function playByHand(takeHold, letGo) {
  const isGripping = (event) => event.pointerId === grip?.pointer;

  function release(event) {
    if (!isGripping(event)) return;
    const move = { piece: grip.piece, path: pathOnRelease(event) };
    grip = null;
    letGo(move);
  }

  data.names.forEach((_, piece) => {
    byId(`piece${piece}`).onpointerdown = (event) => {
      if (grip || event.button !== 0) return;
      const position = takeHold();
      if (isWon(position)) return;
      const { pointerId: pointer, clientX: x, clientY: y } = event;
      grip = { pointer, x, y, position, piece, path: "", isTap: true };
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
