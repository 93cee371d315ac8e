"""A table's chat as one player sees it, with what they can do about each of the others."""

from django.utils.safestring import SafeString

from accounts.models import Bond, User
from games.board.players import get_players
from games.common.markup import render_compact
from games.models import Message
from games.tables.state import TableState

from .services import chat_authors

MAX_SHOWN = 40


def render_chat(state: TableState, player: User) -> SafeString:
    bonds = set(player.relations.values_list("other", "kind"))
    silenced = [other for other, kind in bonds if kind != Bond.FRIEND]
    visible = Message.objects.filter(table=state.table_id, hidden=False).exclude(user__in=silenced)
    latest = visible.order_by("-pk")[:MAX_SHOWN]
    names = {user.pk: str(user) for user in chat_authors(state.table_id)}
    seated = zip(state.seats, get_players(state.seats), strict=True)
    names |= {seat.user_id: person.name for seat, person in seated if seat.user_id}
    context = {
        "code": state.code,
        "lines": [(line, names[line.user_id]) for line in reversed(latest)],
        "others": [
            (user_id, name, {kind for kind in Bond.values if (user_id, kind) in bonds})
            for user_id, name in names.items()
            if user_id != player.pk
        ],
        "own_id": player.pk,
    }
    return render_compact("chat/messages.html", context)
