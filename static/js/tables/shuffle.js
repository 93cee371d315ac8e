// The shuffle of docs/fair-deals.md, written a second time so that it can check the first.

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANGE = 2 ** 32;

export const hex = (bytes) => [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
export const digest = async (text) => hex(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));

/** `randomness` has one text for each seat. Returns the deck, and the seat that the lot picks. */
export async function shuffled(seed, randomness, jokers) {
  const key = await digest([seed, ...randomness].join("|"));
  let index = 0;
  async function below(bound) {
    const number = parseInt((await digest(`${key}:${index++}`)).slice(0, 8), 16);
    return number < RANGE - (RANGE % bound) ? number % bound : below(bound);
  }

  const one = [..."CDHS"].flatMap((suit) => RANKS.map((rank) => rank + suit)).concat(jokers ? ["JK", "JK"] : []);
  const deck = randomness.length > 4 ? [...one, ...one] : one;
  for (let last = deck.length - 1; last > 0; last--) {
    const other = await below(last + 1);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return { deck, lot: (await below(randomness.length)) + 1 };
}
