"""Performing an action that a script sent, over the socket or by htmx."""

from concurrent.futures import Future

from accounts.models import User
from games.board.replies import Reply, ReplyKind
from games.board.selection import Selection
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import FormData
from games.tables.state import TableState

from .actions import perform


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
