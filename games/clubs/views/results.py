"""A club's league and history."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.spreadsheets import csv_response, xlsx_response
from games.clubs import history, league
from games.clubs.access import for_members
from games.common.forms import parse_int
from games.models import Member

from .clubs import render_club


@require_safe
@for_members
def league_page(request: HttpRequest, member: Member) -> HttpResponse:
    leagues = league.all_leagues(member.club)
    chosen = [one for one in leagues if one.period.key == request.GET.get("period")]
    # A year that has had no game yet gives way to the latest table. A new season does not.
    shown = [
        *chosen,
        *(one for one in leagues if one.rows or not one.period.key.isdigit()),
        *leagues,
    ][0]
    return render_club(request, member, "league", league=shown, leagues=leagues)


@require_safe
@for_members
def history_page(request: HttpRequest, member: Member) -> HttpResponse:
    games = history.finished_games(member.club)
    subject = member.club.members.filter(pk=parse_int(request.GET.get("member", "")) or 0).first()
    pages = Paginator(
        games.filter(scores__member=subject) if subject else games, history.GAMES_PER_PAGE
    )
    page = pages.get_page(request.GET.get("page"))
    return render_club(request, member, "history", page=page, subject=subject)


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
