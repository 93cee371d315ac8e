// Checks a finished round's deal against what this browser saw for itself.
import { $ } from "../common/dom.js";
import * as hand from "./hand.js";
import { contributions, storedMap, randomnessFor, takeOffered } from "../tables/randomness.js";
import { digest, shuffled } from "../tables/shuffle.js";
import { request } from "./transport.js";

const notes = storedMap("rounds"); // the commitment, the first hand, and each card drawn
const verdicts = new Map();
const keyOf = (round) => `${document.body.dataset.url}${round}`;
const note = (round, more) => notes.set(keyOf(round), { ...notes.get(keyOf(round)), ...more });
const same = (a, b) => a.join() === b.join();
let contributed;

async function contribute(round, commitment) {
  // Only the first commitment for a round is answered, or the server could pick among several.
  if (!notes.get(keyOf(round))?.commitment) note(round, { commitment });
  if (notes.get(keyOf(round))?.commitment === commitment && contributed !== commitment) {
    contributed = commitment;
    const fields = { commitment, randomness: randomnessFor(commitment) };
    if ((await request(document.body.dataset.contributeUrl, fields)) === "lost") contributed = undefined;
  }
}

function witness({ round, untouched }, drew) {
  const seen = notes.get(keyOf(round));
  if (!seen?.hand && untouched) note(round, { hand: hand.cards().map((card) => card.dataset.card).sort() });
  if (drew) note(round, { drawn: { ...seen?.drawn, [$("#stock").textContent]: $("#hand .fresh").dataset.card } });
}

async function check(round, seat) {
  const seen = notes.get(keyOf(round));
  const own = contributions.get(seen?.commitment);
  if (!own || !seen.hand || !crypto.subtle) return "unchecked";
  const record = await (await fetch(document.body.dataset.recordUrl)).text();
  const section = record.split(/^Round \d+$/m)[round] ?? "";
  const line = (label) => new RegExp(`^${label}: (.*)$`, "m").exec(section)?.[1] ?? "";
  const cards = (label) => line(label).split(" ");
  const seats = section.match(/^Hand /gm).map((_, index) => index + 1);
  const randomness = seats.map((number) => line(`Randomness ${number}`));
  // Another tab or device of this player's may have dealt instead.
  if (line("Commitment") !== seen.commitment || randomness[seat - 1] !== own) return "unchecked";

  const { deck, lot } = await shuffled(line("Seed"), randomness, /^(Hand|Pile|Stock).*JK/m.test(section));
  const dealt = seats.length * seen.hand.length;
  const handOf = (number) => deck.slice(0, dealt).filter((_, index) => index % seats.length === number - 1).sort();
  const holds = [
    (await digest(line("Seed"))) === seen.commitment,
    same(handOf(seat), seen.hand),
    seats.every((number) => same(handOf(number), cards(`Hand ${number}`).sort())),
    same(deck.slice(dealt), [...cards("Pile"), ...cards("Stock")]),
    Object.entries(seen.drawn ?? {}).every(([left, card]) => deck[deck.length - 1 - left] === card),
    round > 1 || line("Starts") === `${lot}`,
  ];
  return holds.every(Boolean) ? "checked" : "failed";
}

async function showVerdict(round, seat) {
  if (!verdicts.has(round)) verdicts.set(round, check(round, seat).catch(() => "unchecked"));
  const verdict = await verdicts.get(round);
  const place = $("#fair");
  if (place) Object.assign(place, { textContent: place.dataset[verdict], className: verdict });
}

export const contributionToNextDeal = () => contributions.get(notes.get(keyOf(Number($("#table").dataset.round) + 1))?.commitment);

export function watchDeals(state, drew) {
  const [round, seat] = [Number(state.round), Number(state.seat)];
  if (!seat) return;
  const commitment = $("#table [data-commitment]")?.dataset.commitment;
  if (commitment && state.status !== "finished") contribute(round + 1, commitment);
  if (state.status === "playing") witness(state, drew);
  if ($("#fair")) showVerdict(round, seat);
}

const offered = takeOffered();
if (offered && !notes.get(keyOf(1))) note(1, { commitment: offered });
