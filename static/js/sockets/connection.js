// Keeps the page's socket alive. A sleeping phone's socket can die without ever closing.
// "socket:lost" is dispatched on the document when it has gone.
import { abandonSocket, manageSockets } from "../internals/htmx.js";

const PING_INTERVAL = 15000;
const ANSWER_TIMEOUT = 4000;
const RELOAD = 4000; // the server's close code for "you are no longer who you were"
const RELOAD_DELAY = 500; // another tab may be just about to get a new session cookie
const STAY_CLOSED = 4002;

let socket;
let hasAnswered = false; // some proxies let a socket open, and then pass nothing on
let watchdog;
let pingTimer;
let isLeaving = false;

export const isOpen = () => hasAnswered && socket.readyState === WebSocket.OPEN;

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

export function abandon() {
  stopWatchdog();
  if (socket) abandonSocket(socket);
}

function stopWatchdog() {
  clearTimeout(watchdog);
  watchdog = undefined;
}

function onSocket(opened) {
  socket = opened;
  socket.addEventListener("message", () => {
    hasAnswered ||= opened === socket;
    stopWatchdog();
  });
  stopWatchdog();
  expectAnswer();
}

function shouldReconnect(code) {
  hasAnswered = false;
  document.dispatchEvent(new Event("socket:lost"));
  if (code === RELOAD) setTimeout(reload, RELOAD_DELAY);
  return code !== RELOAD && code !== STAY_CLOSED;
}

export function reload() {
  // A form on its way may be the cause, and a reload would cut off its answer.
  if (!isLeaving) location.reload();
}

export function connect() {
  manageSockets({ onSocket, shouldReconnect });
  htmx.config.wsReconnectDelay = (tries) =>
    Math.min(300 * 2 ** tries, 3000) * (0.5 + Math.random());
  window.addEventListener("submit", (event) => {
    isLeaving ||= !event.defaultPrevented;
  });
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  postponePings();
  document.addEventListener("visibilitychange", () => document.hidden || ping());
  window.addEventListener("online", ping);
  window.addEventListener("offline", abandon);
}
