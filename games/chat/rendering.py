"""A table's chat as one player sees it, with what they can do about each of the others."""

from collections import defaultdict

from django.utils.safestring import SafeString

from accounts.models import Bond, Relation, User
from games.board.players import get_players
from games.common.markup import render_compact
from games.models import Message
from games.tables.state import TableState

from .services import chat_authors

MAX_SHOWN = 40


def render_chat(state: TableState, player: User) -> SafeString:
    bonds = defaultdict(set)
    for other_id, kind in Relation.objects.filter(user=player).values_list("other", "kind"):
        bonds[other_id].add(kind)
    names, latest = {}, []
    if Message.objects.filter(table=state.table_id).exists():
        silenced = [other for other, kinds in bonds.items() if kinds != {Bond.FRIEND}]
        visible = Message.objects.filter(table=state.table_id, hidden=False)
        latest = list(visible.exclude(user__in=silenced).order_by("-pk")[:MAX_SHOWN])
        names = {user.pk: str(user) for user in chat_authors(state.table_id)}
        names |= state.kind.names_of(state.table_id, names)
    people = zip(state.seats, get_players(state.seats), strict=True)
    seated = {seat.user_id: person.name for seat, person in people if seat.user_id}
    # One who is back in a new browser is listed once.
    listed = {pk: name for pk, name in names.items() if name not in seated.values()} | seated
    names |= seated
    context = {
        "code": state.code,
        "is_open": state.kind.admits_latecomers,
        "player": player,
        "people": [
            (user_id, name, bonds[user_id])
            for user_id, name in listed.items()
            if user_id != player.pk
        ],
        "lines": [(line, names[line.user_id]) for line in reversed(latest)],
    }
    return render_compact("chat/messages.html", context)
