// In a game of bids the form has two steps, the bid and then the tricks, and shows one at a time.
// The server says which is due. Without a connection, the page moves on by itself.
"use strict";

const isInSteps = () => Boolean(byId("entry")) && "firstStep" in byId("entry").dataset;

// Shows the player's own bid or their tricks, and folds the other away.
function showStep({ isFirst }) {
  const entry = byId("entry");
  const [open, folded] = entry.querySelectorAll(".facts .row");
  if (isFirst === (controlsOf(open)[0].dataset.key === entry.dataset.firstStep)) return;
  const [wasOpen, wasFolded] = [[...open.children], [...folded.children]];
  open.replaceChildren(...wasFolded);
  folded.replaceChildren(...wasOpen);
  folded.previousElementSibling.textContent = controlsOf(folded)[0].dataset.label;
  byId("own").dataset.shape = ""; // The next news brings the server's own form back.
}

// Gives each bid and each count of tricks the buttons for a hand with that many cards.
function offerTricks(cards) {
  if (!cards) return;
  for (const choice of byId("entry").querySelectorAll(".choice")) {
    const [none, ...others] = choice.querySelectorAll("label");
    for (const each of others) each.remove();
    for (let tricks = 1; tricks <= cards; tricks++) {
      const label = choice.appendChild(none.cloneNode(true));
      const input = label.querySelector("input");
      input.value = input.dataset.shown = label.querySelector("bdi").textContent = tricks;
    }
  }
  byId("own").dataset.shape = "";
}

// A step that waits in the outbox leaves the form, or it would be sent again with the next.
document.addEventListener("outbox", () => {
  const tap = isInSteps() && ["retrying", "early"].includes(outbox.state) && lastTapOf(byId("entry"));
  if (!tap || !tap.typed.length || tap.hasLeftTheForm || !isAsTyped(tap)) return;
  moveOutOfForm(tap);
  const isOffline = outbox.state === "retrying" || !lost.hidden;
  if (isOffline && tap.typed.some(([name]) => name.startsWith("fact-"))) showStep({ isFirst: false });
});

// A player whose bid is in has only the tricks left to give, though the page cannot see the last bid.
document.addEventListener("lost", () => {
  const entry = byId("entry");
  if (!isInSteps() || lost.hidden || handsAhead || typedIn(entry).length) return;
  const bid = controlsOf(entry).find((each) => each.dataset.key === entry.dataset.firstStep);
  if (tableHas(rowOf(bid.name))) showStep({ isFirst: false });
});

// Leaves out an unsent step that the table has got otherwise, or it would go with the next.
// A change to what this phone has sent is kept for as long as its hand lasts.
function stillWanted(about, typed) {
  if (!isInSteps() || lastTapOf(byId("entry"))) return typed;
  const isOver = Number(about.hand) < Number(aboutOf(byId("table")).hand);
  const isInOtherwise = (row) => tableHas(row) && !rowsSent().includes(row);
  const isOvertaken = ([name]) => name.startsWith("fact-") && (isOver || isInOtherwise(rowOf(name)));
  const known = [...counts.typed, ...(counts.returned || [])].map(String);
  if (typed.some((each) => isOvertaken(each) && !known.includes(String(each)))) notify("overtaken");
  return typed.filter((each) => !isOvertaken(each));
}
