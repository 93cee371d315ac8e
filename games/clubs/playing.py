"""A club's games outside its evenings: the open table, and score sheets."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts import limits
from games.common.errors import ActionError
from games.models import Club, ClubGame, Member, Outcome, Sheet, Status, Table
from games.rummy.rules import SEATS
from games.scoresheet.services import locked_sheet
from games.tables import clocks, create, joining, offers, results, seats
from games.tables.locking import locked_table
from games.tables.state import build_state

from . import signals
from .kinds import ClubKind
from .locking import locked_for, unfinished_tables
from .results import register

FORGOTTEN_TIMEOUT = timedelta(minutes=15)  # then a seat at the open table is given up
MAX_RUNNING_GAMES = 40


class SheetExists(ActionError):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(_("These players already have a score sheet going."))
        self.sheet = sheet


def open_table_setup(club: Club) -> create.TableSetup:
    """With room for as many as the rules can deal to. The game starts without the empty seats."""
    rules = club.rules
    seats = max(count for count in SEATS if rules.can_deal(count) and rules.can_seat(count))
    return create.TableSetup(rules, seats, spectators=False)


def open_table_ids(club: Club) -> list[int]:
    waiting = unfinished_tables(club.pk).filter(status=Status.WAITING, deals=None)
    return list(waiting.values_list("pk", flat=True))


def play_now(actor: Member) -> Table:
    """Seat a member at the club's open table. A new one opens if there is none with room."""
    player = actor.user
    assert player is not None
    with locked_for(actor, with_games=True) as club:
        table_ids = open_table_ids(club)
        seated_at = player.seats.filter(table__in=table_ids).values_list("table", flat=True)
        for table_id in [*seated_at, *table_ids]:
            with locked_table(table_id) as table:
                if table.seat_of(player.pk):
                    return table
                _free_forgotten_seats(table)
                for seat in table.seating:
                    if seat.known_as == actor.pk and table.status == Status.WAITING:
                        seats.vacate(table, seat)  # they have a device of their own now
                if not offers.why_not_sit(build_state(table), player.pk):
                    joining.name_seat(table, joining.sit_down(table, player, ""), actor.name)
                    if len(table.people) == 1:
                        signals.wants_to_play.send(Club, member=actor, table=table)
                    return table
        _require_room(club)
        limits.TABLES.hit(player.pk)
        table = create.create_table(player, open_table_setup(club), kind=ClubKind.name, club=club)
        with locked_table(table.pk) as table:
            joining.name_seat(table, table.seating[0], actor.name)
        signals.wants_to_play.send(Club, member=actor, table=table)
    return table


def new_sheet(club: Club, players: int, *, partners: bool = False, **fields: object) -> Sheet:
    rules = replace(club.rules, partners=partners)
    return Sheet.objects.create(
        club=club, names=[""] * players, rules_text=rules.spelled_out(), **fields
    )


def start_sheet(
    actor: Member, member_ids: Sequence[int], *, is_another: bool = False, partners: bool = False
) -> Sheet:
    """Unless it `is_another`, a sheet that is going on for the same players is offered instead."""
    with locked_for(actor) as club:
        running = club.games.filter(finished_at=None, evening=None, first_finished_at=None)
        for game in () if is_another else running.prefetch_related("scores").order_by("-pk"):
            if game.sheet and {score.member_id for score in game.seating} == set(member_ids):
                raise SheetExists(game.sheet)
        members = club.members.active().in_bulk(member_ids)
        if len(members) != len(member_ids):
            raise ActionError(_("One of them is no longer a member."))
        _require_room(club)
        sheet = new_sheet(club, len(members), partners=partners, keeper=actor.user)
        seating = {number: members[pk] for number, pk in enumerate(member_ids, start=1)}
        register(club.pk, seating, sheet=sheet)
    return sheet


def stop_game(actor: Member, game_id: int) -> None:
    """For an organiser. A sheet's keeper may too, until something has been written on it."""
    own = Sheet.objects.filter(club_game=game_id, deals=None, keeper=actor.user_id).first()
    is_own_blank = own is not None and not (own.rounds or own.struck)
    with locked_for(actor, organiser=not is_own_blank, with_games=True) as club:
        for game in club.games.filter(pk=game_id, finished_at=None):
            stop(game)


def stop(game: ClubGame) -> None:
    """At an evening the finished deals count. Any other game gets no result."""
    ClubGame.objects.filter(pk=game.pk).update(is_stopped=True)
    if game.sheet:
        with locked_sheet(game.sheet.code):  # which records it
            pass
    elif game.table_id:
        with locked_table(game.table_id) as table:
            counts = game.evening_id and table.game.results
            results.end_game(table, Outcome.STOPPED if counts else Outcome.CALLED_OFF)


def _free_forgotten_seats(table: Table) -> None:
    for seat in table.people if table.status == Status.WAITING else ():
        if clocks.is_away_for(seat, FORGOTTEN_TIMEOUT):
            seats.vacate(table, seat)


def _require_room(club: Club) -> None:
    if club.games.filter(finished_at=None, evening=None).count() >= MAX_RUNNING_GAMES:
        refusal = _("The club has %(limit)s games going on. Finish or end one first.")
        raise ActionError(refusal % {"limit": MAX_RUNNING_GAMES})
