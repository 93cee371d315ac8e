// Cards travel from where they were before an update to where they are after it.
import { $, $$ } from "../common/dom.js";

const FLIGHT = { duration: 480, easing: "cubic-bezier(.3,0,.2,1)", fill: "backwards" };
const SLIDE = { duration: 200, easing: "ease-out" };
const STAGGER = 45;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const isStill = () => stillness.matches || document.hidden;

export function positions() {
  return $$("#table :is(#hand, #pile, .meld) [data-card]").map((element) => ({
    element,
    name: element.dataset.card,
    zone: element.closest("#hand, #pile, .meld").id,
    box: element.getBoundingClientRect(),
    face: element.cloneNode(true),
  }));
}

/** A copy of a card that can leave the box it lies in. */
export function ghost(face, box) {
  const copy = document.createElement("i");
  Object.assign(copy.dataset, face.dataset);
  copy.textContent = face.textContent.replace($("b", face)?.textContent ?? "", "");
  copy.style.setProperty("--w", `${box.width}px`);
  copy.style.setProperty("--tall", box.height / box.width);
  return $("#air").appendChild(copy);
}

export const at = (box, width) => ({ transform: `translate(${box.x}px, ${box.y}px) scale(${box.width / width})` });

export function seatBox(number) {
  const seat = $(`#s${number}`)?.getBoundingClientRect();
  return seat && { x: seat.x + seat.width / 2 - 13, y: seat.y, width: 26 };
}

function fly(copy, width, from, to, order, landing) {
  const timing = { ...FLIGHT, delay: Math.min(order, 8) * STAGGER };
  landing?.animate({ opacity: [0, 0] }, timing);
  const flight = copy.animate([at(from, width), at(to, width)], timing);
  flight.onfinish = flight.oncancel = () => copy.remove();
}

function take(list, test) {
  const index = list.findIndex(test);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

export function travel(before, mover, drew) {
  if (isStill() || !$("#stock")) return;
  const [stock, seat] = [$("#stock").getBoundingClientRect(), seatBox(mover)];
  const arrived = positions().filter((card) => {
    const was = take(before, (old) => old.name === card.name && old.zone === card.zone);
    const [dx, dy] = was ? [was.box.x - card.box.x, was.box.y - card.box.y] : [0, 0];
    if (Math.hypot(dx, dy) > 12) card.element.animate({ translate: [`${dx}px ${dy}px`, "0 0"] }, SLIDE);
    return !was;
  });
  arrived.forEach((card, order) => {
    const source = take(before, (old) => old.name === card.name)?.box;
    const from = source ?? (card.zone === "hand" ? stock : (seat ?? stock));
    fly(ghost(card.face, card.box), card.box.width, from, card.box, order, card.element);
  });
  if (!seat) return;
  before.forEach((card, order) => fly(ghost(card.face, card.box), card.box.width, card.box, seat, order));
  if (drew && !arrived.length) {
    const back = $("#air").appendChild(document.createElement("i"));
    back.className = "card-back";
    back.style.setProperty("--w", `${stock.width}px`);
    fly(back, stock.width, stock, seat, 0);
  }
}
