"""What the regions of a round show: the seats, the melds, the pile and the hand."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.common import cards
from games.common.markup import cache_per_language, join_markup
from games.rummy import Cards, Meld, SeatView
from games.rummy.scoring import laid_points
from games.tables.state import SeatState

from .players import Player, Players


class SeatPlate(NamedTuple):
    player: Player
    total: int
    laid: int
    hand_size: int
    absence: str  # "away", "stand-in" or empty
    on_turn: bool


class ShownMeld(NamedTuple):
    number: int
    faces: SafeString
    owner: Player
    lit: bool


def seat_plates(view: SeatView, seats: tuple[SeatState, ...], players: Players) -> list[SeatPlate]:
    """Every seat's plate, clockwise from the one after the view's own seat, which comes last."""
    laid = _laid_points(view.rules, view.melds, view.seats)
    plates = [
        SeatPlate(player, total, points, hand_size, _absence(seat), seat.number == view.turn)
        for seat, player, total, points, hand_size in zip(
            seats, players, view.totals, laid, view.hand_sizes, strict=True
        )
    ]
    return plates[view.seat :] + plates[: view.seat] if view.seat else plates


_laid_points = lru_cache(maxsize=1024)(laid_points)


def _absence(seat: SeatState) -> str:
    if seat.stand_in:
        return "stand-in"
    return "" if seat.connected or seat.level else "away"


@cache_per_language(4096)
def shown_melds(
    melds: tuple[Meld, ...], players: Players, lit: frozenset[int] = frozenset()
) -> tuple[ShownMeld, ...]:
    return tuple(
        ShownMeld(number, _meld_faces(meld, players), players[meld.owner - 1], number in lit)
        for number, meld in enumerate(melds, start=1)
    )


def _meld_faces(meld: Meld, players: Players) -> SafeString:
    return join_markup(
        cards.face(card)
        if seat == meld.owner
        else cards.added_face(card, seat, players[seat - 1].mark, players[seat - 1].name)
        for card, seat in zip(meld.cards, meld.scorers, strict=True)
    )


@cache_per_language(1024)
def pile_cards(spread: Cards, takeable: tuple[int, ...], picked: int) -> SafeString:
    depths = range(len(spread), 0, -1)
    return join_markup(
        cards.pile_card(
            card, depth, depth == picked if picked else depth in takeable, depth <= picked
        )
        for card, depth in zip(spread, depths, strict=True)
    )


@cache_per_language(4096)
def hand_cards(held: Cards, fresh: Cards, owed: frozenset[object], ticked: Cards) -> SafeString:
    copies: Counter[object] = Counter()
    markup = []
    for card in cards.in_hand_order(held):
        copies[card] += 1
        copy = copies[card]
        is_fresh = copy <= fresh.count(card)
        is_owed = is_fresh and owed == {card}
        markup.append(cards.hand_card(card, copy, is_fresh, is_owed, copy <= ticked.count(card)))
    return join_markup(markup)
