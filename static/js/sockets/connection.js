// Keeps the socket alive and says when it is not. htmx reconnects only after an unclean close,
// and a sleeping phone's socket can die without any.
import { $ } from "../common/dom.js";

const HEARTBEAT = 15000;
const PATIENCE = 4000;
const GRACE = 1000; // a quick reconnection is not worth a banner
const RELOAD = 4000; // the server's close code for "you are no longer who you were"
const STAY_CLOSED = 4002;
const UNCLEAN = 1006;

let socket, watchdog, banner, leaving;

export function send(message) {
  const isOpen = socket?.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify(message));
  return isOpen;
}

/** Something was sent, so silence now means that the socket is dead. */
export function expectAnswer() {
  watchdog ??= setTimeout(check, PATIENCE);
}

function check() {
  clearTimeout(watchdog);
  send({ action: "ping" });
  watchdog = setTimeout(giveUp, PATIENCE);
}

function giveUp() {
  watchdog = undefined;
  if (!socket?.onclose) return;
  const dead = socket;
  dead.onclose({ code: UNCLEAN });
  dead.close();
}

function showOffline(offline) {
  if (!$("#offline")) return;
  if (offline) {
    banner ??= setTimeout(() => ($("#offline").hidden = false), GRACE);
  } else {
    clearTimeout(banner);
    banner = undefined;
    $("#offline").hidden = true;
  }
}

function open(url) {
  const opened = (socket = new WebSocket(url));
  opened.addEventListener("message", () => {
    clearTimeout(watchdog);
    watchdog = undefined;
    showOffline(false);
  });
  // htmx sets its handler next. Whatever the code, it is told once, and of an unclean close.
  queueMicrotask(() => {
    const reconnect = opened.onclose;
    opened.onclose = ({ code }) => {
      opened.onclose = null;
      // A form on its way may be the cause, and a reload would cut off its answer.
      if (code === RELOAD) return leaving || location.reload();
      if (code === STAY_CLOSED) return;
      showOffline(true);
      reconnect({ code: UNCLEAN });
    };
  });
  expectAnswer();
  return opened;
}

export function connect() {
  htmx.createWebSocket = open;
  htmx.config.wsReconnectDelay = (tries) => Math.min(300 * 2 ** tries, 3000) * (0.5 + Math.random());
  window.addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  setInterval(() => watchdog ?? check(), HEARTBEAT);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  for (const event of ["online", "offline"]) window.addEventListener(event, check);
}
