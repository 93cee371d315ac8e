"""A position to try on the real table. Nothing is stored: the page carries the moves so far."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString

from games import rummy
from games.board.players import Players, get_players
from games.rummy import Add, Game, Lay, Move, SeatView, Take
from games.tables.state import SeatState

Moves = tuple[Move, ...]
ANSWER = "answer"
ACTIONS = ("move", "undo", "look", ANSWER)
SEPARATOR = ","
MAX_LENGTH = 1000  # of the moves as text; a whole hand, laid card by card, takes half of that


class Answer(NamedTuple):
    is_right: bool
    solution: Moves
    explanation: SafeString
    next_url: str
    next_label: str
    rating: int | None = None
    rating_change: int | None = None
    was_shown_before: bool = False  # so a right answer counted as missed


@dataclass(frozen=True)
class Exercise:
    """Subclasses say what is right."""

    url: str
    title: str
    task: str
    game: Game
    seat: int
    seats: tuple[SeatState, ...]
    whole_turn: bool = False  # or else one move
    choice_url: str = ""  # of the page on which other exercises are chosen

    @property
    def urls(self) -> dict[str, str]:
        return {action: f"{self.url}{action}/" for action in ACTIONS}

    @property
    def view(self) -> SeatView:
        return rummy.seat_view(self.game, self.seat)

    @property
    def players(self) -> Players:
        return get_players(self.seats, self.seat, self.game.rules)

    def read_moves(self, text: str) -> Moves:
        """Up to the one that ends the exercise. Raises Unreadable or IllegalMove."""
        made: Moves = ()
        game = self.game
        for move in map(rummy.parse_move, filter(None, text[:MAX_LENGTH].split(SEPARATOR))):
            game, made = rummy.apply(game, self.seat, move), (*made, move)
            if self.is_over(made):
                break
        return made

    def after(self, made: Moves) -> Game:
        game = self.game
        for move in made:
            game = rummy.apply(game, self.seat, move)
        return game

    def is_over(self, made: Moves) -> bool:
        if not made:
            return False
        goes_on = self.whole_turn and isinstance(made[-1], Take | Lay | Add)
        return not goes_on or self.after(made).round_over

    def is_same(self, one: Move, other: Move) -> bool:
        """Whether two moves do the same, however they are written and their cards are ordered."""
        return _outcome(self.after((one,))) == _outcome(self.after((other,)))

    def may_show_answer(self) -> bool:
        """Whether the answer can be shown without a call to `finish` first."""
        return True

    def finish(self, made: Moves) -> None:
        """The player has answered, or has given up with no moves."""

    def answer(self, made: Moves) -> Answer:
        raise NotImplementedError


def _outcome(game: Game) -> tuple[object, ...]:
    melds = [sorted(zip(meld.cards, meld.scorers, strict=True)) for meld in game.melds]
    return melds, game.pile, game.step, game.round_over


def write_moves(made: Moves) -> str:
    return SEPARATOR.join(map(str, made))
