"""The records' winners, a member's page and the club's year."""

from datetime import UTC, datetime

import pytest

from games.chronicle.careers import form_course
from games.clubs import results, scoring
from games.evenings import services as evenings
from games.evenings.rendering import EveningPage
from games.past import seasons
from games.scoresheet.services import fingerprint, write_round
from tests import clubs
from tests.factories import client_of
from tests.pages import notices
from tests.past import bring_in

pytestmark = pytest.mark.django_db

OLD = """2023-03-01 Anna 510, Bo 100
2023-03-02 Anna 520, Bo 200
2024-03-01 Bo 640, Anna 300
2024-03-01 Bo 505, Anna 500
2024-12-24 Anna 530, Bo 20, Farmor 10"""


@pytest.fixture
def family(anna, bo, maja):
    return clubs.club_of(anna, bo, maja, "Farmor")


@pytest.fixture
def shown(family, anna):
    return lambda path: client_of(anna).get(f"/c/{family[0].club.code}/{path}", follow=True)


def test_the_records_name_an_evenings_winner_as_its_own_page_does(family, shown):
    evening = clubs.evening_of(family[0], family, rounds=1)
    game = evening.games.get()
    assert shown("records/").context["evenings"] == []

    def winners():
        ((_evening, named),) = shown("records/").context["evenings"]
        return named

    clubs.write_down(game)
    seated = [score.member for score in game.seating]
    assert winners() == seated[:1]
    game.sheet.refresh_from_db()
    write_round(game.sheet.code, 1, [0, 90, 90, 5], fingerprint(game.sheet, 1))
    assert set(winners()) == set(seated[1:3])
    assert set(winners()) == {row.member for row in EveningPage(evening).podium[0][1]}
    assert shown(f"members/{seated[1].pk}/").context["evenings_won"] == [evening]
    assert shown(f"members/{seated[0].pk}/").context["evenings_won"] == []
    results.set_struck(family[0], game.pk, True)
    assert winners() == []


def test_an_evening_that_was_ended_before_any_result_has_no_winner(family, shown):
    evenings.end_evening(family[0], clubs.evening_of(family[0], family).pk)
    assert "No winner" in shown("records/").text


def test_a_members_page_has_their_games_bests_form_and_titles(family, shown):
    anna, bo, maja, _ = family
    bring_in(anna, OLD)
    seasons.set_champion(anna, 1998, "Bo")
    clubs.on_paper({maja: 500, bo: 85})
    clubs.on_paper({maja: 500, anna: 95})
    seen = shown(f"members/{bo.pk}/").context
    assert (seen["games_in_all"], seen["wins_in_all"], seen["form_now"]) == (6, 2, 44.4)
    assert {kind: best.value for kind, best in seen["bests"].items()} == {
        "total": 640,
        "round": 85,
        "streak": 2,
    }
    assert [getattr(t, "year", None) or t.period.name for t in seen["titles"]] == ["2024", 1998]
    assert len(seen["form_chart"].points.split()) == 6
    assert len(shown(f"history/?member={bo.pk}").context["page"]) == 6


def test_a_member_with_no_games_has_a_page(family, shown):
    assert "No finished games yet" in shown(f"members/{family[3].pk}/").text


def test_the_form_forgets_all_but_the_last_ten_games():
    course = form_course([(0, 5)] * 30 + [(scoring.WHOLE, 5)] * 10)
    assert (course[29], course[-1]) == (11.5, 88.5)


def test_the_year_tells_its_own_games_alone(family, shown):
    bring_in(family[0], OLD)
    year = shown("year/2024/").context
    assert (year["games"], year["days"]) == (3, 2)
    assert [bar.games for bar in year["months"]] == [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 1]
    assert [(f.label, [*map(str, f.members)], f.figure) for f in year["feats"]] == [
        ("Highest total", ["Bo"], 640),
        ("Most wins in a row", ["Bo"], 2),
        ("Most games", ["Bo", "Anna"], 3),
        ("Largest rise in the league's score", ["Bo"], 36.7),
        ("Closest game, in points", ["Bo", "Anna"], 5),
    ]
    seasons.set_champion(family[0], 2024, "Morfar")
    assert '"year-champion"><bdi translate="no">Morfar' in shown("year/2024/").text
    for empty in (2022, 0, 10**12):
        assert "No game of that year" in notices(shown(f"year/{empty}/"))


@pytest.mark.parametrize(
    ("day", "year"),
    [((2024, 12, 14), None), ((2024, 12, 15), 2024), ((2025, 1, 31), 2024), ((2025, 2, 1), None)],
)
def test_the_clubs_page_leads_to_it_at_the_turn_of_the_year(family, shown, time_machine, day, year):
    bring_in(family[0], OLD)
    time_machine.move_to(datetime(*day, 12, tzinfo=UTC))
    assert shown("").context["year_to_tell"] == year


def test_the_league_opens_on_the_latest_table_that_has_games(family, shown):
    bring_in(family[0], OLD)
    assert shown("league/").context["league"].period.name == "2024"
