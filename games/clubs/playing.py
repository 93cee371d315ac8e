"""A club's games outside its evenings: the open table, and score sheets."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts import limits
from games.common.errors import ActionError
from games.common.lengths import GameLength
from games.models import Club, ClubGame, Member, Outcome, Sheet, Status, Table
from games.rummy import scoring
from games.rummy.rules import SEATS
from games.scoresheet.services import locked_sheet
from games.tables import clocks, create, hosting, joining, offers, results, seats
from games.tables.locking import locked_table
from games.tables.state import build_state

from . import handicap, latecomers, signals
from .kinds import ClubKind
from .locking import locked_for, open_table_ids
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


def play_now(actor: Member, *, is_another: bool = False) -> Table:
    """Seat a member at the club's open table. A new one opens if there is none with room.

    One who would be alone there while the others play is led to that game, unless they have asked
    for another.
    """
    player = actor.user
    assert player is not None
    with locked_for(actor, with_games=True) as club:
        table_ids = open_table_ids(club.pk)
        seated_at = [*player.seats.filter(table__in=table_ids).values_list("table", flat=True)]
        has_company = any(map(latecomers.has_people_around, club.tables.filter(pk__in=table_ids)))
        if not (is_another or has_company) and (running := latecomers.game_to_watch(actor)):
            return running
        for table_id in [*seated_at, *table_ids]:
            with locked_table(table_id) as table:
                if table.seat_of(player.pk) or _sit_down(actor, table):
                    latecomers.seat_counted_in(table)
                    return table
        _require_room(club)
        limits.TABLES.hit(player.pk)
        table = create.create_table(player, open_table_setup(club), kind=ClubKind.name, club=club)
        with locked_table(table.pk) as table:
            joining.name_seat(table, table.seating[0], actor.name)
            latecomers.seat_counted_in(table)
        signals.wants_to_play.send(Club, member=actor, table=table)
    return table


def _sit_down(actor: Member, table: Table) -> bool:
    """Seat a member at an open table, and return whether there was room."""
    assert actor.user is not None
    _free_forgotten_seats(table)
    for seat in table.seating:
        if seat.known_as == actor.pk and table.status == Status.WAITING:
            seats.vacate(table, seat)  # they have a device of their own now
    if offers.why_not_sit(build_state(table), actor.user_id):
        return False
    joining.name_seat(table, joining.sit_down(table, actor.user, ""), actor.name)
    if len(table.people) == 1:
        signals.wants_to_play.send(Club, member=actor, table=table)
    return True


def new_sheet(
    club: Club, players: int, length: GameLength, *, partners: bool = False, **fields: object
) -> Sheet:
    rules = replace(club.rules, partners=partners, target=length.target)
    return Sheet.objects.create(
        club=club,
        names=[""] * players,
        rules_text=rules.spelled_out(),
        deals=length.deals,
        **fields,
    )


def start_sheet(
    actor: Member,
    member_ids: Sequence[int],
    length: GameLength | None = None,
    *,
    is_another: bool = False,
    is_friendly: bool = False,
    partners: bool = False,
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
        seated, length = [members[pk] for pk in member_ids], length or GameLength(club.rules.target)
        sheet = new_sheet(club, len(seated), length, partners=partners, keeper=actor.user)
        if club.has_handicap and not length.deals:
            points = handicap.head_starts_of(seated, length.target)
            sheet.head_starts = [*scoring.averaged(sheet.rules, points)]
            sheet.save()
        seating = dict(enumerate(seated, start=1))
        register(club.pk, seating, sheet.head_starts, sheet=sheet, is_friendly=is_friendly)
    return sheet


def stop_game(actor: Member, game_id: int) -> None:
    """For an organiser. A sheet's keeper may too, until something has been written on it."""
    own = Sheet.objects.filter(
        club_game=game_id, club_game__evening=None, keeper=actor.user_id
    ).first()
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
    """What was chosen for one game goes with the last of those who sat there."""
    if table.status != Status.WAITING:
        return
    for seat in table.people:
        if clocks.is_away_for(seat, FORGOTTEN_TIMEOUT):
            seats.vacate(table, seat)
    if table.club and not table.people:
        hosting.reseat(table, open_table_setup(table.club))


def _require_room(club: Club) -> None:
    if club.games.filter(finished_at=None, evening=None).count() >= MAX_RUNNING_GAMES:
        refusal = _("The club has %(limit)s games going on. Finish or end one first.")
        raise ActionError(refusal % {"limit": MAX_RUNNING_GAMES})
