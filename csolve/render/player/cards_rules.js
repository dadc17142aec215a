// The rules of edge-matching tiles. A layout has an entry for each slot: null, or a `card` and its
// `turns`. The slots are the cells of the board, and then a home for each card.
const CELLS = data.outer.length;
const SIDES = data.cards[0].length;
const pins = new Map(data.pins.map(([cell, card, turns]) => [cell, { card, turns }]));

const isCell = (slot) => slot < CELLS;
const homeOf = (card) => CELLS + card;
const mayTurn = (slot) => data.rotate && (pins.get(slot)?.turns ?? null) === null;
const colourOf = ({ card, turns }, side) => data.cards[card][(side - turns + SIDES) % SIDES];

function firstLayout() {
  const layout = [...Array(CELLS).fill(null), ...data.cards.map((_, card) => ({ card, turns: 0 }))];
  for (const [cell, { card, turns }] of pins) {
    layout[cell] = { card, turns: turns ?? 0 };
    if (!data.reuse) layout[homeOf(card)] = null;
  }
  return layout;
}

function turned(layout, slot) {
  const { card, turns } = layout[slot];
  return layout.with(slot, { card, turns: (turns + 1) % SIDES });
}

// A card that is in the way goes where the moved one was on the board, or else home.
function moved(layout, from, to) {
  const next = [...layout];
  const sendHome = (entry) => data.reuse || (next[homeOf(entry.card)] = entry);
  if (isCell(from) || !data.reuse) next[from] = null;
  if (!isCell(to)) {
    sendHome(layout[from]);
    return next;
  }
  if (layout[to] && isCell(from)) next[from] = layout[to];
  else if (layout[to]) sendHome(layout[to]);
  next[to] = layout[from];
  return next;
}

function mayTouch(one, other) {
  if (one === data.unknown || other === data.unknown) {
    return data.meetUnknown.includes(one) && data.meetUnknown.includes(other);
  }
  return data.mates[one] === other;
}

// Each side of a laid card that is no `?`.
function knownSides(layout) {
  return data.outer
    .flatMap((sides, cell) => sides.map((isOuter, side) => ({ cell, side, isOuter })))
    .filter(({ cell }) => layout[cell])
    .map((one) => ({ ...one, colour: colourOf(layout[one.cell], one.side) }))
    .filter(({ colour }) => colour !== data.unknown);
}

// Where the rim may have any one colour, it is taken to have its commonest.
function rimColour(sides) {
  if (data.rim !== "any") return data.rim;
  const uses = data.words.map(() => 0);
  for (const { colour, isOuter } of sides) uses[colour] += isOuter;
  return uses.indexOf(Math.max(...uses));
}

// A `cell` and a `side` for each edge that breaks a rule.
function clashesOf(layout) {
  const clashes = [];
  for (const [cell, other, side, facing] of data.edges) {
    if (!layout[cell] || !layout[other]) continue;
    if (!mayTouch(colourOf(layout[cell], side), colourOf(layout[other], facing))) clashes.push({ cell, side });
  }
  const sides = knownSides(layout);
  const rim = rimColour(sides);
  const isMisplaced = ({ colour, isOuter }) => (isOuter ? colour !== rim : data.frame && colour === rim);
  return rim === null ? clashes : [...clashes, ...sides.filter(isMisplaced)];
}
