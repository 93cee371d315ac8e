// Checks a finished round's deal against what this browser saw for itself.
import { $ } from "../common/dom.js";
import { contributions, storedMap } from "./randomness.js";
import { digest, shuffled } from "./shuffle.js";

export const notes = storedMap("rounds"); // the commitment, the first hand, and each card drawn
const verdicts = new Map();
const same = (a, b) => a.join() === b.join();

async function check({ url, recordUrl }, round, seat) {
  const seen = notes.get(`${url}${round}`);
  // A sealed deal is the same at many tables, so no browser adds to it.
  const isShared = "sealed" in $("#fair").dataset;
  const own = isShared ? "" : contributions.get(seen?.commitment);
  if (!crypto.subtle) return "insecure";
  if (own === undefined || !seen?.commitment || !seen.hand) return "unchecked";
  const response = await fetch(recordUrl);
  if (isShared && response.status === 403) return "sealed";
  const section = (await response.text()).split(/^Round \d+$/m)[round] ?? "";
  const line = (label) => new RegExp(`^${label}: (.*)$`, "m").exec(section)?.[1] ?? "";
  const cards = (label) => line(label).split(" ");
  const seats = section.match(/^Hand /gm).map((_, index) => index + 1);
  const randomness = seats.map((number) => line(`Randomness ${number}`));
  // Another tab or device of this player's may have dealt instead.
  if (line("Commitment") !== seen.commitment || randomness[seat - 1] !== own) return "unchecked";

  const { deck, lot } = await shuffled(
    line("Seed"),
    randomness,
    /^(Hand|Pile|Stock).*JK/m.test(section),
  );
  const dealt = seats.length * seen.hand.length;
  const handOf = (number) =>
    deck
      .slice(0, dealt)
      .filter((_, index) => index % seats.length === number - 1)
      .sort();
  const holds = [
    (await digest(line("Seed"))) === seen.commitment,
    !isShared || randomness.join("") === "",
    same(handOf(seat), seen.hand),
    seats.every((number) => same(handOf(number), cards(`Hand ${number}`).sort())),
    same(deck.slice(dealt), [...cards("Pile"), ...cards("Stock")]),
    Object.entries(seen.drawn ?? {}).every(([left, card]) => deck[deck.length - 1 - left] === card),
    round > 1 || line("Starts") === `${lot}`,
  ];
  return holds.every(Boolean) ? "checked" : "failed";
}

/** `table` holds the table's `url` and its `recordUrl`. */
export async function showVerdict(table, round, seat) {
  if (!verdicts.has(round))
    verdicts.set(
      round,
      check(table, round, seat).catch(() => "unchecked"),
    );
  const verdict = await verdicts.get(round);
  const place = $("#fair");
  if (place) Object.assign(place, { textContent: place.dataset[verdict], className: verdict });
}
