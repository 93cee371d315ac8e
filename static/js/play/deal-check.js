// Notes what this browser sees of each deal, and has it checked when the round is over.
import { $ } from "../common/dom.js";
import * as hand from "./hand.js";
import { notes, showVerdict } from "../tables/checking.js";
import { contributions, randomnessFor, takeOffered } from "../tables/randomness.js";
import { request } from "./transport.js";

const keyOf = (round) => `${document.body.dataset.url}${round}`;
const note = (round, more) => notes.set(keyOf(round), { ...notes.get(keyOf(round)), ...more });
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

export const contributionToNextDeal = () => contributions.get(notes.get(keyOf(Number($("#table").dataset.round) + 1))?.commitment);

export function watchDeals(state, drew) {
  const [round, seat] = [Number(state.round), Number(state.seat)];
  if (!seat) return;
  const commitment = $("#table [data-commitment]")?.dataset.commitment;
  if (commitment && state.status !== "finished") contribute(round + 1, commitment);
  if (state.status === "playing" && !state.companion) witness(state, drew);
  if ($("#table #fair")) showVerdict(document.body.dataset, round, seat);
}

const offered = takeOffered();
if (offered && !notes.get(keyOf(1))) note(1, { commitment: offered });
