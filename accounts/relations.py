"""Friends, mutes and blocks."""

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


def blocked_either_way(user: User) -> set[int]:
    """Those who block this user, or whom this user blocks."""
    blocks = Relation.objects.filter(Q(user=user) | Q(other=user), kind=Bond.BLOCK)
    return {end for pair in blocks.values_list("user", "other") for end in pair} - {user.pk}
