// Fits the board to a television. What does not fit is shown in turn.
// This keeps to what Chrome 79 has, and measures because that has no container queries.
"use strict";

const TURN_MS = 10000;
const GRIDS = [[1, 1], [2, 1], [2, 2], [3, 2], [3, 3], [4, 3]]; // Tables across, and down.
const [LEAST, MOST] = [2.3, 10]; // The size of a name, in hundredths of the screen's height.
// The room that a side takes across and down, and a table's heading and news, in that size.
const [SIDE_ACROSS, SIDE_DOWN, AROUND] = [11, 1.5, 3];
const television = matchMedia("screen and (min-width: 64rem) and (min-height: 36rem)");
const all = (selector, part = document) => [...part.querySelectorAll(selector)];
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
let turns = []; // For each list that may not fit, its items in groups that do, and its "1 of 2".

function fitBoard() {
  for (const item of all(".table, aside tbody tr, aside li")) item.hidden = false;
  document.body.classList.toggle("fitted", television.matches);
  const lists = television.matches ? [fitTables(), ...all("aside section").map(fitList)] : [];
  turns = all(".turn").map((label, at) => ({ label, groups: lists[at] || [] }));
  showTurn();
}

// Gives every table one layout. It follows only from how many tables and sides there are, so
// that nothing which happens at one table moves another.
function fitTables() {
  const [area, tables] = [document.querySelector(".tables"), all(".table")];
  const sides = Math.max(2, ...tables.map((table) => all("li", table).length));
  for (let count = 1; ; count++) {
    const each = Math.ceil(tables.length / count) || 1;
    const layouts = GRIDS.filter(([across, down]) => across * down >= each).flatMap((grid) =>
      [1, 2, 3].map((columns) => layoutOf(area, grid, sides, columns)),
    );
    const [best] = layouts.sort((one, other) => other.size - one.size);
    if (!best || (best.size < LEAST && each > 1)) continue;
    for (const [name, value] of Object.entries({ ...best, size: `${best.size}vh` })) {
      area.style.setProperty(`--${name}`, value);
    }
    return inGroups(tables, each);
  }
}

function layoutOf(area, [across, down], sides, columns) {
  const rows = Math.ceil(sides / columns);
  const [width, height] = [area.clientWidth, area.clientHeight].map((px) => (100 * px) / innerHeight);
  const fitting = [(width / across - 3) / columns / SIDE_ACROSS, (height / down - 3) / (rows * SIDE_DOWN + AROUND)];
  return { across, down, rows, columns, size: Math.min(MOST, ...fitting), news: down < 3 ? 2 : 1 };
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
  for (const { label, groups } of turns) {
    const at = turn % groups.length;
    if (groups.length) showOnly(groups[at], groups.flat());
    const words = document.querySelector("[data-words]").dataset.words;
    const text = groups.length > 1 ? words.replace("{number}", at + 1).replace("{count}", groups.length) : "";
    if (label.textContent !== text) label.textContent = text;
  }
}

document.addEventListener("news", fitBoard);
window.addEventListener("resize", fitBoard);
setInterval(showTurn, 500);
fitBoard();
