"""The parts of a round in progress: seats, melds, pile and hand."""

from collections import Counter

from django.utils.safestring import SafeString

from games.rummy import Cards, Meld, Rules, SeatView
from games.rummy.scoring import laid_points
from games.services.scenes import Chair

from . import cards
from .choice import Choice
from .markup import around, joined, part, remembered
from .players import Players


@remembered(2048)
def laid(rules: Rules, melds: tuple[Meld, ...], seats: int) -> tuple[int, ...]:
    return tuple(laid_points(rules, melds, seats))


def opponents(
    view: SeatView, chairs: tuple[Chair, ...], players: Players, choice: Choice
) -> SafeString:
    """Clockwise from the viewer."""
    absences = tuple(map(_absence, chairs))
    points = laid(view.rules, view.melds, view.seats)
    seats = _seats(
        players, absences, view.totals, points, view.hand_sizes, view.turn, choice.player
    )
    return joined(seats[view.seat :] + seats[: view.seat - 1] if view.seat else seats)


@remembered(256)
def _seats(
    players: Players,
    absences: tuple[str, ...],
    totals: tuple[int, ...],
    points: tuple[int, ...],
    holds: tuple[int, ...],
    turn: int,
    shown: int,
) -> list[SafeString]:
    return [
        part(
            "board.html#seat",
            player=player,
            total=totals[index],
            laid=points[index],
            holds=holds[index],
            absence=absences[index],
            on_turn=player.number == turn,
            shown=player.number == shown,
        )
        for index, player in enumerate(players)
    ]


def _absence(chair: Chair) -> str:
    if chair.stand_in:
        return "stand-in"
    return "" if chair.connected or chair.level else "away"


@remembered(2048)
def melds(
    all_melds: tuple[Meld, ...], players: Players, lit: frozenset[int] = frozenset()
) -> SafeString:
    return joined(_meld(meld, n, players, n in lit) for n, meld in enumerate(all_melds, start=1))


@remembered(4096)
def _meld(meld: Meld, number: int, players: Players, lit: bool) -> SafeString:
    faces = joined(
        cards.face(card)
        if seat == meld.owner
        else cards.added_face(card, seat, players[seat - 1].mark, players[seat - 1].name)
        for card, seat in zip(meld.cards, meld.scorers, strict=True)
    )
    return around("board.html#meld", faces, number=number, owner=players[meld.owner - 1], lit=lit)


@remembered(2048)
def pile(spread: Cards, takeable: tuple[int, ...], picked: int) -> SafeString:
    depths = range(len(spread), 0, -1)
    return joined(
        cards.pile_card(
            card, depth, depth == picked if picked else depth in takeable, depth <= picked
        )
        for card, depth in zip(spread, depths, strict=True)
    )


@remembered(4096)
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
