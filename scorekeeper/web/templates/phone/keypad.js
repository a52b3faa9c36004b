// The keys for numbers and for cards. They type into whichever such field was tapped last.

const pad = document.getElementById("keypad");
const ERASE = "erase";
let active, drawn, isFresh;

const isCards = (input) => input.parentNode.matches(".cards");
const keysOf = (input) => JSON.parse(input.dataset.keys);
const element = (tag, text, className = "") =>
  Object.assign(document.createElement(tag), { textContent: text, className });

export const inputsOf = (form) =>
  [...form.querySelectorAll("[data-keys]")].filter((each) => !each.disabled && each.parentNode.offsetParent);

// A form that begins with buttons needs the room for those, until it comes to one of its numbers.
const beginsWithKeys = (form) =>
  Boolean(form?.querySelector("input:not([type=hidden]), select")?.dataset.keys);

// The first digit takes the place of the number that a field has.
export function activate(input) {
  [active, isFresh] = [input, true];
}

// Goes on from a button to the number that follows it, if one does and is still empty.
export function follow(button) {
  if (beginsWithKeys(button.form) || button.type !== "radio") return;
  let next = button.closest(".row")?.nextElementSibling;
  while (next && !next.offsetParent) next = next.nextElementSibling;
  activate(inputsOf(button.form).find((input) => next?.contains(input) && !input.value));
}

export function show(form, eraseLabel) {
  const inputs = form ? inputsOf(form) : [];
  if (!inputs.includes(active)) activate(beginsWithKeys(form) ? inputs[0] : undefined);
  for (const input of form ? form.querySelectorAll("[data-keys]") : []) {
    input.inputMode = "none";
    input.parentNode.classList.toggle("active", input === active);
    if (isCards(input)) showCards(input);
  }
  pad.hidden = !active;
  if (!active) return;
  pad.className = isCards(active) ? "ranks" : "roomy" in form.dataset ? "roomy" : "";
  if (drawn === active.dataset.keys) return;
  const digits = [..."123456789"].map((digit) => [digit, digit]);
  const keys = isCards(active) ? keysOf(active) : [...digits, keysOf(active)[0] || [], ["0", "0"]];
  pad.replaceChildren(...keys.map(key), key([ERASE, "⌫"]));
  pad.lastChild.setAttribute("aria-label", eraseLabel);
  drawn = active.dataset.keys;
}

function key([value, label, note]) {
  if (!label) return element("span", "");
  const button = Object.assign(element("button", label, label.length > 2 ? "word" : ""), {
    type: "button",
    value,
  });
  button.dataset.do = "key";
  if (note) button.append(element("small", note));
  return button;
}

// Presses a key, and gives the input that it has changed.
export function press(value) {
  active.value = isCards(active) ? withCard(active, value) : withKey(active.value, value);
  isFresh = false;
  return active;
}

function withKey(text, value) {
  const isAWord = (some) => /\p{L}/u.test(some);
  if (value === ERASE) return isAWord(text) ? "" : text.slice(0, -1);
  if (value === "-") return text.startsWith("-") ? text.slice(1) : `-${text}`;
  if (value === "+") return /\d$/.test(text) ? `${text}+` : text;
  if (value === ".5") return text.endsWith(value) ? text.slice(0, -2) : `${text || 0}${value}`;
  return isAWord(value) || isAWord(text) || (isFresh && text !== "-") ? value : text + value;
}

// A pile has dots between the cards of a meld, and spaces between melds.
function withCard(input, value) {
  const pile = input.value;
  const isOpen = pile !== "" && !pile.endsWith(" ");
  if (value === ERASE) return isOpen ? pile.replace(/\.?[^. ]+$/, "") : pile.trimEnd();
  if (value === " ") return isOpen ? pile + value : pile;
  return pile + (isOpen ? "." : "") + value;
}

function showCards(input) {
  const labels = new Map(keysOf(input).map(([value, label]) => [value, label]));
  const melds = input.value.split(" ").map((meld) => {
    const group = element("span", " ", "meld");
    group.append(
      ...meld
        .split(".")
        .filter(Boolean)
        .map((card) => element("i", labels.get(card) || card)),
    );
    return group;
  });
  input.nextElementSibling.replaceChildren(...melds);
}
