"""How each player is named on the table."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common.markup import cache_per_language
from games.models import Level
from games.tables.state import SeatState


class Player(NamedTuple):
    number: int
    name: str
    mark: str  # an initial or two, different for each player
    level: str  # a computer's, in words
    is_viewer: bool
    tag: SafeString  # the name, or "You", in the seat's colour


Players = tuple[Player, ...]


def get_players(seats: tuple[SeatState, ...], viewer_seat: int | None = None) -> Players:
    return _players(tuple((s.name, s.level, s.user_id is not None) for s in seats), viewer_seat)


@cache_per_language(8192)
def _players(seats: tuple[tuple[str, str, bool], ...], viewer_seat: int | None) -> Players:
    names = [name or (_("Guest") if known else _("Former player")) for name, _level, known in seats]
    levels = [str(Level(level).label) if level else "" for _name, level, _known in seats]
    players = []
    for number, (name, level) in enumerate(zip(names, levels, strict=True), start=1):
        is_viewer = number == viewer_seat
        tag = format_html('<bdi data-s="{}">{}</bdi>', number, _("You") if is_viewer else name)
        players.append(Player(number, name, _mark(name, number, names), level, is_viewer, tag))
    return tuple(players)


def _mark(name: str, number: int, names: list[str]) -> str:
    for length in (1, 2):
        if sum(other[:length].lower() == name[:length].lower() for other in names) == 1:
            return name[:length].capitalize()
    return f"{name[0].upper()}{number}"
