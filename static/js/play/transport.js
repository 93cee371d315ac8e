// Carries the table's actions and updates: over the socket while that is open, and otherwise by
// htmx requests and polling.
import { fit } from "../board/layout.js";
import { notify } from "../common/announce.js";
import { $, $$, on } from "../common/dom.js";
import * as socket from "../sockets/connection.js";
import { state } from "./state.js";
import { text } from "./texts.js";

const TIMEOUT = 6000;
const POLL_INTERVAL = 1000;
const FULL_POLL_INTERVAL = 10000; // tells the server who is here, and fetches notifications

const awaited = new Map(); // for each request on the socket, the function that resolves it
let lastId = 0;
let serverClockOffset = -Infinity;
let cursor = "";
let lastFullPoll = 0;
let isKnownHidden = false; // by the server, which takes a new socket's page for visible

export const isOffline = () => !socket.isOpen() && $("#offline")?.hidden === false;

/**
 * Posts `fields` to one of the table's actions. Resolves, once any update that came with the reply
 * is on the page, to "done", "shown", "thinking", "refused", or "lost" if no reply came.
 */
export function request(url, fields) {
  // The server refuses what arrives after this page has given it up.
  const until = Date.now() + serverClockOffset + TIMEOUT;
  const message = { ...fields, id: ++lastId, until };
  return socket.isOpen() ? sendOnSocket(url, message) : post(url, message);
}

function sendOnSocket(url, message) {
  return new Promise((resolve) => {
    const timer = setTimeout(socket.abandon, TIMEOUT);
    awaited.set(message.id, (result) => {
      clearTimeout(timer);
      awaited.delete(message.id);
      resolve(result);
    });
    socket.send({ ...message, action: url.split("/").at(-2) }); // a route ends with its action
  });
}

function post(url, message) {
  // htmx runs one request at a time for each element, and a slow one must hold up no other.
  const source = $("#fallback").appendChild(document.createElement("div"));
  source.setAttribute("hx-request", JSON.stringify({ timeout: TIMEOUT }));
  const values = { ...message, csrfmiddlewaretoken: $("[name=csrfmiddlewaretoken]").value };
  for (const field of $$("#table [data-carried]")) values[field.name] = field.value;
  return new Promise((resolve) => {
    source.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
      const isServerError = xhr.status === 500 || xhr.status === 503;
      if (isServerError) notify(text("not-saved"), "error");
      const reply = $("#reply").dataset;
      if (Number(reply.request) === message.id) resolve(reply.result);
      else if (xhr.getResponseHeader("HX-Redirect")) resolve("done");
      else resolve(isServerError ? "refused" : "lost");
    });
    htmx
      .ajax("POST", url, { source, values })
      .catch(() => {}) // reported by the event above
      .finally(() => source.remove());
  });
}

/** An update can only be late, so the largest offset seen is the nearest to the truth. */
export function noteServerTime() {
  serverClockOffset = Math.max(serverClockOffset, state().now - Date.now());
}

function showOffline(isShown) {
  if ($("#offline").hidden !== isShown) return;
  $("#offline").hidden = !isShown;
  fit();
}

function poll() {
  if (!socket.isOpen()) htmx.trigger("#poller", "poll");
}

/** A player whose page is in the background is told of their turn by a notice. */
function reportVisibility() {
  if (!socket.isOpen() || isKnownHidden === document.hidden) return;
  isKnownHidden = document.hidden;
  socket.send({ action: "visibility", hidden: document.hidden });
}

/** Keeps the table up to date with what others do. */
export function listen() {
  socket.connect();
  setInterval(poll, POLL_INTERVAL);
  window.addEventListener("online", poll);

  document.addEventListener("socket:message", () => {
    showOffline(false);
    reportVisibility();
  });
  document.addEventListener("visibilitychange", () => {
    lastFullPoll = 0;
    reportVisibility();
    poll();
  });
  on("patched", "#table", () => socket.isOpen() && socket.postponePings());
  on("patched", "#reply", ({ dataset }) => awaited.get(Number(dataset.request))?.(dataset.result));
  document.addEventListener("socket:lost", () => {
    lastFullPoll = 0;
    isKnownHidden = false;
    for (const resolve of awaited.values()) resolve("lost");
  });

  on("htmx:configRequest", "#poller", (_poller, { detail }) => {
    detail.parameters.hidden = document.hidden;
    if (Date.now() - lastFullPoll < FULL_POLL_INTERVAL) detail.parameters.cursor = cursor;
  });
  on("htmx:afterRequest", "#fallback", (_fallback, { target, detail: { xhr } }) => {
    // Banned, signed out or the link renewed: the page itself will say which.
    if (xhr.status === 403 || xhr.status === 404) return socket.reload();
    const hasArrived = xhr.status === 200 || xhr.status === 204;
    showOffline(!hasArrived && !socket.isOpen());
    cursor = xhr.getResponseHeader("Table-Cursor") ?? cursor;
    if (target.id === "poller" && xhr.status === 200) lastFullPoll = Date.now();
  });
}
