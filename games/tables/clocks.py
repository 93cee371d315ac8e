"""The clock, and when a table next has something to do by itself."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models.user import Pace, User
from games import rummy
from games.models import Clock, Seat, Source, Status, Table
from games.models.table import Proposal
from games.rummy.legal import calls

from .kinds import kind_of

CALL_PAUSE = timedelta(seconds=4)
MOVE_PAUSE = timedelta(seconds=1.1)  # long enough to follow a card across the table
DEAL_PAUSE = timedelta(seconds=2)
GAMBLE_PAUSE = timedelta(seconds=3)  # while the pile turns over
PACE_FACTORS: dict[str, float] = {Pace.CALM: 2, Pace.NORMAL: 1, Pace.QUICK: 0.5}
PRESENCE_GRACE = timedelta(seconds=20)  # covers a reload, and a page without scripts
HOST_TIMEOUT = timedelta(minutes=1)  # at a listed table
AWAY_TIMEOUT = timedelta(minutes=2)
LATECOMER_TIMEOUT = timedelta(minutes=2)  # for the first deal, where the seats are fixed
IDLE_TIMEOUT = timedelta(minutes=10)  # an open page with nobody in front of it
READING_TIME = timedelta(seconds=10)  # in which to leave a table whose terms have changed
REMINDER_DELAY = timedelta(minutes=5)  # in a slow game, for one who has been at the page
SUMMARY_TIME = timedelta(minutes=2)  # in a slow game, for those who saw the round end


def reschedule(table: Table) -> None:
    """Start or stop the clock, and set `due_at`."""
    is_timed = table.clock and not table.against_computers and awaited_seats(table)
    if not is_timed or is_unattended(table):
        table.deadline = None
    elif table.deadline is None:
        is_slow_summary = table.is_slow and table.status == Status.BETWEEN_ROUNDS
        allowed = SUMMARY_TIME if is_slow_summary else timedelta(seconds=table.clock)
        table.deadline = (table.calls_until or timezone.now()) + allowed
    table.due_at = min(filter(None, [_next_work(table), next_timeout(table)]), default=None)


def is_at_page(seat: Seat) -> bool:
    asked = seat.requested_at
    return seat.connected or bool(asked and timezone.now() - asked < PRESENCE_GRACE)


def is_looking(seat: Seat) -> bool:
    """Whether the table is on the player's screen. A tab in the background is not."""
    return not seat.in_background if seat.connected else is_at_page(seat)


def is_away_for(seat: Seat, duration: timedelta) -> bool:
    return not seat.connected and timezone.now() - seat.seen_at >= duration


def missing_seats(table: Table) -> list[Seat]:
    """Those whom the first deal waits for. A rating or a running clock needs everyone there."""
    if table.status == Status.WAITING and (table.rated or 0 < table.clock < Clock.DAY):
        return [seat for seat in table.players if not is_at_page(seat)]
    return []


def is_unaware(seat: Seat) -> bool:
    """Whether the table's terms have changed, and this seat has not yet had time to see it."""
    has_read = seat.told_at and timezone.now() - seat.told_at >= READING_TIME
    return bool(seat.former_terms) and not has_read


def has_gone(table: Table, seat: Seat) -> bool:
    """Whether the first deal has waited long enough for a person to come, or to see a change."""
    never_looked = is_unaware(seat) and not seat.told_at
    has_waited = timezone.now() - table.moved_at >= AWAY_TIMEOUT
    return is_away_for(seat, AWAY_TIMEOUT) or (never_looked and has_waited)


def host_has_gone(table: Table) -> bool:
    """Whether anyone may start, as the host is away or has long done nothing at an open page."""
    host = table.seat_of(table.host_id)
    if host is None:
        return False
    return has_gone(table, host) or timezone.now() >= _idle_at(table, host)


def _idle_at(table: Table, host: Seat) -> datetime:
    return max(table.moved_at, host.seen_at) + IDLE_TIMEOUT


def is_deserted_rematch(table: Table) -> bool:
    """Whether nobody waits at a rematch any more. Nobody needs to at that of a slow game."""
    is_rematch = table.starts_when_full and kind_of(table).has_host and not table.listed
    is_offer = is_rematch and table.status == Status.WAITING and not table.is_slow
    return is_offer and all(is_away_for(seat, AWAY_TIMEOUT) for seat in table.people)


def is_unattended(table: Table) -> bool:
    """Whether nobody is there, so that the clock and the stand-ins stop."""
    if table.is_slow:
        return not table.players
    cutoff = timezone.now() - PRESENCE_GRACE
    return not any(seat.connected or seat.seen_at > cutoff for seat in table.players)


def must_act(table: Table, seat: Seat) -> bool:
    """Whether the game goes on only when this seat has moved, or is ready for the next round."""
    if table.status == Status.BETWEEN_ROUNDS:
        return not seat.ready
    if table.status != Status.PLAYING:
        return False
    return seat.number == table.holder_of(table.seating[table.game.turn - 1]).number


