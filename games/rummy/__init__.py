"""The rules of 500 Rummy. No Django, no clock, and no randomness but what is passed in."""

from .cards import JOKER, Card, Cards
from .engine import apply, open_round
from .faults import Fault, Unreadable
from .legal import legal_moves, takeable
from .melds import Meld
from .moves import Add, Call, Discard, Draw, End, Lay, Move, Take, parse_move
from .reasons import IllegalMove, Reason
from .rules import Rules, parse_rules
from .state import Deal, Event, Gamble, Game, Step, new_game
from .view import SeatView, seat_view

__all__ = [
    "JOKER", "Add", "Call", "Card", "Cards", "Deal", "Discard", "Draw", "End", "Event", "Fault",
    "Gamble", "Game", "IllegalMove", "Lay", "Meld", "Move", "Reason", "Rules", "SeatView", "Step",
    "Take", "Unreadable", "apply", "legal_moves", "new_game", "open_round", "parse_move",
    "parse_rules", "seat_view", "takeable",
]  # fmt: skip
