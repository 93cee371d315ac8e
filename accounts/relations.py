"""Friends, mutes and blocks."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from . import signals
from .models import Bond, Relation, User


def set_relation(user: User, other_id: int, kind: Bond, wanted: bool) -> None:
    if not wanted:
        user.relations.filter(other=other_id, kind=kind).delete()
    elif other_id != user.pk:
        is_friend = kind == Bond.FRIEND
        user.relations.get_or_create(other_id=other_id, kind=kind, defaults={"is_news": is_friend})
        user.regarded.filter(user=other_id).update(is_news=False)  # this answers it
        if kind != Bond.MUTE:  # nobody is both a friend and blocked
            set_relation(user, other_id, Bond.BLOCK if is_friend else Bond.FRIEND, wanted=False)
    if kind == Bond.FRIEND:
        for told in User.objects.filter(pk__in=[user.pk, other_id]):
            signals.notifications_changed.send(User, user=told)


def new_friends_of(user: User) -> QuerySet[Relation]:
    """Return the additions as a friend that a user has not seen, but none by the silenced."""
    silenced = user.relations.exclude(kind=Bond.FRIEND).values("other")
    added = user.regarded.filter(is_news=True, user__banned=False).exclude(user__in=silenced)
    return added.select_related("user").order_by("-pk")


def is_blocked_by(user: User, other_ids: Iterable[int | None]) -> bool:
    return user.regarded.filter(user__in=[*filter(None, other_ids)], kind=Bond.BLOCK).exists()


def blocks_of(user_ids: Iterable[int | None]) -> defaultdict[int | None, set[int]]:
    """For each of the users, those who block them or whom they block."""
    ids, found = list(user_ids), defaultdict[int | None, set[int]](set)
    blocks = Relation.objects.filter(Q(user__in=ids) | Q(other__in=ids), kind=Bond.BLOCK)
    for user_id, other_id in blocks.values_list("user", "other"):
        found[user_id].add(other_id)
        found[other_id].add(user_id)
    return found
