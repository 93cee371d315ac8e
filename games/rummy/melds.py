"""Sets and runs: what makes one, and how one grows."""

from typing import NamedTuple

from .cards import ACE, HIGH_ACE, KING, Card, Cards
from .reasons import IllegalMove, Reason
from .rules import Rules

SHORTEST, LARGEST_SET, LONGEST_RUN = 3, 4, 13


class Meld(NamedTuple):
    owner: int
    cards: Cards  # a run's lie from low to high
    scorers: tuple[int, ...]  # the seat that laid each card

    @property
    def is_run(self) -> bool:
        return self.cards[0].rank != self.cards[1].rank

    @property
    def low(self) -> int:
        return self.cards[0].rank

    @property
    def high(self) -> int:
        """The place of a run's last card: 14 for an ace above the king."""
        return self.low + len(self.cards) - 1


def new_meld(rules: Rules, seat: int, cards: Cards) -> Meld:
    return Meld(seat, _arranged(rules, cards), (seat,) * len(cards))


def extended(rules: Rules, meld: Meld, seat: int, cards: Cards) -> Meld:
    low_ace_stays = meld.is_run and meld.low == ACE
    try:
        grown = _arranged(rules, meld.cards + cards, low_ace_stays)
    except IllegalMove as refusal:
        if refusal.reason is Reason.NOT_A_MELD:
            raise IllegalMove(Reason.DOES_NOT_FIT, cards) from None
        raise
    before = grown.index(meld.cards[0])
    after = len(cards) - before
    return Meld(meld.owner, grown, (seat,) * before + meld.scorers + (seat,) * after)


def _arranged(rules: Rules, cards: Cards, low_ace_stays: bool = False) -> Cards:
    if len(cards) < SHORTEST:
        raise IllegalMove(Reason.TOO_FEW_CARDS)
    if all(card.joker for card in cards):
        raise IllegalMove(Reason.ONLY_JOKERS)
    if not all(card.rank for card in cards):
        raise IllegalMove(Reason.JOKER_UNNAMED)
    if len({card.rank for card in cards}) == 1:
        return _as_set(cards)
    return _as_run(rules, cards, low_ace_stays)


def _as_set(cards: Cards) -> Cards:
    if any(card.joker and card.suit for card in cards):
        raise IllegalMove(Reason.JOKER_UNNAMED)
    suits = [card.suit for card in cards if not card.joker]
    if len(cards) > LARGEST_SET or len(set(suits)) < len(suits):
        raise IllegalMove(Reason.SUIT_TWICE)
    return cards


def _as_run(rules: Rules, cards: Cards, low_ace_stays: bool) -> Cards:
    ranks = {card.rank for card in cards}
    if len({card.suit for card in cards}) > 1 or len(ranks) < len(cards):
        raise IllegalMove(Reason.NOT_A_MELD)
    fits_high = _in_a_row({HIGH_ACE if rank == ACE else rank for rank in ranks})
    if fits_high and rules.top_of_run == HIGH_ACE and not low_ace_stays:
        return tuple(sorted(cards, key=_rank_with_ace_high))
    if _in_a_row(ranks):
        return tuple(sorted(cards))
    if fits_high:
        raise IllegalMove(Reason.ACE_IS_LOW)
    turns_the_corner = _in_a_row(set(range(ACE, KING + 1)) - ranks)
    raise IllegalMove(Reason.ROUND_THE_CORNER if turns_the_corner else Reason.NOT_A_MELD)


def _rank_with_ace_high(card: Card) -> int:
    return HIGH_ACE if card.rank == ACE else card.rank


def _in_a_row(ranks: set[int]) -> bool:
    return max(ranks) - min(ranks) == len(ranks) - 1
