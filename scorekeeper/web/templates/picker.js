// The card picker: keys for the pile that was tapped last, and what the cards add up to.
"use strict";

const pilesOf = (picker) => [...picker.querySelectorAll(".cards input")];

// Shows the first pile's keys in each new picker, in place of the phone's keyboard.
function preparePickers(part) {
  for (const picker of part.querySelectorAll(".picker")) {
    for (const pile of pilesOf(picker)) pile.inputMode = "none";
    choosePile(pilesOf(picker)[0]);
    showWorth(picker);
  }
}

function choosePile(pile) {
  const picker = pile.closest(".picker");
  for (const each of pilesOf(picker)) each.classList.toggle("chosen", each === pile);
  for (const keys of picker.querySelectorAll(".keys")) keys.hidden = keys.dataset.pile !== pile.dataset.key;
}

async function showWorth(picker) {
  const cards = () => pilesOf(picker).filter((pile) => pile.value).map((pile) => [pile.name, pile.value]);
  const query = () => String(new URLSearchParams([["by", document.querySelector("main").dataset.me], ...cards()]));
  const asked = query();
  const said = cards().length ? await fetch(`worth?${asked}`).then((reply) => reply.text(), () => "") : "";
  if (asked === query()) picker.querySelector(".worth").textContent = said;
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".cards input")) choosePile(target);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".picker summary") && !target.parentElement.open) {
    setTimeout(() => target.parentElement.scrollIntoView({ block: "nearest" }));
  }
  if (!target.matches(".keys button")) return;
  const pile = target.closest(".picker").querySelector(".chosen");
  pile.value = target.value ? pile.value + target.value : pile.value.replace(/(\+\S+|10|\S)\s*$/, "");
  pile.dispatchEvent(new Event("input", { bubbles: true }));
});
