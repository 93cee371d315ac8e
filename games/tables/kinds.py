"""Kinds of table. The rest of this package asks a table's kind, and knows none by name.

A feature subclasses `TableKind` in its own `kinds.py`, and changes what differs from a game.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games import rummy
from games.leaderboards import awards, computer_ratings
from games.models import Outcome, Seat, Table
from games.models.table import MAX_KIND_LENGTH, ORDINARY_KIND
from games.rummy.shuffle import Proof

if TYPE_CHECKING:
    from .state import TableState


class Link(NamedTuple):
    label: str
    url: str


class Advice(NamedTuple):
    """The move that a player should make next, and an untranslated line in the prompt's place."""

    move: rummy.Move
    text: str


class TableKind:
    """An ordinary game. A text here is marked with `gettext_noop`, and translated when shown."""

    name = ORDINARY_KIND  # stored in `Table.kind`
    label = gettext_noop("game")  # in the admin

    # Who may sit and watch

    not_admitted = gettext_noop("You cannot sit at this table.")

    def admitted_ids(self, table: Table) -> tuple[int, ...] | None:
        """Return the only users who may sit down or watch, or None to leave that to the host."""
        return None

    def names_of(self, table_id: int, user_ids: Collection[int]) -> dict[int, str]:
        """Return what these users are called here. Those who are left out have their own names."""
        return {}

    # Before the deal

    # With no host, nobody invites, removes a person or changes the rules. Anyone who is seated may
    # then add a computer, choose the game's length, and start it without the empty seats.
    has_host = True
    needs_host = gettext_noop("That cannot be done at this table.")
    # Fixed seats are never added to or freed, and the deal waits only a while for a latecomer.
    has_fixed_seats = False

    def possible_companions(self, table: Table) -> tuple[tuple[int, str], ...] | None:
        """Return who may join on another's device, by id and name, or None to allow any name."""
        return None

    def head_starts(self, table: Table) -> tuple[int, ...]:
        """Return the points that each seat will start on, or nothing if all start alike."""
        return ()

    def other_games(self, table: Table) -> tuple[tuple[str, str], ...]:
        """Return the code and the players of each game that those who wait should know of."""
        return ()

    def begin(self, table: Table) -> None:
        """Prepare for the first shuffled deal, in that deal's transaction."""

    # During the game

    offers_undo = True
    offers_hints = True  # to one who plays only computers
    may_agree_to_end = True  # with no result
    absent_must_agree = False  # to that; in a rated game they always must
    computer_pause: timedelta | None = None  # in place of the players' own pace
    allows_weaker_computer = True  # to move when the chosen level has failed

    # Those who watch may then chat, ask for a computer's seat, and wait for the next game.
    admits_latecomers = False

    def note_latecomer(self, table: Table, seat: Seat) -> None:
        """Someone has taken over from a computer, in this transaction."""

    def check_move(self, before: rummy.Game, after: rummy.Game) -> None:
        """Raise ActionError to refuse a move that the rules allow."""

    def advice(self, view: rummy.SeatView) -> Advice | None:
        """Return what to tell a seated player in place of the usual prompt, if anything."""
        return None

    def computer_move(self, table: Table) -> rummy.Move | None:
        """Return the move of the computer on turn, or None to let it think."""
        return None

    def computer_seed(self, table: Table) -> int | None:
        """Return the seed that the computers think with, or None for a new one each time."""
        return None

    def proof(self, table: Table) -> Proof | None:
        """Return the proof of the shuffle, if that was not made at the table."""
        return None

    def is_sealed(self, table: Table) -> bool:
        """Whether the cards of finished rounds are still secret."""
        return False

    # The end, and what it counts for

    is_whole_game = True  # or else it ends with its first round, and is in no statistics
    deals: int | None = None  # after which it ends, unless someone reaches the target sooner
    gives_awards = True  # a game's experience and rating, and its line in a player's history
    rates_against_computers = True  # if it is a whole game of one against one
    has_tally = True  # of the wins among the same people
    offers_rematch = True  # which is of the same kind

    def is_over(self, table: Table) -> bool:
        """Whether the game ends with the round that has just ended."""
        has_had_its_deals = len(table.game.results) == table.deals
        return bool(table.game.winner) or has_had_its_deals or not self.is_whole_game

    def outcome_when_all_leave(self, table: Table) -> Outcome:
        return Outcome.ABANDONED

    def store_result(self, table: Table) -> None:
        """Store what a table that has ended, in whatever way, counts for.

        This runs in the transaction that ends it, so no crash can part a game from its result.
        """
        if table.has_result and self.is_whole_game:
            awards.store_result(table)
        computer_ratings.store_result(table)

    # Pages

    waiting_template = "board/waiting.html"
    summary_template = "board/summary.html"  # after a round, and after a game that was played out
    closed_template = "board/closed.html"  # after any other game, and for one who may not watch
    heading = ""  # on the table's page, in place of the round's number; override `title` for both
    says_deal = False  # for a round, where that word means something else
    list_label = ""  # in lists of a player's tables, in place of the others' names
    is_continued = True  # by the home page's first button
    leaving_warning = ""  # in place of the usual one

    def note_visit(self, table: Table, player: User) -> None:
        """A player has asked for the table's page."""

    def title(self, state: "TableState", round_number: int) -> str:
        """Return the heading of the table's page. `round_number` is 0 before the first deal."""
        values = {"number": round_number, "target": state.game.rules.target}
        if self.heading:
            return _(self.heading)
        if deals := state.game.deals:
            values = {"number": round_number or 1, "deals": deals}
            if self.says_deal:
                return _("Deal %(number)s of %(deals)s") % values
        if state.game.is_last_round:
            return _("Round %(number)s · the last") % values
        if deals:
            return _("Round %(number)s of %(deals)s") % values
        if round_number:
            return _("Round %(number)s · to %(target)s") % values
        return _("To %(target)s") % values

    def menu_note(self) -> str:
        """Return a translated line for the menu, above "Leave the table"."""
        return ""

    def result_note(self, table: Table) -> str:
        """Return an untranslated line for under a finished game's heading, if it needs one."""
        return ""

    def back_link(self, code: str) -> Link | None:
        """Return where the menu and the last screen of the table with this code lead back to."""
        return None


KINDS: dict[str, TableKind] = {TableKind.name: TableKind()}

Kind = TypeVar("Kind", bound=TableKind)


def register(kind: type[Kind]) -> type[Kind]:
    """Make a kind known by its name. Use this as the class's decorator."""
    if kind.name in KINDS:
        raise ValueError(f"There is already a kind of table named {kind.name!r}.")
    if len(kind.name) > MAX_KIND_LENGTH:
        raise ValueError(f"The name of a kind has at most {MAX_KIND_LENGTH} characters.")
    KINDS[kind.name] = kind()
    return kind


def kind_of(table: Table) -> TableKind:
    return KINDS[table.kind]


def whole_game_names() -> list[str]:
    return [name for name, kind in KINDS.items() if kind.is_whole_game]
