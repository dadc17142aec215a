// What every page shares: its data, the address, the keys, the list, copying and saved work.

const byId = (id) => document.getElementById(id);
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// If a file uses its storage before Chromium has registered the page, it gets an empty one, which
// keeps nothing. Making a blob's address waits for that registration.
URL.revokeObjectURL(URL.createObjectURL(new Blob()));

// The address has named values after its `#`, so that a reload shows the same.
function inAddress(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

function setAddress(values) {
  const wanted = new URLSearchParams(values);
  if (solutionNumber > 1) wanted.set("solution", solutionNumber);
  if (location.hash.slice(1) !== String(wanted)) location.replace(`#${wanted}`);
}

// A page has data for each solution, and its own HTML too where that differs from the first's.
// To show another, the page is loaded again. So no player has to know that there are several.
const solutions = JSON.parse(byId("data").textContent);
const noun = byId("solution").getAttribute("aria-label");
const areLevels = noun === "Level";
// With nothing in its address, a pack opens at the first level that is still to be won.
const firstToWin = areLevels && !location.hash ? solutions.findIndex((one) => !wasWon(one)) : 0;
if (firstToWin > 0) location.replace(`#solution=${firstToWin + 1}`);
const solutionNumber = solutionInAddress();
const { data, main } = solutions[solutionNumber - 1];
if (main) byId("main").innerHTML = main;

function solutionInAddress() {
  const number = Number(inAddress("solution"));
  return solutions[number - 1] ? number : 1;
}

function wasWon(solution) {
  try {
    return localStorage.getItem(`csolve won ${solution.data.digest}`) !== null;
  } catch {
    return false;
  }
}

function fillMenu(menu, names, chosen) {
  menu.replaceChildren(...names.map((name) => new Option(name)));
  menu.selectedIndex = chosen;
}

function listSolutions() {
  const names = solutions.map((solution, index) => {
    const mark = areLevels && wasWon(solution) ? ", won" : "";
    return `${noun} ${index + 1} of ${solutions.length}${mark}`;
  });
  fillMenu(byId("solution"), names, solutionNumber - 1);
}

function recordWin() {
  try {
    localStorage.setItem(`csolve won ${data.digest}`, "yes");
  } catch {
    // The page says so already, since the game could not be saved either.
  }
  listSolutions();
}

listSolutions();
byId("solution").hidden = solutions.length === 1;
byId("solution").onchange = (event) => {
  location.replace(`#solution=${event.target.selectedIndex + 1}`);
};
addEventListener("hashchange", () => {
  if (solutionInAddress() !== solutionNumber) location.reload();
});

// A control that the pointer has used gives the keys back to the page.
addEventListener("click", (event) => {
  const control = document.activeElement;
  const byPointer = event.detail > 0;
  if (byPointer && control.matches("button, [type=range], [type=checkbox]")) control.blur();
});

// No click on a menu says that it has closed, so it is the next key that takes the focus from it.
let isFocusByTab = false;
addEventListener("pointerdown", () => (isFocusByTab = false));
addEventListener("keydown", (event) => (isFocusByTab ||= event.key === "Tab"));

// A control that was reached by Tab keeps its own keys: space presses it, and arrows change it.
function onKeys(actions) {
  addEventListener("keydown", (event) => {
    const owners = [" ", "Enter"].includes(event.key) ? "button, [type=checkbox]" : "input";
    const isInMenu = event.target.matches?.("select");
    const isOwned = event.target.matches?.(owners) || (isInMenu && isFocusByTab);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isOwned || isShortcut || document.querySelector("dialog[open]") || !actions[event.key]) return;
    event.preventDefault();
    if (isInMenu) event.target.blur();
    actions[event.key]();
  });
}

// Each action belongs to the button with that id, and to a key if one is given.
function bind(actions) {
  const byKey = {};
  for (const [id, [action, key]] of Object.entries(actions)) {
    byId(id).onclick = () => action();
    if (key) byKey[key] = action;
  }
  onKeys(byKey);
}

// Entries are numbered from 1. A click on one passes its number to `choose`.
function fillList(texts, choose) {
  const entries = document.createDocumentFragment();
  texts.forEach((text, index) => {
    const button = document.createElement("button");
    button.textContent = text;
    button.onclick = () => choose(index + 1);
    entries.appendChild(document.createElement("li")).append(button);
  });
  byId("list").replaceChildren(entries);
}

// While the pointer is on the list, it scrolls only for an entry that cannot be seen at all.
function markInList(number) {
  const list = byId("list");
  const entry = list.children[number - 1];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entry?.firstChild.setAttribute("aria-current", "step");

  const top = entry?.offsetTop ?? 0;
  const height = entry?.offsetHeight ?? 0;
  const isAbove = top + height <= list.scrollTop + 1;
  const isBelow = top >= list.scrollTop + list.clientHeight - 1;
  if (list.matches(":hover") && !isAbove && !isBelow) return;
  const toShowNext = top + 2 * height - list.clientHeight;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, toShowNext));
}

// No picture shrinks so far that its smallest text cannot be read. What does not fit then scrolls.
function keepLegible() {
  const LEAST_FONT_PIXELS = 10;
  for (const picture of document.querySelectorAll("#stage > svg, #key > svg")) {
    const sizes = [...picture.querySelectorAll("text")].map((text) => text.getAttribute("font-size"));
    const scale = LEAST_FONT_PIXELS / sizes.reduce((least, size) => Math.min(least, size), Infinity);
    const { width, height } = picture.viewBox.baseVal;
    picture.style.minWidth = `${scale * width}px`;
    picture.style.minHeight = `${scale * height}px`;
    picture.parentElement.style.minHeight = `min(${Math.ceil(scale * height)}px, 65dvh)`;
  }
}

// The text is shown and selected too, since a browser may refuse the clipboard.
async function copy(text, what) {
  byId("text").value = text;
  byId("receipt").textContent = `Copy this text: it is ${what}.`;
  byId("copied").showModal();
  byId("text").select();
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!document.execCommand("copy")) return;
  }
  byId("receipt").textContent = `Copied ${what}.`;
}

// The browser keeps a person's work under the puzzle's digest and the time that it was begun.
const savedAs = (begun) => `csolve ${data.digest} ${begun}`;
const lastSeen = new Map(); // by name: the text that this page last read or wrote

function savedWork() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(savedAs("")));
    for (const name of names.sort()) lastSeen.set(name, localStorage.getItem(name));
    return [...lastSeen.values()].map((text) => JSON.parse(text));
  } catch {
    return [];
  }
}

// If another tab has changed this work meanwhile, both versions are kept.
function save(work) {
  const seen = lastSeen.get(savedAs(work.begun)) ?? null;
  if (JSON.stringify(work) === seen) return;
  try {
    if (localStorage.getItem(savedAs(work.begun)) !== seen) work.begun = Date.now();
    const text = JSON.stringify(work);
    localStorage.setItem(savedAs(work.begun), text);
    lastSeen.set(savedAs(work.begun), text);
  } catch {
    byId("unsaved").hidden = false;
  }
}

// If another tab has changed this work meanwhile, that version stays.
function forget(work) {
  const name = savedAs(work.begun);
  try {
    if (localStorage.getItem(name) === lastSeen.get(name)) localStorage.removeItem(name);
  } catch {
    // A browser that keeps nothing has nothing to forget.
  }
  lastSeen.delete(name);
}
