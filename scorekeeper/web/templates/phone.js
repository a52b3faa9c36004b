// The phone's forms: they become taps for the outbox, and follow the table as it moves on.
// Whatever is being filled in is left alone, and stays with the hand for which it was begun.
"use strict";

const main = document.querySelector("main");
const idOf = (form) => form.getAttribute("id"); // A form's `id` property is its field of that name.
const controlsOf = (part) => (part ? [...part.querySelectorAll("[data-label][name]")] : []);
const isPressed = (control) => control.checked && !("usual" in control.dataset);
const valueOf = (control) => (["checkbox", "radio"].includes(control.type) && !isPressed(control) ? "" : control.value);
const typedIn = (form) => controlsOf(form).map((each) => [each.name, valueOf(each)]).filter(([, text]) => text);
const rulesOut = (one, other) => one.dataset.rulesOut.split(" ").includes(other.dataset.key);
const areExclusive = (one, other) => rulesOut(one, other) || rulesOut(other, one);
const isAsTyped = (tap) => String(typedIn(byId(tap.form))) === String(tap.typed);
// The last one made need not be last in the outbox, where a tap passes those for a later hand.
const lastTapOf = (form) => outbox.taps.filter((tap) => tap.form === idOf(form)).sort((one, other) => one.at - other.at).pop();
// What a field is a part of: a side's count, such as "2", or one fact of a player's, such as "bid-2".
const rowOf = (name) => (name.startsWith("fact-") ? name.slice("fact-".length) : name.split("-").pop());

// ---- From a form to a tap

let pressed; // Safari before 15.4 has no event.submitter.
let lastTap = { at: 0 };
const SLOW_TAP_MS = 3000; // For this long after a Send, an empty one is taken for a second tap.

document.addEventListener("click", ({ target }) => {
  pressed = target.closest("button[name]");
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (idOf(form) === "earlier") return openLine(form.elements.edit.value);
  const button = pressed && pressed.form === form ? pressed : null;
  const fields = { ...Object.fromEntries(new FormData(form)), ...(button && { button: button.value }) };
  if (idOf(form) === "entry") fields["rows-sent"] = rowsSent().join(" ") || "none";
  if (idOf(form) === "entry" && leftOut(form)) fields["leaves-out"] = leftOut(form);
  if (idOf(form) === "entry" && mayBeForTheNextHand()) fields["may-be-next"] = "on";
  const tap = { fields, words: describe(form, button), form: idOf(form), typed: typedIn(form), at: Date.now() };
  if (idOf(form) === "entry" && isReplacing()) tap.replacesIn = fields.hand;
  if (fields.hand && !fields.edit && Number(fields.hand) > Number(aboutOf(byId("table")).hand) && handsAhead) {
    Object.assign(tap, { isAhead: true, words: `${words.hand.replace("{number}", fields.hand)} – ${tap.words}` });
  }
  if (!isSecondTap(tap, button)) post(tap);
  lastTap = tap;
});

// A meld may be meant twice, and the server asks about that. Nothing else is.
function isSecondTap(tap, button) {
  const listed = lastTapOf(byId(tap.form));
  const isEmpty = !button && !tap.typed.length;
  if (!listed) return isEmpty && tap.form === lastTap.form && tap.at - lastTap.at < SLOW_TAP_MS;
  if (outbox.state === "refused" && outbox.taps.length === 1) return false;
  if (isEmpty && tap.form === "entry") return true; // Its refusal would hold up the taps behind it.
  if (!button) return isAsTyped(listed) && listed.fields.hand === tap.fields.hand;
  return tap.form === "table" || (isWaiting() && isDoubleTap(listed, tap));
}

// Says what a form sends, in the page's own words. A correction names only the rows that changed.
function describe(form, button) {
  if (button) {
    const whose = form.querySelector("[name=for]:checked");
    const what = button.dataset.what || button.getAttribute("aria-label");
    return whose ? `${whose.parentElement.textContent}: ${what}` : what;
  }
  const rows = [...form.querySelectorAll("[data-row]")].filter((row) => String(typedIn(row)) !== (row.dataset.was || ""));
  const said = (idOf(form) === "charge" ? [form] : rows).map(describeRow).join("; ");
  return [form.dataset.what, said].filter(Boolean).join(" – ");
}

