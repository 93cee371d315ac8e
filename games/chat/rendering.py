"""A table's chat as one player sees it, with what they can do about each of the others."""

from django.utils.safestring import SafeString

from accounts.models import Bond, User
from games.board.players import get_players
from games.common.markup import render_compact
from games.models import Message
from games.tables.state import TableState

MAX_SHOWN = 40


def render_chat(state: TableState, player: User) -> SafeString:
    bonds = set(player.relations.values_list("other", "kind"))
    silenced = [other for other, kind in bonds if kind != Bond.FRIEND]
    visible = Message.objects.filter(table=state.table_id, hidden=False).exclude(user__in=silenced)
    latest = visible.select_related("user").order_by("-pk")[:MAX_SHOWN]
    people = {
        seat.user_id: person
        for seat, person in zip(state.seats, get_players(state.seats), strict=True)
        if seat.user_id
    }
    names = {user_id: person.name for user_id, person in people.items()}
    context = {
        "code": state.code,
        "lines": [(line, names.get(line.user_id, line.user)) for line in reversed(latest)],
        "others": [
            (other, {kind for kind in Bond.values if (user_id, kind) in bonds})
            for user_id, other in people.items()
            if user_id != player.pk
        ],
        "own_id": player.pk,
    }
    return render_compact("chat/messages.html", context)
