"""An evening's page, the projector's, and what the organiser does there."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import get_or_create_player, get_player
from accounts.links import link_for_others
from games.clubs.access import club_action, for_members, for_organisers
from games.clubs.views.clubs import club_context, link_context
from games.clubs.views.games import find_club_of_table
from games.clubs.views.members import join_or_refuse
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS, ActionError
from games.common.forms import parse_int, posted_data, require_safe_or_post
from games.models import Member
from games.tables.access import LinkRenewed

from . import services, tables
from .access import find_screen, screen_key
from .forms import EveningForm
from .rendering import EveningPage


@require_safe_or_post
@for_organisers
def settings(request: HttpRequest, member: Member, evening_id: int | None = None) -> HttpResponse:
    """With no `evening_id`, the form starts an evening."""
    evening = get_object_or_404(member.club.evenings, pk=evening_id) if evening_id else None
    today = date_format(timezone.localdate(), "j F")
    initial = vars(evening) if evening else {"name": _("Tournament, %(date)s") % {"date": today}}
    form = EveningForm(posted_data(request), initial=initial)
    if form.is_valid():
        try:
            if evening:
                services.change_evening(member, evening.pk, **form.cleaned_data)
                messages.success(request, _("The tournament's settings are saved."))
            return redirect(evening or services.create_evening(member, **form.cleaned_data))
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
    context = club_context(member) | {"form": form, "evening": evening}
    return render(request, "evenings/form.html", context, status=400 if form.errors else 200)


@require_safe
@for_members
def page(request: HttpRequest, member: Member, evening_id: int) -> HttpResponse:
    evening = member.club.evenings.filter(pk=evening_id).first()
    if evening is None:
        messages.info(request, _("That tournament has been called off."))
        return redirect(member.club)
    live = EveningPage(evening)
    context = {
        "evening": evening,
        "live": live,
        **club_context(member),
        **live.place_of(member),
        **link_context(request, evening.get_absolute_url()),
    }
    return render(request, "evenings/page.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, evening_id: int, key: str) -> HttpResponse:
    evening = find_screen(evening_id, key, get_player(request))
    if evening is None:
        raise LinkRenewed(
            _(
                "The tournament has been called off, or its link has changed. "
                "An organiser finds the projector's page on the tournament's page."
            )
        )
    if key != screen_key(evening):
        return redirect("evening-screen", evening.pk, screen_key(evening))
    parts = EveningPage(evening).screen(link_for_others(request))
    return render(request, "evenings/screen.html", {"evening": evening, "key": key, "parts": parts})


@require_safe
@never_cache
def evening_of_table(request: HttpRequest, code: str) -> HttpResponse:
    """Lead from a table to its evening. One that went over to real cards is the latest one's."""
    club = find_club_of_table(request, code)
    evening = club.evenings.filter(games__table__code=code).first()
    return redirect(evening or club.evenings.order_by("pk").last() or club)


@require_POST
def join(request: HttpRequest, code: str, evening_id: int) -> HttpResponse:
    """Join the club by an evening's link, and check in."""
    member = join_or_refuse(request, code, evening_id)
    if not isinstance(member, Member):
        return member
    evening = member.club.evenings.filter(pk=evening_id).first()
    try:
        if evening and evening.has_rounds_left:
            services.check_in(member, evening.pk, [member.pk])
    except USER_ERRORS as error:
        messages.error(request, error_message(error))
    return redirect(evening or member.club)


@club_action
def check_in(request: HttpRequest, member: Member, evening_id: int) -> None:
    get_or_create_player(request, invited=True)  # the site may have stopped admitting guests
    if "ticked" not in request.POST:
        return services.check_in(member, evening_id, [member.pk])
    ticked = [pk for pk in map(parse_int, request.POST.getlist("member")) if pk]
    if not ticked:
        raise ActionError(_("Tick those who are here first."))
    services.check_in(member, evening_id, ticked)
    names = [str(one) for one in member.club.members.active().filter(pk__in=ticked)]
    messages.success(request, _("Checked in: %(names)s.") % {"names": ", ".join(names)})


@club_action
def drop_out(request: HttpRequest, member: Member, evening_id: int) -> None:
    leaver_id = parse_int(request.POST.get("leaver", str(member.pk))) or 0
    services.drop_out(member, evening_id, leaver_id)
    for leaver in member.club.members.filter(pk=leaver_id).exclude(pk=member.pk):
        messages.success(request, _("%(name)s is out of the tournament.") % {"name": leaver})


@club_action
def seat_round(request: HttpRequest, member: Member, evening_id: int, number: int) -> None:
    services.seat_round(member, evening_id, number, stops_games="stop" in request.POST)
    messages.success(request, _("Round %(number)s has begun.") % {"number": number})


@club_action
def finish(request: HttpRequest, member: Member, evening_id: int) -> str:
    services.end_evening(member, evening_id)
    if member.club.evenings.filter(pk=evening_id).exists():  # or its page says that it is off
        messages.success(request, _("This tournament is over."))
    return reverse("evening", args=[member.club.code, evening_id])


@club_action
def switch(request: HttpRequest, member: Member, game_id: int) -> None:
    if request.POST.get("to") == "online":
        tables.play_online(member, game_id)
        done = _("Table %(number)s plays online now.")
    else:
        tables.play_with_cards(member, game_id)
        done = _("Table %(number)s goes on with real cards.")
    messages.success(request, done % {"number": member.club.games.get(pk=game_id).number})
