// Keeps the page's socket open, and has htmx swap in what comes on it. htmx's own ws extension
// cannot give up a socket, and a sleeping phone's can die without ever closing.
// The document gets "socket:message" after each message, and "socket:lost" when the socket has gone.

const PING_INTERVAL = 15000;
const ANSWER_TIMEOUT = 4000;
const RELOAD = 4000; // the server's close code for "you are no longer who you were"
const RELOAD_DELAY = 500; // another tab may be just about to get a new session cookie
const STAY_CLOSED = 4002;

let socket;
let hasAnswered = false; // some proxies let a socket open, and then pass nothing on
let watchdog;
let pingTimer;
let failedTries = 0;
let isLeaving = false;

export const isOpen = () => hasAnswered && socket?.readyState === WebSocket.OPEN;

export function send(message) {
  socket.send(JSON.stringify(message));
  expectAnswer();
}

/** Something should come now, so silence means that the socket may be dead. */
export function expectAnswer() {
  watchdog ??= setTimeout(ping, ANSWER_TIMEOUT);
}

function ping() {
  clearTimeout(watchdog);
  watchdog = setTimeout(abandon, ANSWER_TIMEOUT);
  if (isOpen()) send({ action: "ping" });
}

/** A page that has just been sent its whole state has no need to ask for it. */
export function postponePings() {
  clearInterval(pingTimer);
  pingTimer = setInterval(() => watchdog ?? ping(), PING_INTERVAL);
}

/** Treats the socket as closed now. A dead one could take minutes to say so itself. */
export function abandon() {
  const dead = socket;
  onClose({});
  dead?.close();
}

function stopWatchdog() {
  clearTimeout(watchdog);
  watchdog = undefined;
}

function open() {
  const url = new URL(document.body.dataset.socket, location.href.replace(/^http/, "ws"));
  socket = Object.assign(new WebSocket(url), { onmessage: onMessage, onclose: onClose });
  stopWatchdog();
  expectAnswer();
}

function onMessage({ data }) {
  hasAnswered = true;
  failedTries = 0;
  stopWatchdog();
  htmx.swap(document.body, data, { swapStyle: "none" }); // each part names its own place
  document.dispatchEvent(new Event("socket:message"));
}

function onClose({ code }) {
  stopWatchdog();
  if (!socket) return;
  Object.assign(socket, { onmessage: null, onclose: null });
  socket = undefined;
  hasAnswered = false;
  document.dispatchEvent(new Event("socket:lost"));
  if (code === RELOAD) {
    setTimeout(reload, RELOAD_DELAY);
  } else if (code !== STAY_CLOSED) {
    setTimeout(open, Math.min(300 * 2 ** failedTries++, 3000) * (0.5 + Math.random()));
  }
}

export function reload() {
  // A form on its way may be the cause, and a reload would cut off its answer.
  if (!isLeaving) location.reload();
}

export function connect() {
  open();
  window.addEventListener("submit", (event) => {
    isLeaving ||= !event.defaultPrevented;
  });
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  postponePings();
  document.addEventListener("visibilitychange", () => document.hidden || ping());
  window.addEventListener("online", ping);
  window.addEventListener("offline", abandon);
}
