// Runs the phone's page: it shows the parts that the server sends, and turns forms into taps.

import * as fields from "./fields.js";
import * as hand from "./hand.js";
import * as keypad from "./keypad.js";
import * as outbox from "./outbox.js";

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const { who, words, parts: firstParts } = JSON.parse($("#given").textContent);
const say = (sentence, places) => sentence.replace(/\{(\w+)\}/g, (_, key) => places[key]);

// What the server has sent, when that was new, and the HTML that is in each part.
const server = { parts: firstParts, at: 0, shown: {} };
// What the player has asked for: a screen, a form for the hand, and a tap to have back in its form.
const asked = { screen: "score", form: "", tap: undefined };
// Each form that is being filled in, with the hand that it was begun for and what it replaces.
const drafts = new Map();
// This page's taps by their IDs, and the values that outlast a form.
const [ownTaps, staying] = [new Map(), {}];
let shownForm, previewed;

const state = () => server.parts.state;
const query = () => new URLSearchParams({ ...who, screen: asked.screen });
const isLost = () => !($("#lost").hidden && $("#expired").hidden);

// Gives the taps that have not been applied, without those that another takes the place of.
function onTheirWay() {
  const all = new Map([...state().pending, ...outbox.unsent()].map((tap) => [tap.id, tap]));
  for (const tap of outbox.unsent()) tap.replaces.forEach((id) => all.delete(id));
  return [...all.values()];
}

// --- Showing ---

function render() {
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
  showBar();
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

const stayingKey = (name) => `${state().uid} ${name}`;

function keepStaying(form) {
  const kept = $$("[data-stays]", form).map(({ name }) => [name, staying[stayingKey(name)]]);
  const filled = Object.fromEntries(kept.filter(([, value]) => value !== undefined));
  fields.fill(form, filled, ({ name }) => name in filled);
}

const formsAt = (at) => $$(`#score [data-when=${at.ahead ? "later" : "now"}] form`);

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
    item.hidden = !found || Boolean(form && (!form.dataset.part || drafts.get(form)?.replaces.includes(found.id)));
    item.classList.toggle("in", !found?.job);
    $("b", item).textContent = found?.what || "";
  }
  for (const each of $$("#score .waiting, #score .end")) each.hidden = Boolean(form);
  for (const text of $$("#score .waiting p")) text.textContent = at.ahead ? "" : state().waiting;
  for (const link of $$("#score [data-next]")) link.hidden = link.dataset.next !== step?.dataset.form;
  return form;
}

// Offers the next hand to whoever is done with this one, or cannot see it close.
function showHands(at, isScore) {
  const isDone = !shownForm && !$("#score [data-when]:not([hidden]) [data-next]:not([hidden])");
  $("#hands").hidden = !(isScore && state().isPlaying && (isDone || at.ahead || isLost()));
  const [back, on] = $("#hands").children;
  back.hidden = !at.ahead;
  back.textContent = say(words.back, { number: at.number - 1 });
  on.textContent = say(words.on, { number: at.number + 1 });
}

function showSend(at) {
  const [send, draft] = [$("#send"), drafts.get(shownForm)];
  const isOfAHand = Boolean(shownForm?.closest("[data-when]"));
  const meant = draft || at;
  const isStray = isOfAHand && Boolean(meant.partie !== at.partie || meant.serial !== at.serial || (draft && server.shown.score !== server.parts.score && !state().isPlaying));
  $("#stray").hidden = !isStray;
  $("#stray span").textContent = meant.partie === at.partie ? say(words.stray, meant) : words.otherPartie;
  send.hidden = !shownForm?.dataset.send;
  if (send.hidden) return;
  send.textContent = isOfAHand && meant.serial !== state().serial ? say(words.sendFor, meant) : shownForm.dataset.send;
  send.disabled = fields.isBlank(shownForm);
}

function showBar() {
  const taps = onTheirWay().filter((tap) => tap.what && tap.id !== $("#ask [data-about]")?.dataset.about);
  const [tap, count] = [taps[taps.length - 1], outbox.unsent().length];
  preview();
  $("#worth").hidden = !(previewed && $("#worth").textContent);
  $("#unsent").hidden = !tap || !$("#worth").hidden;
  $("#last").hidden = Boolean(tap || shownForm?.closest("#screen")) || !$("#worth").hidden;
  if (!tap) return;
  const said = say(count ? words.unsent : words.early, { count, what: tap.what });
  $("#unsent span").textContent = outbox.isOnlyInMemory() ? `${words.keepOpen} ${said}` : said;
  $("#unsent button").value = tap.id;
}

