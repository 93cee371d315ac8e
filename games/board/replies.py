"""The answer to an action that a script sent, which is the same over the socket and by htmx."""

from enum import StrEnum
from typing import NamedTuple

from games.common.forms import parse_int
from games.common.fragments import render_notice

from .selection import NO_SELECTION, Selection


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
