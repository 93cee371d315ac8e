"""What each person may do at a table just now.

Each function returns why not, untranslated, or "" if it is allowed. The board shows a button only
when its function allows it, and the service behind the button calls the same one through `require`.
"""

from django.utils.translation import gettext, gettext_noop

from games.common.errors import ActionError
from games.models import Outcome, Seat, Status, Table
from games.models.seat import SeatStatus
from games.models.table import Proposal
from games.rummy.rules import SEATS

from .state import SeatState, TableState

_ALREADY_STARTED = gettext_noop("This game has already started.")
_IS_OVER = gettext_noop("The game is over.")
_IS_FULL = gettext_noop("This table is full.")
_HAS_RESIGNED = gettext_noop("You have resigned this game.")
_CANNOT_SIT = gettext_noop("You cannot sit at this table.")
NEEDS_ACCOUNT = gettext_noop("You need an account for that. It is free.")
_NO_REMATCH = gettext_noop("A rematch is not possible right now.")
NO_SHARING = gettext_noop("At this table everyone needs a device of their own.")
_IS_HERE = gettext_noop("That player is here.")


def require(why_not: str) -> None:
    if why_not:
        raise ActionError(gettext(why_not))


# Before the deal


def why_not_sit(state: TableState, user_id: int | None) -> str:
    if why_not := _why_not_waiting(state):
        return why_not
    admitted_ids = state.admission.admitted_ids
    if admitted_ids is not None and user_id not in admitted_ids:
        return state.kind.not_admitted
    if user_id in state.waiting.held_for_ids:
        return "" if state.empty_seats else _IS_FULL
    if state.empty_seats <= len(state.waiting.held_for_ids):
        return _IS_FULL
    if user_id in state.admission.unwelcome_ids:
        return gettext_noop("The host has removed you. Ask for an invitation or a new link.")
    # Those whom a kind admits have no other table to go to, so there a block only hides the chat.
    return _CANNOT_SIT if user_id in state.admission.blocked_ids and admitted_ids is None else ""


def why_not_invite(state: TableState) -> str:
    if not state.kind.has_host:
        return state.kind.needs_host
    has_room = state.empty_seats > len(state.waiting.held_for_ids)
    return _why_not_waiting(state) or ("" if has_room else _IS_FULL)


def why_not_host(state: TableState, own: SeatState) -> str:
    """For changing the settings and renewing the link."""
    if not state.kind.has_host:
        return state.kind.needs_host
    is_host = own.user_id == state.host_id
    return _why_not_waiting(state) or (
        "" if is_host else gettext_noop("Only the host can do that.")
    )


def why_not_add_computer(state: TableState, own: SeatState) -> str:
    return _why_not_arrange(state, own) or ("" if state.empty_seats else _IS_FULL)


def why_not_choose_game(state: TableState, own: SeatState) -> str:
    """For one game's length, and whether it counts. A host has the settings for that."""
    if state.kind.has_host:
        return gettext_noop("That cannot be done at this table.")
    return _why_not_arrange(state, own)


def why_not_remove(state: TableState, own: SeatState, target: SeatState | None) -> str:
    is_other = target and not target.is_empty and target != own
    if target and target.holder == own.number:
        return _why_not_waiting(state)
    if not (state.kind.has_host or (target and target.level)):
        return state.kind.needs_host
    nobody = gettext_noop("There is nobody to remove from that seat.")
    return _why_not_arrange(state, own) or ("" if is_other else nobody)


def why_not_add_companion(state: TableState, own: SeatState) -> str:
    """The host gets another seat for one, if the table is full."""
    if why_not := _why_not_waiting(state):
        return why_not
    if state.rated or state.listed or state.kind.has_fixed_seats:
        return NO_SHARING
    may_grow = len(state.seats) < SEATS[-1] and not why_not_host(state, own)
    return "" if may_grow or state.empty_seats > len(state.waiting.held_for_ids) else _IS_FULL


def why_not_choose_partner(state: TableState, own: SeatState, target: SeatState | None) -> str:
    is_possible = state.game.rules.partners and target and not target.is_empty and target != own
    nobody = gettext_noop("You cannot be partners with that seat.")
    return _why_not_waiting(state) or ("" if is_possible else nobody)


def why_not_team_up(state: TableState, own: SeatState) -> str:
    """For the host's one tap that seats two people with two computers."""
    if why_not := why_not_host(state, own):
        return why_not
    are_two = sum(not (seat.is_empty or seat.level) for seat in state.seats) == 2
    if are_two and not (state.rated or state.listed or state.waiting.starts_when_full):
        return ""
    return gettext_noop("That is for two people at a private, unrated table.")


