"""Creating a table, and starting its game."""

from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import rummy
from games.common.lengths import GameLength
from games.models import Clock, Level, Seat, Table
from games.rummy.rules import SEATS
from games.rummy.shuffle import digest

from . import dealing, invitations, joining
from .kinds import kind_of
from .locking import locked_table


@dataclass(frozen=True)
class TableSetup:
    rules: rummy.Rules
    seats: int
    clock: int = Clock.NONE
    listed: bool = False
    rated: bool = False
    spectators: bool = True
    deals: int | None = None
    is_friendly: bool = False

    @classmethod
    def of(cls, table: Table) -> "TableSetup":
        choices = table.clock, table.listed, table.rated, table.spectators
        return cls(table.game.rules, table.game.seats, *choices, table.deals, table.is_friendly)

    @property
    def fingerprint(self) -> str:
        choices = self.seats, int(self.clock), self.listed, self.rated, self.spectators
        return digest(f"{self.rules.spelled_out()} {choices}")[:16]

    def with_seats(self, seats: int) -> "TableSetup":
        """Return it for that many, and for more if partners need it.

        It has the usual hand, if the decks for that many do not last for the chosen one.
        """
        seats = next(count for count in SEATS if count >= seats and self.rules.can_seat(count))
        rules = self.rules if self.rules.can_deal(seats) else replace(self.rules, hand=None)
        return replace(self, rules=rules, seats=seats)

    def with_partners(self) -> "TableSetup":
        """Return it for two against two."""
        return replace(self, rules=replace(self.rules, partners=True)).with_seats(4)

    def with_length(self, length: GameLength) -> "TableSetup":
        return replace(self, rules=replace(self.rules, target=length.target), deals=length.deals)

    def apply_to(self, table: Table) -> None:
        table.rules, table.clock = self.rules.spelled_out(), self.clock
        table.listed, table.rated, table.spectators = self.listed, self.rated, self.spectators
        table.deals, table.is_friendly = self.deals or kind_of(table).deals, self.is_friendly


def create_table(
    host: User, setup: TableSetup, seat: int = 1, *, name: str = "", **fields: object
) -> Table:
    """Create a waiting table with its host in one seat. `fields` are the `Table`'s, as `kind`."""
    seats = [Seat(number=number) for number in range(1, setup.seats + 1)]
    own = seats[seat - 1]
    own.give_to(host)
    own.name, own.requested_at = name or host.name, timezone.now()
    return create_with_seats(setup, seats, host=host, **fields)


@transaction.atomic
def create_with_seats(setup: TableSetup, seats: list[Seat], **fields: object) -> Table:
    """Create a waiting table, and store its seats as they are."""
    table = Table(**fields)
    table.gives_awards = kind_of(table).gives_awards
    setup.apply_to(table)
    table.hold(rummy.new_game(setup.rules, setup.seats))
    table.save()
    for seat in seats:
        seat.table = table
    Seat.objects.bulk_create(seats)
    with locked_table(table.pk) as table:  # which schedules and announces it
        return table


@transaction.atomic
def create_computer_game(
    player: User,
    setup: TableSetup,
    level: int,
    ticket: str = "",
    randomness: str = "",
    **fields: Any,
) -> Table:
    """Create a table with computers in the other seats, and deal. `fields` are as above.

    Without the form's `ticket` and `randomness`, the player's browser cannot check this deal.
    """
    created = create_table(player, setup, 1, next_seed=dealing.seed_for_ticket(ticket), **fields)
    with locked_table(created.pk) as table:
        dealing.set_randomness(table.seating[0], randomness)
        fill_and_deal(table, level)
    return table


def fill_and_deal(table: Table, level: int = Level.MEDIUM) -> None:
    joining.fill_with_computers(table, level)
    invitations.withdraw(table)
    dealing.deal_round(table)
