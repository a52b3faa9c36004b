// Reads and fills a form, and shows only the fields that apply.

const controls = (form) => [...form.querySelectorAll("input, select")];
const isTicked = (control) => control.type === "radio" || control.type === "checkbox";
const holds = (control) =>
  !control.disabled && control.value.trim() && (control.checked || !isTicked(control));
const ownLabel = (control) => control.getAttribute("aria-label") || control.parentNode.textContent;

export const values = (form) =>
  Object.fromEntries(
    controls(form)
      .filter(holds)
      .map((each) => [each.name, each.value]),
  );

const entered = (form) =>
  controls(form).filter((each) => holds(each) && each.type !== "hidden" && !("usual" in each.dataset));
export const isBlank = (form) => entered(form).length === 0;
export const hasADraft = (form) => entered(form).some((each) => !("stays" in each.dataset));

export function fill(form, filled, only = () => true) {
  for (const control of controls(form).filter((each) => each.type !== "hidden" && only(each))) {
    const value = filled[control.name] || "";
    if (isTicked(control)) control.checked = value ? control.value === value : "usual" in control.dataset;
    else control.value = value;
  }
}

// Says what a form holds, in the words of its labels.
export function describe(form, button) {
  const said = entered(form).map((control) => {
    if (isTicked(control)) return ownLabel(control);
    if (control.selectedOptions) return control.selectedOptions[0].textContent;
    if (control.closest(".names, .name")) return control.value.split(",").join(", ");
    const cards = control.parentNode.querySelector("output");
    return `${ownLabel(control)} ${cards ? cards.textContent.trim() : control.value}`;
  });
  return [...said, ...(button ? [button.getAttribute("aria-label") || button.textContent] : [])].join(", ");
}

export function refresh(form) {
  // A condition may depend on a field that has conditions itself.
  applyConditions(form);
  applyConditions(form);
  for (const row of form.querySelectorAll(".row"))
    row.hidden = !row.querySelector(".fields > :not([hidden])");
  for (const rare of form.querySelectorAll(".rare")) {
    if (controls(rare).some((each) => holds(each) && !("usual" in each.dataset)))
      rare.parentNode.classList.add("unfolded");
  }
  form.querySelectorAll(".names, .name").forEach(showNames);
  for (const radio of form.querySelectorAll("[data-optional] input"))
    radio.classList.toggle("pressed", radio.checked);
}

// Releases a button that was tapped while it was pressed, if its field may be empty.
export function release(input) {
  const wasPressed = input.classList.contains("pressed");
  if (wasPressed) input.checked = false;
  return wasPressed;
}

function applyConditions(form) {
  const now = values(form);
  const isMet = (condition) => {
    const [name, value] = condition.split("=");
    return value === undefined ? name in now : now[name] === value;
  };
  for (const field of form.querySelectorAll("[data-hidden-by], [data-shown-by]")) {
    const { hiddenBy, shownBy } = field.dataset;
    const isLacking = Boolean(shownBy) && !shownBy.split(" ").some(isMet);
    const isOff = isLacking || (Boolean(hiddenBy) && hiddenBy.split(" ").some(isMet));
    // What stands beside others keeps its place, so that nothing moves under a finger.
    const keepsItsPlace = !isLacking && field.matches(".number, .cards, td > *");
    field.hidden = isOff && !keepsItsPlace;
    field.classList.toggle("off", isOff);
    controls(field).forEach((control) => (control.disabled = isOff));
  }
}

// The names in a group's first input, which a group for several has commas between.
const namesIn = (group) =>
  group
    .querySelector("input")
    .value.split(",")
    .map((each) => each.trim())
    .filter(Boolean);

export function toggleName(group, name) {
  const names = namesIn(group);
  const others = group.matches(".names") ? names.filter((each) => each !== name) : [];
  group.querySelector("input").value = (names.includes(name) ? others : [...others, name]).join(",");
}

export function addTypedName(group) {
  const typed = group.querySelector(".typed input");
  const name = typed.value.trim();
  if (name && !namesIn(group).includes(name)) toggleName(group, name);
  typed.value = "";
  typed.focus();
}

function showNames(group) {
  const [names, list, isOrdered] = [namesIn(group), group.querySelector(".buttons"), group.matches(".names")];
  for (const name of isOrdered ? names : []) {
    if ([...list.children].some((each) => each.value === name)) continue;
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "pill",
      value: name,
      textContent: name,
    });
    button.dataset.do = "name";
    list.append(button);
  }
  for (const button of list.children) {
    const seat = names.indexOf(button.value) + 1;
    button.setAttribute("aria-pressed", seat > 0);
    button.dataset.seat = seat && isOrdered ? seat : "";
  }
}