def _why_not_arrange(state: TableState, own: SeatState) -> str:
    """Say why not to add a computer, remove one or start. With no host, anyone seated may."""
    is_up_to_anyone = not (state.kind.has_host or state.kind.has_fixed_seats)
    return _why_not_waiting(state) if is_up_to_anyone else why_not_host(state, own)


def seats_to_deal(state: TableState, own: SeatState) -> list[SeatState]:
    """Return the seats that a game with no host starts with: not the empty, nor those who went."""
    taken = (seat for seat in state.seats if not seat.is_empty)
    gone = set(state.waiting.gone) - {own.number}
    return [seat for seat in taken if (seat.holder or seat.number) not in gone]


def absent_host(state: TableState, own: SeatState) -> SeatState | None:
    """The host, if they have been away so long that `own` may start without them."""
    host = state.seat_of(state.host_id)
    return host if host and host != own and host.is_long_away else None


def seats_left_out(state: TableState, own: SeatState) -> list[SeatState]:
    """Those who lose their seats if `own` starts in the host's place, as they hold up the deal."""
    if own.user_id == state.host_id or not state.waiting.host_has_gone:
        return []
    keeps_seat = absent_host(state, own) if state.is_slow else None
    gone = (seat for seat in state.seats if seat != own and seat.number in state.waiting.gone)
    return [
        seat
        for seat in gone
        if seat.number in state.waiting.unaware
        or (seat.number in state.waiting.missing and seat != keeps_seat)
    ]


def why_not_start(state: TableState, own: SeatState) -> str:
    is_up_to_anyone = state.waiting.host_has_gone and state.kind.has_host
    if why_not := _why_not_waiting(state) if is_up_to_anyone else _why_not_arrange(state, own):
        return why_not
    if not state.kind.has_host:
        staying = seats_to_deal(state, own)
        if len(staying) < 2:
            return gettext_noop("Wait for another member, or add a computer.")
    else:
        staying = [seat for seat in state.seats if seat not in seats_left_out(state, own)]
        # Whoever presses the button is at the page.
        excused = own, absent_host(state, own) if state.is_slow else None
        if any(seat.number in state.waiting.missing and seat not in excused for seat in staying):
            return gettext_noop(
                "In a rated or timed game, everyone must be at the table for the deal."
            )
    if any(seat.number in state.waiting.unaware for seat in staying):
        return gettext_noop("Everyone must have seen the changes before the deal.")
    has_inviter = not state.kind.has_host or any(
        seat.user_id and not seat.is_guest for seat in staying
    )
    admits_guest = state.admission.invited_guests if has_inviter else state.admission.guests
    return NEEDS_ACCOUNT if own.is_guest and not admits_guest else ""


def _why_not_waiting(state: TableState) -> str:
    if state.status == Status.WAITING:
        return ""
    return _ALREADY_STARTED if state.is_running else _IS_OVER


# During the game


def why_not_play(table: Table | TableState, own: Seat | SeatState) -> str:
    """For any move, before the rules are asked."""
    if not table.is_running:
        not_started = gettext_noop("The game has not started yet.")
        return not_started if table.status == Status.WAITING else _IS_OVER
    if own.state == SeatStatus.RESIGNED:
        return _HAS_RESIGNED
    is_paused = table.game.paused if isinstance(table, TableState) else table.paused
    return gettext_noop("The game is paused.") if is_paused else ""


def why_not_ready(state: TableState, own: SeatState) -> str:
    if state.status != Status.BETWEEN_ROUNDS:
        return gettext_noop("There is no new round to wait for right now.")
    return _HAS_RESIGNED if own.state == SeatStatus.RESIGNED else ""


def why_not_leave(state: TableState, own: SeatState) -> str:
    if state.status == Status.FINISHED:
        return _IS_OVER
    has_left = own.state in (SeatStatus.LEFT, SeatStatus.RESIGNED)
    return gettext_noop("You have left this game.") if has_left else ""


def why_not_take_back(state: TableState, own: SeatState) -> str:
    if state.status == Status.FINISHED:
        return _IS_OVER
    return _HAS_RESIGNED if own.state == SeatStatus.RESIGNED else ""


def is_holding_up(state: TableState, seat: SeatState) -> bool:
    """Whether a person keeps the others from playing on, or from finishing a vote."""
    is_needed = seat.is_awaited or (
        seat.is_playing and bool(state.game.proposal) and not seat.agrees
    )
    return is_needed and not state.game.paused


