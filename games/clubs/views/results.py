"""A club's league, history and records."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.spreadsheets import csv_response, xlsx_response
from games.clubs import history, league
from games.clubs.access import for_members
from games.clubs.records import champions_of, records_of
from games.models import Member

from .clubs import render_club


@require_safe
@for_members
def league_page(request: HttpRequest, member: Member) -> HttpResponse:
    leagues = league.all_leagues(member.club)
    chosen = [one for one in leagues if one.period.key == request.GET.get("period")]
    return render_club(request, member, "league", league=[*chosen, *leagues][0], leagues=leagues)


@require_safe
@for_members
def history_page(request: HttpRequest, member: Member) -> HttpResponse:
    pages = Paginator(history.finished_games(member.club), history.GAMES_PER_PAGE)
    return render_club(request, member, "history", page=pages.get_page(request.GET.get("page")))


@require_safe
@for_members
def records(request: HttpRequest, member: Member) -> HttpResponse:
    return render_club(
        request,
        member,
        "records",
        records=records_of(member.club),
        champions=champions_of(member.club),
        evenings=member.club.evenings.exclude(finished_at=None).order_by("-pk"),
    )


@require_safe
@for_members
def results_csv(request: HttpRequest, member: Member) -> HttpResponse:
    limits.CLUB_EXPORTS.hit(member.user_id or 0)
    return csv_response("results", history.csv_columns(), history.csv_rows(member.club))


@require_safe
@for_members
def results_xlsx(request: HttpRequest, member: Member) -> HttpResponse:
    limits.CLUB_EXPORTS.hit(member.user_id or 0)
    return xlsx_response("results", history.csv_columns(), history.csv_rows(member.club))
