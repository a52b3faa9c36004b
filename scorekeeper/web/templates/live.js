// Keeps a page up to date, and says so when it cannot.
// Televisions run this too, so it keeps to what Chrome 79 has, which is no optional chaining.
"use strict";

const SILENCE_MS = 12000; // The server speaks every five seconds.
const RETRY_MS = 1500;
const lost = document.getElementById("lost");
const expired = document.getElementById("expired");
const part = document.querySelector("main");
let shown = part.innerHTML.trim();
let stream, timer;
let behindServer = 0; // In seconds.

function stopListening() {
  if (stream) stream.close();
}

function listen() {
  stopListening();
  clearTimeout(timer);
  // A browser has only six connections to a host, so a hidden tab gives its own up.
  if (document.hidden) return;
  stream = new EventSource(document.body.dataset.events);
  stream.addEventListener("board", (event) => {
    heard();
    show(JSON.parse(event.data));
  });
  stream.addEventListener("parts", (event) => {
    heard();
    const detail = { at: Number(event.lastEventId), parts: JSON.parse(event.data) };
    document.dispatchEvent(new CustomEvent("parts", { detail }));
    countDown();
  });
  stream.addEventListener("time", (event) => (behindServer = event.data - Date.now() / 1000));
  stream.addEventListener("alive", heard);
  stream.addEventListener("error", () => lose(RETRY_MS));
  after(SILENCE_MS, () => lose(0));
}

// The server sends the live part of some pages, and tells the others only that they are old.
async function show(news) {
  const page = "live" in part.dataset ? parse(`<main>${news}</main>`) : await fetchPage(location.href);
  const main = page && page.querySelector("main");
  const html = main ? main.innerHTML.trim() : shown;
  // Replacing a part with the same again would only lose a tap that is under way.
  if (html !== shown) replace(html);
  shown = html;
  countDown();
  document.dispatchEvent(new Event("news"));
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

async function fetchPage(address) {
  try {
    return parse(await (await fetch(address)).text());
  } catch {
    lose(RETRY_MS);
  }
}

// Whatever had the focus, was unfolded or was typed in, is so again.
function replace(html) {
  const { id, href } = part.contains(document.activeElement) ? document.activeElement : {};
  const unfolded = [...part.querySelectorAll("details")].map((each) => each.open);
  const typed = new Map([...part.querySelectorAll("input[id]")].map((each) => [each.id, each.value]));
  part.innerHTML = html;
  part.querySelectorAll("input[id]").forEach((each) => (each.value = typed.get(each.id) || ""));
  part.querySelectorAll("details").forEach((each, at) => (each.open = unfolded[at]));
  const same = (each) => (id ? each.id === id : href && each.href === href);
  const focused = [...part.querySelectorAll("a, button, input")].find(same);
  if (focused) focused.focus({ preventScroll: true });
}

function countDown() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const left = Math.ceil(clock.dataset.ends - Date.now() / 1000 - behindServer);
    const text = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.over;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("over", left <= 0);
  }
}

function heard() {
  lost.hidden = expired.hidden = true;
  after(SILENCE_MS, () => lose(0));
}

function lose(wait) {
  lost.hidden = !expired.hidden;
  document.dispatchEvent(new Event("lost"));
  stopListening();
  after(wait, listen);
  fetch("page.css", { method: "HEAD" }).then(({ status }) => {
    if (status === 404) [expired.hidden, lost.hidden] = [false, true];
  }, () => {});
}

function after(wait, then) {
  clearTimeout(timer);
  timer = setTimeout(then, wait);
}

setInterval(countDown, 250);
document.addEventListener("listen", listen); // A page has changed its `data-events`.
document.addEventListener("visibilitychange", listen);
window.addEventListener("pagehide", stopListening);
window.addEventListener("pageshow", listen);
