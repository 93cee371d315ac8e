"""The home page, and the ways to start a game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import player_of, player_or_new_guest, rename
from games.presenters.listings import tables_in_progress
from games.services import dealing, lobby

from .forms import PlayForm, TableForm

form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context = {"form": PlayForm(), "tables": tables_in_progress(player_of(request)), **_promise()}
    return render(request, "home.html", context)


@require_safe
@never_cache
def my_tables(request: HttpRequest) -> HttpResponse:
    return render(request, "my_tables.html", {"tables": tables_in_progress(player_of(request))})


@form_page
@never_cache
def play(request: HttpRequest) -> HttpResponse:
    form = PlayForm(request.POST) if request.method == "POST" else PlayForm()
    if not form.is_valid():
        context = {"form": form, **_promise()}
        return render(request, "setup/play.html", context, status=400 if form.errors else 200)
    table = lobby.play_computers(
        player_or_new_guest(request),
        form.rules,
        form.cleaned_data["opponents"],
        form.cleaned_data["level"],
        request.POST.get("ticket", ""),
        request.POST.get("randomness", ""),
    )
    return redirect(table)


@form_page
def new_table(request: HttpRequest) -> HttpResponse:
    known = player_of(request)
    form = TableForm(
        request.POST if request.method == "POST" else None,
        asks_name=not known or known.is_guest,
        initial={"name": known and known.name},
    )
    if not form.is_valid():
        return render(
            request, "setup/table.html", {"form": form}, status=400 if form.errors else 200
        )
    host = player_or_new_guest(request)
    if form.cleaned_data.get("name") not in (None, "", host.name):
        rename(host, form.cleaned_data["name"])
    return redirect(lobby.set_table(host, form.rules, form.seat_count))


@require_POST
def learn(request: HttpRequest) -> HttpResponse:
    return redirect(lobby.start_lesson(player_or_new_guest(request)))


def _promise() -> dict[str, Any]:
    ticket, commitment = dealing.promise()
    return {"ticket": ticket, "commitment": commitment}
