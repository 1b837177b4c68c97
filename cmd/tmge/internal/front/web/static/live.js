// Keeps a member's page in touch with the server: news, the connection's state, and fresh copies
// of the elements that have data-live and an id. A hidden tab gives up its stream, since a
// browser opens only six connections to a host.

import { byID, element, write } from "./dom.js";

/** The address under which the server is reached, with any path of a proxy. */
export const root = new URL("../../", import.meta.url);

/** Passes on the stream's events as CustomEvents. */
export const stream = new EventTarget();

// The server sends something every 20 seconds, so a longer silence is a dead connection.
const silenceLimit = 45_000;
const refreshInterval = 1000;

/** @type {EventSource | undefined} */
let source;
let timer = 0;
let failures = 0;

/** @param {boolean} offline */
export function showOffline(offline, cause = "No connection.") {
  write(byID("offline"), offline ? `${cause} Trying again…` : "");
  byID("offline").hidden = !offline;
}

let lastToast = Promise.resolve();

/**
 * Shows a sentence for a few seconds, as a link to the home, which lists what waits. Over a game there is room for only one at a time.
 * @param {string} text
 */
export function toast(text) {
  const show = async () => {
    const note = byID("toasts").appendChild(element("a", { href: new URL("play/", root).href }, text));
    await new Promise((done) => setTimeout(done, 3000 + 50 * text.length));
    note.remove();
  };
  lastToast = byID("stage") ? lastToast.then(show) : show();
}

/** Returns the milliseconds to wait after so many failures in a row. @param {number} count */
export function backoff(count) {
  return Math.min(250 * 2 ** count, 4000) * (0.75 + Math.random() / 2);
}

/** @type {Record<string, (data: any) => void>} */
const handlers = {
  hello({ build }) {
    if (!import.meta.url.includes(`/${build}/`)) location.reload();
    refresh(); // also the first time, since the page is older than its stream
    failures = 0;
    showOffline(false);
  },
  ping() {},
  game() {},
  idle() {},
  news: ({ text }) => toast(text),
  changed: refresh,
  seated: ({ key }) => location.assign(new URL(`play/game/${encodeURIComponent(key)}`, root)),
};

function connect() {
  source?.close();
  clearTimeout(timer);
  if (document.hidden) return;
  const opened = new EventSource(document.body.dataset.stream ?? "");
  source = opened;
  timer = setTimeout(reconnect, silenceLimit);
  opened.addEventListener("error", reconnect);
  for (const [name, handle] of Object.entries(handlers)) {
    opened.addEventListener(name, (event) => {
      clearTimeout(timer);
      timer = setTimeout(reconnect, silenceLimit);
      const detail = JSON.parse(event.data);
      handle(detail);
      stream.dispatchEvent(new CustomEvent(name, { detail }));
    });
  }
}

async function reconnect() {
  const refused = source?.readyState === EventSource.CLOSED;
  source?.close();
  clearTimeout(timer);
  // A single failure may be a proxy's timeout or a navigation, so it is not shown.
  showOffline(failures > 0);
  timer = setTimeout(connect, backoff(failures++));
  const answer = refused && (await fetch(source?.url ?? "", { method: "HEAD" }).catch(() => undefined));
  if (answer && answer.status === 401) location.reload();
}

let refreshing = false;
let stale = false;

async function refresh() {
  stale = true;
  if (refreshing || !document.querySelector("[data-live]")) return;
  refreshing = true;
  while (stale && !document.hidden) {
    stale = false;
    await replaceLiveParts().catch(() => {}); // the stream reports a lost connection
    await new Promise((done) => setTimeout(done, refreshInterval));
  }
  refreshing = false;
}

/** What the server last sent for each part, so that an unchanged one keeps its state. */
const sent = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));

/** Replaces a part, and keeps its open details and scroll position. @param {Element} part @param {Element} next */
function replace(part, next) {
  const [old, folds] = [part.querySelectorAll("details"), next.querySelectorAll("details")];
  if (old.length === folds.length) for (const [i, fold] of folds.entries()) fold.open = old[i].open;
  const scrolled = part.querySelector(".scroll")?.scrollLeft ?? 0;
  part.replaceWith(next);
  next.querySelector(".scroll")?.scrollTo(scrolled, 0);
}

async function replaceLiveParts() {
  const answer = await fetch(location.href);
  if (!answer.ok) return;
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    const focused = part.contains(document.activeElement) ? document.activeElement : null;
    if (!next || next.innerHTML === sent.get(part.id) || focused?.matches("input, select, textarea")) continue;
    sent.set(part.id, next.innerHTML);
    replace(part, next);
    for (const control of next.querySelectorAll("a, button, summary")) {
      if (control instanceof HTMLElement && control.isEqualNode(focused)) control.focus({ preventScroll: true });
    }
  }
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => showOffline(true));
document.addEventListener("DOMContentLoaded", connect); // not sooner, or a game's script could miss the first events
// The stream does not report the moves in a sprint, so its table is polled.
setInterval(() => document.querySelector('[data-live="poll"]') && refresh(), 2 * refreshInterval);
document.querySelector("[data-centre]")?.scrollIntoView({ block: "center" });
