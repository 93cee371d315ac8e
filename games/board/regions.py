"""The markup of the table's regions, from the partials in templates/board/table.html."""

import time
from collections import Counter
from functools import lru_cache

from django.urls import reverse
from django.utils.safestring import SafeString

from games.common import cards
from games.common.markup import cache_per_language, join_markup, render_partial, wrap_partial
from games.rummy import Cards, Meld, Rules, SeatView
from games.rummy.cards import write_cards
from games.rummy.lays import Hand
from games.tables.state import TableState

from .controls import Button
from .plates import clockwise
from .players import Players
from .sentences import describe_turn
from .turns import NewCards, Turn


def melds(
    view: SeatView, players: Players, lit: frozenset[int] = frozenset(), new: NewCards = frozenset()
) -> SafeString:
    """A group for each of the other seats, in the order of their plates, and then one's own."""
    return _melds(view.melds, players, (*clockwise(view), view.seat or 0), lit, new)


@cache_per_language(2048)
def _melds(
    all_melds: tuple[Meld, ...],
    players: Players,
    owners: tuple[int, ...],
    lit: frozenset[int],
    new: NewCards,
) -> SafeString:
    groups = dict.fromkeys(owners, "")
    for number, meld in enumerate(all_melds, start=1):
        new_here = tuple(card for card in meld.cards if (number, card) in new) if new else ()
        groups[meld.owner] += _meld(meld, number, players, number in lit, new_here)
    *others, own = (f"<div>{group}</div>" for group in groups.values())
    return SafeString(f'<div class="theirs">{"".join(others)}</div><div class="mine">{own}</div>')


@cache_per_language(2048)
def _meld(meld: Meld, number: int, players: Players, lit: bool, new: Cards) -> SafeString:
    faces = join_markup(
        cards.laid_face(card, card in new)
        if seat == meld.owner
        else cards.added_face(
            card, card in new, seat, players[seat - 1].mark, players[seat - 1].name
        )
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


@lru_cache(maxsize=2048)
def melds_in_hand(rules: Rules, held: Cards) -> str:
    """For sorting: melds that share no card, the longest first, such as `7H 8H 9H,2C 2D 2S`."""
    left, groups = Counter(card for card in held if not card.joker), []
    for meld in sorted(Hand(rules, tuple(left)).new_melds(), key=len, reverse=True):
        if all(left[card] for card in meld):
            left.subtract(meld)
            groups.append(write_cards(meld))
    return ",".join(groups)


def clock(deadline: float) -> SafeString:
    if not deadline:
        return SafeString("")
    left = max(0, round(deadline - time.time()))
    text = f"{left // 3600} h" if left >= 3600 else f"{left // 60}:{left % 60:02}"
    return wrap_partial("board/table.html#clock", {"seconds": left, "text": text})


def table_url(state: TableState) -> str:
    """Each action's address is this and the action's name."""
    return state.address or _url_of(state.code)


@lru_cache(maxsize=512)
def _url_of(code: str) -> str:
    return reverse("table", args=[code])


@cache_per_language(2048)
def buttons(shown: tuple[Button, ...], url: str) -> SafeString:
    # Most buttons post to the form's own URL, and so are the same at every table.
    return join_markup(
        render_partial(
            "board/table.html#button", button=button, url=button.action and f"{url}{button.action}/"
        )
        for button in shown
    )


def log(turns: list[Turn], players: Players, start: int = 0) -> SafeString:
    """The turns from `start` on. The page keeps those that it has before that."""
    items = (_log_turn(describe_turn(players[turn[0].seat - 1], turn)) for turn in turns[start:])
    return wrap_partial("board/side.html#log", {"start": start, "turns": join_markup(items)})


@lru_cache(maxsize=2048)
def _log_turn(sentence: SafeString) -> SafeString:
    return wrap_partial("board/side.html#log-turn", {"sentence": sentence})
