"""The markup of the table's regions, from the partials in templates/board/table.html."""

import time
from collections import Counter
from functools import lru_cache

from django.utils.safestring import SafeString

from games.common import cards
from games.common.markup import cache_per_language, join_markup, render_partial, wrap_partial
from games.common.numbers import score, signed
from games.rummy import Cards, Meld, SeatView
from games.rummy.scoring import laid_points
from games.tables.state import SeatState

from .controls import Button
from .players import Player, Players


def other_seats(
    view: SeatView, seats: tuple[SeatState, ...], players: Players, code: str = ""
) -> SafeString:
    """Clockwise from the seat after the view's own. A replay has no table `code` to post to."""
    rows = zip(players, seats, view.totals, points_laid(view), view.hand_sizes, strict=True)
    plates = [
        _seat(player, total, laid, hand_size, _absence(seat), seat.number == view.turn, code)
        for player, seat, total, laid, hand_size in rows
        if seat.number != view.seat
    ]
    first = view.seat - 1 if view.seat else 0
    return join_markup(plates[first:] + plates[:first])


@cache_per_language(2048)
def _seat(
    player: Player, total: int, laid: int, hand_size: int, absence: str, on_turn: bool, code: str
) -> SafeString:
    slots: dict[str, object] = {
        "total": score(total),
        "laid": signed(laid),
        "hand_size": render_partial("board/table.html#hand-size", size=hand_size),
    }
    return wrap_partial(
        "board/table.html#seat", slots, player=player, absence=absence, on_turn=on_turn, code=code
    )


def _absence(seat: SeatState) -> str:
    if seat.stand_in:
        return "stand-in"
    return "" if seat.connected or seat.level else "away"


def points_laid(view: SeatView) -> list[int]:
    return _laid_points(view.rules, view.melds, view.seats)


_laid_points = lru_cache(maxsize=1024)(laid_points)


@cache_per_language(2048)
def melds(
    all_melds: tuple[Meld, ...], players: Players, lit: frozenset[int] = frozenset()
) -> SafeString:
    return join_markup(
        _meld(meld, n, players, n in lit) for n, meld in enumerate(all_melds, start=1)
    )


@cache_per_language(4096)
def _meld(meld: Meld, number: int, players: Players, lit: bool) -> SafeString:
    faces = join_markup(
        cards.face(card)
        if seat == meld.owner
        else cards.added_face(card, seat, players[seat - 1].mark, players[seat - 1].name)
        for card, seat in zip(meld.cards, meld.scorers, strict=True)
    )
    slots: dict[str, object] = {"cards": faces, "owner": players[meld.owner - 1].tag}
    return wrap_partial("board/table.html#meld", slots, number=number, lit=lit)


def stock(size: int, lit: bool) -> SafeString:
    return render_partial("board/table.html#stock", size=size, lit=lit and size > 0)


@cache_per_language(1024)
def pile(spread: Cards, takeable: tuple[int, ...], picked: int) -> SafeString:
    depths = range(len(spread), 0, -1)
    return join_markup(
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
    return join_markup(markup)


def clock(deadline: float) -> SafeString:
    if not deadline:
        return SafeString("")
    left = max(0, round(deadline - time.time()))
    text = f"{left // 3600} h" if left >= 3600 else f"{left // 60}:{left % 60:02}"
    return wrap_partial("board/table.html#clock", {"seconds": left, "text": text})


@cache_per_language(2048)
def buttons(shown: tuple[Button, ...], code: str) -> SafeString:
    # Most buttons post to the form's own URL, and so are the same at every table.
    return join_markup(
        render_partial("board/table.html#button", button=button, code=code if button.action else "")
        for button in shown
    )


def log(turns: list[SafeString]) -> SafeString:
    return wrap_partial("board/side.html#log", {"turns": join_markup(map(_log_turn, turns))})


@lru_cache(maxsize=4096)
def _log_turn(sentence: SafeString) -> SafeString:
    return wrap_partial("board/side.html#log-turn", {"sentence": sentence})
