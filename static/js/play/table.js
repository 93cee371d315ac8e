// The live table: sends the form over the socket, and decorates each update that comes back.
import { showTurn } from "./turn-alert.js";
import "../chat/chat.js";
import { startClock } from "../board/clock.js";
import { connect, expectAnswer } from "../sockets/connection.js";
import { $, $$ } from "../common/dom.js";
import { enableDragging } from "./drag.js";
import { contributionToNextDeal, watchDeals } from "./deal-check.js";
import * as hand from "./hand.js";
import "../common/share.js";
import "./keys.js";
import { fit } from "../board/layout.js";
import "../common/preferences.js";
import { positions, travel } from "../board/motion.js";
import { definePatchSwap } from "../common/patch.js";
import { announce, clearNotice, fadeNotice, notify, spoken } from "../common/announce.js";

const state = () => ({ ...$("#table").dataset });
const isMyTurn = ({ seat, turn }) => seat !== "" && seat === turn;
const names = (text) => (text ? text.split(" ") : []);

let before; // what the page showed when the present update arrived

function decorate() {
  document.body.dataset.status = state().status;
  startClock();
  hand.showSelection();
  for (const button of $$("#buttons .off")) button.setAttribute("aria-disabled", "true");
  // Arrow keys reach every card; Tab stops only at those that can be used.
  for (const idle of $$("#pile > :not(.lit), .meld:not(.lit)")) idle.tabIndex = -1;
  fit();
}

function keepSelection(now, isReply) {
  if (now.select !== undefined) return hand.choose(names(now.select));
  const held = hand.cards().map(({ id }) => id);
  if (now.round !== before.state.round || before.held.some((id) => !held.includes(id))) hand.choose([]);
  if (!isReply && `${hand.chosen().sort()}` !== `${names(now.chosen).sort()}`) hand.ask();
}

function keepFocus() {
  if (!before.focused || before.focused.isConnected) return;
  const next = $("#buttons #do") ?? $("#hand :checked") ?? $("#hand input") ?? $("#table .button.main");
  next?.focus({ preventScroll: true });
}

const someoneDrew = (now) => now.round === before.state.round && $("#stock")?.textContent < before.stock;
const iDrew = (now) => now.moves - before.state.moves === 1 && isMyTurn(now) && someoneDrew(now);

function announceChanges(now) {
  const moved = now.version !== before.state.version;
  if (moved && Number(now.moves) > Number(before.state.moves)) announce(spoken($("#said")));
  if (now.status === "playing" && now.round === before.state.round && now.moves - before.state.moves < 0) {
    notify(document.body.dataset.undone);
  }
  if (iDrew(now)) announce(spoken($("#hand .fresh")));
  const prompt = spoken($("#prompt"));
  const matters = !moved || isMyTurn(now) || now.status !== "playing" || $("#rummy");
  if (prompt !== before.prompt && matters) announce(prompt);
  if ($("#status-bar") && spoken($("#status-bar")) !== before.statusBar) announce(spoken($("#status-bar")));
  showTurn(isMyTurn(now), isMyTurn(before.state));
}

function receiving(event) {
  const revision = /^<div id="table"[^>]* data-revision="(\d+)"/.exec(event.detail.message)?.[1];
  before = undefined;
  if (revision === undefined) return;
  if (Number(revision) < Number(state().revision)) return event.preventDefault();
  before = {
    state: state(),
    cards: positions(),
    held: hand.cards().map(({ id }) => id),
    stock: Number($("#stock")?.textContent),
    prompt: spoken($("#prompt")),
    statusBar: spoken($("#status-bar")),
    focused: $("#table :focus"),
  };
}

function received(event) {
  if (event.detail.message.startsWith('<div id="notices"')) fadeNotice();
  if (!before) return;
  const now = state();
  keepSelection(now, event.detail.message.endsWith("<!--reply-->"));
  decorate();
  keepFocus();
  $("#melds .lit")?.scrollIntoView({ block: "nearest" });
  if (now.version !== before.state.version) {
    const sameRound = now.round === before.state.round && before.state.status === "playing";
    travel(sameRound ? before.cards : [], now.mover, someoneDrew(now));
  }
  announceChanges(now);
  watchDeals(now, iDrew(now));
}

let draggedVerb;

function sending({ detail, target }) {
  const { submitter } = detail.triggeringEvent;
  const form = new FormData(target);
  const message = { ...Object.fromEntries(form), card: form.getAll("card") };
  delete message.csrfmiddlewaretoken;
  // An action's route ends with its name.
  message.action = (submitter?.getAttribute("formaction") ?? target.getAttribute("action")).split("/").at(-2);
  if (submitter?.name) message[submitter.name] = submitter.value;
  if (["start", "ready"].includes(message.action)) message.randomness = contributionToNextDeal();
  if (!submitter && target.id === "moves") message.verb = draggedVerb;
  detail.messageBody = JSON.stringify(message);
  clearNotice();
  expectAnswer();
}

definePatchSwap((fresh) => fresh.id === "table" && hand.putInOrder(fresh));
connect();
enableDragging((verb) => {
  draggedVerb = verb;
  htmx.trigger("#moves", "submit");
});
document.addEventListener("htmx:wsConfigSend", sending);
document.addEventListener("htmx:wsBeforeMessage", receiving);
document.addEventListener("htmx:wsAfterMessage", received);

hand.putInOrder($("#table"));
decorate();
watchDeals(state(), false);
fadeNotice();
showTurn(isMyTurn(state()), true);
