// The viewer's hand: which cards are lifted, and the order they lie in.
import { send } from "../sockets/connection.js";
import { $, $$, on, load, store } from "../common/dom.js";
import { arrange } from "../common/patch.js";

const SUITS = "CDSHK"; // a joker's name ends in K
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

const suit = (card) => SUITS.indexOf(card.dataset.card.slice(-1));
const rank = (card) => (card.dataset.card === "JK" ? RANKS.length : RANKS.indexOf(card.dataset.card.slice(0, -1)));
const SORTS = {
  suit: (a, b) => suit(a) - suit(b) || rank(a) - rank(b),
  rank: (a, b) => rank(a) - rank(b) || suit(a) - suit(b),
};

export const cards = (root = document) => $$("#hand > label", root);
export const chosen = () => $$("#hand :checked").map((input) => input.value);

export function choose(names) {
  const left = [...names];
  for (const card of cards()) {
    const index = left.indexOf(card.dataset.card);
    $("input", card).checked = index >= 0;
    if (index >= 0) left.splice(index, 1);
  }
  showSelection();
}

export function showSelection() {
  for (const card of cards()) card.classList.toggle("chosen", $("input", card).checked);
  const sort = $("#sort");
  if (sort) sort.textContent = document.body.dataset[load("sort", "suit") === "suit" ? "byRank" : "bySuit"];
}

/** Only the server knows what the chosen cards can do. */
export function ask() {
  send({ action: "look", card: chosen() });
}

// An order of one's own lasts for a round. Those of the last few tables are kept.
const roundOf = (table) => document.body.dataset.url + table.dataset.round;
const ownOrders = () => load("orders", []);
const otherOrders = () => ownOrders().filter(([round]) => round !== roundOf($("#table")));

export function putInOrder(table) {
  const hand = cards(table).sort(SORTS[load("sort", "suit")] ?? SORTS.suit);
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

on("change", "#hand input", () => {
  showSelection();
  ask();
});

on("click", "#sort", () => {
  store("sort", load("sort", "suit") === "suit" ? "rank" : "suit");
  store("orders", otherOrders());
  putInOrder($("#table"));
  showSelection();
});
