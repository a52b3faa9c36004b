// Sends the phone's forms until they are stored, and leaves alone what is being filled in.
"use strict";

const PATIENCE_MS = 6000;
const TO_READ_MS = 8000;
const byId = (id) => document.getElementById(id);
const answer = byId("answer");
const typedIn = (form) => [...new FormData(form)].filter(([name, text]) => /-\d+$/.test(name) && text);
// What is on its way, and what was last stored, outlast a reload of the page.
const kept = (key) => JSON.parse(sessionStorage.getItem(key));
const keep = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(event.target));
  if (event.submitter?.name) fields[event.submitter.name] = event.submitter.value;
  begin({ fields, typed: typedIn(event.target) });
});

function begin(sent) {
  if (kept("sending")) return;
  // Plain HTTP has no crypto.randomUUID.
  sent.fields.id = [...crypto.getRandomValues(new Uint32Array(4))].join("-");
  keep("sending", sent);
  say("sending");
  deliver(sent);
}

async function deliver(sent) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let status, said;
  try {
    const body = new URLSearchParams(sent.fields);
    const response = await fetch("enter", { method: "POST", body, signal: patience.signal });
    const text = await response.text();
    said = text.startsWith("{") ? JSON.parse(text) : { error: byId("expired").textContent };
    status = response.status;
  } catch {
    // It may be stored all the same, so it is sent again with the same id.
  }
  clearTimeout(timer);
  if (!status || status >= 500 || status === 408 || status === 429) {
    say("waiting");
    setTimeout(deliver, RETRY_MS, sent);
    return;
  }
  keep("sending", null);
  if (status === 200) stored(sent);
  else refused(sent, said, status);
}

function stored(sent) {
  say(sent.fields.button === "undo" ? "undone" : "stored");
  byId("buttons")?.reset();
  if (sent.typed.length) {
    keep("stored", sent);
    // Anything that was typed meanwhile stays.
    for (const [name, text] of sent.typed) fill(name, text, "");
    if (byId("worth")) byId("worth").textContent = "";
    document.activeElement.blur();
  }
  follow();
}

function refused(sent, { error, choices = [] }, status) {
  say(choices.length ? "asking" : "refused", error);
  for (const { label, line, sure } of choices) {
    offer(label, () => begin({ ...sent, fields: { ...sent.fields, line, sure } }));
  }
  if (choices.length) offer(answer.dataset.cancel, () => say());
  answer.querySelector("button")?.focus();
  // Now that the sender knows, Send is for the hand that is shown.
  if (status === 409) point(byId("entry"));
}

let saidAt = 0;

function say(state = "", more = "") {
  const now = (saidAt = Date.now());
  // Left standing, it would seem to be about the next count.
  if (["stored", "undone"].includes(state)) setTimeout(() => saidAt === now && say(), TO_READ_MS);
  answer.className = state;
  answer.firstElementChild.textContent = `${answer.dataset[state] ?? ""} ${more}`.trim();
  answer.lastElementChild.replaceChildren();
}

function offer(label, then) {
  const button = Object.assign(document.createElement("button"), { textContent: label, onclick: then });
  answer.lastElementChild.append(button);
}

function fill(name, old, text) {
  const input = byId("entry")?.elements[name];
  if (input?.type === "checkbox") input.checked = Boolean(text);
  else if (input?.value === old) input.value = text;
}

// Makes a form say which hand it is for, as the page now shows it.
function point(form) {
  for (const key of ["partie", "hand", "seen"]) {
    if (form && byId("table")) form.elements[key].value = byId("table").elements[key].value;
  }
  if (form?.elements.send && byId("table")) byId("send").textContent = byId("table").elements.send.value;
}

let lastHand;

async function follow() {
  const shown = byId("now").firstElementChild.dataset;
  if ("unreadable" in shown) return;
  if (shown.shape !== byId("own").dataset.shape) await reshape();
  const now = byId("table")?.elements;
  const hand = `${now?.partie.value} ${now?.hand.value}`;
  if (hand !== lastHand && !kept("sending") && Date.now() - saidAt > TO_READ_MS) say();
  lastHand = hand;
  point(byId("buttons"));
  // A half-filled form stays with the hand for which it was begun.
  const isEmpty = byId("entry") && !typedIn(byId("entry")).length;
  if (isEmpty) point(byId("entry"));
  giveBack(now, shown.given.split(" "), isEmpty);
}

// A count that was stored and has been taken back, alone or with its hand, is ready to send again.
function giveBack(now, given, isEmpty) {
  const sent = kept("stored");
  if (!sent || sent.fields.partie !== now?.partie.value) return;
  const later = now.hand.value - sent.fields.hand;
  if (later > 0 || sent.typed.some(([name]) => given.includes(name.split("-").pop()))) {
    keep("stored", { ...sent, wasSeen: true });
  } else if (sent.wasSeen && !later && isEmpty) {
    for (const [name, text] of sent.typed) fill(name, "", text);
    keep("stored", null);
    if (!kept("sending")) say("returned");
  }
}

// Another table, or other seats, need another form.
async function reshape() {
  const fresh = (await fetchAgain())?.getElementById("own");
  if (!fresh || fresh.dataset.shape === byId("own").dataset.shape) return;
  const old = byId("entry");
  if (byId("others")?.open) fresh.querySelector("#others")?.setAttribute("open", "");
  byId("own").replaceWith(fresh);
  const entry = byId("entry");
  if (old && old.elements.partie.value === entry?.elements.partie.value) {
    for (const [name, text] of typedIn(old)) fill(name, "", text);
    entry.elements.hand.value = old.elements.hand.value;
    byId("send").textContent = old.elements.send.textContent;
  }
  hideKeyboardForCards();
}

document.addEventListener("news", () => {
  const news = [...byId("now").querySelectorAll(".verdict, .news")].map((each) => each.textContent);
  byId("heard").textContent = news.join(" ").replace(/\s+/g, " ");
  follow();
});

// The card picker: one set of keys for each pile, which moves to the field that has the focus.
let pile;

document.addEventListener("focusin", ({ target }) => {
  if (!target.dataset?.keys) return;
  pile = target;
  for (const keys of document.querySelectorAll(".keys")) keys.hidden = keys.id !== pile.dataset.keys;
  pile.parentElement.after(byId(pile.dataset.keys), byId("worth"));
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".keys button")) return;
  pile.value = target.value ? pile.value + target.value : pile.value.replace(/(\+\S+|10|\S)\s*$/, "");
  pile.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("input", async ({ target }) => {
  if (["stored", "undone", "returned"].includes(answer.className)) say();
  if (!target.dataset.keys) return;
  const asked = () => String(new URLSearchParams(new FormData(target.form)));
  const query = asked();
  const said = await fetch(`worth?${query}`).then((response) => response.text(), () => "");
  if (query === asked()) byId("worth").textContent = said;
});

function hideKeyboardForCards() {
  for (const input of document.querySelectorAll("[data-keys]")) input.inputMode = "none";
}

hideKeyboardForCards();
if (kept("sending")) {
  say("waiting");
  for (const [name, text] of kept("sending").typed) fill(name, "", text);
  deliver(kept("sending"));
}
