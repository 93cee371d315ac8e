"""Old games in a club: the preview, the league, the same file twice, and taking them back."""

import random
from datetime import date, timedelta

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone, translation

from games.clubs import league, members, places, playing, records, results, services, upkeep
from games.models import Champion, ClubGame, Member, PastName, PushKey
from games.models.club_game import WHOLE_GAME
from games.past import settling, storing
from games.scoresheet.services import write_round
from tests import clubs
from tests.factories import account, client_of, guest
from tests.past import Preview, bring_in

pytestmark = pytest.mark.django_db

OLD = """Datum;Anna;Bosse;Morfar
24/12 2023;510;−15;
24/12 2023;510;−15;
1/2 2024;320;640;410
"""


@pytest.fixture
def own(family):
    return family[0]


def leagues(club):
    return {
        one.period.name: {
            str(row.member): (row.place, *row.tally[1:3], row.tally.shares / WHOLE_GAME)
            for row in one.rows
        }
        for one in league.all_leagues(club)
        if one.rows
    }


def bests(club):
    with translation.override("en"):
        return {r.label: (r.value, str(r.holders[0].member)) for r in records.records_of(club)}


def stored():
    models = set(apps.get_app_config("games").get_models()) - {PushKey}  # made when first shown
    return {model.__name__: model.objects.count() for model in models}


def test_the_preview_shows_each_game_and_stores_nothing(own):
    before, preview = stored(), Preview(own, OLD)
    assert preview.rows == [
        "2023-12-24 · Row 2, column A Anna 510 · Bosse −15",
        "2023-12-24 · Row 3, column A Anna 510 · Bosse −15",
        "2024-02-01 · Row 4, column A Bosse 640 · Morfar 410 · Anna 320",
    ]
    assert [label.bdi.text for label in preview.select("#settling label[for]")] == [
        "Bosse",
        "Morfar",
    ]
    assert "Bo\xa0640 · Anna" in preview.send("show", Bosse=own.pk + 1, Morfar="out").text
    assert stored() == before


def test_old_games_fall_in_their_years_and_set_no_best_round(own, family, club):
    bring_in(own, OLD, Bosse=family[1].pk, Morfar="left")
    assert leagues(club) == {
        "2023": {"Anna": (1, 2, 2, 1680), "Bo": (2, 2, 0, 0)},
        "2024": {"Bo": (1, 1, 1, 840), "Morfar": (2, 1, 0, 420), "Anna": (3, 1, 0, 0)},
    }
    assert bests(club) == {
        "Highest total": (640, "Bo"),
        "Most wins": (2, "Anna"),
        "Most games": (3, "Anna"),
        "Most wins in a row": (2, "Anna"),
    }
    assert not club.members.get(name="Morfar").is_active
    assert client_of(own.user).get("/players/Anna/", follow=True).context["overall"]["games"] == 0


def test_a_game_with_only_its_winner_has_no_totals_anywhere(own, club):
    page = bring_in(own, "2023-12-24 Anna won, Bo, Farmor\n2023-12-25 Bo")
    assert leagues(club)["2023"]["Farmor"] == (2, 1, 0, 210)
    assert leagues(club)["2023"]["Bo"] == (2, 1, 0, 210)
    assert [r.value for r in records.records_of(club)] == [1, 1]
    assert "<b>0</b>" not in page.text
    assert '"Anna","1","",' in client_of(own.user).get(f"/c/{club.code}/results.csv").text


def test_the_same_file_twice_adds_nothing_and_asks_nothing_anew(own, family, club):
    first_tab = Preview(own, OLD)
    bring_in(own, OLD, Bosse=family[1].pk, Morfar="out")
    before, again = stored(), Preview(own, OLD)
    assert all("already in the club" in row for row in again.rows)
    assert not again.select("#agree")
    assert "0 games were added" in again.send().text
    first_tab.send(Bosse=family[1].pk, Morfar="out")
    assert stored() == before
    assert "1 game was added" in bring_in(own, f"{OLD}24/12 2023;510;-15;").text


def test_two_tabs_add_a_new_member_and_a_game_once(own, club):
    tabs = [Preview(own, OLD), Preview(own, OLD)]
    assert [tab.send().status_code for tab in tabs] == [200, 200]
    assert (club.games.count(), club.members.count(), club.imports.count()) == (3, 6, 1)


def test_an_import_is_taken_back_whole(own, family, club):
    clubs.on_paper({own: 505, family[1]: 20})
    before = stored(), leagues(club), bests(club)
    bring_in(own, OLD)
    fields = {"import": club.imports.get().pk}
    page = client_of(own.user).post(f"/c/{club.code}/past/take-back/", fields, follow=True)
    assert "3 games were taken back" in page.text
    assert (stored(), leagues(club), bests(club)) == before


