"""The live table. Every update that it sends is the whole table, and what is new beside it."""

from typing import Any

from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from games.board.players import get_players
from games.board.rendering import TableMarkup, render_table, render_update
from games.board.replies import Reply, ReplyKind
from games.board.selection import NO_SELECTION, Selection
from games.chat.rendering import render_chat
from games.common import broadcast
from games.common.database import in_db_thread, in_read_thread
from games.common.forms import FormData, get_field
from games.models import OldCode, SeatStatus, Status, Table
from games.sockets.consumers import PONG, RELOAD, PlayerConsumer
from games.tables import presence
from games.tables.access import find_seat, get_viewer, may_chat
from games.tables.state import TableState, build_state, load_newer_state, state_from_broadcast

from .actions import ACTIONS, LOOK
from .replies import reply_to


class TableConsumer(PlayerConsumer):
    state: TableState
    sent_side_parts: tuple[str, ...] = ()
    is_hidden = False

    def identify(self, request: HttpRequest) -> User | None:
        code = self.scope["url_route"]["kwargs"]["code"]
        table = Table.objects.filter(code=code).first()
        if table and not self.is_open:
            self.state = build_state(table)
        self.table_id = table.pk if table else None
        self.has_old_code = table is None and OldCode.objects.filter(code=code).exists()
        return super().identify(request) if table else None

    async def admit(self) -> bool:
        if self.table_id is None:
            return self.has_old_code
        # Subscribe first and check second, so that no change falls between the two.
        await self.subscribe(broadcast.table_group(self.table_id))
        if newer := await in_read_thread(load_newer_state, self.state):
            self.state = newer
        self.is_seated = bool(find_seat(self.state, self.player))
        return True

    async def on_open(self) -> None:
        if self.has_old_code:  # the link was renewed while this page slept
            return await self.close(RELOAD)
        await self.send_table(self.render())
        await self.chat_changed({})

    async def handle(self, action: str, data: FormData) -> None:
        if action == "visibility":
            return await self.note_visibility(is_hidden=get_field(data, "hidden") == "True")
        if action != LOOK and action not in ACTIONS:
            return await super().handle(action, data)
        request_id = get_field(data, "id")
        try:
            reply = await self.act(action, data)
        except DatabaseError:
            await self.send(Reply(ReplyKind.REFUSED).markup(request_id))
            raise
        if reply.kind is ReplyKind.SHOWN:
            await self.send_table(self.render(reply.selection), reply.markup(request_id))
        elif request_id or reply.notice:  # a change to the table comes as a broadcast
            await self.send(reply.markup(request_id))

    async def note_visibility(self, *, is_hidden: bool) -> None:
        if self.player and self.connection_id and self.is_seated and is_hidden != self.is_hidden:
            ids = self.connection_id, self.player.pk, self.state.table_id
            await in_db_thread(presence.note_visibility, *ids, is_hidden=is_hidden)
            self.is_hidden = is_hidden
        await self.send(PONG)

    async def act(self, action: str, data: FormData) -> Reply:
        # Seats can change hands, and a broadcast can be lost.
        is_current = get_field(data, "version") == str(self.state.game.version)
        if action not in ("move", LOOK) or not is_current:
            await self.catch_up()
        if not self.is_open:  # after a restore, this table's id and its player's may be others'
            return Reply(ReplyKind.REFUSED)
        in_thread = in_read_thread if action == LOOK else in_db_thread
        reply = await in_thread(reply_to, action, self.state, self.player, data)
        if reply.kind is ReplyKind.REFUSED:
            await self.catch_up()
        return reply

    async def catch_up(self) -> None:
        if state := await in_read_thread(load_newer_state, self.state):
            await self.update(state)

    async def table_changed(self, message: dict[str, Any]) -> None:
        await self.update(state_from_broadcast(message))

    async def table_deleted(self, message: dict[str, Any]) -> None:
        await self.close(RELOAD)

    async def chat_changed(self, message: dict[str, Any]) -> None:
        if self.player and may_chat(self.state, self.player):
            await self.send(await in_read_thread(render_chat, self.state, self.player))

    async def seat_claimed(self, message: dict[str, Any]) -> None:
        text = _("%(name)s is back in another browser.") % {"name": message["name"]}
        await self.send_notice(text, "success")

    async def update(self, state: TableState) -> None:
        if state.revision <= self.state.revision:
            return
        before, self.state = self.state, state
        viewer = get_viewer(state, self.player, self.origin)
        has_new_chat = may_chat(state, self.player) != may_chat(before, self.player)
        has_new_role = bool(viewer.seat) != self.is_seated or (has_new_chat and not viewer.seat)
        if state.code != before.code or has_new_role:
            return await self.close(RELOAD)
        await self.send_table(render_update(state, viewer, _is_only_a_move(before, state)))
        for name in _newly_left(before, state, viewer.seat):
            await self.send_notice(
                _("%(name)s has left. A computer plays on.") % {"name": name}, "success"
            )
        for name in _newly_waiting(before, state) if viewer.seat else ():
            await self.send_notice(
                _("%(name)s is in for the next game.") % {"name": name}, "success"
            )
        if _was_refused_a_seat(before, state, viewer.user_id):
            await self.send_notice(_("The players would rather finish this game first."), "success")
        if _people(before) != _people(state):
            await self.chat_changed({})  # it lists them

    def render(self, selection: Selection = NO_SELECTION) -> TableMarkup:
        return render_table(self.state, get_viewer(self.state, self.player, self.origin), selection)

    async def send_table(self, markup: TableMarkup, more: str = "") -> None:
        """Send the table, those of the parts beside it that have changed, and then `more`."""
        changed = [part for part in markup[1:] if part not in self.sent_side_parts]
        self.sent_side_parts = markup[1:]
        # Compressing is work for each socket, and a table may have hundreds of spectators. Chat is
        # kept out of it, or the size of a message could tell an eavesdropper about a hand.
        await self.send("".join([markup.table, *changed, more]), compress=self.is_seated)


def _people(state: TableState) -> list[tuple[int | None, str]]:
    return [(seat.user_id, seat.name) for seat in state.seats]


def _newly_left(before: TableState, after: TableState, own: int | None) -> list[str]:
    """Name the others who have just left a game that goes on."""
    if not (before.is_running and after.is_running):
        return []
    gone = (SeatStatus.LEFT, SeatStatus.RESIGNED)
    numbers = [
        seat.number
        for was, seat in zip(before.seats, after.seats, strict=True)
        if seat.state in gone and was.state not in gone and seat.number != own
    ]
    return [get_players(after.seats)[number - 1].name for number in numbers]


def _newly_waiting(before: TableState, after: TableState) -> list[str]:
    """Name the latecomers who have just been counted in, but for those who ask for a seat now."""
    known = {*dict(before.admission.latecomers), *(seat.claimant_id for seat in after.seats)}
    return [name for user_id, name in after.admission.latecomers if user_id not in known]


def _was_refused_a_seat(before: TableState, after: TableState, user_id: int | None) -> bool:
    """Whether a latecomer's request has just got a no, which leaves them in the next game."""
    had, has = (user_id in (seat.claimant_id for seat in state.seats) for state in (before, after))
    return had and not has and user_id in dict(after.admission.latecomers)


def _is_only_a_move(before: TableState, after: TableState) -> bool:
    """Whether one move within a round is all that has happened between two states."""
    return (
        (after.game.version, after.revision) == (before.game.version + 1, before.revision + 1)
        and after.status == before.status == Status.PLAYING
        and after.game.paused == before.game.paused
        and [seat.state for seat in after.seats] == [seat.state for seat in before.seats]
    )