// Asks the server what the form would score, unless it is for a hand that the server is not at.
async function preview() {
  const [draft, job] = [drafts.get(shownForm), shownForm?.dataset.job];
  const isKnown = draft && (job === "correct" || (job === "hand" && draft.serial === state().serial));
  const wanted = isKnown && shownForm.dataset.send && !isLost() ? `worth?${new URLSearchParams({ ...fields.values(shownForm), me: who.me, job })}` : "";
  if (wanted === previewed) return;
  previewed = wanted;
  const worth = wanted ? await fetch(wanted).then((answer) => answer.json()).catch(() => ({})) : {};
  if (wanted !== previewed) return;
  [$("#worth span").textContent, $("#worth b").textContent] = [worth.working || "", worth.score || ""];
  if (wanted) showBar();
}

function showTabs() {
  const name = asked.screen.split(":")[0];
  const tab = { score: "score", who: "", sheet: "sheet", line: "sheet" }[name] ?? "table";
  for (const link of $$("#tabs a")) link.setAttribute("aria-current", link.dataset.screen === tab ? "page" : "false");
  $("#tabs").hidden = Boolean(shownForm?.dataset.job === "correct"); // A whole table needs the room.
  $("#tabs").classList.toggle("seatless", !state().partie);
}

function showQuestion() {
  const about = $("#ask [data-about]")?.dataset.about;
  const isAnswered = outbox.unsent().some((tap) => tap.fields.about === about || tap.replaces.includes(about));
  $("#ask").hidden = !about || isAnswered;
  if (!$("#ask").hidden && !$("#ask").contains(document.activeElement)) $("#question").focus();
}

// --- Doing ---

function go(target, { isFromHistory = false } = {}) {
  const [name, key = ""] = (target || "score").split(/:(.*)/);
  const screen = name === "score" ? name : target;
  // Only the player's own step is kept while they look at something else.
  clear((form) => !("step" in form.dataset));
  if (name === "score") asked.form = key;
  if (screen !== asked.screen) {
    asked.screen = screen;
    if (!isFromHistory) history.pushState(null, "", `?${new URLSearchParams({ me: who.me, screen })}`);
    document.body.dataset.events = `events?${query()}`;
    document.dispatchEvent(new Event("listen"));
  }
  $("main").scrollTop = 0;
}

function clear(which) {
  for (const form of [...drafts.keys()].filter(which)) {
    drafts.delete(form);
    form.reset();
    keepStaying(form);
    for (const each of [form, ...$$(".unfolded", form)]) each.classList.remove("unfolded");
  }
  keypad.activate(undefined);
}

function edited(form) {
  fields.refresh(form);
  for (const { name } of $$("[data-stays]", form)) staying[stayingKey(name)] = fields.values(form)[name] || "";
  if (!drafts.has(form)) drafts.set(form, { ...hand.place(state()), replaces: [] });
  const isAboutTheHand = form.closest("[data-when]") && !drafts.get(form).replaces.length;
  if (isAboutTheHand && !fields.hasADraft(form)) drafts.delete(form);
}

function addTap(job, more) {
  const tap = outbox.add({ ...hand.place(state()), phone: who.phone, by: state().by, job, fields: {}, replaces: [], form: "", what: "", ...more });
  ownTaps.set(tap.id, tap);
}

function send(form, button) {
  const { job, form: key, replaces } = form.dataset;
  if (job === "withdraw") return withdraw(replaces, { reopens: !form.closest("#ask") });
  // A meld leaves its form open for the next one, and anything else is that form's last word.
  const isFinal = key && (!button || "closes" in button.dataset);
  const isForAll = key === "everyone" && Object.keys(fields.values(form)).some((name) => name.endsWith(`-${state().player}`));
  addTap(job, {
    ...drafts.get(form),
    fields: { ...fields.values(form), ...(button?.name ? { [button.name]: button.value } : {}) },
    form: isFinal ? `${asked.screen}/${key}` : "",
    what: job === "answer" ? "" : fields.describe(form, button).slice(0, 200),
  });
  if (key) drafts.set(form, {});
  if (key) clear((each) => each === form || job === "hand");
  if (form.closest("#screen")) go(asked.screen.startsWith("line") ? "sheet" : "score");
  // Whoever enters the whole table's hands stays on that form.
  if (key && !isForAll) asked.form = "";
}

