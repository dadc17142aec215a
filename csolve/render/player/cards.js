// A game of edge-matching tiles, played with a pointer or the keys.
const TAP_PIXELS = 8; // A press that stays within these is a tap.
const MOST_UNDONE = 200;

const table = byId("stage").firstElementChild;
const pictures = [...byId("cards").children];
const bar = byId("clashes").firstElementChild;
const shown = data.slots.map(() => null); // by slot: the `card` drawn there, and its `picture`
const game = savedWork().at(-1) ?? { begun: Date.now(), layout: firstLayout() };
const earlier = [];
let cursor = null;
let held = null; // the slot whose card goes to the next place that is chosen
let grip = null;

function place(element, { x, y }, angle) {
  element.setAttribute("transform", `translate(${x} ${y}) rotate(${angle})`);
  element.style.setProperty("--upright", `${-angle}deg`);
}

const angleAt = (slot, turns) => data.slots[slot].angle + (360 * turns) / SIDES;

function drawSlot(entry, slot) {
  if (shown[slot]?.card !== entry?.card) {
    shown[slot]?.picture.remove();
    shown[slot] = entry && { card: entry.card, picture: pictures[entry.card].cloneNode(true) };
    if (entry) byId("cards").append(shown[slot].picture);
  }
  if (!entry) return;
  const { picture } = shown[slot];
  picture.dataset.slot = slot;
  picture.setAttribute("class", slot === held ? "card moved" : "card");
  place(picture, data.slots[slot], angleAt(slot, entry.turns));
}

function drawClashes(clashes) {
  const bars = clashes.map(({ cell, side }) => {
    const copy = bar.cloneNode(true);
    place(copy, data.slots[cell], angleAt(cell, side));
    return copy;
  });
  byId("clashes").replaceChildren(...bars);
}

function standing(clashes) {
  const laid = game.layout.slice(0, CELLS).filter(Boolean).length;
  if (laid === CELLS && !clashes.length) return "Solved! Every side fits.";
  const faults = clashes.length ? `, with ${clashes.length} ${clashes.length === 1 ? "clash" : "clashes"}` : "";
  return `${laid} of ${plural(CELLS, "card")} laid${faults}.`;
}

function underCursor() {
  const entry = game.layout[cursor];
  const where = isCell(cursor) ? `${data.places[cursor]}: ` : "";
  if (!entry) return where && `${where}empty.`;
  const sides = data.cards[entry.card].map((_, side) => data.words[colourOf(entry, side)]);
  return `${where}Card ${data.names[entry.card]} has ${sides.join(", ")}.`;
}

