// The prompt, the buttons and what is lit. They follow the selection at once, by looking it up in
// the options that came with the table (games/board/options.py).
//
// A panel is one state of all that: `prompt` and `buttons` as elements whose children are shown,
// the numbers of the `lit` melds, and the `depth` of a take that is being shown.
import { $, $$ } from "../common/dom.js";
import { patchChildren } from "../common/patch.js";
import * as hand from "./hand.js";
import * as moves from "./moves.js";
import { markup, text } from "./texts.js";

const NEW_MELD = 0;
const KEEPS_TURN = /^(draw|take|meld|add|undo)/;

let options = {};
let base; // the panel that the server sent
let opened; // a question, a hint or a take, which stays until it is answered or dismissed

const litMelds = (table) => $$("#melds .lit", table).map(({ id }) => Number(id.slice(1)));

/** Reads a table from the server, before it is patched into the page. */
export function read(table) {
  options = JSON.parse($("#options", table)?.textContent ?? "{}");
  base = $("#dock", table) && {
    prompt: $("#advice", table).cloneNode(true),
    buttons: $("#buttons", table).cloneNode(true),
    lit: litMelds(table),
    mayDraw: $("#stock", table).matches(".lit"),
  };
  // The buttons change only in `draw`, so that one under a finger is not replaced on the way.
  if (base && $("#buttons")) $("#buttons", table).replaceWith($("#buttons").cloneNode(true));
}

export const owedSelection = () => options.select;
export const mayDraw = () => base?.mayDraw && !moves.pending().length;

/** Whether the player is laying out and discarding, or will be when their moves have arrived. */
export function isLaying() {
  const last = moves.pending().at(-1);
  return last ? KEEPS_TURN.test(last.verb) : "lays" in options;
}

/** Where the selected cards can go, or undefined if only the server can say. */
export function targets() {
  const cards = hand.selected();
  const isKnown = !cards.length || (options.complete && !moves.pending().length);
  return options.lays?.[cards.sort().join(" ")] ?? (isKnown ? [] : undefined);
}

function parse(html) {
  return Object.assign(document.createElement("div"), { innerHTML: html });
}

function open(panel) {
  opened = panel && { ...panel, prompt: parse(panel.prompt), buttons: parse(panel.buttons) };
  if (opened?.select) hand.select(opened.select);
  return Boolean(opened);
}

export const openReply = () => open(options.panel);
export const openTake = (depth) => open(options.takes?.[depth]);
export const close = () => open(undefined);

function withCards(name) {
  const element = markup(name);
  const names = hand.selected().map((card) => options.names?.[card] ?? [card, card]);
  for (const mention of $$("[data-cards]", element)) {
    mention.setAttribute("role", "img");
    mention.setAttribute("aria-label", names.map(([, spoken]) => spoken).join(", "));
    mention.textContent = names.map(([short]) => short).join(" ");
  }
  return element;
}

function button(name, { isMain = false, whyNot } = {}) {
  const element = withCards(name).firstElementChild;
  element.classList.toggle("main", isMain);
  element.classList.toggle("off", Boolean(whyNot));
  if (whyNot) element.dataset.why = whyNot;
  return element;
}

function row(...buttons) {
  const element = document.createElement("div");
  element.append(...buttons.filter(Boolean));
  return element;
}

const offersUndo = () => Boolean($('[data-name="undo"]', $("#texts").content));

function layingPanel() {
  const [cards, known, isAhead] = [hand.selected(), targets(), moves.pending().length > 0];
  const lit = known?.filter((target) => target !== NEW_MELD) ?? [];
  const [adds, melds] = [lit.length > 0, known?.includes(NEW_MELD)];
  const mayLay = melds || (!known && cards.length > 1);
  const refusal = isAhead ? undefined : options.noDiscard?.[cards[0]];
  const discards = cards.length === 1 && !refusal;

  const whyNotLay = text(cards.length ? "cannot-lay" : "choose-cards");
  const buttons = row(
    adds && button("add", { isMain: true }),
    (mayLay || !adds) && button("lay", { isMain: mayLay && !adds, whyNot: !mayLay && whyNotLay }),
    discards && button("discard-card", { isMain: !adds }),
    !discards && !(adds && mayLay) && button("discard", { whyNot: refusal ?? text("choose-one") }),
    offersUndo() && (isAhead ? button("undo") : $("#undo", base.buttons).cloneNode(true)),
  );

  let prompt = isAhead ? markup("choose-prompt") : base.prompt;
  if (options.keepsPrompt) prompt = base.prompt;
  else if (adds) prompt = withCards("add-prompt");
  else if (melds) prompt = markup("lay-prompt");
  else if (discards) prompt = withCards("discard-prompt");
  return { prompt, buttons, lit };
}

function turnEndingPanel() {
  const off = (name) => button(name, { whyNot: text("on-its-way") });
  return {
    prompt: markup("on-its-way"),
    buttons: row(off("lay"), off("discard"), offersUndo() && off("undo")),
    lit: [],
  };
}

function currentPanel() {
  if (opened) return opened;
  if (isLaying()) return layingPanel();
  return moves.pending().length ? turnEndingPanel() : base;
}

function drawMelds(lit) {
  for (const meld of $$("#melds .meld")) {
    const isLit = lit.includes(Number(meld.id.slice(1)));
    meld.classList.toggle("lit", isLit);
    meld.tabIndex = isLit ? 0 : -1; // arrow keys reach every card; Tab only those that can be used
    $(".unseen", meld)?.remove();
    if (isLit) meld.prepend(...markup("add-here").children);
  }
}

function drawMiddle(depth, sent) {
  const takeable = sent.length ? [] : $("#pile").dataset.takeable.split(" ").map(Number);
  const taking = Math.max(0, ...sent.map((move) => move.depth ?? 0));
  for (const card of $("#pile").children) {
    const own = Number(card.value);
    card.classList.toggle("lit", depth ? own === depth : takeable.includes(own));
    card.classList.toggle("taken", own <= depth);
    card.classList.toggle("sending", own <= taking);
    card.tabIndex = card.matches(".lit") ? 0 : -1;
  }
  $("#stock").classList.toggle("lit", mayDraw() && !depth);
  $("#stock").classList.toggle(
    "sending",
    sent.some(({ verb }) => verb === "draw"),
  );
}

export function draw() {
  const sent = moves.pending();
  hand.show(sent.flatMap((move) => move.cards));
  if (!base) return;
  const { prompt, buttons, lit, depth = 0 } = currentPanel();
  patchChildren($("#advice"), [...prompt.cloneNode(true).childNodes]);
  $("#advice").classList.toggle("busy", sent.length > 0);
  patchChildren($("#buttons"), [...buttons.cloneNode(true).children]);
  drawMelds(lit);
  drawMiddle(depth, sent);
}