def why_not_hand_over(state: TableState, own: SeatState, target: SeatState | None) -> str:
    if why_not := _why_not_taking_part(state, own):
        return why_not
    if target is None or target == own or not target.is_playing or state.game.paused:
        return gettext_noop("The player in that seat is not away.")
    if state.clock:
        return gettext_noop("At this table the computer steps in when the clock runs out.")
    if target.is_long_away or (target.is_awaited and state.game.is_idle):
        return ""
    return gettext_noop(
        "The computer can step in when a player has been away for two minutes, or idle for ten."
    )


def why_not_vote(state: TableState, own: SeatState, proposal: str) -> str:
    may_end = proposal == Proposal.END and state.kind.may_agree_to_end
    may_pause = proposal == Proposal.PAUSE and not state.game.paused
    may_cut_short = (
        proposal == Proposal.LAST_ROUND
        and state.kind.may_agree_to_end
        and not (state.against_computers or state.game.paused or state.game.is_last_round)
    )
    if not (state.is_running and (may_end or may_pause or may_cut_short)):
        return gettext_noop("There is nothing to agree to right now.")
    return _why_not_taking_part(state, own)


def why_not_play_on(state: TableState, own: SeatState) -> str:
    return _why_not_taking_part(state, own)


def _why_not_taking_part(state: TableState, own: SeatState) -> str:
    if not state.is_running:
        return why_not_play(state, own)
    return why_not_leave(state, own)


def why_not_wait(state: TableState, user_id: int | None) -> str:
    """For one who watches, and would like to be in the next game."""
    if not state.kind.admits_latecomers or state.seat_of(user_id):
        return gettext_noop("That cannot be done at this table.")
    if user_id not in (state.admission.admitted_ids or ()):
        return state.kind.not_admitted
    if state.status == Status.WAITING:
        return gettext_noop("The game has not started yet.")
    return "" if state.is_running else _IS_OVER


def why_not_claim(state: TableState, user_id: int | None, target: SeatState | None) -> str:
    """For a guest's own lost seat, or for a latecomer who would take over from a computer."""
    if target and target.level and state.kind.admits_latecomers:
        is_free = target.claimant_id in (None, user_id)
        taken = gettext_noop("Someone else has asked for that seat.")
        return why_not_wait(state, user_id) or ("" if is_free else taken)
    is_lost = target and target.user_id and target.is_guest and not target.connected
    can_be_asked = state.status != Status.FINISHED and any(
        seat.is_playing and seat != target for seat in state.seats
    )
    if not (is_lost and can_be_asked) or state.seat_of(user_id) or not state.kind.has_host:
        return gettext_noop("That seat cannot be claimed.")
    return (
        _CANNOT_SIT
        if user_id in (*state.admission.unwelcome_ids, *state.admission.blocked_ids)
        else ""
    )


def why_not_answer_claim(
    state: TableState, own: SeatState, target: SeatState | None, approved: bool
) -> str:
    if target is None or not target.claimant_id or state.status == Status.FINISHED:
        return gettext_noop("Nobody is claiming that seat.")
    return _IS_HERE if approved and (target == own or target.connected) else ""


# After the game


def rematch_partners(state: TableState, own: SeatState) -> list[SeatState]:
    """The others who were there at the end, and who can be asked."""
    shunned = {user_id for pair in state.ending.blocks if own.user_id in pair for user_id in pair}
    others = (seat for seat in state.seats if seat.user_id and seat.is_playing and seat != own)
    return [
        seat
        for seat in others
        if seat.user_id not in shunned and (state.admission.invited_guests or not seat.is_guest)
    ]


def why_not_rematch(state: TableState, own: SeatState) -> str:
    if not state.kind.offers_rematch:
        return _NO_REMATCH
    admits_guest = (
        state.admission.invited_guests if state.ending.has_rematch else state.admission.guests
    )
    if own.is_guest and not admits_guest and own.user_id not in state.ending.rematch_seated_ids:
        return NEEDS_ACCOUNT
    if state.ending.has_rematch:
        is_offered = own.user_id in (
            *state.ending.rematch_seated_ids,
            *state.ending.rematch_invited_ids,
        )
    else:
        was_played = state.status == Status.FINISHED and state.game.version
        needs_nobody = state.against_computers or state.device_of(own.number)
        has_partners = needs_nobody or (own.is_playing and rematch_partners(state, own))
        is_offered = bool(was_played and has_partners and state.ending.outcome != Outcome.CLOSED)
    return "" if is_offered else _NO_REMATCH
