"""How each player is named on the table."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common.markup import cache_per_language
from games.common.opponents import opponent_at
from games.tables.state import SeatState


class Player(NamedTuple):
    number: int
    name: str
    mark: str  # an initial or two, different for each player
    level: str  # a computer's, in words
    is_viewer: bool
    tag: SafeString  # the name, or "You", in the seat's colour
    portrait: str  # its address, for one of the eight opponents


Players = tuple[Player, ...]


def get_players(seats: tuple[SeatState, ...], viewer_seat: int | None = None) -> Players:
    by_viewer = _players_by_viewer(tuple((s.name, s.level, s.user_id is not None) for s in seats))
    return by_viewer[viewer_seat or 0]


@cache_per_language(512)
def _players_by_viewer(seats: tuple[tuple[str, str, bool], ...]) -> list[Players]:
    """As a spectator sees them, and then as each seat does."""
    names = [name or (_("Guest") if known else _("Former player")) for name, _level, known in seats]
    players = tuple(
        _player(number, names, level) for number, (_name, level, _known) in enumerate(seats, 1)
    )
    viewers = [
        p._replace(is_viewer=True, tag=_tag(p.number, _("You")), mark=p.mark if name else _("You"))
        for p, (name, _level, _known) in zip(players, seats, strict=True)
    ]
    return [players, *((*players[: v.number - 1], v, *players[v.number :]) for v in viewers)]


def _player(number: int, names: list[str], level: str) -> Player:
    name, opponent = names[number - 1], opponent_at(level) if level else None
    label = str(opponent.level.label) if opponent else ""
    portrait = opponent.portrait if opponent and opponent.name == name else ""
    return Player(
        number, name, _mark(name, number, names), label, False, _tag(number, name), portrait
    )


def _tag(number: int, name: str) -> SafeString:
    return format_html('<bdi data-s="{}">{}</bdi>', number, name)


def _mark(name: str, number: int, names: list[str]) -> str:
    for length in (1, 2):
        if sum(other[:length].lower() == name[:length].lower() for other in names) == 1:
            return name[:length].capitalize()
    return f"{name[0].upper()}{number}"
