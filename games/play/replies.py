"""The answer to an action that a script sent, which is the same over the socket and by htmx."""

from concurrent.futures import Future
from enum import StrEnum
from typing import NamedTuple

from accounts.models import User
from games.board.selection import NO_SELECTION, Selection
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import FormData, parse_int
from games.sockets.fragments import render_notice
from games.tables.state import TableState

from .actions import perform


class ReplyKind(StrEnum):
    DONE = "done"
    SHOWN = "shown"  # nothing was changed, but the table has a question or something to show
    THINKING = "thinking"  # ask again
    REFUSED = "refused"


class Reply(NamedTuple):
    kind: ReplyKind
    selection: Selection = NO_SELECTION
    notice: str = ""

    def markup(self, request_id: str) -> str:
        """What follows the table. static/js/play/transport.js reads the comment."""
        level = "error" if self.kind is ReplyKind.REFUSED else "success"
        notice = render_notice(self.notice, level) if self.notice else ""
        return f"{notice}<!--reply {parse_int(request_id) or 0} {self.kind}-->"


def reply_to(action: str, state: TableState, player: User | None, data: FormData) -> Reply:
    try:
        result = perform(action, state, player, data)
    except USER_ERRORS as error:
        return Reply(ReplyKind.REFUSED, notice=error_message(error))
    if isinstance(result, Future):
        return Reply(ReplyKind.THINKING)
    if isinstance(result, Selection):
        return Reply(ReplyKind.SHOWN, result)
    return Reply(ReplyKind.DONE, notice=result or "")
