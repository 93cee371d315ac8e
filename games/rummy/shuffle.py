"""Deals that anyone can check. docs/fair-deals.md gives the procedure; it must never change."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from .cards import Cards
from .state import Deal, Game

_RANGE = 2**32


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Proof:
    commitment: str  # the digest of the seed, published before the deal
    seed: str
    randomness: tuple[str, ...]  # each seat's own, or empty

    @classmethod
    def of(cls, seed: str, randomness: tuple[str, ...]) -> "Proof":
        return cls(digest(seed), seed, randomness)


def shuffled(deck: Cards, proof: Proof) -> tuple[Cards, int]:
    """The deck's order, and the seat that the lot picks."""
    key = digest("|".join([proof.seed, *proof.randomness]))
    numbers = (int(digest(f"{key}:{index}")[:8], 16) for index in count())
    cards = list(deck)
    for last in range(len(cards) - 1, 0, -1):
        other = _below(last + 1, numbers)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards), _below(len(proof.randomness), numbers) + 1


def next_deal(game: Game, proof: Proof) -> Deal:
    deck, by_lot = shuffled(game.rules.deck(game.seats), proof)
    return deal_from(game, deck, game.after(game.starter) if game.results else by_lot)


def deal_from(game: Game, deck: Cards, starter: int) -> Deal:
    dealt = game.seats * game.rules.hand_size(game.seats)
    hands = tuple(deck[seat : dealt : game.seats] for seat in range(game.seats))
    return Deal(starter, hands, pile=deck[dealt : dealt + 1], stock=deck[dealt + 1 :])


def proves(proof: Proof, game: Game, deal: Deal, *, any_starter: bool = False) -> bool:
    """Whether `deal`, as the next round of `game`, follows from `proof`."""

    def essence(deal: Deal) -> object:
        return (
            any_starter or deal.starter,
            [*map(sorted, deal.hands)],
            deal.pile,
            deal.stock,
            deal.melds,
        )

    expected = next_deal(game, proof)
    return digest(proof.seed) == proof.commitment and essence(deal) == essence(expected)


def _below(bound: int, numbers: Iterator[int]) -> int:
    # Numbers past the last whole multiple of `bound` would favour the low results.
    return next(number for number in numbers if number < _RANGE - _RANGE % bound) % bound
