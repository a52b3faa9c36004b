// Decides which hand this phone is at, and which of that hand's forms it shows.

import { stored } from "./outbox.js";

const GONE_ON = "scorekeeper-gone-on";
let goneOn = stored((storage) => JSON.parse(storage[GONE_ON]));

// Gives the keys by which a tap names the hand that the phone is at.
export function place(state) {
  const hasGoneOn = goneOn && goneOn.uid === state.uid && state.isPlaying;
  const ahead = hasGoneOn ? Math.max(goneOn.serial - state.serial, 0) : 0;
  if (hasGoneOn && !ahead) keep(undefined); // The table has caught up.
  return {
    partie: state.partie,
    seen: state.seen,
    ahead,
    serial: state.serial + ahead,
    number: state.number + ahead,
  };
}

export const goOn = (state, hands) => keep({ uid: state.uid, serial: place(state).serial + hands });

function keep(value) {
  goneOn = value;
  stored((storage) =>
    value ? storage.setItem(GONE_ON, JSON.stringify(value)) : storage.removeItem(GONE_ON),
  );
}

export const formKey = (tap) => tap.form.split("/")[1];

// Finds what has been sent for the hand from each form: a tap on its way, or a part that is in.
export function sentFrom(forms, state, at, onTheirWay) {
  const taps = onTheirWay.filter(
    (tap) => tap.job === "hand" && tap.partie === at.partie && tap.serial === at.serial,
  );
  const sent = new Map();
  for (const form of forms) {
    const { form: key, part } = form.dataset;
    const alike = forms.filter((each) => each === form || (part && each.dataset.part === part));
    const own = taps.filter((tap) => alike.some((each) => each.dataset.form === formKey(tap))).pop();
    const found = own || (part && !at.ahead && state.parts[part]);
    if (found && alike[0] === form) sent.set(key, found);
  }
  return sent;
}

// Gives the player's first step that has not been sent, unless a whole hand is on its way.
export function nextStep(forms, sent) {
  const isWhole = forms.some((form) => !form.dataset.part && sent.has(form.dataset.form));
  return isWhole ? undefined : forms.find((form) => "step" in form.dataset && !sent.has(form.dataset.form));
}

// A later step, such as the tricks after the bids, is not shown until the table has come to it.
export function isDue(step, forms, state, at) {
  const keys = forms.map((form) => form.dataset.form);
  return keys.indexOf(step.dataset.form) <= Math.max(at.ahead ? 0 : keys.indexOf(state.step), 0);
}
