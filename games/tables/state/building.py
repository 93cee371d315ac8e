"""Reading a `TableState` from a stored table. A move with everyone present needs no query."""

from datetime import datetime

from django.db.models import Count
from django.utils import timezone

from accounts import relations
from accounts.models import Bond, Relation, Site
from games.leaderboards import ratings
from games.leaderboards.careers import career_before
from games.models import Award, ComputerResult, GameLuck, Seat, Status, Table
from games.models.invitation import InvitationKind
from games.models.placing import Placing
from games.rummy.shuffle import digest
from games.tables import clocks
from games.tables.kinds import kind_of

from .parts import Admission, Ending, GameState, SeatState, TableState, WaitingRoom


def build_state(table: Table) -> TableState:
    seats = tuple(_seat_state(table, seat) for seat in table.seating)
    is_finished = table.status == Status.FINISHED
    return TableState(
        table_id=table.pk,
        code=table.code,
        kind_name=table.kind,
        revision=table.revision,
        status=table.status,
        host_id=table.host_id,
        clock=table.clock,
        listed=table.listed,
        rated=table.rated,
        spectators=table.spectators,
        is_friendly=table.is_friendly,
        gives_awards=table.gives_awards,
        keeps_chat=table.keeps_chat,
        game=_game_state(table),
        seats=_with_results(table, seats) if is_finished else seats,
        admission=_admission(table),
        waiting=_waiting_room(table) if table.status == Status.WAITING else WaitingRoom(),
        ending=_ending(table) if is_finished else Ending(),
    )


def load_newer_state(state: TableState) -> TableState | None:
    """Return the stored table's state if it has changed since `state`, as every ping asks."""
    newer = Table.objects.filter(pk=state.table_id, revision__gt=state.revision).first()
    return build_state(newer) if newer else None


def _game_state(table: Table) -> GameState:
    return GameState(
        _cards=table.game,
        version=table.version,
        first_round=table.first_round,
        deals=table.deals,
        is_last_round=table.is_last_round,
        commitment=digest(table.next_seed),
        calls_until=_timestamp(table.calls_until),
        deadline=_timestamp(table.deadline),
        is_idle=timezone.now() - table.moved_at >= clocks.IDLE_TIMEOUT,
        paused=table.paused,
        paused_until=_timestamp(table.paused_until),
        proposal=table.proposal,
        is_uncovered=table.is_uncovered,
    )


def _seat_state(table: Table, seat: Seat) -> SeatState:
    holder = table.holder_of(seat)
    return SeatState(
        number=seat.number,
        user_id=seat.user_id,
        name=seat.name,
        level=seat.level,
        fallback_level=seat.fallback_level,
        state=seat.state,
        ready=seat.ready,
        took_hints=seat.took_hints,
        is_guest=seat.is_guest,
        connected=holder.connected,
        agrees=seat.agrees,
        claimant_id=seat.claimant_id,
        must_act=clocks.must_act(table, seat),
        is_long_away=clocks.is_away_for(seat, clocks.AWAY_TIMEOUT),
        missed_turn=seat.missed_turn,
        former_terms=seat.former_terms,
        is_told=seat.told_at is not None,
        came_late=seat.came_late,
        plays_for_rating=seat.plays_for_rating,
        holder=holder.number if seat.is_companion else 0,
    )


def _admission(table: Table) -> Admission:
    kind, guests = kind_of(table), [seat for seat in table.people if seat.is_guest]
    admission = Admission(kind.admitted_ids(table))
    is_waiting = table.status == Status.WAITING and not kind.has_fixed_seats  # for more to sit
    has_lost_guest = not (table.against_computers or all(seat.connected for seat in guests))
    if is_waiting or (table.is_running and has_lost_guest):  # whose seat may be claimed
        seated = [seat.user_id for seat in table.people]
        blocks = Relation.objects.filter(user__in=seated, kind=Bond.BLOCK)
        blocked_ids = tuple(blocks.values_list("other", flat=True))
        admission = admission._replace(unwelcome_ids=(*table.unwelcome,), blocked_ids=blocked_ids)
    if is_waiting or (guests and table.status == Status.FINISHED):  # who may want a rematch
        site = Site.load()
        invited = site.guests or site.invited_guests
        admission = admission._replace(guests=site.guests, invited_guests=invited)
    if table.latecomers:
        named = kind.names_of(table.pk, table.latecomers)
        admission = admission._replace(latecomers=tuple(named.items()))
    return admission


