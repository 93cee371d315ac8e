"""Friends, mutes and blocks."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from .models import Bond, Relation, User


def set_relation(user: User, other_id: int, kind: Bond, wanted: bool) -> None:
    if not wanted:
        user.relations.filter(other=other_id, kind=kind).delete()
    elif other_id != user.pk:
        user.relations.get_or_create(other_id=other_id, kind=kind)
        if kind == Bond.BLOCK:
            set_relation(user, other_id, Bond.FRIEND, wanted=False)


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
