// The outbox sends a phone's taps one at a time and in order, and shows what becomes of them.
//
// A tap is {fields, words, form, typed, at}: what is posted, how it is listed, the id of the form
// that it came from, what was typed there, and when. The first tap is in one of these states:
//
//   sending   It is on its way.
//   retrying  No answer came, so it is being sent again. Its id makes it count only once.
//   early     It is for a hand that the table has not reached yet, and is sent when it does.
//   asking    The server has a question about it.
//   refused   The server will not store it.
//   failed    The server met an error.
//   paused    The tap before it was not stored, so the player must say to go on.
//
// The last four wait for the player, and so do all the taps behind.
"use strict";

const PATIENCE_MS = 6000;
const DOUBLE_TAP_MS = 600;
const GAP_PX = 6;
const TRY_AGAIN = [408, 429, 502, 503, 504];
const byId = (id) => document.getElementById(id);
const words = byId("answer").dataset;
const outbox = recall("outbox") || { taps: [], state: "idle" };
const isWaiting = () => ["asking", "refused", "failed", "paused"].includes(outbox.state);
let justStored = [];

// Storage is only a copy that outlasts a reload. It throws where cookies are blocked.
function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The page works without.
  }
}

// Adds a tap to the list, ahead of any that wait for a later hand.
// It takes the place of a refused one, unless other taps for that hand wait behind it.
function post(tap) {
  tap.fields.id = newId();
  const firstEarly = isEarly(tap) ? -1 : outbox.taps.findIndex(isEarly);
  const place = firstEarly < 0 ? outbox.taps.length : firstEarly;
  if (outbox.state === "refused" && place === 1) outbox.taps[0] = tap;
  else outbox.taps.splice(place, 0, tap);
  if (outbox.taps[0] === tap) {
    clearNotices();
    sendFirst();
  } else enter(outbox.state, outbox.reply);
}

// Whether a tap was made, without a connection, for a later hand than the table shows.
function isEarly({ fields, isAhead }) {
  const table = byId("table") && byId("table").elements;
  const isPlaying = Boolean(table) && table.partie.value === fields.partie && !byId("now").querySelector(".won");
  return isAhead && isPlaying && Number(fields.hand) > Number(table.hand.value);
}

// Plain HTTP has no crypto.randomUUID.
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].join("-");

function enter(state, reply) {
  const isNew = state !== outbox.state || reply !== outbox.reply;
  Object.assign(outbox, { state, reply });
  if (["retrying", "early"].includes(state)) for (const tap of outbox.taps) tap.hasWaited = true;
  remember("outbox", outbox);
  drawTaps();
  if (isNew) drawState();
  document.dispatchEvent(new Event("outbox"));
}

async function sendFirst(state = "sending") {
  const [tap] = outbox.taps;
  if (!tap) return enter("idle");
  if (isEarly(tap)) return enter("early");
  enter(state);
  const table = tableSeen();
  const reply = await request(tap.fields);
  if (outbox.taps[0] !== tap) return; // The player has given it up.
  if (!reply || TRY_AGAIN.includes(reply.status)) {
    enter("retrying");
    setTimeout(() => outbox.taps[0] === tap && sendFirst("retrying"), RETRY_MS);
  } else if (reply.status === 200) {
    outbox.taps.shift();
    justStored = [...justStored.filter((earlier) => !replaces(tap, earlier)), tap];
    if (tap.fields.button === "undo") notify("undone", justStored.pop().words);
    else notify("stored", justStored.map(wordsOf).join("; "));
    document.dispatchEvent(new CustomEvent("stored", { detail: { tap, reply } }));
    sendFirst();
  } else {
    // The second half of a double tap would only meet the same answer.
    while (outbox.taps[1] && isDoubleTap(tap, outbox.taps[1])) outbox.taps.splice(1, 1);
    enter(stateAfter(reply), Object.assign(reply, { table }));
    document.dispatchEvent(new CustomEvent("unstored", { detail: { tap, reply } }));
    askAfresh();
  }
}

const tableSeen = () => byId("table") && byId("table").elements.seen.value;
const stateAfter = (reply) => (reply.status >= 500 ? "failed" : reply.choices.length ? "asking" : "refused");

// A question or a refusal may quote counts that others have changed since.
// So the server is asked what it would say now, and stores nothing.
async function askAfresh() {
  const [{ state, reply, taps: [tap] }, table] = [outbox, tableSeen()];
  if (!["asking", "refused"].includes(state) || reply.table === table) return;
  // The refusal of an empty form must not come to sound as if a count had been refused.
  if (tap.form === "entry" && !tap.typed.length) return cancel();
  if (tap.form === "table") {
    // A question about a rematch or a take-back goes with its partie.
    if (state === "asking" && tap.fields.partie !== aboutOf(byId("table")).partie) cancel();
    return;
  }
  const fresh = await request({ ...tap.fields, "only-ask": "on" });
  if (outbox.reply !== reply || !fresh || ![409, 422].includes(fresh.status)) return;
  const wording = ({ error, choices }) => [error, ...choices.map((each) => each.label)].join("\n");
  // The same question keeps its buttons, since a finger may be on one.
  enter(stateAfter(fresh), Object.assign(wording(fresh) === wording(reply) ? reply : fresh, fresh, { table }));
  askAfresh();
}

