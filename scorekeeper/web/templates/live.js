// Keeps the board up to date, and says so when it cannot.
"use strict";

const SILENCE_MS = 12000; // The server speaks every five seconds.
const RETRY_MS = 1500;
const lost = document.getElementById("lost");
let stream, timer;

function listen() {
  stream?.close();
  stream = new EventSource("events");
  stream.addEventListener("board", (event) => {
    document.querySelector("main").innerHTML = JSON.parse(event.data);
    heard();
  });
  stream.addEventListener("alive", heard);
  stream.addEventListener("error", () => lose(RETRY_MS));
  after(SILENCE_MS, () => lose(0));
}

function heard() {
  lost.hidden = true;
  after(SILENCE_MS, () => lose(0));
}

function lose(wait) {
  lost.hidden = false;
  stream.close();
  after(wait, listen);
}

function after(wait, then) {
  clearTimeout(timer);
  timer = setTimeout(then, wait);
}

// A phone that wakes up has missed whatever came meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || listen());
listen();
