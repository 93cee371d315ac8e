"""The form for a club's next time, the answers, and the file for a calendar."""

from datetime import time, timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.links import link_for_others
from games.clubs.access import club_action, for_members, for_organisers, require_member
from games.clubs.views.clubs import club_context
from games.common.error_messages import error_message
from games.common.errors import USER_ERRORS
from games.common.forms import parse_int, posted_data, require_safe_or_post
from games.models import Club, Gathering, Member

from . import services
from .calendars import as_ics
from .forms import GatheringForm

SUNDAY, USUAL_TIME = 6, time(15)


@require_safe_or_post
@for_organisers
def arrange(request: HttpRequest, member: Member) -> HttpResponse:
    stored = Gathering.objects.filter(club=member.club).first()
    form = GatheringForm(posted_data(request), initial=_initial(stored))
    if form.is_valid():
        try:
            services.arrange(member, form.plan, parse_int(request.POST.get("seen", "")))
        except USER_ERRORS as error:
            form.add_error(None, error_message(error))
        else:
            messages.success(request, _("The next time is on the club's page."))
            return redirect(member.club)
    context = club_context(member) | {
        "form": form,
        "gathering": services.current(member.club),
        "seen": stored.revision if stored else 0,
    }
    return render(request, "gatherings/form.html", context, status=400 if form.errors else 200)


def _initial(stored: Gathering | None) -> dict[str, Any]:
    """Fill in the one that is set, or else next Sunday at the hour of the last one."""
    if stored and (start := stored.upcoming):
        return vars(stored) | {"day": start.date(), "time": start.time()}
    today = timezone.localdate()
    return {
        "day": today + timedelta(days=(SUNDAY - today.weekday()) or 7),
        "time": stored.first.time() if stored else USUAL_TIME,
        "time_zone": settings.TIME_ZONE,
    }


@club_action
def call_off(request: HttpRequest, member: Member) -> Club:
    day = request.POST.get("day", "")
    services.call_off(member, parse_int(request.POST.get("seen", "")), day)
    messages.success(request, _("That week is skipped.") if day else _("It is called off."))
    return member.club


@club_action
def answer(request: HttpRequest, member: Member) -> None:
    day, _space, attendance = request.POST.get("answer", "").partition(" ")
    services.answer(member, day, attendance)


@require_safe
@for_members
def calendar(request: HttpRequest, member: Member) -> HttpResponse:
    if (gathering := services.current(member.club)) is None:
        messages.error(request, _("No next time is set."))
        return redirect(member.club)
    return HttpResponse(
        as_ics(gathering, link_for_others(request, gathering.get_absolute_url())),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="spelbordet.ics"'},
    )


@require_safe
@never_cache
def to_club(request: HttpRequest, gathering_id: int) -> HttpResponse:
    """Lead a member to the club from a calendar or a notice."""
    member = require_member(request, get_object_or_404(Gathering, pk=gathering_id).club)
    return redirect(member.club)
