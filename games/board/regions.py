"""The parts of a round in progress: seats, melds, pile and hand."""

from collections import Counter

from django.utils.safestring import SafeString

from games.common import cards
from games.common.markup import around, cache_per_language, joined, part
from games.rummy import Cards, Meld, SeatView
from games.tables.state import SeatState

from .players import Players


def seats(
    view: SeatView, seats: tuple[SeatState, ...], players: Players, laid: list[int]
) -> list[SafeString]:
    rows = zip(players, seats, view.totals, laid, view.hand_sizes, strict=False)
    return [
        part(
            "table.html#seat",
            player=player,
            total=total,
            laid=points,
            holds=holds,
            absence=_absence(chair),
            on_turn=player.number == view.turn,
        )
        for player, chair, total, points, holds in rows
    ]


def clockwise(all_seats: list[SafeString], viewer: int | None) -> SafeString:
    """The others, starting with the one after the viewer."""
    return joined(all_seats[viewer:] + all_seats[: viewer - 1] if viewer else all_seats)


def _absence(chair: SeatState) -> str:
    if chair.stand_in:
        return "stand-in"
    return "" if chair.connected or chair.level else "away"


def melds(
    all_melds: tuple[Meld, ...], players: Players, lit: frozenset[int] = frozenset()
) -> SafeString:
    return joined(_meld(meld, n, players, n in lit) for n, meld in enumerate(all_melds, start=1))


@cache_per_language(4096)
def _meld(meld: Meld, number: int, players: Players, lit: bool) -> SafeString:
    faces = joined(
        cards.face(card)
        if seat == meld.owner
        else cards.added_face(card, seat, players[seat - 1].mark, players[seat - 1].name)
        for card, seat in zip(meld.cards, meld.scorers, strict=True)
    )
    return around("table.html#meld", faces, number=number, owner=players[meld.owner - 1], lit=lit)


@cache_per_language(1024)
def pile(spread: Cards, takeable: tuple[int, ...], picked: int) -> SafeString:
    depths = range(len(spread), 0, -1)
    return joined(
        cards.pile_card(
            card, depth, depth == picked if picked else depth in takeable, depth <= picked
        )
        for card, depth in zip(spread, depths, strict=True)
    )


@cache_per_language(4096)
def hand(held: Cards, fresh: Cards, owed: frozenset[object], ticked: Cards) -> SafeString:
    copies: Counter[object] = Counter()
    markup = []
    for card in cards.in_hand_order(held):
        copies[card] += 1
        copy = copies[card]
        is_fresh = copy <= fresh.count(card)
        is_owed = is_fresh and owed == {card}
        markup.append(cards.hand_card(card, copy, is_fresh, is_owed, copy <= ticked.count(card)))
    return joined(markup)
