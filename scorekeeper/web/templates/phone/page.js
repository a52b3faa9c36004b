// Starts the phone's page, and hands each event to what deals with it.

import { ACTIONS, go, send } from "./actions.js";
import { clear, edited, recall } from "./drafts.js";
import * as fields from "./fields.js";
import * as keypad from "./keypad.js";
import { $, asked, query, server, state, words } from "./memory.js";
import * as outbox from "./outbox.js";
import { render, shownForm } from "./show.js";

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
  if (at < server.at) return;
  // What was begun for a hand cannot be of use once its partie has ended, or another has begun.
  if (parts.state.uid !== state().uid || parts.state.isPlaying !== state().isPlaying) {
    clear((form) => form.closest("[data-when]"));
    asked.form = "";
    if (asked.screen === "table") go("score");
  }
  Object.assign(server, { at, parts });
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
[asked.screen, asked.form] = state().screen.startsWith("score")
  ? ["score", state().screen.slice(6)]
  : [state().screen, ""];
recall();
outbox.open(
  () => `tap?${query()}`,
  (answer) => {
    if (answer?.parts.state.screen === asked.screen) receive(answer);
    render();
  },
);
render();
