// Fills the bar with what the form would score, or a tap that is on its way, or what happened last.

import { drafts } from "./drafts.js";
import * as fields from "./fields.js";
import { $, isLost, onTheirWay, say, state, who, words, write } from "./memory.js";
import * as outbox from "./outbox.js";

let shownForm, previewed;

export function showBar(form) {
  shownForm = form;
  const taps = onTheirWay().filter((tap) => tap.what && tap.id !== $("#ask [data-about]")?.dataset.about);
  const [tap, count] = [taps[taps.length - 1], outbox.unsent().length];
  preview();
  $("#worth").hidden = !(previewed && $("#worth").textContent);
  $("#unsent").hidden = !tap || !$("#worth").hidden;
  $("#last").hidden = Boolean(tap || shownForm?.closest("#screen")) || !$("#worth").hidden;
  if (!tap) return;
  const said = say(count ? words.unsent : words.early, { count, what: tap.what });
  write($("#unsent span"), outbox.isOnlyInMemory() ? `${words.keepOpen} ${said}` : said);
  $("#unsent button").value = tap.id;
}

// Asks the server what the form would score, unless it is for a hand that the server is not at.
async function preview() {
  const [draft, job] = [drafts.get(shownForm), shownForm?.dataset.job];
  const isKnown = draft && (job === "correct" || (job === "hand" && draft.serial === state().serial));
  const wanted =
    isKnown && shownForm.dataset.send && !isLost()
      ? `worth?${new URLSearchParams({ ...fields.values(shownForm), me: who.me, job })}`
      : "";
  if (wanted === previewed) return;
  previewed = wanted;
  const worth = wanted
    ? await fetch(wanted)
        .then((answer) => answer.json())
        .catch(() => ({}))
    : {};
  if (wanted !== previewed) return;
  write($("#worth span"), worth.working || "");
  write($("#worth b"), worth.score || "");
  if (wanted) showBar(shownForm);
}
