// Puts each table that the server sends on the page, and tells the player what changed.
import { startClock } from "../board/clock.js";
import { turnPileOver } from "../board/gamble.js";
import { fit } from "../board/layout.js";
import { positions, travel } from "../board/motion.js";
import { announce, notify, spoken } from "../common/announce.js";
import { $, $$ } from "../common/dom.js";
import { patch } from "../common/patch.js";
import { reload } from "../sockets/connection.js";
import * as actions from "./actions.js";
import * as controls from "./controls.js";
import { watchDeals } from "./deal-check.js";
import * as hand from "./hand.js";
import * as moves from "./moves.js";
import { playGamble, playSound } from "./sounds.js";
import { isMyTurn, state } from "./state.js";
import { markDisabled } from "./taps.js";
import { text } from "./texts.js";
import { noteServerTime } from "./transport.js";
import { showTurn } from "./turn-alert.js";

const SIDE_PARTS = ["round", "sheet", "log", "seat-menu", "table-rules"]; // these follow a table in the same message

let isOutdated = false;
let lastPrompt = "";

/** Draws all that depends on the selection and on what is on its way. */
export function redraw({ isQuiet = false, focused = $("#table :focus") } = {}) {
  controls.draw();
  for (const button of $$("button")) button.classList.toggle("busy", actions.isUnderWay(button));
  fit();
  markDisabled();
  if (focused && !focused.isConnected) moveFocus();
  $("#melds .lit")?.scrollIntoView({ block: "nearest" });
  const prompt = spoken($("#prompt"));
  if (prompt !== lastPrompt && !isQuiet && !moves.pending().length) announce(prompt);
  lastPrompt = moves.pending().length ? "" : prompt;
}

function moveFocus() {
  const next =
    $("#buttons #do") ?? $("#hand :checked") ?? $("#hand input") ?? $("#table .button.main");
  next?.focus({ preventScroll: true });
}

export function showFirstTable() {
  hand.putInOrder($("#table"));
  controls.read($("#table"));
  startClock();
  redraw({ isQuiet: true });
  watchDeals(state(), false);
  showTurn(isMyTurn(), true);
}

export function swap(target, fresh) {
  if (target.id === "table") {
    isOutdated = Number(fresh.dataset.revision) < Number(state().revision);
    if (!isOutdated) update(target, fresh);
  } else if (!(isOutdated && SIDE_PARTS.includes(target.id))) {
    if (target.id === "log") keepEarlierTurns(target, fresh);
    patch(target, fresh);
  }
}

function keepEarlierTurns(log, fresh) {
  const earlier = [...log.children].slice(0, Number(fresh.dataset.start));
  fresh.prepend(...earlier.map((turn) => turn.cloneNode(true)));
}

function update(table, fresh) {
  const was = state();
  // A seat comes with a chat and a menu, which only the whole page has.
  if ((fresh.dataset.seat === "") !== (was.seat === "")) return reload();
  // Only a restored backup goes back, and what this page remembers is then of moves that are lost.
  if (fresh.dataset.version - was.version < 0) return reload();
  const before = {
    cards: positions(),
    selected: hand.selected(),
    stock: Number($("#stock")?.textContent),
    statusBar: spoken($("#status-bar")),
    focused: $("#table :focus"),
    turned: $("#turned"),
  };
  hand.putInOrder(fresh);
  controls.read(fresh);
  patch(table, fresh);
  noteServerTime();
  startClock();

  const now = state();
  const hasMoved = now.version !== was.version;
  const isSameRound = now.round === was.round && was.status === "playing";
  const someoneDrew = isSameRound && Number($("#stock")?.textContent) < before.stock;
  const iDrew = someoneDrew && Boolean($("#hand .fresh")) && now.moves - was.moves === 1;
  if (hasMoved) actions.dismiss();
  // What was said may name a card that is covered now, or a hand that has been put away.
  if (now.forgets && (hasMoved || !$("#hand"))) $("#announcer").replaceChildren();
  const owed = hasMoved && !moves.pending().length ? controls.owedSelection() : undefined;
  hand.select(owed ?? (isSameRound ? before.selected : []));

  if (hasMoved && now.moves - was.moves > 0) announce(spoken($("#said")));
  if (isSameRound && now.status === "playing" && now.moves - was.moves < 0) notify(text("undone"));
  if (iDrew) announce(spoken($("#hand .fresh")));
  const isOthersMove = hasMoved && now.status === "playing" && !isMyTurn(now);
  redraw({ isQuiet: isOthersMove && !$("#melds .lit"), focused: before.focused });
  const statusBar = spoken($("#status-bar"));
  if (statusBar && statusBar !== before.statusBar) announce(statusBar);
  showTurn(isMyTurn(now), isMyTurn(was));

  if (hasMoved && $("#turned") && !before.turned) {
    const pile = before.cards.filter(({ zone }) => zone === "pile").at(-1)?.box;
    playGamble($("#turned").matches(".won"), turnPileOver(pile, now.mover));
  } else if (hasMoved) {
    playSound(now, was);
    // A hand that has just been covered must not be seen on its way.
    const cards = before.cards.filter(({ zone }) => zone !== "hand" || $("#hand"));
    travel(isSameRound ? cards : [], now.mover, someoneDrew);
  }
  actions.askAboutSelection();
  watchDeals(now, iDrew);
}
