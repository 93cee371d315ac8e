"""A club's records, a member's page, and the club's year and luck."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.clubs import history, league
from games.clubs.access import for_members
from games.clubs.records import champions_of, records_of
from games.clubs.views.clubs import club_context
from games.clubs.views.members import managing_context
from games.models import Member

from .careers import career_context
from .luck import luck_table
from .winners import evening_results
from .years import year_context


@require_safe
@for_members
def records(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "records": records_of(member.club),
        "champions": champions_of(member.club),
        "evenings": evening_results(member.club.evenings.all()),
    }
    return render(request, "chronicle/records.html", club_context(member) | context)


@require_safe
@for_members
def member_page(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    subject = get_object_or_404(member.club.members, pk=member_id)
    current = league.current_league(member.club)
    context = {
        "subject": subject,
        "period": current.period,
        "row": next((row for row in current.rows if row.member == subject), None),
        "head_to_head": history.head_to_head(subject),
        **career_context(subject),
        **managing_context(request, member, subject),
    }
    return render(request, "chronicle/member.html", club_context(member) | context)


@require_safe
@for_members
def year_page(request: HttpRequest, member: Member, year: int) -> HttpResponse:
    if (context := year_context(member.club, year)) is None:
        messages.info(request, _("No game of that year counts."))
        return redirect("club-league", member.club.code)
    return render(request, "chronicle/year.html", club_context(member) | context)


@require_safe
@for_members
def luck_page(request: HttpRequest, member: Member) -> HttpResponse:
    periods = [one.period for one in league.all_leagues(member.club)]
    period = next((one for one in periods if one.key == request.GET.get("period")), periods[0])
    context = {"period": period, "periods": periods, "rows": luck_table(member.club, period)}
    return render(request, "chronicle/luck.html", club_context(member) | context)
