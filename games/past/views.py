"""The organiser's pages for a club's past."""

from typing import Any

from django.contrib import messages
from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import limits
from games.clubs.access import club_action, for_organisers
from games.clubs.views.clubs import club_context
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import parse_int, posted_data, require_safe_or_post
from games.models import Member

from . import seasons, storing
from .draft import PastDraft
from .forms import ChampionForm, DatedSeasonForm, OldGamesForm
from .rendering import preview_context
from .settling import SettlingForm


def _render(request: HttpRequest, member: Member, template: str, **context: Any) -> HttpResponse:
    status = 400 if context["form"].errors else 200
    return render(request, f"past/{template}.html", context | club_context(member), status=status)


@require_safe_or_post
@for_organisers
def old_games(request: HttpRequest, member: Member) -> HttpResponse:
    form = OldGamesForm(posted_data(request), request.FILES or None)
    if form.is_bound:
        limits.PAST_READINGS.hit(member.user_id or 0)
    if form.is_valid():
        settling = SettlingForm(club=member.club, draft=form.draft)
        return _render_preview(request, member, settling, form.draft.sign(member.club))
    return _render(request, member, "games", form=form, imports=storing.imports_of(member.club))


@require_safe_or_post
@for_organisers
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    """Show the games again with the organiser's answers, or store them."""
    signed = request.POST.get("draft", "")
    try:
        draft = PastDraft.unsign(signed, member.club)
    except BadSignature:
        return redirect("past-games", member.club.code)
    limits.PAST_READINGS.hit(member.user_id or 0)
    form = SettlingForm(request.POST, club=member.club, draft=draft)
    if form.is_valid() and "agree" in request.POST:
        try:
            past_import, people = storing.begin(member, *form.people())
            count = storing.store(member, past_import, form.chosen_games(people))
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
        else:
            done = ngettext("%(count)d game was added.", "%(count)d games were added.", count)
            messages.success(request, done % {"count": count})
            return redirect("club-history", member.club.code)
    return _render_preview(request, member, form, signed)


def _render_preview(
    request: HttpRequest, member: Member, form: SettlingForm, signed: str
) -> HttpResponse:
    return _render(request, member, "preview", form=form, draft=signed, **preview_context(form))


@club_action
def take_back(request: HttpRequest, member: Member) -> None:
    count = storing.take_back(member, parse_int(request.POST.get("import", "")) or 0)
    done = ngettext("%(count)d game was taken back.", "%(count)d games were taken back.", count)
    messages.success(request, done % {"count": count})


@require_safe_or_post
@for_organisers
def season_page(request: HttpRequest, member: Member, season_id: int | None = None) -> HttpResponse:
    season = get_object_or_404(member.club.seasons, pk=season_id) if season_id else None
    initial = season and {"season": season.name, "first": season.first_day, "last": season.last_day}
    form = DatedSeasonForm(posted_data(request), initial=initial or {})
    if form.is_valid():
        values = (form.cleaned_data[name] for name in ("season", "first", "last"))
        try:
            saved = seasons.set_season(member, season_id, *values)
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
        else:
            messages.success(request, _("The season %(name)s is saved.") % {"name": saved})
            return redirect("past-seasons", member.club.code)
    listed = member.club.seasons.order_by("-started_at")
    return _render(request, member, "seasons", form=form, season=season, seasons=listed)


@club_action
def remove_season(request: HttpRequest, member: Member, season_id: int) -> str:
    seasons.remove_season(member, season_id)
    messages.success(request, _("The season is removed. Its games are still in their years."))
    return reverse("past-seasons", args=[member.club.code])


@require_safe_or_post
@for_organisers
def champions(request: HttpRequest, member: Member) -> HttpResponse:
    form = ChampionForm(posted_data(request))
    if form.is_valid():
        try:
            seasons.set_champion(member, **form.cleaned_data)
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
        else:
            messages.success(
                request, _("%(name)s is the champion of %(year)s.") % form.cleaned_data
            )
            return redirect("past-champions", member.club.code)
    listed = member.club.champions.select_related("member").order_by("-year")
    return _render(request, member, "champions", form=form, champions=listed)


@club_action
def remove_champion(request: HttpRequest, member: Member) -> None:
    seasons.remove_champion(member, parse_int(request.POST.get("champion", "")) or 0)
    messages.success(request, _("The champion is removed."))
