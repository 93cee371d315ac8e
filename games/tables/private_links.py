"""The keys in the seats' "Continue on another device" links."""

from django.db import transaction
from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import MD5, Cast, Concat

from accounts.models import User
from games.models import Seat, Status, Table
from games.models.tokens import new_seed


@transaction.atomic
def renew(user: User) -> None:
    """Every link to this user's seats stops working, also in a browser that has opened it."""
    # Without the locks, a move made just now could save its seat with the old key.
    unfinished = Table.objects.filter(seats__user=user).exclude(status=Status.FINISHED)
    list(unfinished.select_for_update(of=["self"]).order_by("pk").values_list("pk"))
    renew_keys(user.seats.all())


def renew_keys(seats: QuerySet[Seat]) -> None:
    # One statement, however many seats. Each key is a digest of its seat's id and a new secret.
    # PostgreSQL has no other digest without an extension, and MD5 still hides what went into it.
    seats.update(key=MD5(Concat(Cast("pk", CharField()), Value(f" {new_seed()}"))))
