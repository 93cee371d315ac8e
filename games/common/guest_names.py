"""A name that a guest types for one table or club."""

from accounts.guests import rename
from accounts.models import User


def adopt_name(player: User, name: str, club_id: int = 0) -> None:
    """Make it the player's own name, unless some club but this one knows them by theirs."""
    is_known = player.name and player.memberships.active().exclude(club=club_id).exists()
    if name not in ("", player.name) and not is_known:
        rename(player, name)
