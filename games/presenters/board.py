"""The parts of a round in progress: seats, melds, pile and hand."""

from collections import Counter

from django.utils.safestring import SafeString

from games.rummy import Cards, Meld, Rules, SeatView
from games.rummy.scoring import laid_points
from games.services.scenes import Chair

from . import cards
from .choice import Choice
from .markup import joined, part, remembered
from .players import Players


@remembered(2048)
def laid(rules: Rules, melds: tuple[Meld, ...], seats: int) -> list[int]:
    return laid_points(rules, melds, seats)


def opponents(
    view: SeatView, chairs: tuple[Chair, ...], players: Players, choice: Choice
) -> SafeString:
    """Clockwise from the viewer."""
    points = laid(view.rules, view.melds, view.seats)
    clockwise = players[view.seat :] + players[: view.seat - 1] if view.seat else players
    return joined(
        part(
            "board.html#seat",
            player=player,
            total=view.totals[player.number - 1],
            laid=points[player.number - 1],
            holds=view.hand_sizes[player.number - 1],
            absence=_absence(chairs[player.number - 1]),
            on_turn=player.number == view.turn,
            shown=player.number == choice.player,
        )
        for player in clockwise
    )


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
    return part(
        "board.html#meld", number=number, faces=faces, owner=players[meld.owner - 1], lit=lit
    )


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
