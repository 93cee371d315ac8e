"""The keys in the seats' "Continue elsewhere" links."""

from django.db import transaction

from accounts.models import User
from games.models import Seat, Status, Table
from games.models.tokens import new_code


@transaction.atomic
def renew(user: User) -> None:
    """Every link to this user's seats stops working, also in a browser that has opened it."""
    # Without the locks, a move made just now could save its seat with the old key.
    unfinished = Table.objects.filter(seats__user=user).exclude(status=Status.FINISHED)
    list(unfinished.select_for_update(of=["self"]).order_by("pk").values_list("pk"))
    seats = [Seat(pk=pk, key=new_code()) for pk in user.seats.values_list("pk", flat=True)]
    Seat.objects.bulk_update(seats, ["key"], batch_size=200)
