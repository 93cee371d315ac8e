// Dragging a card: within the hand, to a meld, or to the pile.
import { $, $$, on } from "../common/dom.js";
import * as hand from "./hand.js";
import { ghost } from "../board/motion.js";

const SLACK = 12; // an unsteady tap is still a tap

let drag;

const under = ({ clientX, clientY }, selector) => document.elementFromPoint(clientX, clientY)?.closest(selector);

/** Only a single card is ever discarded. For several, the pile's strip is part of the felt. */
const isDiscard = (target) => target.id === "middle" && drag.names.length === 1;

function begin() {
  drag.copy = ghost(drag.card, drag.box);
  drag.card.classList.add("dragged");
  // A lifted card takes the other lifted ones along.
  drag.names = $("input", drag.card).checked ? hand.selected() : [drag.card.dataset.card];
}

function end() {
  drag?.copy?.remove();
  for (const element of $$(".dragged, .target")) element.classList.remove("dragged", "target");
  drag = undefined;
}

/** A card that is dropped beside the hand, or between two cards, goes to the nearest place. */
function nearestCard({ clientX, clientY }) {
  const distance = (card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return Math.hypot(Math.max(left - clientX, clientX - right, 0), Math.max(top - clientY, clientY - bottom, 0));
  };
  const { top, bottom } = $("#hand").getBoundingClientRect();
  const isLevel = top - SLACK <= clientY && clientY <= bottom + SLACK;
  return isLevel ? hand.cards().reduce((best, card) => (distance(card) < distance(best) ? card : best)) : undefined;
}

function drop(target, submit) {
  if (target.matches("label")) return hand.move(drag.card, hand.cards().indexOf(target));
  if (isDiscard(target)) submit("discard", drag.names);
  else submit(target.matches(".meld") ? target.value : "meld", drag.names);
}

export function enableDragging(submit) {
  on("pointerdown", "#hand > label:not(.sending)", (card, event) => {
    if (event.isPrimary && event.button === 0) {
      drag = { card, box: card.getBoundingClientRect(), x: event.clientX, y: event.clientY };
    }
  });
  document.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.copy && Math.hypot(dx, dy) < SLACK) return;
    if (!drag.copy) begin();
    drag.copy.style.transform = `translate(${drag.box.x + dx}px, ${drag.box.y + dy}px)`;
    $(".target")?.classList.remove("target");
    const target = under(event, ".meld, #middle");
    if (target && (target.matches(".meld") || isDiscard(target))) target.classList.add("target");
  });
  document.addEventListener("pointerup", (event) => {
    const target = drag?.copy && drag.card.isConnected && (under(event, "#hand > label, .meld, #middle, #melds") ?? nearestCard(event));
    if (target && target !== drag.card) drop(target, submit);
    end();
  });
  document.addEventListener("pointercancel", end);
}