def test_taking_back_keeps_a_member_who_has_played_since(own, club):
    bring_in(own, OLD)
    clubs.on_paper({own: 505, club.members.get(name="Morfar"): 20})
    storing.take_back(own, club.imports.get().pk)
    assert {"Morfar", "Bosse"} & set(map(str, club.members.active())) == {"Morfar"}


def test_only_an_organiser_of_that_club_stores_or_takes_back(own, family, club):
    (stranger,) = clubs.club_of(account("Utom"), name="Lunch")
    bring_in(own, "2023-01-01 Anna 500, Bo 1")
    preview, before = Preview(own, OLD), stored()
    for other in (family[1], stranger):
        preview.client, preview.url = client_of(other.user), f"/c/{other.club.code}/past/"
        preview.send()
        preview.client.post(f"{preview.url}take-back/", {"import": club.imports.get().pk})
    assert stored() == before


def test_two_spellings_can_be_one_new_member(own, club):
    bring_in(own, "2023-01-01 Anna 500, Åke 1\n2023-01-02 Anna 500, Ake 1", Ake="=Åke")
    assert leagues(club)["2023"]["Åke"][1] == 2


@pytest.mark.parametrize(
    ("answers", "refusal"),
    [
        ({"Morfar": "=Bosse"}, "Row 4, column A: Two names in this game would be the same member"),
        ({"Morfar": "=Bosse", "Bosse": "=Morfar"}, "Say who that other name is"),
        ({"Morfar": "0"}, "Select a valid choice"),
    ],
)
def test_names_that_cannot_be_so_are_refused(own, answers, refusal):
    before, page = stored(), Preview(own, OLD).send(**answers)
    assert (page.status_code, refusal in page.text, stored()) == (400, True, before)


def test_a_question_is_answered_before_any_game_is_shown_or_stored(own, club):
    preview = Preview(own, "Date,Anna,Bo\n01/02/2024,1,2")
    assert (preview.rows, preview.select("#agree"), preview.send().status_code) == ([], [], 400)
    preview.send(order="month", figures="highest")
    game = club.games.get()
    assert (str(game.finished_at.date()), str(game.ranking[0].member)) == ("2024-01-02", "Bo")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("2023-01-01 Anna 510, Bo 600", "differs in one total"),
        ("2023-01-02 Anna 510, Bo 1\n2023-01-02 Bo 1, Anna 510", "there twice"),
        ("Datum;Anna;Bo\n2023-01-02;510;20\n;405;360", "Nobody reached 500"),
        ("2023-01-02 Anna 5100, Bo 20", "very high"),
        ("Datum;Anna;Bo;Vinnare\n2023-01-02;510;20;Bo", "winner does not have the highest"),
        ("2003-01-02 Anna 510\n2023-01-03 Anna 510\n2023-01-04 Anna 510", "year is far"),
        ("År 2023\nDatum;Anna;Bo\n30/12;510;20\n2/1;520;20", "read as in the next one"),
        (f"År 2023\nDatum;Anna;Bo\n{date.today().year}-01-01;510;20", "heading has another"),
    ],
)
def test_a_game_that_looks_wrong_is_asked_about(own, club, text, doubt):
    bring_in(own, "2023-01-01 Anna 510, Bo 100")
    preview = Preview(own, text)
    (asked,) = preview.select(".doubt")
    assert doubt in asked.text
    assert preview.send(**{asked.input["name"]: ""}).status_code == 400
    preview.send(**{asked.input["name"]: "out"})
    assert club.games.count() == len(preview.rows)


def test_a_family_that_plays_short_games_is_warned_once(own):
    preview = Preview(own, "\n".join(f"2023-01-{day} Anna 300, Bo 1" for day in range(1, 29)))
    assert ([doubt.b.text for doubt in preview.select(".doubt")]) == ["28 old games:"]
    assert "28 games were added" in preview.send().text


def test_a_name_without_its_dots_is_proposed_to_be_the_member(own, club):
    members.add_offline(own, "Märta")
    bring_in(own, "2023-01-01 Anna 510, Marta 100")
    assert set(leagues(club)["2023"]) == {"Anna", "Märta"}


def test_limits_are_refused_in_words(own, club, monkeypatch):
    file = SimpleUploadedFile("old.csv", b" " * 8_500_000)
    page = client_of(own.user).post(f"/c/{club.code}/past/", {"file": file})
    assert (page.status_code, "at most 8 MB" in page.text) == (413, True)
    monkeypatch.setattr(settling, "MAX_GAMES", 2)
    assert "old games at most" in Preview(own, OLD).send().text
    monkeypatch.undo()
    monkeypatch.setattr(members, "MAX_MEMBERS", 5)
    before = stored()
    assert "A club has room for 5 members" in Preview(own, OLD).send().text
    assert stored() == before


