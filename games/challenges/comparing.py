"""Two rounds on the same cards, turn by turn."""

from itertools import takewhile, zip_longest
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games import rummy
from games.board.players import get_players
from games.board.turns import Turn, in_brief, split_turns
from games.coach.luck import leads
from games.common import cards
from games.models import ChallengeTry
from games.tables.state import build_state

from . import rounds


class TurnCell(NamedTuple):
    computer: str  # its name, or "" for the player's own turn
    text: SafeString


def comparison_context(attempt: ChallengeTry) -> dict[str, Any]:
    """Return the turns that were the same, and then the rest in pairs: the sender's first."""
    positions, seat = rounds.read(attempt.challenge.record)[1], attempt.challenge.seat
    games = positions[-1].game, attempt.table.game
    players = get_players(build_state(attempt.table).seats)

    def cell(turn: Turn | None) -> TurnCell | None:
        if turn is None:
            return None
        mover = players[turn[0].seat - 1]
        return TurnCell(mover.name if mover.level else "", in_brief(turn))

    pairs = list(zip_longest(*(split_turns(game.history) for game in games)))
    same = [theirs for theirs, _own in takewhile(lambda pair: pair[0] == pair[1], pairs)]
    parted = positions[sum(map(len, same))].game
    return {
        "same_turns": [cell(turn) for turn in same],
        "other_turns": [(cell(theirs), cell(own)) for theirs, own in pairs[len(same) :]],
        "parted_in": 1 + sum(turn[0].seat == seat for turn in same),
        "hand": cards.pictures(cards.in_hand_order(parted.hands[seat - 1])),
        "pile": cards.pictures(parted.pile),
        "scores": [_scores(game, seat) for game in games],
    }


def _scores(game: rummy.Game, seat: int) -> tuple[int, int] | None:
    """Return the player's score and the mean of the opponents', unless the round was left."""
    if not game.results:
        return None
    own = game.results[0][seat - 1]
    return own, own - round(leads(game.rules, game.results[0])[seat - 1])