def awaited_seats(table: Table) -> list[Seat]:
    """The people whom the game is waiting for."""
    return [] if table.paused else [seat for seat in table.players if must_act(table, seat)]


def has_timed_out(table: Table) -> bool:
    return bool(table.deadline and table.deadline <= timezone.now()) and not is_unattended(table)


def may_deal(table: Table) -> bool:
    if table.status == Status.WAITING:
        is_full = not any(seat.is_empty for seat in table.seating)
        may_start = not missing_seats(table) or _has_waited_enough(table)
        all_know = not any(map(is_unaware, table.players))
        return table.starts_when_full and is_full and may_start and all_know
    if table.status != Status.BETWEEN_ROUNDS or table.paused or not table.players:
        return False
    return has_timed_out(table) or not awaited_seats(table)


def _has_waited_enough(table: Table) -> bool:
    """Whether a table with fixed seats should start without those who are missing."""
    is_late = timezone.now() - table.moved_at >= LATECOMER_TIMEOUT
    return kind_of(table).has_fixed_seats and is_late and any(map(is_at_page, table.players))


def may_resume(table: Table) -> bool:
    """Whether a pause is over: its time is up, or everyone is back and has said so."""
    if not table.paused:
        return False
    if table.paused_until and table.paused_until <= timezone.now():
        return True
    are_back = (seat.agrees and (table.is_slow or is_at_page(seat)) for seat in table.players)
    return table.proposal == Proposal.PLAY_ON and all(are_back)


def rummy_callers(table: Table) -> list[Seat]:
    """The seats that could call Rummy now, clockwise from the thrower."""
    game = table.game
    if not (game.rules.rummy_call and game.thrower):
        return []
    clockwise = table.seating[game.thrower :] + table.seating[: game.thrower - 1]
    return [seat for seat in clockwise if calls(rummy.seat_view(game, seat.number))]


def computers_to_ask(table: Table) -> list[tuple[Seat, Source]]:
    """The seats that a computer should try to move for: Rummy callers, then the seat on turn."""
    if table.status != Status.PLAYING or table.paused:
        return []
    on_turn = table.seating[table.game.turn - 1]
    seats = [*(seat for seat in rummy_callers(table) if seat != on_turn), on_turn]
    asked = [
        (seat, Source.COMPUTER)
        for seat in seats
        if seat.level or (table.holder_of(seat).stand_in and not is_unattended(table))
    ]
    return [*asked, (on_turn, Source.CLOCK)] if has_timed_out(table) else asked


def next_timeout(table: Table) -> datetime | None:
    """When the passing of time alone next changes what the table offers."""
    away, now = [seat for seat in table.players if not seat.connected], timezone.now()
    if table.status == Status.WAITING:
        moments = [seat.requested_at + PRESENCE_GRACE for seat in away if seat.requested_at]
        hosts = [seat for seat in table.players if seat.user_id == table.host_id]
        moments += [seat.seen_at + HOST_TIMEOUT for seat in hosts if not seat.connected]
        moments += [_idle_at(table, seat) for seat in hosts]
        moments += [seat.seen_at + AWAY_TIMEOUT for seat in away]
        for seat in filter(is_unaware, table.players):
            told_at = seat.told_at
            moments += [told_at + READING_TIME if told_at else table.moved_at + AWAY_TIMEOUT]
        moments += [table.moved_at + LATECOMER_TIMEOUT] if kind_of(table).has_fixed_seats else []
    elif table.is_running and not (table.clock or table.against_computers):
        moments = [table.moved_at + IDLE_TIMEOUT, *(seat.seen_at + AWAY_TIMEOUT for seat in away)]
        # Looking too early does no harm, and spares every move from writing a new time.
        moments += [table.due_at] if table.due_at and table.due_at > now + AWAY_TIMEOUT else []
    elif table.is_slow and table.deadline:
        moments = [table.moved_at + REMINDER_DELAY]
    else:
        moments = []
    return min((moment for moment in moments if moment > now), default=None)


def _next_work(table: Table) -> datetime | None:
    if may_resume(table) or is_deserted_rematch(table):
        return timezone.now()
    if table.status == Status.PLAYING and table.calls_until:
        return table.calls_until
    if table.paused:
        return table.paused_until
    if may_deal(table):
        return table.moved_at + DEAL_PAUSE
    if computers_to_ask(table):
        history = table.game.history
        pause = (GAMBLE_PAUSE if history[-1].gamble else MOVE_PAUSE) if history else DEAL_PAUSE
        pause = kind_of(table).computer_pause or pause * _pace_factor(table)
        return table.moved_at + pause * float(settings.BOT_PAUSE)
    return table.deadline


def _pace_factor(table: Table) -> float:
    """The calmest player at a table sets the pace."""
    users = User.objects.filter(pk__in=[seat.user_id for seat in table.players])
    return max((PACE_FACTORS[pace] for pace in users.values_list("pace", flat=True)), default=1)
