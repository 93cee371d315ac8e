// The player's moves on their way to the server. A move may follow one that is not yet confirmed:
// it is then shown as on its way too, and is sent only if the first was made.
import { notify } from "../common/announce.js";
import { expectAnswer } from "../sockets/connection.js";
import * as hand from "./hand.js";
import { version } from "./state.js";
import { text } from "./texts.js";
import { isOffline, request } from "./transport.js";

let queue = [];

/** The moves that the table on the page does not show yet. */
export const pending = () => queue.filter((move) => move.version >= version());

/** The version that the player's next move would follow. Each move adds one. */
export const nextVersion = () => Math.max(version(), ...queue.map((move) => move.version + 1));

const changed = (result) =>
  document.dispatchEvent(new CustomEvent("moves:changed", { detail: result }));

/** `move` has the `url` and `fields` to post, its `cards`, and the `version` that it follows. */
export function submit(move) {
  if (isOffline()) return notify(text("not-made"), "error");
  const isWaiting = queue.some((earlier) => !earlier.isMade);
  queue = [...queue.filter((earlier) => !earlier.isMade || earlier.version >= version()), move];
  if (move.cards.length) hand.select([]);
  changed();
  if (!isWaiting) send(move);
}

async function send(move) {
  const result = await request(move.url, {
    ...move.fields,
    card: move.cards,
    version: move.version,
  });
  const next = queue[queue.indexOf(move) + 1];
  if (result === "done") {
    move.isMade = true;
    if (next) send(next);
    else if (pending().length) expectAnswer(); // the broadcast, which may have been lost
    return;
  }
  const isStillToMake = move.version >= version();
  if (result === "lost" && (isStillToMake || next)) {
    notify(text(navigator.onLine ? "not-confirmed" : "not-made"), "error");
  }
  queue = queue.slice(0, queue.indexOf(move));
  if (move.cards.length && (isStillToMake || result !== "lost")) hand.select(move.cards);
  changed(result);
}
