// The controls of a Life page. They run a line, which is the page's own pattern or an edit of it.
// A line has the generations that are `known` of it, each with its cells, from its first one on.

const ZOOM_STEP = 1.5;
const SLICE_MS = 50; // A long jump stops this often, so that Pause can be pressed.

const original = { known: [{ generation: 0, cells: data.cells }, ...data.later] };
const lines = [original, ...savedWork()];
const sources = new Map(); // by edit: the line that it was begun from on this page
let line = original;
let generation = 0;
let pattern = patternOf(data.cells);
let timer = null;

const firstGeneration = () => line.known[0].generation;
const isAt = (wanted) => line === original && generation === wanted;
const isLive = (cell) => pattern.has(nameOf(cell));
const shownCells = () => [...pattern.values(), ...(isAt(0) ? data.free : [])];

function draw() {
  const isOrphan = isAt(0) && data.dead !== null;
  paint(isOrphan ? COLOURS.free : COLOURS.paper, [
    [COLOURS.paper, isOrphan ? data.dead : []],
    [COLOURS.free, isAt(0) ? data.free : []],
    [COLOURS.target, data.wrong.length && !isAt(data.answerAt) ? [] : data.target],
    [COLOURS.live, pattern.values()],
    [COLOURS.wrong, isAt(data.answerAt) ? data.wrong.filter(isLive) : []],
  ]);
  const role = line === original ? data.roles[generation] : "your edit";
  const counts = `Generation ${generation}, population ${pattern.size}`;
  byId("status").textContent = role ? `${counts}: ${role}` : counts;
}

function showPattern() {
  bringIntoView(shownCells(), data.cells);
  draw();
}

// While the pattern runs, the view moves only when some of it leaves.
function showFollowing() {
  const cells = shownCells();
  if (byId("follow").checked && countInView(cells) < cells.length) showPattern();
  else draw();
}

// A known generation need not follow by the rule: a search may have freed some of its cells.
function step() {
  const known = line.known.find((one) => one.generation === generation + 1);
  pattern = known ? patternOf(known.cells) : successor(pattern, generation);
  generation++;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer === null) return play();
  pause();
  draw();
}

function stepOnce() {
  pause();
  step();
  showFollowing();
}

// It rests where an ancestor has become its target. Play goes on from there.
function play() {
  stepOnce();
  if (isAt(data.restsAt)) return;
  byId("play").textContent = "Pause";
  timer = setTimeout(play, 1000 / byId("speed").value);
}

function load({ generation: known, cells }) {
  generation = known;
  pattern = patternOf(cells);
}

function workTowards(wanted) {
  const until = performance.now() + SLICE_MS;
  while (generation < wanted && performance.now() < until) step();
  if (byId("follow").checked) showPattern();
  else draw();
  if (generation >= wanted) return pause();
  byId("status").textContent = `Generation ${generation}, on the way to ${wanted}`;
  byId("play").textContent = "Pause";
  timer = setTimeout(workTowards, 0, wanted);
}

// It goes on from the present generation, unless a known one is nearer.
function goTo(wanted) {
  pause();
  const nearest = line.known.findLast((known) => known.generation <= wanted);
  if (generation > wanted || generation < nearest.generation) load(nearest);
  workTowards(wanted);
}

function nameLine(chosen) {
  pause();
  line = chosen;
  const names = lines.map((one, index) => (one === original ? "As given" : `Your edit ${index}`));
  fillMenu(byId("line"), names, lines.indexOf(line));
  byId("goto").placeholder = `Go to ${firstGeneration()} or later`;
  byId("delete").disabled = line === original;
  setAddress(line === original ? {} : { edit: line.begun });
}

function choose(chosen) {
  nameLine(chosen);
  load(line.known[0]);
}

// A zoom that suited a far larger generation is given up.
function openLine(chosen) {
  choose(chosen);
  if (view.size < viewOf(shownCells()).size / 2) fit(shownCells());
  showPattern();
}

// The first press returns to an edit of generation 0, if one has been run. Else it is left.
function reset() {
  const isRunningEdit = firstGeneration() === 0 && generation > 0;
  openLine(isRunningEdit ? line : original);
}

function openAnswer() {
  choose(original);
  goTo(data.answerAt);
  showPattern();
}

function dropEdit() {
  forget(line);
  lines.splice(lines.indexOf(line), 1);
}

function deleteEdit() {
  pause();
  if (line.changed?.length !== 1 && !confirm("Delete this edit?")) return;
  dropEdit();
  openLine(original);
}

// Clicks on one generation make one edit. Any other begins a new one, so that none is written over.
// An edit lists the cells that it has `changed`, and is dropped when none is left.
function toggle(cell) {
  if (!isOnGrid(cell)) return;
  const name = nameOf(cell);
  if (!pattern.delete(name)) pattern.set(name, cell);
  if (line === original || generation !== firstGeneration()) {
    const edit = { begun: Date.now(), changed: [] };
    sources.set(edit, line);
    lines.push(edit);
    line = edit;
  }
  const { changed } = line;
  if (changed?.includes(name)) changed.splice(changed.indexOf(name), 1);
  else changed?.push(name);
  line.known = [{ generation, cells: [...pattern.values()] }];
  if (changed?.length === 0) return leaveEmptyEdit();
  save(line);
  nameLine(line);
  draw();
}

function leaveEmptyEdit() {
  const source = sources.get(line);
  dropEdit();
  if (!lines.includes(source)) return openLine(original);
  nameLine(source);
  draw();
}

function zoom(factor) {
  zoomAt(canvas.clientWidth / 2, canvas.clientHeight / 2, factor);
  if (byId("follow").checked) showPattern();
  else draw();
}

function fitAll() {
  fit(shownCells());
  draw();
}

function stopFollowing() {
  byId("follow").checked = false;
  draw();
}

function copyPattern() {
  pause();
  const comment = isAt(0) ? data.comment : "";
  copy(rleOf(shownCells(), pattern, generation, comment), `generation ${generation} as RLE`);
}

bind({
  play: [playOrPause, " "],
  next: [stepOnce, "ArrowRight"],
  reset: [reset, "Home"],
  nearer: [() => zoom(ZOOM_STEP), "+"],
  farther: [() => zoom(1 / ZOOM_STEP), "-"],
  fit: [fitAll],
  answer: [openAnswer],
  delete: [deleteEdit],
  copy: [copyPattern],
});
byId("going").onsubmit = (event) => {
  event.preventDefault();
  const wanted = Math.floor(byId("goto").valueAsNumber);
  if (Number.isNaN(wanted)) return byId("goto").focus();
  goTo(Math.max(firstGeneration(), wanted));
  byId("goto").value = "";
  byId("goto").blur();
};
byId("follow").onchange = showFollowing;
byId("line").onchange = (event) => openLine(lines[event.target.selectedIndex]);
byId("answer").textContent = data.answerName;
byId("answer").hidden = !data.answerName;
byId("legend").textContent = data.legend;
lookByHand(stopFollowing, draw, toggle);
new ResizeObserver(showFollowing).observe(canvas);

fit(shownCells());
const editInAddress = lines.find((edit) => String(edit.begun) === inAddress("edit"));
if (editInAddress) openLine(editInAddress);
else if (data.opensAtAnswer) openAnswer();
else openLine(original);
