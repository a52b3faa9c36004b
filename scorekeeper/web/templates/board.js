// Fits the board to a television. What does not fit is left out, or shown in turn.
// This keeps to what Chrome 79 has, and measures because that has no container queries.
"use strict";

const TURN_MS = 10000;
const GRIDS = [[1, 1], [2, 1], [2, 2], [3, 2], [3, 3], [4, 3]]; // Tables across, and down.
// The sizes to try for a name, in hundredths of the screen's height. The last is 20 px of 1080.
const SIZES = [9, 7.5, 6, 5, 4.2, 3.6, 3.1, 2.7, 2.4, 2.1, 1.9];
const EASILY_READ = 2.7;
const LEAST_NEEDED = 4; // The style sheet leaves out more of a table at each step up to this.
const television = matchMedia("screen and (min-width: 64rem) and (min-height: 36rem)");
const all = (selector, part = document) => [...part.querySelectorAll(selector)];
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
let turns = []; // For each list that may not fit, its items in groups that do.

function fitBoard() {
  for (const item of all(".table, aside tbody tr, aside li")) item.hidden = false;
  document.body.classList.toggle("fitted", television.matches);
  turns = television.matches ? [fitTables(), ...all("aside section").map(fitList)] : [];
  showTurn();
}

// Shows all the tables at once if each then fits its cell, and else in as few turns as will do.
function fitTables() {
  const [area, tables] = [document.querySelector(".tables"), all(".table")];
  for (let count = 1; ; count++) {
    const each = Math.ceil(tables.length / count);
    const grid = GRIDS.find(([across, down]) => across * down >= each);
    if (!grid) continue;
    area.style.setProperty("--across", grid[0]);
    area.style.setProperty("--down", grid[1]);
    if (tables.map(fitTable).every(Boolean) || each <= 1) return inGroups(tables, each || 1);
  }
}

// Measuring is slow on a television, and most news changes only one table.
const layouts = new Map();

function fitTable(table) {
  const key = [table.offsetWidth, table.offsetHeight, table.innerHTML].join();
  if (layouts.size > 200) layouts.clear();
  if (!layouts.has(key)) layouts.set(key, bestLayout(table));
  const best = layouts.get(key);
  layOut(table, { ...best, size: best.size || SIZES[SIZES.length - 1] });
  return best.size > 0;
}

// Makes a table's names as large as they can be, and gives up its lesser lines for a readable size.
function bestLayout(table) {
  const sides = all("li", table).length;
  let best = { size: 0, columns: 1, leftOut: LEAST_NEEDED };
  for (let leftOut = 0; leftOut <= LEAST_NEEDED && best.size < (leftOut < 3 ? EASILY_READ : 1); leftOut++) {
    for (const columns of [1, 2, 3].filter((count) => count <= sides / 2 || count === 1)) {
      // From the smallest up, so that the first misfit ends the search.
      for (const size of SIZES.filter((each) => each > best.size).reverse()) {
        layOut(table, { size, columns, leftOut });
        if ([table, ...all("li, .who", table)].some(overflows)) break;
        best = { size, columns, leftOut };
      }
    }
  }
  return best;
}

function layOut(table, { size, columns, leftOut }) {
  table.style.setProperty("--size", `${size}vh`);
  table.style.setProperty("--columns", columns);
  for (let step = 1; step <= LEAST_NEEDED; step++) table.classList.toggle(`short-${step}`, step <= leftOut);
}

// Cuts a ranking or a list of results into groups that each fit the section.
function fitList(section) {
  const items = all("tbody tr, li", section);
  for (let count = 1; count < items.length; count++) {
    const groups = inGroups(items, Math.ceil(items.length / count));
    const fits = (group) => (showOnly(group, items), !overflows(section));
    if (groups.every(fits)) return groups;
  }
  return inGroups(items, 1);
}

function inGroups(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

function showOnly(group, items) {
  for (const item of items) item.hidden = !group.includes(item);
}

// The clock says whose turn it is, so that a new score does not start the round again.
function showTurn() {
  const turn = Math.floor(Date.now() / TURN_MS);
  for (const groups of turns.filter((each) => each.length)) showOnly(groups[turn % groups.length], groups.flat());
}

document.addEventListener("news", fitBoard);
window.addEventListener("resize", fitBoard);
setInterval(showTurn, 500);
fitBoard();
