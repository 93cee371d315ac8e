"""How each player is named on the table."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common.opponents import opponent_at
from games.rummy import Rules
from games.tables.state import SeatState


class Player(NamedTuple):
    number: int
    name: str
    mark: str  # an initial or two, different for each player
    level: str  # a computer's, in words
    is_viewer: bool
    portrait: str  # its address, for one of the eight opponents
    side: int  # the lower seat of two partners, or else its own. It decides the colour
    partner: str = ""
    is_viewers_partner: bool = False

    @property
    def band(self) -> str:
        """What marks a card that they have added. It has no room for a word."""
        return "✓" if self.is_viewer else self.mark

    @property
    def tag(self) -> SafeString:
        """The name, or "You", in the seat's colour."""
        name = _("You") if self.is_viewer else self.name
        return format_html('<bdi translate="no" data-s="{}">{}</bdi>', self.side, name)


Players = tuple[Player, ...]


def get_players(
    seats: tuple[SeatState, ...], viewer_seat: int | None = None, rules: Rules | None = None
) -> Players:
    """Without `rules`, nobody is shown as a partner."""
    names = [
        seat.name or (_("Former player") if seat.user_id is None else _("Guest")) for seat in seats
    ]
    players = [_player(seat, names, seat.number == viewer_seat) for seat in seats]
    for side in rules.sides(len(seats)) if rules and rules.partners else ():
        for number, other in (side, side[::-1]):
            players[number - 1] = players[number - 1]._replace(
                side=side[0],
                partner="" if seats[other - 1].is_empty else names[other - 1],
                is_viewers_partner=other == viewer_seat,
            )
    return tuple(players)


def as_sides(players: Players) -> Players:
    """Return a player for each side, under both names, wherever partners have one score."""
    if not any(player.partner for player in players):
        return players
    half = len(players) // 2
    return tuple(map(_as_side, players[:half], players[half:]))


def _as_side(one: Player, other: Player) -> Player:
    first, second = (other, one) if other.is_viewer else (one, other)
    name = f"{_('You') if first.is_viewer else first.name} & {second.name}"
    mark = _("We") if first.is_viewer else first.name[0] + second.name[0]
    return one._replace(name=name, mark=mark, is_viewer=False)


def _player(seat: SeatState, names: list[str], is_viewer: bool) -> Player:
    name, opponent = names[seat.number - 1], opponent_at(seat.level) if seat.level else None
    return Player(
        number=seat.number,
        name=name,
        mark=_("You") if is_viewer and not seat.name else _mark(name, seat.number, names),
        level=str(opponent.level.label) if opponent else "",
        is_viewer=is_viewer,
        portrait=opponent.portrait if opponent and opponent.name == name else "",
        side=seat.number,
    )


def _mark(name: str, number: int, names: list[str]) -> str:
    for length in (1, 2):
        if sum(other[:length].lower() == name[:length].lower() for other in names) == 1:
            return name[:length].capitalize()
    return f"{name[0].upper()}{number}"
