"""The people whom a player knows."""

from accounts import relations
from accounts.models import Bond, User
from games.common import broadcast
from games.models import Status, Table
from games.tables import hosting, invitations, presence
from games.tables.locking import refresh_pages


def known_players(player: User) -> list[tuple[User, bool]]:
    """Friends and recent opponents, each with whether they are online. The online come first."""
    known = invitations.friends_and_opponents(player)
    blocking = relations.blocks_of([player.pk])[player.pk]
    online = presence.online_user_ids([user.pk for user in known if user.pk not in blocking])
    return sorted(((user, user.pk in online) for user in known), key=lambda row: not row[1])


def set_relation_at_table(
    table_id: int, user: User, other_id: int, kind: Bond, wanted: bool
) -> None:
    relations.set_relation(user, other_id, kind, wanted)
    hosted = Table.objects.filter(pk=table_id, host=user, status=Status.WAITING, club=None).first()
    if kind == Bond.BLOCK and wanted and hosted and (seat := hosted.seat_of(other_id)):
        hosting.remove_player(table_id, user, seat.number)
    elif kind == Bond.BLOCK:
        refresh_pages(table_id)  # which may offer a rematch with them
    broadcast.send(broadcast.user_group(user.pk), "chat.changed")
