// Keeps track of the forms that are being filled in.

import * as fields from "./fields.js";
import * as hand from "./hand.js";
import * as keypad from "./keypad.js";
import { $, $$, asked, formsAt, state } from "./memory.js";
import { stored } from "./outbox.js";

const DRAFT = "scorekeeper-draft";

// Each form that is being filled in, with the hand that it was begun for and what it replaces.
export const drafts = new Map();
// The values that outlast their forms, such as whose the next meld is.
const staying = {};
const stayingKey = (name) => `${state().uid} ${name}`;

export function keepStaying(form) {
  const kept = $$("[data-stays]", form).map(({ name }) => [name, staying[stayingKey(name)]]);
  const filled = Object.fromEntries(kept.filter(([, value]) => value !== undefined));
  fields.fill(form, filled, ({ name }) => name in filled);
}

export function clear(which) {
  for (const form of [...drafts.keys()].filter(which)) {
    drafts.delete(form);
    form.reset();
    keepStaying(form);
    for (const each of [form, ...$$(".unfolded", form)]) each.classList.remove("unfolded");
  }
  keypad.activate(undefined);
  remember();
}

export function edited(form) {
  fields.refresh(form);
  for (const { name } of $$("[data-stays]", form))
    staying[stayingKey(name)] = fields.values(form)[name] || "";
  if (!drafts.has(form)) drafts.set(form, { ...hand.place(state()), replaces: [] });
  const isAboutTheHand = form.closest("[data-when]") && !drafts.get(form).replaces.length;
  if (isAboutTheHand && !fields.hasADraft(form)) drafts.delete(form);
  remember();
}

// Keeps the latest draft for this tab, so that it outlasts a reload.
function remember() {
  const [form, draft] = [...drafts].pop() || [];
  const tap = form && { ...draft, fields: fields.values(form), form: `${asked.screen}/${form.dataset.form}` };
  stored(() => sessionStorage.setItem(DRAFT, JSON.stringify({ uid: state().uid, tap })));
}

export function recall() {
  const { uid, tap } = stored(() => JSON.parse(sessionStorage[DRAFT])) || {};
  if (uid === state().uid && tap?.form.startsWith(`${asked.screen}/`)) asked.tap = tap;
}

// Puts a tap back into its form, still for the hand that it was for.
export function reopen(tap, at) {
  const inScore = $("#score [data-when]")
    ? formsAt(tap.serial > state().serial ? { ahead: 1 } : {})
    : $$("#score form");
  const form = (asked.screen === "score" ? inScore : $$("#screen form")).find(
    (each) => each.dataset.form === hand.formKey(tap),
  );
  asked.tap = undefined;
  if (!form) return;
  fields.fill(form, tap.fields);
  const isBound = form.closest("[data-when]") || form.dataset.job === "correct";
  const { partie, seen, ahead, serial, replaces } = isBound ? tap : { ...at, replaces: [] };
  const number = state().number + serial - state().serial;
  drafts.set(form, { partie, seen, ahead, serial, replaces, number });
  if (asked.screen === "score") asked.form = form.dataset.form;
  remember();
}
