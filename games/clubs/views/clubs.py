"""Starting a club, its own page and its settings."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import get_or_create_player, get_player
from accounts.links import link_for_others
from accounts.qr import qr_data_uri
from accounts.refusals import take_typed
from games.clubs import services
from games.clubs.access import club_action, for_members, for_organisers
from games.clubs.forms import ClubForm, ClubSeasonForm, ClubSettingsForm
from games.clubs.league import year_to_tell
from games.clubs.members import clubs_of
from games.clubs.rendering import ClubPage
from games.common import rule_labels
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS, ActionError
from games.common.forms import parse_int, posted_data, require_safe_or_post
from games.common.guest_names import adopt_name
from games.lobby.forms import initial_rules
from games.models import Club, Member
from games.rummy import Rules
from games.sockets.notifications import note_start_seen


def club_context(member: Member) -> dict[str, Any]:
    """Return what clubs/base.html needs."""
    return {"club": member.club, "member": member, "is_organiser": member.is_organiser}


def render_club(
    request: HttpRequest, member: Member, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    return render(request, f"clubs/{template}.html", context | club_context(member), status=status)


def link_context(request: HttpRequest, path: str) -> dict[str, Any]:
    link = link_for_others(request, path)
    return {"link": link, "qr": partial(qr_data_uri, link)}


@require_safe_or_post
@never_cache
def clubs(request: HttpRequest) -> HttpResponse:
    known = get_player(request)
    initial = {"name": known and known.name, **initial_rules(request.GET, Rules())}
    form = ClubForm(posted_data(request), founder=known, initial=initial)
    if form.is_valid():
        founder = get_or_create_player(request)
        name = form.cleaned_data.get("name", "")
        adopt_name(founder, name)
        try:
            return redirect(
                services.create_club(founder, form.cleaned_data["club"], form.rules, name)
            )
        except ActionError as error:
            form.add_error(None, str(error))
    context = {"form": form, "clubs": clubs_of(known)}
    return render(request, "clubs/clubs.html", context, status=400 if form.errors else 200)


@require_safe
@for_members
def club(request: HttpRequest, member: Member) -> HttpResponse:
    note_start_seen(member.user_id, pk=member.club_id)
    rules, page = member.club.rules, ClubPage(member.club)
    return render_club(
        request,
        member,
        "club",
        live=page,
        game=page.game_of(member),
        own_answer=page.answers.get(member.pk),
        year_to_tell=year_to_tell(member.club),
        **page.messages_for(member),
        is_alone=len(page.members) == 1,
        preset=rule_labels.PRESETS[rules.preset],
        target=rules.target,
        house_rules=rule_labels.house_rules(rules),
        **link_context(request, member.club.get_absolute_url()),
    )


@require_safe_or_post
@for_organisers
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    initial = {"club": member.club.name, "handicap": member.club.has_handicap}
    initial |= initial_rules(request.GET, member.club.rules)
    form = ClubSettingsForm(posted_data(request), founder=member.user, initial=initial)
    if form.is_valid():
        name, has_handicap = form.cleaned_data["club"], form.cleaned_data["handicap"]
        try:
            services.change_club(member, name, form.rules, has_handicap=has_handicap)
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
        else:
            messages.success(request, _("The club's settings are saved."))
            return redirect(member.club)
    return render_club(
        request,
        member,
        "settings",
        400 if form.errors else 200,
        form=form,
        has_evening=member.club.evenings.filter(finished_at=None).exists(),
        season_form=ClubSeasonForm(initial=take_typed(request).get("club_start_season")),
        season=member.club.seasons.filter(ended_at=None).first(),
    )


@club_action
def start_season(request: HttpRequest, member: Member) -> str:
    form = ClubSeasonForm(request.POST)
    if not form.is_valid():
        raise ActionError(str(form.errors["season"][0]))
    seen = parse_int(request.POST.get("seen", ""))
    services.start_season(member, name := form.cleaned_data["season"], seen)
    messages.success(request, _("The season %(name)s has begun.") % {"name": name})
    return reverse("club-league", args=[member.club.code])


@club_action
def end_season(request: HttpRequest, member: Member, season_id: int) -> str:
    services.end_season(member, season_id)
    if season := member.club.seasons.filter(pk=season_id).first():
        messages.success(request, _("The season %(name)s is over.") % {"name": season})
    else:
        messages.success(request, _("The season had no finished game, so it is gone."))
    return reverse("club-league", args=[member.club.code])


@club_action
def renew_link(request: HttpRequest, member: Member) -> Club:
    assert request.resolver_match is not None
    renewed = services.renew_link(member, request.resolver_match.kwargs["code"])
    messages.success(request, _("The club has a new link. The old one now works only for members."))
    return renewed


@club_action
def close(request: HttpRequest, member: Member) -> str:
    services.close_club(member)
    messages.success(request, _("This club has been closed."))
    return reverse("clubs")
