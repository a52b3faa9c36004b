// Does what each button says: it goes to a screen, changes a form, or makes a tap.

import { clear, drafts, edited } from "./drafts.js";
import * as fields from "./fields.js";
import * as hand from "./hand.js";
import * as keypad from "./keypad.js";
import { $, asked, formsAt, onTheirWay, ownTaps, query, state, who } from "./memory.js";
import * as outbox from "./outbox.js";
import { shownForm } from "./show.js";

export function go(target, { isFromHistory = false } = {}) {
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

function addTap(job, more) {
  const tap = outbox.add({
    ...hand.place(state()),
    phone: who.phone,
    by: state().by,
    job,
    fields: {},
    replaces: [],
    form: "",
    what: "",
    ...more,
  });
  ownTaps.set(tap.id, tap);
}

export function send(form, button) {
  const { job, form: key, replaces } = form.dataset;
  if (job === "withdraw") return withdraw(replaces, { reopens: !form.closest("#ask") });
  // A meld leaves its form open for the next one, and anything else is that form's last word.
  const isFinal = key && (!button || "closes" in button.dataset);
  const isForAll =
    key === "everyone" &&
    Object.keys(fields.values(form)).some((name) => name.endsWith(`-${state().player}`));
  addTap(job, {
    ...drafts.get(form),
    fields: { ...fields.values(form), ...(button?.name ? { [button.name]: button.value } : {}) },
    form: isFinal ? `${asked.screen}/${key}` : "",
    what: job === "answer" ? "" : fields.describe(form, button).slice(0, 200),
  });
  if (key) drafts.set(form, {});
  if (key) clear((each) => each === form || job === "hand");
  if (form.closest("#screen") && job !== "end") go(asked.screen.startsWith("line") ? "sheet" : "score");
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

// What a button does, by its `data-do`.
export const ACTIONS = {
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
