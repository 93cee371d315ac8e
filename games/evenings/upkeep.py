from datetime import datetime

from accounts.pacing import paced
from games.clubs.locking import locked_club
from games.clubs.upkeep import GAME_TIMEOUT
from games.models import Evening

from . import services


def clean_up(now: datetime) -> None:
    """End the evenings that nobody has ended in a month."""
    old_evenings = Evening.objects.filter(finished_at=None, created_at__lt=now - GAME_TIMEOUT)
    for pk, club_id in paced(old_evenings.values_list("pk", "club")):
        with locked_club(club_id, with_games=True):
            for evening in old_evenings.filter(pk=pk):
                services.finish(evening)