@pytest.mark.parametrize(("name", "language"), [("results.csv", "sv"), ("results.xlsx", "en")])
def test_a_clubs_own_download_gives_a_new_club_the_same_league(own, family, club, name, language):
    lot, everyone = random.Random(1), [*family, members.join(club.pk, guest("=Cleo"))]
    for number in range(12):
        players = lot.sample(everyone, lot.randint(2, 4))
        game = clubs.on_paper({p: lot.choice([-15, 200]) for p in players} | {players[0]: 500})
        if number == 5:
            results.set_struck(own, game.pk, True)
    write_round(
        playing.start_sheet(own, [own.pk, family[1].pk], is_friendly=True).code, 1, [5, 500]
    )
    evening = clubs.evening_of(own, everyone, real_cards=True)
    for game in evening.games.all():
        clubs.write_down(game)
    bring_in(own, OLD + "Datum;Spelare;Vinnare\n2022-05-05;Anna, Bo;Bo\n2022-05-06;;Bo")
    for member in family[1:3]:
        upkeep.erase_places(member.user)
    client = client_of(own.user)
    data = client.get(f"/c/{club.code}/{name}", headers={"Accept-Language": language}).content

    (founder,) = clubs.club_of(own.user, name="Nya")
    bring_in(founder, data)

    def figures(club):
        return {
            one.period.name: sorted((row.place or 0, *row.tally[1:]) for row in one.rows)
            for one in league.all_leagues(club)
        }

    assert (founder.club.games.count(), figures(founder.club)) == (
        club.games.count(),
        figures(club),
    )
    assert all("already" in row for row in Preview(founder, data).rows)


def test_a_long_history_is_stored_in_steps(own, club):
    days = [date(2020, 1, 1) + timedelta(days=n // 3 * 5) for n in range(storing.STEP * 2 + 5)]
    bring_in(own, "\n".join(f"{day} Anna 500, Bo 20" for day in days))
    assert sum(table["Anna"][1] for table in leagues(club).values()) == len(days)
    oldest = club.games.order_by("pk").first()
    page = client_of(own.user).get(oldest.get_absolute_url(), follow=True)
    assert f'id="game{oldest.pk}"' in page.text


def test_a_game_of_today_is_in_the_season_that_began_today(own, club):
    services.start_season(own, "Hösten")
    bring_in(own, f"{timezone.localdate()} Anna 500, Bo 20")
    assert leagues(club)["Hösten"]["Anna"][1] == 1


def test_undoing_a_places_link_leaves_the_place_its_old_games(own, family, club):
    taker = members.join(club.pk, guest("Cleo"))
    clubs.on_paper({own: 500, taker: 1})
    places.take_place(family[3].key, taker.user)
    bring_in(own, "2023-01-01 Anna 500, Mormor 1", Mormor=family[3].pk)
    places.undo_handover(own, family[3].handovers.get().pk)
    assert set(leagues(club)["2023"]) == {"Anna", "Farmor"}


def set_season(own, path="", **fields):
    url = f"/c/{own.club.code}/past/seasons/{path}"
    return client_of(own.user).post(url, {"season": "Vintern", **fields}, follow=True)


def test_a_season_with_dates_has_the_games_of_those_days(own, club):
    set_season(own, first="2023-12-24", last="2024-01-31")
    bring_in(own, OLD)
    assert leagues(club)["Vintern"]["Anna"][1] == 2
    season = club.seasons.get()
    set_season(own, f"{season.pk}/", first="2023-12-25", last="2024-02-01")
    assert leagues(club)["Vintern"]["Anna"][1] == 1
    assert "overlap the season Vintern" in set_season(own, first="2024-02-01").text
    set_season(own, season="Sedan", first="2024-02-02")
    assert league.current_league(club).period.name == "Sedan"
    set_season(own, f"{season.pk}/remove/")
    assert set(leagues(club)) == {"2023", "2024"}


def test_an_entered_champion_has_the_year_and_is_erased_with_the_member(own, family, club):
    bring_in(own, OLD, Bosse=family[1].pk)
    client, url = client_of(own.user), f"/c/{club.code}/past/champions/"
    for year, name in ((1998, "Gammelmormor"), (2023, "bo"), (2023, "Anna")):
        page = client.post(url, {"year": year, "name": name}, follow=True)
    assert "Bo is the champion of 2023. Remove that name first." in page.text
    titles = records.champions_of(club)
    assert [str(one) for one in titles if isinstance(one, Champion)] == ["Bo", "Gammelmormor"]
    assert (titles[0].period.name, len(titles)) == ("2024", 3)
    assert "<small>1998</small>" in client.get(f"/c/{club.code}/records/").text

    upkeep.erase_places(family[1].user)
    assert Champion.objects.get(year=2023).name == ""
    assert not PastName.objects.filter(key="bosse").exists()


def test_a_closed_club_is_deleted_with_its_past(own, club):
    bring_in(own, OLD)
    services.close_club(own)
    upkeep.clean_up(timezone.now() + timedelta(days=31))
    assert not any(model.objects.exists() for model in (ClubGame, Member, PastName))