function describeRow(row) {
  const filled = controlsOf(row).filter((each) => valueOf(each) || (each.checked && each.value && !isPassed(row)));
  const sign = filled.map((each) => each.dataset.sign).join("");
  const said = filled.filter((each) => !each.dataset.sign).map((each) => {
    if (each.type === "checkbox") return each.dataset.label;
    if (each.type === "radio") return isNaN(each.dataset.shown) ? each.dataset.shown : `${each.dataset.label} ${each.value}`;
    return each.selectedOptions ? each.selectedOptions[0].text : `${each.dataset.label} ${sign}${each.value.trim()}`;
  });
  const title = row.querySelector("legend");
  return [title && title.textContent, said.join(", ")].filter(Boolean).join(": ");
}

const isPassed = (row) => Boolean(row.querySelector("[data-key=fact-passed]:checked"));

// ---- Filling in

function put(control, text) {
  if (control.type === "checkbox") control.checked = Boolean(text);
  else if (control.type === "radio") control.checked = text ? control.value === text : "usual" in control.dataset;
  else control.value = text;
}

// Fills fields in, and unfolds whatever hides them.
function fill(form, typed) {
  for (const [name, text] of typed) {
    for (const control of controlsOf(form).filter((each) => each.name === name)) {
      put(control, text);
      for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    }
  }
  showScores(form);
}

function showScores(form) {
  form.querySelectorAll(".picker").forEach(showWorth);
  form.querySelectorAll(".preview").forEach(showPreview);
}

// Gives the table's bids, unless this phone is ahead of the table with a hand or a bid of its own.
function bidsFor(form) {
  if (idOf(form) !== "entry" || handsAhead || lastTapOf(form)) return "";
  return [...byId("now").querySelectorAll(".bids")].map((each) => each.textContent).join("\n");
}

// Shows what the facts in a form would score, or what they still lack. With none, it shows the bids.
async function showPreview(preview) {
  const form = preview.closest("form");
  const query = () => String(new URLSearchParams(new FormData(form)));
  const [asked, hasFacts] = [query(), typedIn(form).some(([name]) => name.startsWith("fact-"))];
  if (hasFacts) preview.textContent = ""; // The score of what it held before must not pass for this.
  const said = hasFacts ? await fetch(`worth?${asked}`).then((reply) => reply.text(), () => "") : bidsFor(form);
  if (asked === query()) preview.textContent = said;
}

function empty(form) {
  for (const control of controlsOf(form)) put(control, "");
  for (const fold of form.querySelectorAll(".more")) fold.open = false;
  showScores(form);
  document.activeElement.blur();
  rememberDraft();
}

// Frees the form for what comes next, while a tap that was made from it still waits.
function moveOutOfForm(tap) {
  tap.hasLeftTheForm = true;
  remember("outbox", outbox);
  empty(byId(tap.form));
}

document.addEventListener("input", ({ target }) => {
  const row = target.closest("[data-row]");
  for (const other of row && valueOf(target) ? controlsOf(row) : []) {
    if (areExclusive(target, other)) put(other, "");
  }
  for (const other of "inOneRow" in target.dataset ? controlsOf(target.form) : []) {
    if (other !== target && other.dataset.key === target.dataset.key) put(other, "");
  }
  if (row) showScores(target.form);
  if (!outbox.taps.length) clearNotices();
  withdrawQuestion(target.form);
  if (idOf(target.form) === "entry" && !typedIn(target.form).length && !isCorrectingCount()) pointForms();
  labelButtons();
  rememberDraft();
});

const rememberDraft = () => remember("draft", { about: aboutOf(byId("entry")), typed: typedIn(byId("entry")) });

// A question or a refusal is about the form as it was sent, and goes when the form is changed.
// It stays if the page itself has emptied the form for the next step or hand.
function withdrawQuestion(form) {
  const tap = lastTapOf(form);
  if (!tap || tap.hasLeftTheForm || tap !== outbox.taps[0] || !["asking", "refused"].includes(outbox.state)) return;
  if (outbox.state === "asking") notify("withdrawn");
  drop(tap);
}

