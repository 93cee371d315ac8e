"""A record as text."""

from collections.abc import Iterator

from ..cards import write_cards
from .model import Record, RecordedRound


def write_record(record: Record) -> str:
    lines = [f"Rules: {record.rules}"]
    for seat, name in enumerate(record.names, start=1):
        # A line break in a name would let it pass for a line of the record.
        lines.append(" ".join(["Player", f"{seat}:", *name.split()]))
    if any(record.scores):
        lines.append("Scores: " + " ".join(map(str, record.scores)))
    for recorded in record.rounds:
        lines += ["", *_round_lines(recorded)]
    return "\n".join(lines) + "\n"


def _round_lines(recorded: RecordedRound) -> Iterator[str]:
    deal, proof = recorded.deal, recorded.proof
    yield f"Round {recorded.number}"
    if proof:
        yield f"Commitment: {proof.commitment}"
        yield f"Seed: {proof.seed}"
        yield from (f"Randomness {n}: {own}" for n, own in enumerate(proof.randomness, 1) if own)
    yield f"Starts: {deal.starter}"
    yield from (f"Hand {seat}: {write_cards(hand)}" for seat, hand in enumerate(deal.hands, 1))
    yield from (f"Laid {meld.owner}: {write_cards(meld.cards)}" for meld in deal.melds)
    yield f"Pile: {write_cards(deal.pile)}".rstrip()
    yield f"Stock: {write_cards(deal.stock)}".rstrip()
    if recorded.moves:
        yield ""
        yield from (f"{seat} {move}" for seat, move, _ in recorded.moves)
