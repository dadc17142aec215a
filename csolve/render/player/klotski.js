// One set of controls steps along a line of moves, which is the plan or one of a person's games.
// A line has its `moves`, of which `made` are on the board. A game starts where the moves that it
// was `given` from the plan end.

const STEP_MS = 180;
const PAUSE_MS = 380;
const MOST_FORGOTTEN = 2; // A move that would replace more undone moves starts another game.

const plan = { given: [], moves: data.moves, made: 0 };
// A game that began further along a plan than this page shows would give that plan away.
const lines = [plan, ...savedWork().filter((game) => game.given.length <= plan.moves.length)];
let line = plan;
let timer = null;

const slowness = () => 2 ** -byId("speed").value;
const movesUpTo = (count) => [...line.given, ...line.moves.slice(0, count)];
const positionAfter = (count) => after(data.start, movesUpTo(count));
// A plan's illegal move is its last stop, though it changes nothing on the board.
const lengthOf = (one) => one.moves.length + (one === plan && data.refused ? 1 : 0);
const isAtRefusedMove = () => line.made > line.moves.length;

function statusOfPlan() {
  const { moves, made } = plan;
  if (isAtRefusedMove()) return `Move ${made} is illegal: ${data.refused.text}`;
  if (made) return `Move ${made} of ${moves.length}: ${inWords(moves[made - 1])}`;
  return lines.length > 1 ? "Start. Your own moves are in the menu below." : "Start";
}

function statusOfGame() {
  let count = plural(line.made, data.metric);
  if (line.given.length) count += `, after ${line.given.length} of the plan's`;
  const news = isWon(positionAfter(line.made)) ? `Solved in ${count}!` : `You have made ${count}.`;
  return `${news} ${data.aim}`;
}

function show(wanted) {
  const made = Math.max(0, Math.min(lengthOf(line), wanted));
  grip = null;
  line.made = made;
  const lastMove = isAtRefusedMove() ? data.refused : line.moves[made - 1];
  lay(positionAfter(made), lastMove?.piece);
  markInList(made);
  byId("scrub").value = made;
  byId("status").textContent = line === plan ? statusOfPlan() : statusOfGame();
  const hasWonLevel = areLevels && line !== plan && isWon(positionAfter(made));
  if (hasWonLevel) recordWin();
  byId("onwards").hidden = !hasWonLevel || solutionNumber === solutions.length;
  if (line === plan) {
    setAddress({ move: made });
  } else {
    save(line);
    setAddress({ move: plan.made, game: line.begun });
  }
}