// ---- What became of a tap

document.addEventListener("stored", ({ detail: { tap, reply } }) => {
  const form = byId(tap.form);
  const isLatest = !outbox.taps.some((other) => other.form === tap.form && other.at > tap.at);
  const isDone = form && tap.typed.length && isAsTyped(tap) && isLatest;
  if (tap.form === "entry" && !tap.fields.edit) noteCounts(tap);
  storedFor = { partie: String(reply.partie), hand: tap.fields.edit || tap.form === "table" ? 0 : Number(tap.fields.hand) };
  storedFor.seen = reply.seen;
  storedFor.isNamed = justStored.some((each) => each.isAhead || each.fields.hand !== tap.fields.hand);
  storedFor.hasWaited = justStored.some((each) => each.hasWaited);
  if (isDone && idOf(form) === "correction") closeLine();
  else if (isDone) empty(form);
  // The reply may come before the news does.
  if (String(reply.partie) === tap.fields.partie) pointForms({ ...tap.fields, hand: reply.hands + 1, seen: reply.seen });
  giveBack();
  dateNotice();
});

// "Stored" must not pass for the next hand's. It names its hand once that is over, and then goes.
// After a lost connection it stays, since the table may move on before the player has seen it.
let storedFor = {};

function dateNotice() {
  const [{ partie, hand }, notice] = [aboutOf(byId("table")), byId("notice")];
  if (notice.className !== "stored" || !notice.textContent || !storedFor.partie) return;
  const handsSince = storedFor.hand ? Number(hand) - storedFor.hand : 0;
  const isOld = handsSince > 1 || (handsSince === 1 && shown().given);
  if (Number(partie) > Number(storedFor.partie) || (isOld && !storedFor.hasWaited)) {
    notice.textContent = "";
  } else if (handsSince > 0 && !storedFor.isNamed) {
    notice.prepend(`${words.hand.replace("{number}", storedFor.hand)} – `);
    storedFor.isNamed = true;
  }
}

document.addEventListener("unstored", ({ detail: { tap, reply } }) => {
  const form = byId(tap.form);
  if (form && !isAsTyped(tap)) withdrawQuestion(form);
  if (form && idOf(form) === "correction" && reply.status === 409) reopenLine(form);
});

// A count that was too late, or a change of bid that is not wanted, must not stay to go with the next.
document.addEventListener("cancelled", ({ detail: { tap, reply } }) => {
  if (tap.form !== "entry" || !isAsTyped(tap) || !(reply.status === 409 || isInSteps())) return;
  empty(byId("entry"));
  pointForms();
});

// ---- Following the table

const shown = () => byId("now").firstElementChild.dataset;
const tableHas = (row) => shown().given.split(" ").includes(row);
const aboutOf = (form) => (form ? Object.fromEntries(new FormData(form)) : {});

function point(form, about) {
  for (const key of ["partie", "hand", "seen"]) form.elements[key].value = about[key];
  labelButtons();
}

// Send says which hand it is for, and whether it replaces what this phone has sent.
function labelButtons() {
  const { hand } = aboutOf(byId("own").querySelector("form"));
  const label = isReplacing() ? "again" : "label";
  if (byId("send")) byId("send").textContent = byId("send").dataset[label].replace("{number}", hand);
  offerToPlayOn(Number(hand) + 1);
}

for (const change of ["outbox", "lost"]) document.addEventListener(change, labelButtons);

// Makes the forms say which hand they are for, unless a count has been begun.
function pointForms(about = playedOn()) {
  for (const form of about.partie ? byId("own").querySelectorAll("form") : []) {
    const isBegun = idOf(form) === "entry" && (typedIn(form).length || isCorrectingCount());
    if (!isBegun) point(form, about);
  }
}

// Whether someone whose count is in has put a finger in the form again.
function isCorrectingCount() {
  const about = aboutOf(byId("entry"));
  const isInForm = document.activeElement.matches("#entry input");
  return isInForm && counts.partie === about.partie && counts.hand === about.hand && counts.typed.length > 0;
}

