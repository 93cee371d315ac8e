"""A form that is sent again, by a double tap or after Back, leads to the table that it made."""

from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest

from accounts import limits
from accounts.models import User
from games.models import Status, Table
from games.rummy.shuffle import digest


@transaction.atomic
def create_once(request: HttpRequest, player: User, create_table: Callable[[], Table]) -> Table:
    """Forms carry a random `form_key`. A request without one always creates a table."""
    key = key_of(request, player)
    User.objects.select_for_update(no_key=True).get(pk=player.pk)  # the two may come at once
    made = Table.objects.filter(form_key=key, form_key__gt="", seats__user=player)
    if table := made.exclude(status=Status.FINISHED).first():
        return table
    limits.TABLES.hit(player.pk)
    table = create_table()
    Table.objects.filter(pk=table.pk).update(form_key=key)
    return table


def key_of(request: HttpRequest, player: User) -> str:
    """The same page sent with other choices is a new request."""
    if not request.POST.get("form_key"):
        return ""
    fields = [item for item in sorted(request.POST.lists()) if item[0] != "csrfmiddlewaretoken"]
    return digest(ascii((player.pk, request.get_full_path(), fields)))
