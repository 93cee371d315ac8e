"""The ways to start a game, the lobby and My tables."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.guests import get_or_create_player, get_player
from accounts.models import User
from accounts.redirects import redirect_back, redirect_to_sign_in
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import clean_line, parse_int, posted_data, require_safe_or_post
from games.common.guest_names import adopt_name
from games.common.partials import is_swap, render_page
from games.models import Status, Table
from games.rummy import Rules, parse_rules
from games.tables import create, hosting, invitations
from games.tables.access import find_table
from games.tables.create import TableSetup

from . import matchmaking, saved_rules
from .forms import ComputerGameForm, TableForm, initial_rules, rule_fields, ticket_context
from .ladder import ladder_for
from .my_tables import set_put_away, tables_in_progress
from .rendering import Lobby
from .saved_rules import LAST_USED


@require_safe
@never_cache
def my_tables(request: HttpRequest) -> HttpResponse:
    rows = tables_in_progress(get_player(request))
    context = {
        "tables": [row for row in rows if not row.is_put_away],
        "put_away": [row for row in rows if row.is_put_away],
    }
    return render(request, "lobby/my_tables.html", context)


@require_POST
def put_away(request: HttpRequest, code: str) -> HttpResponse:
    """With no `version`, the game is brought back."""
    table, player = find_table(request, code)
    try:
        set_put_away(table.pk, player, parse_int(request.POST.get("version", "")))
    except USER_ERRORS as error:
        messages.error(request, error_message(error))
    return redirect("my-tables")


@require_safe_or_post
@never_cache
def computer_game(request: HttpRequest) -> HttpResponse:
    context = _computer_game_context(request)
    form = context["form"]
    if not (form.is_valid() and form.check_saving(context["saved"])):
        return _render_form(request, "lobby/computer_game.html", **context)
    player, level = get_or_create_player(request), form.cleaned_data["level"]
    saved_rules.save_computer_setup(player, form.rules, form.seat_count - 1, level)
    if name := form.cleaned_data["save_as"]:
        saved_rules.save(player, form.rules, name)
    ticket, randomness = (request.POST.get(name, "") for name in ("ticket", "randomness"))
    limits.TABLES.hit(player.pk)
    return redirect(create.create_computer_game(player, form.setup, level, ticket, randomness))


def _computer_game_context(request: HttpRequest) -> dict[str, Any]:
    """Return the form for a game against the computer, filled in as last time."""
    player = get_player(request)
    last = saved_rules.load_computer_setup(player)
    saved = saved_rules.load(player) | {LAST_USED: parse_rules(last.rules)}
    initial = {"opponents": last.opponents, "level": last.level, **_initial_rules(request, saved)}
    return {
        "form": ComputerGameForm(_submitted(request), initial=initial),
        "ladder": ladder_for(player),
        "saved": saved,
        **ticket_context(),
    }


@require_safe_or_post
def new_table(request: HttpRequest) -> HttpResponse:
    known = get_player(request)
    saved = saved_rules.load(known)
    initial = {"name": known and known.name, **_initial_rules(request, saved)}
    form = TableForm(_submitted(request), host=known, initial=initial)
    if not (form.is_valid() and form.check_saving(saved)):
        return _render_form(request, "lobby/table_form.html", form=form, saved=saved)
    host = get_or_create_player(request)
    _remember_rules(host, form)
    adopt_name(host, name := form.cleaned_data.get("name", ""))
    limits.TABLES.hit(host.pk)
    url = create.create_table(host, form.setup, name=name).get_absolute_url()
    return redirect(f"{url}#companion-name" if "shared" in request.GET else url)


@require_POST
def challenge(request: HttpRequest) -> HttpResponse:
    """One tap: a table for two with the last rules used, and an invitation to it."""
    host = get_or_create_player(request)
    rules = replace(saved_rules.load(host)[LAST_USED], partners=False)
    user_id = parse_int(request.POST.get("user", ""))
    try:
        with transaction.atomic():
            User.objects.select_for_update(no_key=True).get(pk=host.pk)  # against a double tap
            table = _open_challenge(host, user_id)
            if table is None:
                limits.TABLES.hit(host.pk)
                table = create.create_table(host, TableSetup(rules, 2))
                messages.success(request, invitations.invite_by_id(table.pk, host, user_id))
    except USER_ERRORS as error:
        messages.error(request, error_message(error))
        return redirect("friends")
    return redirect(table)


def _open_challenge(host: User, user_id: int | None) -> Table | None:
    """A waiting table of the host's to which that player is invited already, or has come."""
    is_asked = Q(invitations__recipient=user_id or 0, invitations__declined=False)
    waiting = Table.objects.filter(host=host, status=Status.WAITING)
    return waiting.filter(is_asked | Q(seats__user=user_id or 0)).first()


@require_safe_or_post
def change_table(request: HttpRequest, code: str) -> HttpResponse:
    table, host = find_table(request, code)
    if host is None or host.pk != table.host_id or table.club_id:
        return redirect(table)
    setup, saved = TableSetup.of(table), saved_rules.load(host)
    initial = vars(setup) | _initial_rules(request, saved | {LAST_USED: setup.rules})
    initial["spectators"] = "on" if setup.spectators else "off"
    form = TableForm(_submitted(request), host=host, initial=initial)
    form.fields.pop("name", None)
    if form.is_valid() and form.check_saving(saved):
        try:
            hosting.change_setup(table.pk, host, form.setup, request.POST.get("seen", ""))
        except hosting.AlreadyStarted as error:
            messages.error(request, str(error))
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
        if not form.errors:
            _remember_rules(host, form)
            return redirect(table)
    return _render_form(
        request,
        "lobby/table_form.html",
        form=form,
        saved=saved,
        table=table,
        seen=request.POST.get("seen", setup.fingerprint),
    )


@require_POST
def forget_rules(request: HttpRequest) -> HttpResponse:
    if player := get_player(request):
        saved_rules.delete(player, clean_line(request.POST.get("name", "")))
    if is_swap(request):
        return render_page(request, "account/overview.html", {}, partial="saved-rules")
    return redirect_back(request)


def _remember_rules(host: User, form: TableForm) -> None:
    for name in {LAST_USED, form.cleaned_data["save_as"]}:
        saved_rules.save(host, form.rules, name)


def _picks_saved_rules(request: HttpRequest) -> bool:
    """Without scripts, a tap on saved rules posts the whole form, to get it back with them."""
    return "rules" in request.POST


def _submitted(request: HttpRequest) -> Any:
    return None if _picks_saved_rules(request) else posted_data(request)


def _initial_rules(request: HttpRequest, saved: dict[str, Rules]) -> dict[str, str]:
    name = request.POST.get("rules", request.GET.get("rules", ""))
    if _picks_saved_rules(request):
        return rule_fields(saved.get(name, Rules()))
    counts = {key: request.GET[key] for key in ("seats", "opponents") if key in request.GET}
    return counts | initial_rules(request.GET, saved.get(name, Rules()))


def _render_form(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    form = context["form"]
    if _picks_saved_rules(request):
        form.keep_all_but_rules(request.POST)
    status = 400 if form.errors or form.saving_question else 200
    return render_page(request, template, context, partial="rules", status=status)


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player = get_player(request)
    under_way = player and matchmaking.game_under_way(player)
    context = {**Lobby().parts(player), "under_way": under_way}
    return render(request, "lobby/page.html", context)


@require_POST
def quick_game(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return redirect_to_sign_in(request, reverse("lobby"))
    return redirect(matchmaking.quick_game(request.user))
