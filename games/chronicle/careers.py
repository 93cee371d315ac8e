"""One member's time in a club: their bests, their form, and what they have won."""

from typing import Any

from games.clubs import history, scoring
from games.clubs.league import League, counted_scores
from games.clubs.records import champions_of
from games.models import Champion, Member
from games.social.charts import LineChart, line_chart
from games.social.luck import luck_over_time

from .luck import placings_of
from .winners import evening_results

FORM_GAMES = 10  # that the form is counted over
FEWEST_FOR_FORM, MOST_POINTS, SHOWN_GAMES = 3, 60, 5


def career_context(member: Member) -> dict[str, Any]:
    scores = counted_scores().filter(member=member).order_by("game__finished_at", "game")
    results = list(scores.values_list("game__finished_at", "place", "share", "game__weight"))
    course = form_course([(share or 0, weight) for _at, _place, share, weight in results])
    games = history.finished_games(member.club).filter(scores__member=member)
    evenings = evening_results(member.club.evenings.filter(entrants__member=member))
    chart: LineChart | None = None
    if len(moments := [at for at, *_result in results if at]) >= FEWEST_FOR_FORM:
        sampled = course[:: -(1 + len(course) // MOST_POINTS)][::-1]
        chart = line_chart(sampled, 0, 100, moments[0], moments[-1])
    return {
        "games_in_all": len(results),
        "wins_in_all": sum(place == 1 for _at, place, _share, _weight in results),
        "bests": {best.kind: best for best in member.bests.select_related("game")},
        "form_chart": chart,
        "form_now": course[-1] if course else None,
        "luck": luck_over_time(placings_of(member)),
        "titles": [one for one in champions_of(member.club) if _is_held_by(one, member)],
        "evenings_won": [one.evening for one in evenings if member in one.winners],
        "latest_games": games[:SHOWN_GAMES],
    }


def form_course(results: list[tuple[int, int]]) -> list[float]:
    """Return the league score of the last few games, after each share and weight in turn."""
    course = []
    for end in range(1, len(results) + 1):
        last = results[max(0, end - FORM_GAMES) : end]
        shares, weights = sum(s * w for s, w in last), sum(w for _share, w in last)
        course.append(scoring.LeagueTally(0, len(last), 0, weights, shares).score)
    return course


def _is_held_by(title: League | Champion, member: Member) -> bool:
    if isinstance(title, Champion):
        return title.member == member
    return any(row.member == member for row in title.leaders)
