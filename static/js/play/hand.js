// The viewer's hand: which cards are selected, and the order they lie in.
import { $, $$, load, on, store } from "../common/dom.js";
import { arrange } from "../common/patch.js";
import { text } from "./texts.js";

const SUITS = "CDSHK"; // a joker's name ends in K
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

const suit = (card) => SUITS.indexOf(card.dataset.card.slice(-1));
const rank = (card) =>
  card.dataset.card === "JK" ? RANKS.length : RANKS.indexOf(card.dataset.card.slice(0, -1));
const SORTS = {
  suit: (a, b) => suit(a) - suit(b) || rank(a) - rank(b),
  rank: (a, b) => rank(a) - rank(b) || suit(a) - suit(b),
};
const NEXT_SORT = { suit: "rank", rank: "melds", melds: "suit" };
const currentSort = () => (load("sort") in NEXT_SORT ? load("sort") : "suit");

const isSelected = (card) => $("input", card).checked;

export const cards = (root = document) => $$("#hand > label", root);
export const selected = () => $$("#hand :checked").map((input) => input.value);

/** The first of `candidates` that go by `names`. With two decks, a name may come twice. */
function find(names, candidates) {
  const left = [...names];
  return candidates.filter(({ dataset }) => {
    const index = left.indexOf(dataset.card);
    return index >= 0 && left.splice(index, 1);
  });
}

export function select(names) {
  const wanted = find(names, [...new Set([...cards().filter(isSelected), ...cards()])]);
  for (const card of cards()) $("input", card).checked = wanted.includes(card);
}

/** Lifts the selected cards, and marks those named in `sending` as on their way. */
export function show(sending) {
  const leaving = find(
    sending,
    cards().filter((card) => !isSelected(card)),
  );
  for (const card of cards()) {
    card.classList.toggle("chosen", isSelected(card));
    card.classList.toggle("sending", leaving.includes(card));
  }
  showSortButton();
}

function showSortButton() {
  const label = text(`sort-by-${NEXT_SORT[currentSort()]}`);
  if ($("#sort")) $("#sort").textContent = label;
}

// An order of one's own lasts for a round. Those of the last few tables are kept.
const roundOf = (table) =>
  `${document.body.dataset.url}${table.dataset.round}.${table.dataset.seat}`;
const ownOrders = () => load("orders", []);
const otherOrders = () => ownOrders().filter(([round]) => round !== roundOf($("#table")));

/** The melds that the server has found in the hand come first, each with a mark of its own. */
function sorted(table) {
  const loose = cards(table).sort(SORTS[currentSort()] ?? SORTS.suit);
  for (const card of loose) delete card.dataset.group;
  const groups = currentSort() === "melds" && $("#hand", table)?.dataset.groups;
  if (!groups) return loose;
  const grouped = groups.split(",").flatMap((group, number) =>
    group.split(" ").map((name) => {
      const [card] = loose.splice(
        loose.findIndex(({ dataset }) => dataset.card === name),
        1,
      );
      card.dataset.group = number % 2 ? "odd" : "even";
      return card;
    }),
  );
  return [...grouped, ...loose];
}

export function putInOrder(table) {
  const hand = sorted(table);
  const own = ownOrders().find(([round]) => round === roundOf(table))?.[1];
  const place = (card) => (own.includes(card.id) ? own.indexOf(card.id) : own.length);
  if (own) hand.sort((a, b) => place(a) - place(b));
  if (hand.length) arrange(hand[0].parentNode, hand);
}

export function move(card, index) {
  const hand = cards().filter((other) => other !== card);
  hand.splice(Math.max(index, 0), 0, card);
  store("orders", [[roundOf($("#table")), hand.map(({ id }) => id)], ...otherOrders().slice(0, 9)]);
  putInOrder($("#table"));
}

on("click", "#hand > .sending", (_card, event) => event.preventDefault());

on("click", "#sort", () => {
  store("sort", NEXT_SORT[currentSort()]);
  store("orders", otherOrders());
  putInOrder($("#table"));
  showSortButton();
});
