"""What the replay's pages share: the way back to it, and the refusal of one who may not watch."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.models import Study, Table


def replay_url_of(subject: Table | Study) -> str:
    return reverse("table-replay" if isinstance(subject, Table) else "study", args=[subject.code])


def no_spectators(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "replay/no_spectators.html", {"in_club": table.club_id}, status=403)
