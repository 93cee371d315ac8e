// Dragging a card: within the hand, to a meld, or to the pile.
import { $, $$, on } from "../common/dom.js";
import * as hand from "./hand.js";
import { ghost } from "../board/motion.js";

const SLACK = 12; // an unsteady tap is still a tap

let drag;

const under = ({ clientX, clientY }, selector) => document.elementFromPoint(clientX, clientY)?.closest(selector);

function begin() {
  drag.copy = ghost(drag.card, drag.box);
  drag.card.classList.add("dragged");
  // A lifted card takes the other lifted ones along.
  drag.names = $("input", drag.card).checked ? hand.chosen() : [drag.card.dataset.card];
}

function end() {
  drag?.copy?.remove();
  for (const element of $$(".dragged, .target")) element.classList.remove("dragged", "target");
  drag = undefined;
}

function drop(target, submit) {
  if (target.matches("label")) return hand.move(drag.card, hand.cards().indexOf(target));
  hand.choose(target.id === "middle" ? [drag.card.dataset.card] : drag.names);
  hand.ask();
  submit(target.id === "middle" ? "discard" : target.id === "melds" ? "meld" : target.value);
}

export function enableDragging(submit) {
  on("pointerdown", "#hand > label", (card, event) => {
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
    under(event, ".meld, #middle")?.classList.add("target");
  });
  document.addEventListener("pointerup", (event) => {
    const target = drag?.copy && under(event, "#hand > label, .meld, #middle, #melds");
    if (target && target !== drag.card) drop(target, submit);
    end();
  });
  document.addEventListener("pointercancel", end);
}
