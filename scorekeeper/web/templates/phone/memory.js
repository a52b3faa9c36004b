// What the page knows: what the server has sent, and what the player has asked for.

import * as outbox from "./outbox.js";

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const { who, words, parts } = JSON.parse($("#given").textContent);
export const say = (sentence, places) => sentence.replace(/\{(\w+)\}/g, (_, key) => places[key]);

// Leaves the same text alone: WebKit drops a tap whose text is replaced under the finger,
// and a screen reader would read it out again.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// What the server has sent, when that was new, and the HTML that is in each part.
export const server = { parts, at: 0, shown: {} };
// What the player has asked for: a screen, a form for the hand, and a tap to have back in its form.
export const asked = { screen: "score", form: "", tap: undefined };
// This page's taps, by their IDs.
export const ownTaps = new Map();

export const state = () => server.parts.state;
export const query = () => new URLSearchParams({ ...who, screen: asked.screen });
export const isLost = () => !($("#lost").hidden && $("#expired").hidden);

// Gives the taps that have not been applied, without those that another takes the place of.
export function onTheirWay() {
  const all = new Map([...state().pending, ...outbox.unsent()].map((tap) => [tap.id, tap]));
  for (const tap of outbox.unsent()) tap.replaces.forEach((id) => all.delete(id));
  return [...all.values()];
}

export const formsAt = (at) => $$(`#score [data-when=${at.ahead ? "later" : "now"}] form`);
