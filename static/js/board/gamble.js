// The pile turns over, a card at a time, and only then is it said how the gamble went.
import { $, $$ } from "../common/dom.js";
import { at, ghost, isStill, positions, seatBox } from "./motion.js";

const ALL_CARDS = 1500; // ms, however many they are
const SLOWEST_STEP = 380;
const FLIGHT = 900;
const RAISED = 1.7; // times a card's size, while it is shown
const MOST_BACKS = 12;

function cardBack(width) {
  const back = $("#air").appendChild(document.createElement("i"));
  back.className = "card-back";
  back.style.setProperty("--w", `${width}px`);
  return back;
}

function play(copy, frames, timing) {
  const flight = copy.animate(frames, { fill: "backwards", ...timing });
  flight.onfinish = flight.oncancel = () => copy.remove();
}

/** The back lifts until it is seen edge on. The face then opens out, and goes to the hand. */
function reveal(card, pile, delay) {
  const { width } = card.box;
  const felt = $("#melds").getBoundingClientRect();
  const size = width * RAISED;
  const shown = { x: felt.x + (felt.width - size) / 2, y: pile.y - size * 1.3, width: size };
  const open = `${at(shown, width).transform} scaleX(1)`;
  const edgeOn = `${at({ ...shown, x: shown.x + size / 2 }, width).transform} scaleX(0)`;
  const flat = (box) => ({ transform: `${at(box, width).transform} scaleX(1)` });
  const lift = FLIGHT * 0.25;
  play(cardBack(width), [flat(pile), { transform: edgeOn }], { delay, duration: lift });
  const frames = [
    { transform: edgeOn },
    { transform: open, offset: 0.2 },
    { transform: open, offset: 0.6, easing: "ease-in-out" },
    flat(card.box),
  ];
  play(ghost(card.face, card.box), frames, { delay: delay + lift, duration: FLIGHT - lift });
  card.element.animate({ opacity: [0, 0] }, delay + FLIGHT);
}

/** `pile` is where the pile lay. Returns the milliseconds until the outcome is shown. */
export function turnPileOver(pile, mover) {
  if (isStill() || !pile) return 0;
  const cards = positions().filter(({ element }) => element.matches("#hand .fresh"));
  const count = cards.length || Math.min(Number($("#turned").dataset.size), MOST_BACKS);
  const step = Math.min(ALL_CARDS / count, SLOWEST_STEP);
  for (let order = 0; order < count; order++) {
    if (cards.length) {
      reveal(cards[order], pile, order * step);
    } else {
      const frames = [at(pile, pile.width), at(seatBox(mover), pile.width)];
      play(cardBack(pile.width), frames, { delay: order * step, duration: FLIGHT * 0.6 });
    }
  }
  const delay = (count - 1) * step + FLIGHT * 0.6;
  const later = { delay, duration: 350, fill: "backwards" };
  const pop = { opacity: [0, 1], transform: ["scale(0.4)", "none"] };
  $("#turned").animate(pop, { ...later, easing: "cubic-bezier(.2,1.6,.5,1)" });
  const telling = `#s${mover} :is(em, .last-turn)${cards.length ? ", #prompt, #buttons" : ""}`;
  for (const part of $$(telling)) part.animate({ opacity: [0, 1] }, later);
  // The cards that make the meld are lifted already, which would give the outcome away.
  for (const card of $$("#hand .chosen")) {
    card.animate({ transform: ["none", "none"] }, delay);
    $("input", card).animate({ boxShadow: ["none", "none"] }, delay);
  }
  return delay;
}
