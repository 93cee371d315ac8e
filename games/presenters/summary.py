"""How a round ended."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.rummy import SeatView
from games.rummy.scoring import Tally, tallies
from games.services.scenes import Chair

from . import cards
from .players import Player, Players


class Line(NamedTuple):
    player: Player
    tally: Tally
    left: SafeString  # the cards
    total: int
    chair: Chair


def summary_lines(view: SeatView, players: Players, chairs: tuple[Chair, ...]) -> tuple[Line, ...]:
    """The leader first."""
    counted = tallies(view.rules, view.melds, view.shown_hands)
    hands = (cards.faces(cards.in_hand_order(hand)) for hand in view.shown_hands)
    lines = map(Line, players, counted, hands, view.totals, chairs)
    return tuple(sorted(lines, key=lambda line: -line.total))
