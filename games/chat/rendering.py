"""A table's chat as one player sees it, with what they can do about each of the others."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import Bond, User
from games.board.players import players_of
from games.models import Message
from games.tables.state import TableState

MAX_SHOWN = 40


def render_chat(state: TableState, player: User) -> SafeString:
    bonds = set(player.relations.values_list("other", "kind"))
    silenced = [other for other, kind in bonds if kind != Bond.FRIEND]
    messages = Message.objects.filter(table=state.table_id, hidden=False).exclude(user__in=silenced)
    people = {
        c.user_id: (c, p)
        for c, p in zip(state.seats, players_of(state.seats), strict=True)
        if c.user_id
    }
    context = {
        "lines": [
            (
                message,
                people[message.user_id][1].name if message.user_id in people else message.user,
            )
            for message in messages.select_related("user").order_by("-pk")[:MAX_SHOWN]
        ][::-1],
        "others": [
            (chair, other, {kind for kind in Bond.values if (user_id, kind) in bonds})
            for user_id, (chair, other) in people.items()
            if user_id != player.pk
        ],
        "own_id": player.pk,
    }
    return SafeString(render_to_string("chat/messages.html", context).strip())
