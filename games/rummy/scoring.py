"""What cards are worth, and who has won."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .cards import ACE, JACK, Card
from .melds import Meld
from .rules import Rules

JOKER_POINTS = 15


class Tally(NamedTuple):
    """One seat's round."""

    laid: int
    left: int
    bonus: int
    fine: int  # for lost gambles

    @property
    def score(self) -> int:
        return self.laid - self.left + self.bonus - self.fine


def points(rules: Rules, card: Card, low_in_run: bool = False) -> int:
    if card.joker:
        return JOKER_POINTS
    if card.rank == ACE:
        return rules.low_ace if low_in_run else rules.high_ace
    if card.rank >= JACK:
        return 10
    if rules.values == "face":
        return card.rank
    return 10 if card.rank == 10 and rules.values == "swedish" else 5


def hand_points(rules: Rules, hand: Iterable[Card]) -> int:
    return sum(points(rules, card) for card in hand)


def scored_cards(rules: Rules, melds: Iterable[Meld]) -> Iterator[tuple[int, Card, int]]:
    """Each card on the table: the seat that scores it, the card and its points."""
    for meld in melds:
        low_in_run = meld.is_run
        for seat, card in zip(meld.scorers, meld.cards, strict=True):
            yield seat, card, points(rules, card, low_in_run)
            low_in_run = False


def laid_points(rules: Rules, melds: Iterable[Meld], seats: int) -> list[int]:
    totals = [0] * seats
    for seat, _, value in scored_cards(rules, melds):
        totals[seat - 1] += value
    return totals


def tallies(
    rules: Rules, melds: Iterable[Meld], hands: Sequence[Sequence[Card]], lost_gambles: list[int]
) -> tuple[Tally, ...]:
    seats = zip(laid_points(rules, melds, len(hands)), hands, lost_gambles, strict=True)
    return tuple(
        Tally(laid, hand_points(rules, hand), 0 if hand else rules.out_bonus, lost * rules.gamble)
        for laid, hand, lost in seats
    )


def pooled(rules: Rules, scores: Sequence[int]) -> tuple[int, ...]:
    """Give each seat the sum of its own score and its partner's."""
    sides = (rules.side_of(seat, len(scores)) for seat in range(1, len(scores) + 1))
    return tuple(sum(scores[seat - 1] for seat in side) for side in sides)


def averaged(rules: Rules, scores: Sequence[int]) -> tuple[int, ...]:
    """Give each seat the mean of its own score and its partner's."""
    return tuple(total // (2 if rules.partners else 1) for total in pooled(rules, scores))


def winner(rules: Rules, totals: Sequence[int]) -> int | None:
    """The seat that wins on these totals at the end of a round. Of two partners, the lower."""
    best, leaders = max(totals), 2 if rules.partners else 1
    return (
        totals.index(best) + 1 if best >= rules.target and totals.count(best) == leaders else None
    )
