from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import limits
from accounts.guests import get_or_create_player
from accounts.models import User
from games import rummy
from games.common.forms import require_safe_or_post
from games.models import Level, Status, Table
from games.tables import create, dealing, joining
from games.tables.locking import locked_table

from .kinds import LessonKind
from .script import DEAL


@require_safe_or_post
def learn(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "lesson/page.html")
    player = get_or_create_player(request)
    lessons = Table.objects.filter(kind=LessonKind.name, seats__user=player)
    if unfinished := lessons.filter(status=Status.PLAYING).last():
        return redirect(unfinished)
    limits.TABLES.hit(player.pk)
    return redirect(create_lesson(player))


@transaction.atomic
def create_lesson(player: User) -> Table:
    created = create.create_table(player, create.TableSetup(rummy.Rules(), 2), kind=LessonKind.name)
    with locked_table(created.pk) as table:
        joining.fill_with_computers(table, Level.EASY)
        dealing.open_round(table, DEAL)
    return table
