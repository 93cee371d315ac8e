"""How a round ended."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.common import cards
from games.common.markup import cache_per_language, part
from games.rummy.scoring import Tally, tallies
from games.tables.state import SeatState, TableState

from .players import Player, players_of


class TallyRow(NamedTuple):
    player: Player
    tally: Tally
    left: SafeString  # the cards
    total: int
    chair: SeatState


@cache_per_language(64)
def tallies_of(state: TableState) -> SafeString:
    """Each player's round, the leader first."""
    view = state.view(None)
    counted = tallies(view.rules, view.melds, view.shown_hands)
    hands = (cards.faces(cards.in_hand_order(hand)) for hand in view.shown_hands)
    lines = map(TallyRow, players_of(state.seats), counted, hands, view.totals, state.seats)
    ranked = tuple(sorted(lines, key=lambda line: -line.total))
    return part("tallies.html", lines=ranked, has_bonus=view.rules.out_bonus > 0)
