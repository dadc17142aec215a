// The board, which can be followed card by card. `steps` has a cell and a sentence for each card.
// If the board has each tile of the file once, `origins` has each cell's place there and its turns.

// Each of the `cells` has the x and y of its middle, and the angle at which its first side faces.
const SPREAD_MS = 1500; // The last tile sets off this long after the first.
const FLIGHT_MS = 900;
const { steps, origins } = data;
const tiles = data.cells.map((_, cell) => byId(`tile${cell}`));
let laid = 0; // how many cards have been followed; 0 shows the whole board
let isShuffled = false;
let timer = null;

function arrange(shuffled, { glide }) {
  clearTimeout(timer);
  isShuffled = shuffled;
  byId("stage").classList.toggle("moving", glide);
  byId("play").textContent = shuffled ? "Solve" : "Shuffle";
  origins?.forEach((origin, cell) => {
    const [place, turns] = shuffled ? origin : [cell, 0];
    const style = tiles[cell].style;
    style.setProperty("--wait", `${(SPREAD_MS * cell) / tiles.length}ms`);
    const [x, y, heading] = data.cells[place];
    const angle = heading - data.cells[cell][2] - data.turn * turns;
    style.setProperty("--upright", `${-angle}deg`);
    style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg)`;
  });
  if (!glide) {
    for (const motion of document.getAnimations()) motion.finish();
  }
}

function say(status, { withClashes = false } = {}) {
  byId("status").textContent = status;
  byId("clashes").style.visibility = withClashes ? "visible" : "hidden";
}

// A large board scrolls. The page round it stays where it is.
function scrollToCell(cell) {
  const stage = byId("stage");
  const tile = tiles[cell].getBoundingClientRect();
  const frame = stage.getBoundingClientRect();
  const right = tile.x - frame.x - (frame.width - tile.width) / 2;
  const down = tile.y - frame.y - (frame.height - tile.height) / 2;
  stage.scrollBy(right, down);
}

function showLaid(count) {
  laid = Math.max(0, Math.min(steps.length, count));
  steps.forEach(({ cell }, index) => {
    tiles[cell].classList.toggle("not-laid", laid > 0 && index >= laid);
    tiles[cell].classList.toggle("moved", index === laid - 1);
  });
  markInList(laid);
  if (laid) scrollToCell(steps[laid - 1].cell);
  setAddress(laid ? { card: laid } : {});
}

function sayWhatIsShown() {
  if (isShuffled) say("As in the file");
  else if (laid) say(steps[laid - 1].text);
  else say(data.standing, { withClashes: true });
}

function follow(count) {
  arrange(false, { glide: false });
  showLaid(count);
  sayWhatIsShown();
}

function shuffleOrSolve() {
  if (!origins) return;
  showLaid(0);
  arrange(!isShuffled, { glide: !calm });
  if (calm) return sayWhatIsShown();
  say("The tiles are moving.");
  timer = setTimeout(sayWhatIsShown, SPREAD_MS + FLIGHT_MS);
}

keepLegible();
fillList(steps.map((step) => step.text), follow);
bind({
  back: [() => follow(laid - 1), "ArrowLeft"],
  next: [() => follow(laid + 1), "ArrowRight"],
  last: [() => follow(0), "End"],
  play: [shuffleOrSolve, " "],
});
byId("play").hidden = !origins;
follow(parseInt(inAddress("card")) || 0);
if (origins && !laid && !calm && solutionNumber === 1) {
  arrange(true, { glide: false });
  sayWhatIsShown();
  timer = setTimeout(shuffleOrSolve, FLIGHT_MS);
}
