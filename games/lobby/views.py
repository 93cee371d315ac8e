"""The home page, and the ways to start a game."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.guests import player_of, player_or_new_guest, rename
from accounts.models import User
from accounts.redirects import back
from games.access import find_table, passes_of
from games.presenters import options
from games.presenters.choice import number
from games.presenters.listings import tables_in_progress
from games.presenters.sentences import REFUSALS, why_not
from games.rummy import Rules
from games.services import dealing, hosting, invitations, lobby, rulebooks
from games.services.chat import plain

from .forms import PlayForm, TableForm, fields_of

form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    saved = rulebooks.saved(player_of(request))
    last = saved.get("", Rules())
    context = {
        "form": PlayForm(initial=fields_of(last)),
        "saved": saved,
        "last_rules": fields_of(last) if last != Rules() else {},
        "last_preset": options.PRESETS[last.preset],
        "tables": tables_in_progress(player_of(request), passes_of(request)),
    }
    return render(request, "home.html", context | _promise())


@require_safe
@never_cache
def my_tables(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "my_tables.html",
        {"tables": tables_in_progress(player_of(request), passes_of(request))},
    )


@form_page
@never_cache
def play(request: HttpRequest) -> HttpResponse:
    saved = rulebooks.saved(player_of(request))
    form = PlayForm(_posted(request), initial=_starting_from(request, saved))
    if not form.is_valid():
        return _form_page(request, "setup/play.html", form=form, saved=saved, **_promise())
    player = _host(request, form)
    ticket, randomness = (request.POST.get(name, "") for name in ("ticket", "randomness"))
    setup = lobby.Setup(form.rules, form.seat_count)
    return redirect(
        lobby.play_computers(player, setup, form.cleaned_data["level"], ticket, randomness)
    )


@form_page
def new_table(request: HttpRequest) -> HttpResponse:
    known = player_of(request)
    saved = rulebooks.saved(known)
    initial = {"name": known and known.name, **_starting_from(request, saved)}
    form = TableForm(_posted(request), is_guest=not known or known.is_guest, initial=initial)
    if not form.is_valid():
        return _form_page(request, "setup/table.html", form=form, saved=saved)
    host = _host(request, form)
    if form.cleaned_data.get("name") not in (None, "", host.name):
        rename(host, form.cleaned_data["name"])
    return redirect(lobby.set_table(host, form.setup))


@require_POST
def challenge(request: HttpRequest) -> HttpResponse:
    """One tap: a table for two with the last rules used, and an invitation to it."""
    host = _host(request)
    rules = rulebooks.saved(host).get("", Rules())
    table = lobby.set_table(host, lobby.Setup(rules, 2))
    try:
        user_id = number(request.POST.get("user", ""))
        messages.success(request, invitations.invite_acquaintance(table.pk, host, user_id))
    except REFUSALS as refusal:
        messages.error(request, why_not(refusal))
    return redirect(table)


@form_page
def change_table(request: HttpRequest, code: str) -> HttpResponse:
    table, host = find_table(request, code)
    if host is None or host.pk != table.host_id:
        return redirect(table)
    setup, saved = lobby.Setup.of(table), rulebooks.saved(host)
    initial = vars(setup) | _starting_from(request, saved | {"": setup.rules})
    initial["spectators"] = "on" if setup.spectators else "off"
    form = TableForm(_posted(request), is_guest=host.is_guest, initial=initial)
    form.fields.pop("name", None)
    if form.is_valid():
        try:
            hosting.change(table.pk, host, form.setup)
        except REFUSALS as refusal:
            form.add_error(None, why_not(refusal))
        else:
            rulebooks.remember(host, form.rules, form.cleaned_data["save_as"])
            return redirect(table)
    return _form_page(request, "setup/table.html", form=form, saved=saved, table=table)


@require_POST
def learn(request: HttpRequest) -> HttpResponse:
    return redirect(lobby.start_lesson(_host(request)))


@require_POST
def forget_rules(request: HttpRequest) -> HttpResponse:
    if player := player_of(request):
        rulebooks.forget(player, plain(request.POST.get("name", "")))
    return back(request)


def _host(request: HttpRequest, form: PlayForm | TableForm | None = None) -> User:
    host = player_or_new_guest(request)
    limits.TABLES.spend(host.pk)
    if form:
        rulebooks.remember(host, form.rules, form.cleaned_data["save_as"])
    return host


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _starting_from(request: HttpRequest, saved: dict[str, Rules]) -> dict[str, str]:
    return fields_of(saved.get(request.GET.get("rules", ""), Rules()))


def _form_page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, template, context, status=400 if context["form"].errors else 200)


def _promise() -> dict[str, Any]:
    ticket, commitment = dealing.promise()
    return {"ticket": ticket, "commitment": commitment}
