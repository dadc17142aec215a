const SPREAD_MS = 1500;
const { unit, columns, placed } = data;
const middle = (index) =>
  `translate(${((index % columns) + 0.5) * unit + 2}px, ${(Math.floor(index / columns) + 0.5) * unit + 2}px)`;
let solved = false;
let timer = null;

// Shuffled, each tile lies where and how the file lists it.
function show(solve) {
  solved = solve;
  placed.forEach((tile, index) => {
    if (!tile) return;
    const [piece, turns] = solved ? [index, 0] : tile;
    const style = byId(`tile${index}`).style;
    style.setProperty("--wait", `${(SPREAD_MS * index) / placed.length}ms`);
    style.setProperty("--upright", `${90 * turns}deg`);
    style.transform = `${middle(piece)} rotate(${-90 * turns}deg)`;
  });
  clearTimeout(timer);
  byId("clashes").style.visibility = "hidden";
  if (solved) timer = setTimeout(() => (byId("clashes").style.visibility = "visible"), calm ? 0 : SPREAD_MS + 900);
  byId("status").textContent = solved ? "In place" : "As in the file";
  byId("play").textContent = solved ? "Shuffle" : "Solve";
}

show(false);
onKeys({ " ": (byId("play").onclick = () => show(!solved)) });
byId("stage").getBoundingClientRect(); // Lay the shuffle out before anything may move.
byId("stage").classList.toggle("moving", !calm);
timer = setTimeout(() => show(true), 900);
