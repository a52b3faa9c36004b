// Opens and closes the form that corrects a line of the sheet.
"use strict";

document.addEventListener("click", (event) => {
  const link = event.target.closest("#sheet a[href], #close");
  if (!link) return;
  event.preventDefault();
  if (link.id !== "close") return openLine(new URL(link.href).searchParams.get("edit"));
  withdrawQuestion(byId("correction"));
  closeLine();
});

const fetchLine = (label) => fetchPage(`./?${new URLSearchParams({ me: main.dataset.me, edit: label })}`);

async function openLine(label) {
  const page = await fetchLine(label);
  if (!page) return notify("offline");
  byId("line").replaceWith(page.getElementById("line"));
  if (!outbox.taps.length) clearNotices();
  prepareLine();
  rememberLine();
  byId("line").scrollIntoView({ block: "nearest" });
}

function prepareLine() {
  main.classList.toggle("correcting", Boolean(byId("correction")));
  if (!byId("correction")) return;
  for (const row of byId("line").querySelectorAll("[data-row]")) row.dataset.was = typedIn(row);
  preparePickers(byId("line"));
  showScores(byId("correction"));
  scrollTo(0, 0);
  byId("line").querySelector("h2").focus({ preventScroll: true });
}

function closeLine() {
  if (byId("correction")) scrollTo(0, 0);
  byId("line").replaceChildren();
  prepareLine();
  rememberLine();
}

const rowsOf = (form) => (form ? [...form.querySelectorAll("[data-row]")] : []);
const rowsAsOpened = (form) => String(rowsOf(form).map((row) => row.dataset.was));

function rememberLine() {
  const form = byId("correction");
  remember("line", form && { me: main.dataset.me, about: aboutOf(form), was: rowsAsOpened(form), typed: typedIn(form) });
}

document.addEventListener("input", () => setTimeout(rememberLine));

// A correction outlasts a reload, or it would be typed again into the form for the hand in play.
async function resumeLine() {
  const line = recall("line");
  const isSent = outbox.taps.some((tap) => tap.form === "correction");
  const isHere = line && line.me === main.dataset.me && line.about.partie === aboutOf(byId("table")).partie;
  if (!isHere || isSent || byId("correction")) return;
  await openLine(line.about.edit);
  const form = byId("correction");
  if (!form || rowsAsOpened(form) !== line.was) return;
  empty(form);
  fill(form, line.typed);
  rememberLine();
}

// The sheet has changed. What was typed is kept, unless the rows that it is in have changed too.
async function reopenLine(form) {
  const page = await fetchLine(form.elements.edit.value);
  if (form !== byId("correction")) return;
  const fresh = page && page.getElementById("correction");
  const [rows, freshRows] = [rowsOf(form), rowsOf(fresh)];
  const changed = rows.filter((row, at) => !freshRows[at] || String(typedIn(freshRows[at])) !== row.dataset.was);
  if (rows.length !== freshRows.length || changed.some((row) => String(typedIn(row)) !== row.dataset.was)) return closeLine();
  for (const row of changed) {
    for (const control of controlsOf(row)) put(control, "");
    fill(form, typedIn(freshRows[rows.indexOf(row)]));
    row.dataset.was = typedIn(row);
  }
  form.elements.seen.value = fresh.elements.seen.value;
  rememberLine();
}

// A tap on a number that is being corrected selects it, so that the right one can be typed over it.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("#correction .number input")) setTimeout(() => target.select());
});