function show({ byKeys = false } = {}) {
  game.layout.forEach(drawSlot);
  const clashes = clashesOf(game.layout);
  drawClashes(clashes);
  byId("cursor").style.visibility = byKeys ? "visible" : "hidden";
  if (byKeys) {
    place(byId("cursor"), data.slots[cursor], angleAt(cursor, 0));
    byId("cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  byId("status").textContent = `${standing(clashes)} ${byKeys ? underCursor() : ""}`;
  byId("status").classList.toggle("won", standing(clashes).startsWith("Solved"));
  byId("undo").disabled = !earlier.length;
  byId("turn").disabled = !game.layout[cursor] || !mayTurn(cursor);
}

function change(layout) {
  if (JSON.stringify(layout) === JSON.stringify(game.layout)) return;
  earlier.push(game.layout);
  earlier.splice(0, earlier.length - MOST_UNDONE);
  game.layout = layout;
  save(game);
}

function move(from, to) {
  held = null;
  if (from === to || pins.has(from) || pins.has(to)) return;
  const { card } = game.layout[from];
  change(moved(game.layout, from, to));
  cursor = isCell(to) ? to : homeOf(card);
}

function turn(slot) {
  if (game.layout[slot] && mayTurn(slot)) change(turned(game.layout, slot));
}

function undo() {
  if (!earlier.length) return;
  held = null;
  game.layout = earlier.pop();
  save(game);
}

// The pointer

function pointOf(event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(table.getScreenCTM().inverse());
}

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

// The cell at this point, or else the first home, which stands for any place off the board.
function slotAt(point) {
  const distances = data.slots.slice(0, CELLS).map((slot) => distance(slot, point));
  const least = distances.reduce((one, other) => Math.min(one, other));
  return least <= data.reach ? distances.indexOf(least) : homeOf(0);
}

function middleOfDragged(event) {
  const point = pointOf(event);
  const { x, y } = data.slots[grip.slot];
  return { x: x + point.x - grip.point.x, y: y + point.y - grip.point.y };
}

function press(event) {
  const picture = event.target.closest(".card");
  if (grip || event.button !== 0 || !picture) return;
  const { pointerId: pointer, clientX: x, clientY: y } = event;
  grip = { pointer, x, y, point: pointOf(event), slot: Number(picture.dataset.slot), isDrag: false };
}

function drag(event) {
  if (event.pointerId !== grip?.pointer) return;
  if (!(event.buttons & 1)) return letGo(); // A menu can swallow the release.
  if (!grip.isDrag && distance(grip, { x: event.clientX, y: event.clientY }) <= TAP_PIXELS) return;
  const { picture } = shown[grip.slot];
  if (!grip.isDrag && !pins.has(grip.slot)) byId("cards").append(picture); // It goes on top.
  grip.isDrag = true;
  const angle = angleAt(grip.slot, game.layout[grip.slot].turns);
  if (!pins.has(grip.slot)) place(picture, middleOfDragged(event), angle);
}

function release(event) {
  if (event.pointerId !== grip?.pointer) return;
  cursor = grip.slot;
  if (grip.isDrag) {
    move(grip.slot, slotAt(middleOfDragged(event)));
  } else {
    held = pins.has(grip.slot) ? null : grip.slot;
    turn(grip.slot);
  }
  letGo();
}

function letGo() {
  grip = null;
  show();
}

// A press on a card is handled above, and one that has scrolled gives no click.
function clickOnTable(event) {
  const slot = slotAt(pointOf(event));
  if (held === null || event.target.closest(".card") || (isCell(slot) && game.layout[slot])) return;
  move(held, slot);
  show();
}

// The keys

// The cursor goes to the nearest slot that way, and prefers one that is straight on.
function step(right, down) {
  if (cursor === null) return (cursor = homeOf(0));
  const from = data.slots[cursor];
  const costs = data.slots.map(({ x, y }) => {
    const ahead = (x - from.x) * right + (y - from.y) * down;
    const aside = Math.abs((x - from.x) * down + (y - from.y) * right);
    return ahead > data.reach * 0.6 ? ahead + 2 * aside : Infinity;
  });
  const least = costs.reduce((one, other) => Math.min(one, other));
  if (least < Infinity) cursor = costs.indexOf(least);
}

function takeOrPut() {
  cursor ??= homeOf(0);
  if (held !== null) move(held, cursor);
  else if (game.layout[cursor] && !pins.has(cursor)) held = cursor;
}

function takeOff() {
  if (game.layout[cursor] && isCell(cursor)) move(cursor, homeOf(0));
}

function byKey(action) {
  return () => {
    if (grip) return;
    action();
    show({ byKeys: cursor !== null });
  };
}

function byButton(action) {
  return () => {
    action();
    letGo();
  };
}

const turnChosen = () => turn(held ?? cursor);
byId("turn").onclick = byButton(turnChosen);
byId("undo").onclick = byButton(undo);
byId("clear").onclick = byButton(() => {
  held = null;
  change(firstLayout());
});
onKeys({
  ArrowUp: byKey(() => step(0, -1)),
  ArrowDown: byKey(() => step(0, 1)),
  ArrowLeft: byKey(() => step(-1, 0)),
  ArrowRight: byKey(() => step(1, 0)),
  Enter: byKey(takeOrPut),
  " ": byKey(takeOrPut),
  Escape: byKey(() => (held = null)),
  Delete: byKey(takeOff),
  Backspace: byKey(takeOff),
  r: byKey(turnChosen),
  R: byKey(turnChosen),
  u: byKey(undo),
});
table.addEventListener("pointerdown", press);
table.addEventListener("click", clickOnTable);
addEventListener("pointermove", drag);
addEventListener("pointerup", release);
addEventListener("pointercancel", (event) => event.pointerId === grip?.pointer && letGo());

keepLegible();
byId("turn").hidden = byId("turning").hidden = !data.rotate;
byId("cards").replaceChildren();
show();
