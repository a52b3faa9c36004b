// Remembers the counts that this phone has sent, and gives them back when they are taken back.
"use strict";

// The counts that this phone has sent for one hand, and the rows of them that the table has shown.
let counts = recall("counts") || { typed: [], arrived: [] };

function noteCounts({ fields: { partie, hand }, typed, at }) {
  const rows = typed.map(([name]) => rowOf(name));
  const isSameHand = counts.partie === partie && counts.hand === String(hand) && !counts.wasRecorded;
  const kept = isSameHand ? counts.typed.filter(([name]) => !rows.includes(rowOf(name))) : [];
  counts = { partie, hand: String(hand), typed: [...kept, ...typed], arrived: isSameHand ? counts.arrived : [], at };
}

// Whether a count takes the place of all of an earlier one.
function replaces(tap, earlier) {
  const rows = tap.typed.map(([name]) => rowOf(name));
  const isSameHand = [tap, earlier].every((each) => each.form === "entry" && !each.fields.edit) && tap.fields.hand === earlier.fields.hand;
  return isSameHand && earlier.typed.every(([name]) => rows.includes(rowOf(name)));
}

// The fields that this phone has sent, or has queued, for the hand that its form is for.
function fieldsSent() {
  const { partie, hand } = aboutOf(byId("own").querySelector("form"));
  const isForThisHand = (sent) => sent.partie === partie && String(sent.hand) === hand;
  const unsent = outbox.taps.filter((tap) => tap.form === "entry" && isForThisHand(tap.fields));
  return [...(isForThisHand(counts) ? counts.typed : []), ...unsent.flatMap((tap) => (isAsTyped(tap) ? [] : tap.typed))];
}

const rowsSent = () => [...new Set(fieldsSent().map(([name]) => rowOf(name)))];
const isReplacing = () => typedIn(byId("entry")).some(([name]) => rowsSent().includes(rowOf(name)));

const A_HAND_MS = 2 * 60 * 1000;

// Whether a hand may have closed unseen since this phone's last count.
// It may once a hand's time has passed, or if the connection was lost after the count was stored.
function mayBeForTheNextHand() {
  const queued = lastTapOf(byId("entry"));
  return Date.now() - (queued || counts).at > A_HAND_MS || (!queued && !lost.hidden);
}

// Names the numbers and cards that were sent, and that a new count for the same row would drop unasked.
function leftOut(form) {
  const sent = new Map(fieldsSent());
  const isLeftOut = (control) => {
    const filled = controlsOf(control.closest("[data-row]")).filter(valueOf);
    return filled.length && !filled.some((other) => other === control || areExclusive(control, other));
  };
  const typedBefore = controlsOf(form).filter((each) => each.type === "text" && sent.has(each.name));
  return typedBefore.filter(isLeftOut).map((each) => `${each.dataset.label} ${sent.get(each.name)}`).join(", ");
}

function giveBack() {
  const [now, entry] = [aboutOf(byId("table")), byId("entry")];
  if (counts.partie !== now.partie || !now.partie) return;
  withdrawReturned(now, entry);
  const rows = counts.typed.map(([name]) => rowOf(name));
  const given = rows.filter(tableHas);
  if (Number(now.hand) > Number(counts.hand)) Object.assign(counts, { arrived: rows, wasRecorded: true });
  else if (now.hand === counts.hand && (!counts.wasRecorded || shown().takenBack === now.hand)) {
    const isGone = ([name]) => counts.arrived.includes(rowOf(name)) && !given.includes(rowOf(name));
    const gone = counts.typed.filter(isGone);
    if (gone.length && entry && !typedIn(entry).length) {
      Object.assign(counts, { typed: counts.typed.filter((each) => !isGone(each)), arrived: [], wasRecorded: false, returned: gone });
      fill(entry, gone);
      point(entry, now);
      rememberDraft();
      controlsOf(entry).find((each) => each.name === gone[0][0]).scrollIntoView({ block: "center" });
      tellOfLoss(words.returned);
      uncover(byId("send"));
    } else if (gone.length && !entry) tellOfLoss(words.dropped);
    counts.arrived = [...counts.arrived, ...given];
  }
  remember("counts", counts);
}

// Says why a count is no longer in, in place of whatever was said of it before.
function tellOfLoss(why) {
  if (byId("notice").className === "stored" && storedFor.hand) byId("notice").textContent = "";
  const news = byId("news").textContent.replace(words.returned, "").replace(words.dropped, "");
  byId("news").textContent = `${news.trim()} ${why}`.trim();
}

// A count that was given back, and not touched, goes once the table has it again from elsewhere.
function withdrawReturned(now, entry) {
  const { returned } = counts;
  if (!returned || !entry || lastTapOf(entry)) return;
  const isIn = ([name]) => tableHas(rowOf(name));
  const wanted = Number(now.hand) > Number(counts.hand) ? [] : returned.filter((each) => !isIn(each));
  if (wanted.length === returned.length) return;
  const isUntouched = String(typedIn(entry).sort()) === String([...returned].sort());
  counts.returned = isUntouched ? wanted : null;
  if (!isUntouched) return;
  empty(entry);
  fill(entry, wanted);
  pointForms();
  rememberDraft();
  if (!wanted.length) byId("news").textContent = byId("news").textContent.replace(words.returned, "").trim();
}
