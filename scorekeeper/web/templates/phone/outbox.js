// Keeps each tap until the server has it, and sends them in order. That is all that it does.
// Any tab may send any tap, since the server takes each ID only once.

const PREFIX = "scorekeeper-tap-";
const RETRY_MS = 1500;
const PATIENCE_MS = 8000;
const inMemory = new Map();
let address, onChange, isSending, retry;

// Storage throws where cookies are blocked, or where it is full.
export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function unsent() {
  const keys = stored((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX)));
  const kept = (keys || []).map((key) => stored((storage) => JSON.parse(storage[key])));
  return [...kept.filter(Boolean), ...inMemory.values()].sort((a, b) => a.order - b.order);
}

export const isOnlyInMemory = () => inMemory.size > 0;

export function add(sent) {
  const order = Math.max(Date.now(), ...unsent().map((each) => each.order + 1));
  const tap = { ...sent, order, id: crypto.getRandomValues(new Uint32Array(3)).join("-") };
  if (!stored((storage) => (storage[PREFIX + tap.id] = JSON.stringify(tap)))) inMemory.set(tap.id, tap);
  tap.replaces.forEach(forget);
  sendAll();
  return tap;
}

// `where` gives the address to post to. `changed` is called with any answer that has come.
export function open(where, changed) {
  [address, onChange] = [where, changed];
  window.addEventListener("storage", () => {
    onChange();
    sendAll();
  });
  window.addEventListener("beforeunload", (event) => isOnlyInMemory() && event.preventDefault());
  sendAll();
}

function forget(id) {
  inMemory.delete(id);
  stored((storage) => storage.removeItem(PREFIX + id));
}

export async function sendAll() {
  const [tap] = unsent();
  if (isSending || !tap) return;
  clearTimeout(retry);
  isSending = true;
  const answer = await post(tap).catch(() => undefined);
  isSending = false;
  if (!answer) {
    retry = setTimeout(sendAll, RETRY_MS);
    return;
  }
  forget(tap.id);
  sendAll();
  onChange(answer);
}

async function post(tap) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(address(), {
    method: "POST",
    headers,
    body: JSON.stringify(tap),
    signal: giveUp.signal,
  });
  return response.ok ? response.json() : undefined;
}
