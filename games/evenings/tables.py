"""An evening's tables, each played online or with real cards."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.clubs.locking import locked_for
from games.clubs.playing import new_sheet
from games.clubs.results import register
from games.clubs.signals import called_to_table
from games.common import broadcast
from games.common.errors import ActionError
from games.common.lengths import GameLength
from games.models import ClubGame, Evening, Member, Outcome, Seat, Table
from games.scoresheet.services import locked_sheet
from games.tables import results
from games.tables.create import TableSetup, create_with_seats
from games.tables.locking import locked_table

from .kinds import EveningKind


def open_table(evening: Evening, number: int, members: Sequence[Member]) -> None:
    if evening.real_cards or not all(member.user_id for member in members):
        where: dict[str, object] = {
            "sheet": new_sheet(evening.club, len(members), GameLength(deals=evening.deals))
        }
    else:
        where = {"table": _online_table(evening, members)}
    seating = dict(enumerate(members, start=1))
    game = register(
        evening.club_id, seating, (), evening=evening, round=evening.round, number=number, **where
    )
    _call(game, members)


def play_with_cards(actor: Member, game_id: int) -> None:
    """The finished deals are carried over to a score sheet."""
    with locked_for(actor, organiser=True, with_games=True) as club:
        game, _evening = _running_game(club.pk, game_id)
        if game.table_id is None:
            return
        with locked_table(game.table_id) as table:
            rounds = [list(scores) for scores in table.game.results]
            game.sheet = new_sheet(
                club, len(game.seating), GameLength(deals=table.deals), rounds=rounds
            )
            game.table = None
            game.save()
            missing = [seat.number for seat in table.seating if not seat.saw_deal]
            game.scores.filter(seat__in=missing).update(was_absent=True)
            results.end_game(table, Outcome.TO_CARDS)
        _call(game, [score.member for score in game.seating])


def play_online(actor: Member, game_id: int) -> None:
    with locked_for(actor, organiser=True, with_games=True) as club:
        game, evening = _running_game(club.pk, game_id)
        if game.sheet is None:
            return
        members = [score.member for score in game.seating]
        if not can_go_online(game):
            raise ActionError(
                _("A table goes online only if all can, and no deal is written down.")
            )
        with locked_sheet(game.sheet.code) as sheet:  # which tells its pages to look again
            pass
        game.table, game.sheet = _online_table(evening, members), None
        game.old_sheet_code = sheet.code
        game.save()
        sheet.delete()
        _call(game, members)


def can_go_online(game: ClubGame) -> bool:
    members = (score.member for score in game.seating)
    all_can = all(m.user_id and m.is_active and not m.is_barred for m in members)
    return bool(all_can and game.sheet and not game.sheet.rounds)


def _running_game(club_id: int, game_id: int) -> tuple[ClubGame, Evening]:
    game = ClubGame.objects.filter(club=club_id, pk=game_id, finished_at=None).first()
    if game is None or game.evening is None:
        raise ActionError(_("That table has finished."))
    return game, game.evening


def _online_table(evening: Evening, members: Sequence[Member]) -> Table:
    rules = replace(evening.club.rules, partners=False)
    setup = TableSetup(rules, 2, evening.clock, spectators=False).with_seats(len(members))
    seats = [Seat(number=n, name=member.name) for n, member in enumerate(members, start=1)]
    for seat, member in zip(seats, members, strict=True):
        assert member.user is not None
        seat.give_to(member.user)
    return create_with_seats(
        setup.with_length(GameLength(deals=evening.deals)),
        seats,
        kind=EveningKind.name,
        club=evening.club,
        host_id=members[0].user_id,
        starts_when_full=True,
    )


def _call(game: ClubGame, members: Sequence[Member]) -> None:
    """Their open pages go to the table."""
    coming = game.club.members.active().filter(
        pk__in=[member.pk for member in members],
        entrants__evening=game.evening_id,
        entrants__has_dropped_out=False,
    )
    coming.update(called_to=game)
    user_ids = [member.user_id for member in members if member.user_id]
    for user_id in user_ids:
        broadcast.notifications_changed(user_id)
    called_to_table.send(ClubGame, user_ids=user_ids)
