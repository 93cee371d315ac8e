"""How a round ended."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.rummy.scoring import Tally, tallies
from games.services.scenes import Chair, Scene

from . import cards
from .markup import part, remembered
from .players import Player, players_of


class Line(NamedTuple):
    player: Player
    tally: Tally
    left: SafeString  # the cards
    total: int
    chair: Chair


@remembered(64)
def tallies_of(scene: Scene) -> SafeString:
    """Each player's round, the leader first."""
    view = scene.view(None)
    counted = tallies(view.rules, view.melds, view.shown_hands)
    hands = (cards.faces(cards.in_hand_order(hand)) for hand in view.shown_hands)
    lines = map(Line, players_of(scene.chairs), counted, hands, view.totals, scene.chairs)
    ranked = tuple(sorted(lines, key=lambda line: -line.total))
    return part("tallies.html", lines=ranked, has_bonus=view.rules.out_bonus > 0)