function withdraw(id, { reopens }) {
  const tap = onTheirWay().find((each) => each.id === id) || ownTaps.get(id);
  addTap("withdraw", { replaces: [id], partie: tap?.partie ?? state().partie });
  if (reopens && tap?.form) askFor({ ...tap, replaces: tap.replaces.filter((other) => other !== id) });
}

function askFor(tap) {
  go(tap.form.split("/")[0]);
  asked.tap = tap;
}

// Puts a tap back into its form, still for the hand that it was for.
function reopen(tap, at) {
  const inScore = $("#score [data-when]") ? formsAt(tap.serial > state().serial ? { ahead: 1 } : {}) : $$("#score form");
  const form = (asked.screen === "score" ? inScore : $$("#screen form")).find((each) => each.dataset.form === hand.formKey(tap));
  asked.tap = undefined;
  if (!form) return;
  fields.fill(form, tap.fields);
  const { partie, seen, ahead, serial, replaces } = form.closest("[data-when]") ? tap : { ...at, replaces: [] };
  drafts.set(form, { partie, seen, ahead, serial, replaces, number: state().number + serial - state().serial });
  if (asked.screen === "score") asked.form = form.dataset.form;
}

const ACTIONS = {
  send: () => send(shownForm),
  key: (button) => edited(keypad.press(button.value).form),
  unfold: (button) => button.closest(".buttons, form").classList.add("unfolded"),
  clear: () => clear(() => true),
  on: () => hand.goOn(state(), 1),
  back: () => hand.goOn(state(), -1),
  withdraw: (button) => withdraw(button.value, { reopens: true }),
  mend: (button) => withdraw(button.closest("[data-about]").dataset.about, { reopens: true }),
  change(button) {
    const [at, key] = [hand.place(state()), button.closest("[data-of]").dataset.of];
    const { id, ...sent } = hand.sentFrom(formsAt(at), state(), at, onTheirWay()).get(key);
    const tap = { form: `score/${key}`, fields: {}, replaces: [], ...ownTaps.get(id), ...sent };
    askFor({ ...tap, ...at, replaces: [id, ...tap.replaces] });
  },
  name(button) {
    fields.toggleName(button.closest(".names, .name"), button.value);
    edited(button.form);
  },
  add(button) {
    fields.addTypedName(button.closest(".names"));
    edited(button.form);
  },
};

function clicked(event) {
  const target = event.target.closest("button, [data-screen], input");
  if (!target) return;
  if (target.matches("input")) {
    if (!fields.release(target)) return;
    edited(target.form);
  } else {
    event.preventDefault();
    if (target.dataset.screen) go(target.dataset.screen);
    else if (target.dataset.do) ACTIONS[target.dataset.do](target);
    else send(target.form, target);
  }
  render();
}

// Enter, on a keyboard, goes to the next number and sends after the last.
function entered(input) {
  const inputs = keypad.inputsOf(input.form);
  const next = inputs.includes(input) && inputs[inputs.indexOf(input) + 1];
  if (next) next.focus();
  else ($("[data-do=add]", input.parentNode) || $("#send:not([hidden])"))?.click();
}

function receive({ at, parts }) {
  if (at >= server.at) Object.assign(server, { at, parts });
}

document.addEventListener("click", clicked);
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("input", ({ target }) => {
  edited(target.form);
  if (!target.dataset.keys) keypad.follow(target);
  render();
  $(".active", target.form)?.scrollIntoView({ block: "nearest" });
});
document.addEventListener("focusin", ({ target }) => {
  if (!target.dataset.keys) return;
  keypad.activate(target);
  keypad.show(shownForm, words.erase);
  target.parentNode.scrollIntoView({ block: "nearest" });
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  entered(event.target);
});
document.addEventListener("parts", ({ detail }) => {
  receive(detail);
  outbox.sendAll();
  render();
});
document.addEventListener("lost", () => {
  server.at = 0; // The server that comes back may have another clock.
  render();
});
window.addEventListener("popstate", () => {
  go(new URLSearchParams(location.search).get("screen"), { isFromHistory: true });
  render();
});

document.body.classList.add("scripted");
[asked.screen, asked.form] = state().screen.startsWith("score") ? ["score", state().screen.slice(6)] : [state().screen, ""];
outbox.open(
  () => `tap?${query()}`,
  (answer) => {
    if (answer?.parts.state.screen === asked.screen) receive(answer);
    render();
  },
);
render();
