const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
const STEP_MS = 180;
const PAUSE_MS = 380;
const { unit, moves } = data;

// positions[n] holds every corner after n moves, and trails[n] the corners along move n + 1.
const positions = [data.start];
const trails = moves.map(({ piece, path }) => {
  const corners = [...positions.at(-1)];
  const trail = [corners[piece]];
  for (const letter of path) trail.push(trail.at(-1).map((n, axis) => n + STEPS[letter][axis]));
  corners[piece] = trail.at(-1);
  positions.push(corners);
  return trail;
});
const place = ([row, column]) => `translate(${column * unit}px, ${row * unit}px)`;
const entries = moves.map(({ text }, index) => {
  const button = document.createElement("button");
  button.textContent = `${index + 1}. ${text}`;
  button.onclick = () => jump(index + 1);
  byId("moves").appendChild(document.createElement("li")).append(button);
  return button;
});
if (data.refused) {
  const text = `${moves.length + 1}. ${data.refused.text} is illegal`;
  byId("moves").append(Object.assign(document.createElement("li"), { textContent: text, className: "refused" }));
}
const slowness = () => 2 ** -byId("speed").value;
let at = 0;
let timer = null;

function lay(corners, moved) {
  corners.forEach((corner, piece) => {
    byId(`piece${piece}`).style.transform = place(corner);
    byId(`piece${piece}`).classList.toggle("moved", piece === moved);
  });
}

// The list scrolls only to bring a move into view, so it never slips from under the pointer.
function reveal(entry) {
  const list = byId("moves");
  const top = entry?.offsetTop ?? 0;
  const hidden = top + (entry?.offsetHeight ?? 0) <= list.scrollTop + 1 || top >= list.scrollTop + list.clientHeight - 1;
  if (!list.matches(":hover") || hidden) {
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + 2 * (entry?.offsetHeight ?? 0) - list.clientHeight));
  }
}

function show(wanted, { still = calm } = {}) {
  const to = Math.max(0, Math.min(moves.length, wanted));
  dispatchEvent(new Event("plan"));
  const refused = to === moves.length && data.refused;
  lay(positions[to], (refused || moves[to - 1])?.piece);
  if (Math.abs(to - at) === 1 && !still) {
    const move = Math.min(to, at);
    byId(`piece${moves[move].piece}`).animate(
      { transform: trails[move].map(place) },
      { duration: slowness() * STEP_MS * moves[move].path.length, direction: to > at ? "normal" : "reverse" },
    );
  }
  entries[at - 1]?.removeAttribute("aria-current");
  at = to;
  entries[at - 1]?.setAttribute("aria-current", "step");
  reveal(entries[at - 1]);
  if (moveInAddress() !== at) location.replace(`#${at}`);
  byId("scrub").value = at;
  byId("status").textContent = at ? `Move ${at} of ${moves.length}: ${moves[at - 1].text}` : "Start";
  if (refused) byId("status").textContent = `Move ${at + 1} is illegal: ${refused.text}`;
}

function moveInAddress() {
  return parseInt(location.hash.slice(1)) || (data.refused && !location.hash ? moves.length : 0);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  show(at === moves.length ? 0 : at + 1);
  if (at === moves.length) return pause();
  byId("play").textContent = "Pause";
  timer = setTimeout(play, slowness() * (PAUSE_MS + STEP_MS * (moves[at - 1]?.path.length ?? 1)));
}

function jump(to) {
  pause();
  show(to);
}

byId("scrub").max = moves.length;
byId("scrub").oninput = (event) => jump(Number(event.target.value));
onKeys({
  Home: (byId("first").onclick = () => jump(0)),
  ArrowLeft: (byId("back").onclick = () => (byId("undo").hidden ? jump(at - 1) : byId("undo").click())),
  " ": (byId("play").onclick = () => (timer === null ? play() : pause())),
  ArrowRight: (byId("next").onclick = () => jump(at + 1)),
  End: (byId("last").onclick = () => jump(moves.length)),
});
for (const button of byId("steps").children) button.disabled = !moves.length;
onhashchange = () => moveInAddress() !== at && jump(moveInAddress());
onpageshow = () => show(moveInAddress(), { still: true });