// A single move forwards or backwards is shown as a slide.
function slideTo(wanted) {
  const before = line.made;
  show(wanted);
  const index = Math.min(before, line.made);
  const move = line.moves[index];
  if (calm || !move || Math.abs(line.made - before) !== 1) return;
  const frames = { transform: trailOf(positionAfter(index), move).map(translation) };
  byId(`piece${move.piece}`).animate(frames, {
    duration: slowness() * STEP_MS * move.path.length,
    direction: line.made > before ? "normal" : "reverse",
  });
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

// At its end, the plan starts again. A game stays where its player has left it.
function play() {
  const startsAgain = line === plan && plan.made === lengthOf(plan);
  slideTo(startsAgain ? 0 : line.made + 1);
  if (line.made === lengthOf(line)) return pause();
  const steps = line.moves[line.made - 1]?.path.length ?? 1;
  byId("play").textContent = "Pause";
  timer = setTimeout(play, slowness() * (PAUSE_MS + STEP_MS * steps));
}

function jump(wanted) {
  pause();
  slideTo(wanted);
}

function choose(chosen) {
  pause();
  line = chosen;
  const planName = plan.moves.length ? "The plan" : "The start";
  const names = lines.map((one, index) => (one === plan ? planName : `Your game ${index}`));
  fillMenu(byId("line"), names, lines.indexOf(line));

  const texts = line.moves.map((move, index) => `${index + 1}. ${inWords(move)}`);
  const hasRefusedMove = line === plan && data.refused !== null;
  if (hasRefusedMove) texts.push(`${texts.length + 1}. ${data.refused.text} is illegal`);
  fillList(texts, jump);
  byId("list").lastChild?.classList.toggle("refused", hasRefusedMove);

  byId("back").textContent = line === plan ? "Back" : "Undo";
  byId("next").textContent = line === plan ? "Next" : "Redo";
  for (const id of ["first", "back", "play", "next", "last", "scrub", "copy"]) {
    byId(id).disabled = !lengthOf(line);
  }
  byId("delete").disabled = line === plan;
  byId("scrub").max = lengthOf(line);
  show(line.made);
}

function newGame(given, moves) {
  const game = { begun: Date.now(), given, moves, made: moves.length };
  lines.push(game);
  return game;
}

// The game in which a move is made here. It writes over no more than a short end of a game, and
// never over the plan, the whole of a game, or a win.
function gameToGoOn() {
  if (line === plan) return newGame(movesUpTo(plan.made), []);
  const undone = line.moves.length - line.made;
  if (undone > MOST_FORGOTTEN || !line.made || isWon(positionAfter(line.moves.length))) {
    return newGame(line.given, line.moves.slice(0, line.made));
  }
  return line;
}

function takeHold() {
  pause();
  show(line.made);
  return positionAfter(line.made);
}

function deleteGame() {
  pause();
  const question = `Delete this game of ${plural(line.moves.length, data.metric)}?`;
  if (line.moves.length > 1 && !confirm(question)) return;
  forget(line);
  lines.splice(lines.indexOf(line), 1);
  choose(plan);
}

function sayWhereItCanGo(piece) {
  const ways = openWays(positionAfter(line.made), piece).map((letter) => WORDS[letter]);
  const news = ways.length ? `can go ${ways.join(" or ")}: drag it` : "cannot move";
  lay(positionAfter(line.made), piece);
  byId("status").textContent = `${data.labels[piece]} ${news}.`;
}

function makeMove(move, wasTap) {
  if (!move.path) return wasTap ? sayWhereItCanGo(move.piece) : show(line.made);
  const withMove = (game) => inMetric([...game.moves.slice(0, game.made), move]);
  const isAsUndone = (one, index) => JSON.stringify(one) === JSON.stringify(line.moves[index]);
  if (line !== plan && withMove(line).every(isAsUndone)) return show(withMove(line).length);
  const game = gameToGoOn();
  game.moves = withMove(game);
  game.made = game.moves.length;
  choose(game);
}

// The copy starts from the puzzle's file, which may be before this page's start.
function copyMoves() {
  pause();
  const moves = [...inMetric(data.before), ...movesUpTo(line.made)];
  const count = plural(moves.length, data.metric);
  copy(planText(moves), `the ${count} from the puzzle's start to here, for csolve check or --after`);
}

function showGoal() {
  pause();
  byId("large").replaceChildren(byId("goal").querySelector("svg").cloneNode(true));
  byId("enlarged").showModal();
}

// A new page opens at the plan's start or its fault. One with no plan opens at the latest game.
function followAddress() {
  const first = data.refused ? lengthOf(plan) : 0;
  const move = parseInt(inAddress("move") ?? first) || 0;
  const hasNothingElse = inAddress("move") === null && !plan.moves.length && !data.refused;
  const named = lines.find((game) => String(game.begun) === inAddress("game"));
  plan.made = Math.max(0, Math.min(lengthOf(plan), move));
  choose(named ?? (hasNothingElse ? lines.at(-1) : plan));
}

bind({
  first: [() => jump(0), "Home"],
  back: [() => jump(line.made - 1), "ArrowLeft"],
  play: [() => (timer === null ? play() : pause()), " "],
  next: [() => jump(line.made + 1), "ArrowRight"],
  last: [() => jump(lengthOf(line)), "End"],
  copy: [copyMoves],
  delete: [deleteGame],
  goal: [showGoal],
  onwards: [() => location.replace(`#solution=${solutionNumber + 1}`)],
});
byId("scrub").oninput = (event) => jump(Number(event.target.value));
byId("line").onchange = (event) => choose(lines[event.target.selectedIndex]);
playByHand(takeHold, makeMove);
addEventListener("hashchange", () => {
  const isTyped = inAddress("move") !== null && inAddress("move") !== String(plan.made);
  if (isTyped && solutionInAddress() === solutionNumber) followAddress();
});
followAddress();