document.addEventListener("focusout", () => setTimeout(pointForms, DOUBLE_TAP_MS));

let announced, lastHand;

document.addEventListener("news", async () => {
  const texts = (selector) => [...byId("now").querySelectorAll(selector)].map((each) => each.textContent);
  byId("heard").textContent = texts(".card .verdict, .news").join(" ").replace(/\s+/g, " ");
  const [latest = ""] = texts(".news .corrected");
  const { hand, seen } = aboutOf(byId("table"));
  handsAhead = 0;
  byId("missing").textContent = texts(".news .waiting").join(" ");
  if (byId("notice").className === "undone" && storedFor.seen !== seen) byId("notice").textContent = "";
  if (hand !== lastHand) byId("news").textContent = "";
  if (announced && !announced.includes(latest)) announce(latest);
  [announced, lastHand] = [["", ...texts(".news .corrected")], hand];
  guardTakeBack();
  if ("unreadable" in shown()) return;
  dateNotice();
  if (shown().shape !== byId("own").dataset.shape) await reshape();
  pointForms();
  giveBack();
  if (byId("entry")) byId("entry").querySelectorAll(".preview").forEach(showPreview);
});

// Shows a correction. It may have changed what an older "Stored" speaks of, so that goes.
function announce(correction) {
  byId("news").textContent = correction;
  const { hand, seen } = aboutOf(byId("table"));
  const isOlder = storedFor.hand ? storedFor.hand < Number(hand) : storedFor.seen !== seen;
  if (isOlder && byId("notice").className === "stored") byId("notice").textContent = "";
}

// Another table, or other seats, need other forms. A count that was begun at this table is kept.
async function reshape() {
  const page = await fetchPage(`./?${new URLSearchParams({ me: main.dataset.me })}`);
  const fresh = page && page.getElementById("own");
  if (!fresh || fresh.dataset.shape === byId("own").dataset.shape) return;
  const [about, typed] = [aboutOf(byId("entry")), typedIn(byId("entry"))];
  const isUnfolded = Boolean(byId("others") && byId("others").open);
  const oldPartie = aboutOf(byId("own").querySelector("form")).partie;
  byId("own").replaceWith(fresh);
  document.querySelector(".me").replaceWith(page.querySelector(".me"));
  prepare(fresh);
  if (byId("others")) byId("others").open = isUnfolded;
  restoreCount(about, stillWanted(about, typed));
  const { partie } = aboutOf(byId("table"));
  if (oldPartie && oldPartie !== partie) clearNotices();
  if (aboutOf(byId("correction")).partie !== partie) closeLine();
  if (!byId("entry") && !byId("correction")) scrollTo(0, 0); // The result is at the top.
}

function restoreCount(about, typed) {
  if (!typed.length || aboutOf(byId("entry")).partie !== about.partie) return;
  fill(byId("entry"), typed);
  point(byId("entry"), about);
}

function prepare(part) {
  preparePickers(part);
  hold(part.querySelectorAll("button[name]"));
}

// Take back waits until every tap is stored, and for a moment after what it would remove has changed.
let takeBack = {};

function guardTakeBack() {
  const undo = byId("undo");
  if (!undo) return;
  const isBusy = outbox.taps.length > (outbox.state === "refused" ? 1 : 0);
  if (isBusy || takeBack.isBusy || undo.dataset.what !== takeBack.what) {
    takeBack = { what: undo.dataset.what, isBusy, since: Date.now() };
    setTimeout(() => takeBack.isBusy || guardTakeBack(), DOUBLE_TAP_MS + 50);
  }
  undo.disabled = Date.now() - takeBack.since < DOUBLE_TAP_MS;
}

document.addEventListener("outbox", guardTakeBack);

// ---- Starting

prepare(byId("own"));
prepareLine();
const draft = recall("draft");
if (draft && draft.about.by === aboutOf(byId("entry")).by) restoreCount(draft.about, stillWanted(draft.about, draft.typed));
resumeLine();
resumeOutbox();
document.addEventListener("news", () => outbox.state === "early" && sendFirst());
