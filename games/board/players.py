"""Players' names. Shared markup names everyone, and `to_viewer` turns one of them into "You"."""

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
    tag: SafeString


Players = tuple[Player, ...]


def players_of(seats: tuple[SeatState, ...]) -> Players:
    return _players(tuple((c.name, c.level, c.user_id is not None) for c in seats))


@cache_per_language(2048)
def _players(seats: tuple[tuple[str, str, bool], ...]) -> Players:
    names = [name or (_("Guest") if known else _("Former player")) for name, _level, known in seats]
    return tuple(
        Player(
            number,
            name,
            _mark(name, number, names),
            str(Level(level).label) if level else "",
            format_html('<bdi data-s="{}">{}</bdi>', number, name),
        )
        for number, (name, (_name, level, _known)) in enumerate(
            zip(names, seats, strict=True), start=1
        )
    )


def _mark(name: str, number: int, names: list[str]) -> str:
    for length in (1, 2):
        if sum(other[:length].lower() == name[:length].lower() for other in names) == 1:
            return name[:length].capitalize()
    return f"{name[0].upper()}{number}"


def to_viewer(markup: str, players: Players, seat: int | None) -> SafeString:
    if seat is None:
        return SafeString(markup)
    return SafeString(markup.replace(players[seat - 1].tag, _you(seat)))


@cache_per_language(32)
def _you(seat: int) -> SafeString:
    return format_html('<bdi data-s="{}">{}</bdi>', seat, _("You"))