document.addEventListener("news", askAfresh);

const isDoubleTap = (one, other) => one.words === other.words && other.at - one.at < DOUBLE_TAP_MS;

// Gives the server's reply, or nothing if none came. The tap may then be stored all the same.
async function request(fields) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const body = new URLSearchParams(fields);
    const response = await fetch("enter", { method: "POST", body, signal: patience.signal });
    const text = await response.text();
    const said = text.startsWith("{") ? JSON.parse(text) : { error: byId("expired").textContent };
    return { choices: [], ...said, status: response.status };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function answer({ label, ...keys }) {
  const [tap] = outbox.taps;
  const fields = { ...tap.fields, ...keys, id: newId() };
  const isPlainYes = keys.sure && outbox.reply.choices.length === 1;
  outbox.taps[0] = { ...tap, fields, words: isPlainYes ? tap.words : `${tap.words} (${label})` };
  sendFirst();
}

// Takes a tap off the list unsent. If it was the first, those behind it wait for the player.
function drop(tap) {
  const [isFirst, { state, reply }] = [tap === outbox.taps[0], outbox];
  outbox.taps = outbox.taps.filter((each) => each !== tap);
  if (!isFirst) return enter(state, reply);
  if (["sending", "retrying", "failed"].includes(state)) notify("abandoned", tap.words);
  enter(outbox.taps.length ? "paused" : "idle");
}

function cancel() {
  const detail = { tap: outbox.taps[0], reply: outbox.reply };
  skipFirst();
  document.dispatchEvent(new CustomEvent("cancelled", { detail }));
}

function notify(kind, what = "") {
  byId("notice").className = kind;
  byId("notice").textContent = words[kind].replace("{what}", () => what);
}

function clearNotices() {
  justStored = [];
  byId("notice").textContent = byId("news").textContent = "";
}

// Says what a tap sends, and whether it replaces a count. An answer may have sent it to another hand.
function wordsOf({ words: what, fields, replacesIn }) {
  if (fields.edit || replacesIn !== String(fields.hand)) return what;
  return words.instead.replace("{number}", replacesIn).replace("{what}", () => what);
}

function drawTaps() {
  const items = outbox.taps.map((tap) => {
    const [item, remove] = [document.createElement("li"), button("✕", () => drop(tap))];
    remove.setAttribute("aria-label", words.remove);
    item.append(Object.assign(document.createElement("bdi"), { textContent: wordsOf(tap) }), remove);
    return item;
  });
  byId("taps").replaceChildren(...items);
}

function drawState() {
  const { state, reply } = outbox;
  const error = ["asking", "refused"].includes(state) ? reply.error : "";
  const choices = {
    asking: () => [
      ...reply.choices.map(({ label }, at) => button(label, () => answer(reply.choices[at]))),
      button(words.cancel, cancel),
    ],
    failed: () => [button(words.again, () => sendFirst())],
    paused: () => [button(words.resume, () => sendFirst())],
    refused: () => (outbox.taps[1] ? [button(words.resume, skipFirst)] : []),
  };
  byId("answer").className = state;
  byId("state").textContent = [words[state], error].filter(Boolean).join(" ");
  byId("choices").replaceChildren(...(choices[state] ? choices[state]() : []));
  hold(byId("choices").children);
}

function skipFirst() {
  outbox.taps.shift();
  sendFirst();
}

function button(label, onclick) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick });
}

// Switches buttons off for a moment, since a finger may already be on its way to where they are.
function hold(buttons) {
  for (const each of buttons) {
    each.disabled = true;
    setTimeout(() => (each.disabled = false), DOUBLE_TAP_MS);
  }
}

// Scrolls a button out from behind the bar.
function uncover(covered) {
  const hidden = covered.getBoundingClientRect().bottom - byId("answer").getBoundingClientRect().top;
  if (hidden <= 0) return;
  scrollBy(0, hidden + GAP_PX);
  hold([covered]);
}

// The second half of a double tap does nothing if something else has come under the finger.
let lastClick = {};

document.addEventListener("input", () => (lastClick = {}));

document.addEventListener("click", (event) => {
  if (!event.detail) return; // It came from the keyboard.
  const { clientX: x, clientY: y, timeStamp: at } = event;
  const control = event.target.closest("a, button, label, summary");
  const isAgain = at - lastClick.at < DOUBLE_TAP_MS && Math.hypot(x - lastClick.x, y - lastClick.y) < 20;
  if (isAgain && control !== lastClick.control) {
    event.preventDefault();
    event.stopPropagation();
  } else lastClick = { x, y, at, control };
}, true);

// Goes on from where a reload interrupted.
function resumeOutbox() {
  if (isWaiting()) {
    drawTaps();
    drawState();
  } else if (outbox.taps.length) {
    outbox.state = "idle";
    sendFirst("retrying");
  }
}
