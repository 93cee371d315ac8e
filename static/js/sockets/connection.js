// Keeps the socket alive and says when it is not. htmx reconnects only after an unclean close,
// and a sleeping phone's socket can die without any.
import { $ } from "../common/dom.js";
import { abandonSocket, manageSockets } from "../internals/htmx.js";

const PING_INTERVAL = 15000;
const ANSWER_TIMEOUT = 4000;
const BANNER_DELAY = 1000; // a quick reconnection is not worth a banner
const RELOAD = 4000; // the server's close code for "you are no longer who you were"
const STAY_CLOSED = 4002;

let socket, watchdog, banner, leaving;

export function send(message) {
  const isOpen = socket?.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify(message));
  return isOpen;
}

/** Something was sent, so silence now means that the socket is dead. */
export function expectAnswer() {
  watchdog ??= setTimeout(check, ANSWER_TIMEOUT);
}

function check() {
  clearTimeout(watchdog);
  send({ action: "ping" });
  watchdog = setTimeout(giveUp, ANSWER_TIMEOUT);
}

function giveUp() {
  watchdog = undefined;
  if (socket) abandonSocket(socket);
}

function showOffline(offline) {
  if (!$("#offline")) return;
  if (offline) {
    banner ??= setTimeout(() => ($("#offline").hidden = false), BANNER_DELAY);
  } else {
    clearTimeout(banner);
    banner = undefined;
    $("#offline").hidden = true;
  }
}

function onSocket(opened) {
  socket = opened;
  socket.addEventListener("message", () => {
    clearTimeout(watchdog);
    watchdog = undefined;
    showOffline(false);
  });
  expectAnswer();
}

function shouldReconnect(code) {
  // A form on its way may be the cause, and a reload would cut off its answer.
  if (code === RELOAD && !leaving) location.reload();
  if (code === RELOAD || code === STAY_CLOSED) return false;
  showOffline(true);
  return true;
}

export function connect() {
  manageSockets({ onSocket, shouldReconnect });
  htmx.config.wsReconnectDelay = (tries) =>
    Math.min(300 * 2 ** tries, 3000) * (0.5 + Math.random());
  window.addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  setInterval(() => watchdog ?? check(), PING_INTERVAL);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  for (const event of ["online", "offline"]) window.addEventListener(event, check);
}
