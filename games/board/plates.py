"""The plate of each other seat, from the partials in templates/board/table.html."""

from functools import lru_cache

from django.utils.safestring import SafeString

from games.common.markup import cache_per_language, join_markup, render_compact, wrap_partial
from games.common.numbers import score, signed
from games.rummy import SeatView
from games.rummy.scoring import laid_points
from games.tables.state import SeatState

from .players import Player, Players

MAX_FAN = 13  # static/img/fans.svg has a fan of each size up to this
FEW_CARDS = 2


def clockwise(view: SeatView) -> list[int]:
    """The other seats, from the one after the view's own."""
    own = view.seat or 0
    return [*range(own + 1, view.seats + 1), *range(1, own)]


def other_seats(
    view: SeatView,
    seats: tuple[SeatState, ...],
    players: Players,
    last_turns: dict[int, SafeString],
    look_url: str = "",
) -> SafeString:
    """A replay has no `look_url` to post to."""
    laid = points_laid(view)
    return join_markup(
        _seat(
            players[n - 1],
            view.totals[n - 1],
            laid[n - 1],
            view.hand_sizes[n - 1],
            last_turns.get(n, ""),
            _absence(seats[n - 1]),
            n == view.turn,
            look_url,
        )
        for n in clockwise(view)
    )


@cache_per_language(2048)
def _seat(
    player: Player,
    total: int,
    laid: int,
    hand_size: int,
    last_turn: str,
    absence: str,
    on_turn: bool,
    look_url: str,
) -> SafeString:
    slots: dict[str, object] = {
        "name": player.name,
        "mark": player.mark,
        "look_url": look_url,
        "total": score(total),
        "laid": signed(laid),
        "holds": _holds(hand_size),
        "last_turn": last_turn,
    }
    return wrap_partial(
        "board/table.html#seat",
        slots,
        number=player.number,
        level=player.level,
        portrait=player.portrait,
        absence=absence,
        on_turn=on_turn,
        is_live=bool(look_url),
    )


@cache_per_language(128)
def _holds(size: int) -> SafeString:
    context = {"size": size, "fan": min(size, MAX_FAN), "is_few": size <= FEW_CARDS}
    return render_compact("board/table.html#holds", context)


def _absence(seat: SeatState) -> str:
    if seat.stand_in:
        return "stand-in"
    return "" if seat.connected or seat.level else "away"


def points_laid(view: SeatView) -> list[int]:
    return _laid_points(view.rules, view.melds, view.seats)


_laid_points = lru_cache(maxsize=1024)(laid_points)
