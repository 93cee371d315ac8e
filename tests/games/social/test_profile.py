from datetime import timedelta

from django.utils import timezone

from games.models import Award
from games.social import charts, profiles
from tests.factories import client_of, won_against


def test_a_profile_has_statistics_and_keeps_the_tables_links_to_its_owner(anna, client):
    table = won_against(anna, ["expert"])
    page = client.get("/players/ANNA/")
    assert (page.context["progress"].level, page.context["statistics"][0].average) == (3, 15)
    assert table.code not in page.text
    assert table.code in client_of(anna).get("/players/Anna/").text


def test_records_and_head_to_head_count_real_games_but_no_voided_one(anna, maja, bo):
    for winner, others in [(anna, [maja]), (anna, [maja, bo]), (maja, [anna]), (anna, ["easy"])]:
        won_against(winner, others)
    Award.objects.filter(seat__table=won_against(anna, [maja])).update(voided=True)
    context = client_of(bo).get("/players/Anna/").context
    assert context["rivals"] == [(bo, 1, 0), (maja, 2, 1)]  # the viewer comes first
    assert dict(context["records"]) == {
        "Best round": "15",
        "Highest final score": "1005",
        "Most wins in a row": "2",
        "Fewest rounds to 500": "1",
    }
    today = context["wins_chart"].bars[-1]
    assert (today.games, today.wins, context["rating_chart"]) == (4, 3, None)


def test_every_game_can_be_reached_with_both_scores(monkeypatch, anna):
    monkeypatch.setattr(profiles, "GAMES_A_PAGE", 2)
    tables = [won_against(anna, ["easy"]) for _ in range(3)]
    first, last, beyond = (client_of(anna).get(f"/me/?page={page}").text for page in ("x", 2, 99))
    assert [table.code in first for table in tables] == [False, True, True]
    assert [table.code in last and table.code in beyond for table in tables] == [True, False, False]
    assert ("<b>1005</b>" in last, "<b>−5</b>" in last) == (True, True)


def test_the_rating_chart_ends_at_the_rating(anna, maja):
    for _ in range(2):
        won_against(anna, [maja], rated=True)
    context = client_of(anna).get("/me/").context
    chart = context["rating_chart"]
    assert (chart.low, chart.high) == (1500, context["rating"])
    assert (chart.points.split()[0], chart.points.split()[-1]) == ("0.0,100.0", "100.0,0.0")


def test_the_wins_chart_takes_longer_periods_as_the_games_grow_older():
    now = timezone.now()
    drawn = [
        charts.wins_over_time([(now - timedelta(days=n), True), (now, False)])
        for n in (3, 90, 400, 900)
    ]
    assert [chart.title.split()[-1] for chart in drawn] == ["day", "week", "month", "month"]
    assert [sum(bar.wins for bar in chart.bars) for chart in drawn] == [1, 1, 1, 0]
