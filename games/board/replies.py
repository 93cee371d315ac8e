"""The answer to an action that a script sent, which is the same over the socket and by htmx."""

from enum import StrEnum
from typing import NamedTuple

from games.common.forms import parse_int
from games.common.markup import render_compact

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

    @property
    def level(self) -> str:
        return "error" if self.kind is ReplyKind.REFUSED else "success"

    def markup(self, request_id: str) -> str:
        """Render the reply to the request that a page numbered `request_id`."""
        context = {"reply": self, "request_id": str(parse_int(request_id) or 0)}
        return render_compact("board/reply.html", context)
