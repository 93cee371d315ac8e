// A position in a replay: the round, the moves made, and whose view is shown.

export function parsePosition(query) {
  const fields = new URLSearchParams(query);
  const [round, at, seat] = ["round", "at", "as"].map((name) => Number(fields.get(name)));
  return { round, at, seat };
}

export const toQuery = ({ round, at, seat }) => `?round=${round}&at=${at}&as=${seat}`;

/**
 * Where each button leads, by its id. `lengths` has the number of moves in each round.
 * The links lead to the same places, but only from the position that has arrived.
 */
export function steps(position, lengths) {
  const { round, at } = position;
  const to = (round, at) => ({ ...position, round, at });
  const last = lengths[round - 1];
  const roundBefore = round > 1 ? to(round - 1, lengths[round - 2]) : position;
  const roundAfter = round < lengths.length ? to(round + 1, 0) : position;
  return {
    first: to(round, 0),
    back: at > 0 ? to(round, at - 1) : roundBefore,
    forward: at < last ? to(round, at + 1) : roundAfter,
    last: to(round, last),
  };
}