def _waiting_room(table: Table) -> WaitingRoom:
    has_invited = kind_of(table).has_host and table.invitations.exists()
    return WaitingRoom(
        terms=table.terms,
        starts_when_full=table.starts_when_full,
        missing=tuple(seat.number for seat in clocks.missing_seats(table)),
        unaware=tuple(seat.number for seat in table.people if clocks.is_unaware(seat)),
        gone=tuple(seat.number for seat in table.people if clocks.has_gone(table, seat)),
        host_has_gone=clocks.host_has_gone(table),
        held_for_ids=_held_for(table) if has_invited else (),
        declined=_declined(table) if has_invited else (),
        companions=kind_of(table).possible_companions(table),
        head_starts=kind_of(table).head_starts(table),
        expected=() if kind_of(table).has_host else _expected(table),
        other_games=kind_of(table).other_games(table),
    )


def _expected(table: Table) -> tuple[str, ...]:
    invited = list(table.invitations.filter(declined=False).values_list("recipient", flat=True))
    return tuple(kind_of(table).names_of(table.pk, invited).values()) if invited else ()


def _declined(table: Table) -> tuple[str, ...]:
    declined = table.invitations.filter(declined=True).select_related("recipient").order_by("pk")
    # A name would tell the sender whose address it was.
    return tuple("" if i.kind == InvitationKind.BY_MAIL else i.recipient.name for i in declined)


def _ending(table: Table) -> Ending:
    ending = Ending(table.outcome, _blocks_within(table), kind_of(table).result_note(table))
    for luck in GameLuck.objects.filter(table=table):
        ending = ending._replace(
            is_measuring_luck=bool(luck.due_at), luck=luck.rounds, best_card=luck.best_card or ()
        )
    if any(seat.plays_for_rating for seat in table.seating):
        results = ComputerResult.objects.filter(seat__table=table)
        ending = ending._replace(
            computer_rating=results.values_list("before", "after").first() or ()
        )
    rematch = table.rematch
    if rematch is None or rematch.status == Status.FINISHED:
        return ending
    has_room = any(seat.is_empty for seat in rematch.seating)
    return ending._replace(
        has_rematch=True,
        rematch_seated_ids=tuple(seat.user_id for seat in rematch.people if seat.user_id),
        rematch_invited_ids=_held_for(rematch) if has_room else (),
    )


def _blocks_within(table: Table) -> tuple[tuple[int, int], ...]:
    ids = [seat.user_id for seat in table.people]
    blocks = Relation.objects.filter(user__in=ids, other__in=ids, kind=Bond.BLOCK).order_by("pk")
    return tuple(blocks.values_list("user", "other")) if len(ids) > 1 else ()


def _held_for(table: Table) -> tuple[int, ...]:
    holding = table.invitations.filter(kind=InvitationKind.REMATCH, declined=False)
    pairs = list(holding.order_by("pk").values_list("sender", "recipient"))
    blocks = relations.blocks_of(sender for sender, _ in pairs)
    return tuple(recipient for sender, recipient in pairs if recipient not in blocks[sender])


def _with_results(table: Table, seats: tuple[SeatState, ...]) -> tuple[SeatState, ...]:
    placings = {
        p.seat.number: p for p in Placing.objects.filter(seat__table=table).select_related("seat")
    }
    awards = {award.seat_id: award for award in Award.objects.filter(seat__table=table)}
    wins: dict[int, int] = {}
    if has_tally := table.company and kind_of(table).has_tally:
        same_people = Award.objects.filter(
            seat__table__company=table.company, seat__table__finished_at__lte=table.finished_at
        )
        won = same_people.filter(won=True, voided=False)
        wins = dict(won.values_list("user").annotate(Count("pk")))

    def with_result(seat: SeatState) -> SeatState:
        if not (placing := placings.get(seat.number)):
            return seat
        seat = seat._replace(place=placing.place, reason=placing.reason)
        if has_tally and seat.user_id:
            seat = seat._replace(wins=wins.get(seat.user_id, 0))
        if award := awards.get(placing.seat_id):
            seat = seat._replace(
                points=award.points,
                rating_change=ratings.change_of(award),
                voided=award.voided,
                career=career_before(award),
            )
        return seat

    return tuple(map(with_result, seats))


def _timestamp(moment: datetime | None) -> float:
    return moment.timestamp() if moment else 0
