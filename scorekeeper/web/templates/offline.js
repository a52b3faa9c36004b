// Without a connection the page cannot see a hand close, so its player says when the next begins.
"use strict";

let handsAhead = 0;

function offerToPlayOn(next) {
  main.classList.toggle("ahead", handsAhead > 0);
  if (!byId("offline")) return;
  const isConnected = byId("lost").hidden && outbox.state !== "retrying" && !handsAhead;
  byId("offline").hidden = isConnected || next > Number(byId("offline").dataset.lastHand || Infinity);
  byId("play-on").textContent = byId("play-on").dataset.label.replace("{number}", next);
}

document.addEventListener("click", ({ target }) => {
  if (target !== byId("play-on")) return;
  const [entry, last] = [byId("entry"), byId("entry") && lastTapOf(byId("entry"))];
  if (last && isAsTyped(last)) moveOutOfForm(last);
  handsAhead += 1;
  if (isInSteps()) {
    empty(entry);
    showStep({ isFirst: true });
    offerTricks(JSON.parse(byId("offline").dataset.cards)[playedOn().hand - 1]);
  }
  for (const form of byId("own").querySelectorAll("form")) point(form, playedOn());
  hold([target]);
});

function playedOn() {
  const about = aboutOf(byId("table"));
  return { ...about, hand: Number(about.hand) + handsAhead };
}

// Once a count waits for the server, "We have played on" scrolls into view.
// A player who missed it would send the next hand's count as a change of this one.
let lastWaiting;

document.addEventListener("outbox", () => {
  const tap = outbox.state === "retrying" && byId("entry") && lastTapOf(byId("entry"));
  if (!tap || tap === lastWaiting || !byId("offline")) return;
  lastWaiting = tap;
  uncover(byId("play-on"));
});
