"""The strip above the table for what is not a move: pauses, absences, proposals and claims."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.markup import format_sentence, render_compact
from games.common.times import day_and_time
from games.models import Status
from games.models.table import PROPOSAL_SENTENCES, Proposal
from games.tables import offers, votes
from games.tables.access import Viewer
from games.tables.state import SeatState, TableState

from .controls import Button
from .players import Players


class StatusItem(NamedTuple):
    sentence: str
    buttons: tuple[Button, ...] = ()
    offers_sign_in: bool = False


def render_status_bar(state: TableState, viewer: Viewer, players: Players) -> str:
    items = status_items(state, viewer, players)
    context = {"items": items, "code": state.code}
    return render_compact("board/status_bar.html", context) if items else ""


def status_items(state: TableState, viewer: Viewer, players: Players) -> tuple[StatusItem, ...]:
    if state.status == Status.FINISHED:
        return tuple(_fallbacks(state, players))
    if viewer.seat:
        own = state.seats[viewer.seat - 1]
        items = [*_for_player(state, players, own), *_about_others(state, players, own)]
    elif not offers.why_not_wait(state, viewer.user_id):
        items = [*_for_latecomer(state, players, viewer)]
    else:
        items = [*_for_visitor(state, players, viewer)]
    if state.kind.gives_awards and not (state.gives_awards or state.is_friendly):
        items.append(
            StatusItem(_("A seat has changed hands, so this game gives no experience points."))
        )
    return (*items, *_fallbacks(state, players))


def _fallbacks(state: TableState, players: Players) -> Iterator[StatusItem]:
    for seat in state.seats:
        if seat.fallback_level:
            sentence = _(
                "Because of a fault on our side, a weaker computer made a move for %(name)s, "
                "whose strength counts as %(level)s in this game."
            )
            name, level = players[seat.number - 1].name, seat.fallback_level
            yield StatusItem(sentence % {"name": name, "level": level})


def _for_player(state: TableState, players: Players, own: SeatState) -> Iterator[StatusItem]:
    if own.stand_in:
        if why_not := offers.why_not_take_back(state, own):
            yield StatusItem(_(why_not))
        else:
            yield StatusItem(
                _("A computer is playing for you."), (_button("back", _("Take back my seat")),)
            )
    elif own.missed_turn:
        yield StatusItem(_("Your time ran out, so the computer played your last turn."))
    takes_part = not offers.why_not_play_on(state, own)
    if takes_part and state.game.proposal in PROPOSAL_SENTENCES:
        yield _proposal(state, players, own)
    elif takes_part and state.game.paused:
        yield _pause(state, players, own)
    elif state.game.paused:
        yield StatusItem(_("The game is paused."))


def _about_others(state: TableState, players: Players, own: SeatState) -> Iterator[StatusItem]:
    latecomers = dict(state.admission.latecomers)
    if state.status == Status.BETWEEN_ROUNDS:
        for user_id in latecomers.keys() - {seat.claimant_id for seat in state.seats}:
            yield StatusItem(_("%(name)s is in for the next game.") % {"name": latecomers[user_id]})
    for seat in state.seats:
        if seat.connected and not (seat.claimant_id or state.game.is_idle):
            continue
        name = {"name": players[seat.number - 1].name}
        if seat.claimant_id:
            answers = [("approve", _("Let them in"), True), ("refuse", _("No"), False)]
            buttons = tuple(
                _button(action, label, seat.number)
                for action, label, approved in answers
                if not offers.why_not_answer_claim(state, own, seat, approved)
            )
            if seat.level:
                sentence = _("%(latecomer)s would like to take over from %(name)s.")
                name["latecomer"] = latecomers.get(seat.claimant_id, "")
            else:
                sentence = _("Someone says that they are %(name)s.")
            yield StatusItem(sentence % name, buttons)
        if not offers.why_not_hand_over(state, own, seat):
            button = _button("hand-over", _("Let the computer play"), seat.number)
            sentence = _("%(name)s is not playing.") if seat.connected else _("%(name)s is away.")
            yield StatusItem(sentence % name, (button,))
        elif (
            seat != own
            and not (seat.connected or state.clock)
            and offers.is_holding_up(state, seat)
        ):
            yield StatusItem(
                _("%(name)s is away. After two minutes the computer can step in.") % name
            )


def _for_latecomer(state: TableState, players: Players, viewer: Viewer) -> Iterator[StatusItem]:
    withdraw = Button("withdraw", _("Cancel"), "withdraw", "yes", action="wait")
    seats = tuple(
        _button("claim", _("Take over from %(name)s") % {"name": player.name}, seat.number)
        for seat, player in zip(state.seats, players, strict=True)
        if not offers.why_not_claim(state, viewer.user_id, seat)
    )
    if any(seat.claimant_id == viewer.user_id for seat in state.seats):
        sentence = _("Waiting for a player to let you in. This game will not count for you.")
        yield StatusItem(sentence, (withdraw,))
    elif viewer.user_id in dict(state.admission.latecomers):
        yield StatusItem(_("You are in for the next game."), (*seats, withdraw))
    else:
        wait = _button("wait", _("Count me in next game"))
        yield StatusItem(_("This game has begun. You can watch and chat."), (wait, *seats))
    if state.game.paused:
        yield StatusItem(_("The game is paused."))


def _for_visitor(state: TableState, players: Players, viewer: Viewer) -> Iterator[StatusItem]:
    if viewer.user_id and any(seat.claimant_id == viewer.user_id for seat in state.seats):
        yield StatusItem(_("Waiting for a player to let you in."))
    elif not state.empty_seats:
        claims = tuple(
            _button("claim", _("I am %(name)s") % {"name": player.name}, seat.number)
            for seat, player in zip(state.seats, players, strict=True)
            if not offers.why_not_claim(state, viewer.user_id, seat)
        )
        has_absent_account = any(s.user_id and not (s.is_guest or s.connected) for s in state.seats)
        offers_sign_in = has_absent_account and viewer.may_watch and not viewer.has_account
        if claims or offers_sign_in:
            yield StatusItem(_("Have you lost your seat?"), claims, offers_sign_in)
    if state.game.paused:
        yield StatusItem(_("The game is paused."))


def _proposal(state: TableState, players: Players, own: SeatState) -> StatusItem:
    limit = ""
    if state.game.proposal == Proposal.PAUSE:
        days = votes.longest_pause(state.clock).days
        limit = " " + ngettext(
            "A pause lasts until everyone is back, for %(days)d day at most.",
            "A pause lasts until everyone is back, for %(days)d days at most.",
            days,
        ) % {"days": days}
    if state.game.proposal == Proposal.LAST_ROUND and state.game.has_head_starts:
        limit = " " + _("The start scores count in full.")
    if own.agrees:
        cancel = _decline(state, _("Cancel"))
        return StatusItem(_("Waiting for the others to agree.") + limit, (cancel,))
    names = ", ".join(players[seat.number - 1].name for seat in state.seats if seat.agrees)
    sentence = str(PROPOSAL_SENTENCES[state.game.proposal])
    agree = Button("agree", _("Agree"), "answer", state.game.proposal, action="agree")
    return StatusItem(sentence % {"name": names} + limit, (agree, _decline(state, _("No"))))


def _pause(state: TableState, players: Players, own: SeatState) -> StatusItem:
    def names(seats: Iterable[SeatState]) -> dict[str, str]:
        return {"name": get_text_list([players[seat.number - 1].name for seat in seats], _("and"))}

    others = [seat for seat in state.seats if seat.is_playing and seat != own]
    button = Button("play-on", _("Play on"), "decline", "", action="play-on")
    if own.agrees:
        # One who agreed may have gone again.
        awaited = [s for s in others if not s.agrees] or [s for s in others if not s.connected]
        sentence = _("Waiting for %(name)s to play on.") % names(awaited or others)
        button = Button(
            "stay-paused", _("Cancel"), "decline", state.game.proposal, action="play-on"
        )
    elif state.game.proposal:
        sentence = _("%(name)s would like to play on.") % names(s for s in others if s.agrees)
    else:
        sentence = _("The game is paused until everyone is back.")
    until = day_and_time(datetime.fromtimestamp(state.game.paused_until, UTC))
    limit = format_sentence(_("The pause ends on %(time)s at the latest."), time=until)
    return StatusItem(format_html("{} {}", sentence, limit), (button,))


def _decline(state: TableState, label: str) -> Button:
    return Button("play-on", label, "decline", state.game.proposal, action="play-on")


def _button(action: str, label: str, seat: int = 0) -> Button:
    return Button(f"{action}{seat or ''}", label, "seat" if seat else "", str(seat), action=action)
