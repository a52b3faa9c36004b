// Shows the parts that the server has sent, and whichever form is due.

import { showBar } from "./bar.js";
import { drafts, keepStaying, reopen } from "./drafts.js";
import * as fields from "./fields.js";
import * as hand from "./hand.js";
import * as keypad from "./keypad.js";
import { $, $$, asked, formsAt, isLost, onTheirWay, say, server, state, words, write } from "./memory.js";
import * as outbox from "./outbox.js";

export let shownForm;

export function render() {
  ["head", "score", "screen", "last", "ask"].forEach(replacePart);
  const [at, hasCome] = [hand.place(state()), state().screen === asked.screen];
  const isScore = asked.screen === "score" || (hasCome && !server.parts.screen);
  [$("#score").hidden, $("#screen").hidden] = [!isScore, isScore || !hasCome];
  $("#score").classList.toggle("over", !state().isPlaying);
  $("#away").hidden = isScore || hasCome || !isLost();
  if (asked.tap && (isScore || hasCome)) reopen(asked.tap, at);
  shownForm = isScore ? showHand(at) : hasCome ? $("#screen [data-form]") : undefined;
  if (shownForm) fields.refresh(shownForm);
  keypad.show(shownForm, words.erase);
  showHands(at, isScore);
  showSend(at);
  showBar(shownForm);
  showTabs();
  showQuestion();
}

// A part that someone is filling in is left alone.
function replacePart(id) {
  const [part, html] = [$(`#${id}`), server.parts[id]];
  if (server.shown[id] === html || [...drafts.keys()].some((form) => part.contains(form))) return;
  part.innerHTML = server.shown[id] = html;
  $$("form", part).forEach(keepStaying);
}

// Shows one of the hand's forms, or else what the player has sent, and gives that form.
function showHand(at) {
  if (!$("#score [data-when]")) return $("#score [data-form]");
  const forms = formsAt(at);
  const sent = hand.sentFrom(forms, state(), at, onTheirWay());
  const step = hand.nextStep(forms, sent);
  const begun = [...drafts.keys()].filter((form) => $("#score").contains(form));
  const isAsked = (form) => form.dataset.form === asked.form;
  const form =
    begun.find(isAsked) ||
    forms.find((each) => isAsked(each) && !sent.has(asked.form)) ||
    begun[0] ||
    (step && hand.isDue(step, forms, state(), at) ? step : undefined);
  for (const group of $$("#score [data-when]")) group.hidden = !group.contains(form || forms[0]);
  for (const each of $$("#score [data-form]")) each.hidden = each !== form;
  for (const item of $$("#score [data-of]")) {
    const found = sent.get(item.dataset.of);
    item.hidden =
      !found || Boolean(form && (!form.dataset.part || drafts.get(form)?.replaces.includes(found.id)));
    item.classList.toggle("in", !found?.job);
    write($("b", item), found?.what || "");
  }
  for (const each of $$("#score .waiting, #score .end")) each.hidden = Boolean(form);
  for (const text of $$("#score .waiting p")) write(text, at.ahead ? "" : state().waiting);
  for (const link of $$("#score [data-next]")) link.hidden = link.dataset.next !== step?.dataset.form;
  return form;
}

// Offers the next hand to whoever is done with this one, or cannot see it close.
function showHands(at, isScore) {
  const isDone = !shownForm && !$("#score [data-when]:not([hidden]) [data-next]:not([hidden])");
  $("#hands").hidden = !(isScore && state().isPlaying && (isDone || at.ahead || isLost()));
  const [back, on] = $("#hands").children;
  $("#hands").classList.toggle("others", !isLost());
  back.hidden = !at.ahead;
  write(back, say(words.back, { number: at.number - 1 }));
  write(on, say(words.on, { number: at.number + 1 }));
}

function showSend(at) {
  const [send, draft] = [$("#send"), drafts.get(shownForm)];
  const isOfAHand = Boolean(shownForm?.closest("[data-when]"));
  const meant = draft || at;
  $("#stray").hidden = !(isOfAHand && draft && draft.serial !== at.serial);
  write($("#stray span"), say(words.stray, meant));
  // Once a form is sent, Send stays, so that a second tap meets nothing else in its place.
  send.hidden = !(shownForm || $("#score:not([hidden]) [data-when=now] [data-step]"))?.dataset.send;
  send.disabled = !shownForm || fields.isBlank(shownForm);
  if (send.hidden || !shownForm) return;
  write(
    send,
    isOfAHand && meant.serial !== state().serial ? say(words.sendFor, meant) : shownForm.dataset.send,
  );
}

function showTabs() {
  const name = asked.screen.split(":")[0];
  const tab = { score: "score", who: "", sheet: "sheet", line: "sheet" }[name] ?? "table";
  for (const link of $$("#tabs a"))
    link.setAttribute("aria-current", link.dataset.screen === tab ? "page" : "false");
  $("#tabs").hidden = Boolean(shownForm?.dataset.job === "correct"); // A whole table needs the room.
  $("#tabs").classList.toggle("seatless", !state().partie);
}

function showQuestion() {
  const about = $("#ask [data-about]")?.dataset.about;
  const isAnswered = outbox
    .unsent()
    .some((tap) => tap.fields.about === about || tap.replaces.includes(about));
  $("#ask").hidden = !about || isAnswered;
  if (!$("#ask").hidden && !$("#ask").contains(document.activeElement)) $("#question").focus();
}
