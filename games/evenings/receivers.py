from typing import Any

from django.dispatch import receiver

from games.clubs.signals import club_closing, member_gone
from games.models import Club, Member

from . import services


@receiver(member_gone)
def withdraw_member(member: Member, **kwargs: Any) -> None:
    for entrant in member.entrants.filter(evening__finished_at=None):
        services.withdraw(entrant)


@receiver(club_closing)
def finish_evening(club: Club, **kwargs: Any) -> None:
    for evening in club.evenings.filter(finished_at=None):
        services.finish(evening)
