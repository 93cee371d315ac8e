import csv
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clubs import history, league, playing, results, services
from games.clubs.records import records_of
from games.leaderboards import awards
from games.models import Award, ClubGame, Seat, Sheet, Status, Table
from games.scoresheet.services import fingerprint, write_round
from tests import clubs
from tests.clubs import play_online
from tests.factories import client_of, fresh, session_key
from tests.pages import notices, post

pytestmark = pytest.mark.django_db


def table_of(club):
    return [
        (row.place, row.member.name, row.tally.games, row.tally.wins, row.tally.score)
        for row in league.current_league(club).rows
    ]


def test_play_now_seats_everyone_once_at_the_same_table(family, club):
    urls = {client_of(m.user).post(f"/c/{club.code}/play/").url for m in family[:3] * 2}
    table = Table.objects.get()
    assert urls == {table.get_absolute_url()}
    assert [seat.name for seat in table.people] == ["Anna", "Bo", "Maja"]


def test_twelve_who_press_at_once_fill_one_table_and_open_one_more(server, anna):
    everyone = clubs.club_of(anna, *clubs.guests(11))
    path, sessions = f"/c/{everyone[0].club.code}/play/", [session_key(m.user) for m in everyone]
    with ThreadPoolExecutor(12) as threads:
        list(threads.map(lambda session: server.post(path, session), sessions))
    assert sorted(len(table.people) for table in Table.objects.all()) == [4, 8]


def test_the_game_starts_with_those_who_came_and_then_a_new_table_opens(family):
    anna, bo, maja, _ = family
    table = playing.play_now(anna)
    assert "Wait for another member" in notices(post(client_of(anna.user), table, "start"))
    playing.play_now(bo)
    post(client_of(bo.user), table, "start")
    assert (fresh(table).status, len(fresh(table).seating)) == (Status.PLAYING, 2)
    assert playing.play_now(maja, is_another=True) != table


def test_a_seat_that_was_left_last_week_is_not_dealt_in(family):
    anna, bo, *_ = family
    table = playing.play_now(anna)
    Seat.objects.update(seen_at=timezone.now() - timedelta(days=7), requested_at=None)
    assert [seat.name for seat in fresh(playing.play_now(bo)).people] == ["Bo"]
    assert Table.objects.filter(status=Status.WAITING).count() == 1
    assert not fresh(table).seat_of(anna.user_id)


def test_new_rules_reach_the_open_table(family, club):
    table = playing.play_now(family[1])
    fields = {"club": "Nytt namn", "preset": "classic", "target": "300"}
    client_of(family[0].user).post(f"/c/{club.code}/settings/", fields)
    assert (fresh(table).game.rules.preset, fresh(table).game.rules.target) == ("classic", 300)
    assert fresh(table).seat_of(family[1].user_id)


def test_games_online_and_on_paper_count_alike_whatever_the_company(family, club):
    anna, bo, maja, farmor = family
    play_online(anna, bo, maja)
    clubs.on_paper({bo: 100, farmor: 520})
    assert table_of(club) == [
        (1, "Anna", 1, 1, 62.5),
        (1, "Farmor", 1, 1, 62.5),
        (3, "Bo", 2, 0, 40.0),
        (4, "Maja", 1, 0, 37.5),
    ]


def test_computers_do_not_count(family, club):
    anna, bo, *_ = family
    play_online(anna, computer=True)
    assert table_of(club) == []
    play_online(anna, bo, computer=True)
    assert table_of(club) == [(1, "Anna", 1, 1, 62.5), (2, "Bo", 1, 0, 37.5)]


def test_a_sheet_has_the_members_names_and_a_second_tap_opens_the_same(family, club):
    _, bo, _, farmor = family
    client, url = client_of(bo.user), f"/c/{club.code}/sheet/"
    assert "two to eight" in client.post(url, {"member": [bo.pk, bo.pk]}).text
    for _ in range(2):
        page = client.post(url, {"member": [bo.pk, farmor.pk], "form_key": "k"}, follow=True)
    assert Sheet.objects.get().display_names == ["Bo", "Farmor"]
    assert 'id="entry"' in page.text


def test_the_league_follows_a_corrected_score(family, club):
    anna, bo, *_ = family
    sheet = clubs.on_paper({anna: 510, bo: 100}).sheet
    write_round(sheet.code, 1, [100, 510], seen="1 510 100")
    assert table_of(club)[0][1] == "Bo"
    write_round(sheet.code, 1, [100, 51], seen="1 100 510")
    assert (table_of(club), ClubGame.objects.get().finished_at) == ([], None)


def test_after_an_hour_only_an_organiser_corrects_a_sheet(family):
    anna, bo, *_ = family
    sheet = clubs.on_paper({bo: 100, anna: 510}).sheet
    ClubGame.objects.update(finished_at=timezone.now() - timedelta(hours=2))
    for member, rounds in ((bo, [[100, 510]]), (anna, [[600, 510]])):
        client = client_of(member.user)
        client.post(f"{sheet.get_absolute_url()}keep/")
        fields = {"round": 1, "score1": 600, "score2": 510, "seen": "1 100 510"}
        client.post(sheet.get_absolute_url(), fields)
        assert Sheet.objects.get().rounds == rounds


def test_a_struck_or_voided_result_does_not_count_until_it_is_put_back(family, club):
    anna, bo, *_ = family
    table = play_online(anna, bo)
    before, url = table_of(club), f"/c/{club.code}/games/{table.club_game.pk}/strike/"
    for _ in range(2):
        client_of(anna.user).post(url, {"struck": "on"})
    assert table_of(club) == []
    client_of(anna.user).post(url, {"struck": "off"})
    assert table_of(club) == before
    awards.set_voided(Award.objects.all(), True)
    assert table_of(club) == []


def test_an_organiser_ends_a_forgotten_game_with_no_result(family, club):
    anna, bo, maja, _ = family
    sheet = playing.start_sheet(bo, [bo.pk, maja.pk])
    write_round(sheet.code, 1, [80, 20])
    client_of(anna.user).post(f"/c/{club.code}/games/{sheet.club_game.pk}/stop/")
    game = ClubGame.objects.get()
    assert (bool(game.finished_at), game.has_result, table_of(club)) == (True, False, [])


def test_a_year_ends_at_swedish_midnight_and_leaves_its_champion(family, club):
    anna, bo, *_ = family
    with time_machine.travel(datetime(2030, 12, 31, 22, 50, tzinfo=UTC), tick=False) as clock:
        clubs.on_paper({anna: 510, bo: 100})
        clock.shift(timedelta(minutes=20))
        assert table_of(club) == []
        clubs.on_paper({anna: 100, bo: 510})
        leaders = [(one.period.name, one.leaders[0].member) for one in league.all_leagues(club)]
        assert leaders == [("2031", bo), ("2030", anna)]
        page = client_of(bo.user).get(f"/c/{club.code}/records/")
        assert [one.period.name for one in page.context["champions"]] == ["2030"]


def test_a_season_counts_its_own_games_and_the_year_goes_on(family, club):
    anna, bo, *_ = family
    clubs.on_paper({anna: 510, bo: 100})
    for _ in range(2):
        client_of(anna.user).post(f"/c/{club.code}/seasons/", {"season": "Sommaren"})
    clubs.on_paper({anna: 100, bo: 510})
    assert table_of(club) == [(1, "Bo", 1, 1, 62.5), (2, "Anna", 1, 0, 37.5)]
    services.end_season(anna, club.seasons.get().pk)
    assert table_of(club) == [(1, "Anna", 2, 1, 50.0), (1, "Bo", 2, 1, 50.0)]
    season = league.all_leagues(club)[1]
    assert (season.period.is_over, season.leaders[0].member) == (True, bo)


def test_records_and_head_to_head_leave_out_what_is_struck(family, club):
    anna, bo, maja, _ = family
    clubs.on_paper({anna: 510, bo: 100, maja: 100})
    clubs.on_paper({anna: 560, bo: 300})
    clubs.on_paper({bo: 505, maja: 0})
    results.set_struck(anna, clubs.on_paper({bo: 900, anna: 0}).pk, True)
    assert [(r.label, [h.member.name for h in r.holders], r.value) for r in records_of(club)] == [
        ("Highest total", ["Anna"], 560),
        ("Best round", ["Anna"], 560),
        ("Most wins", ["Anna"], 2),
        ("Most games", ["Bo"], 3),
        ("Most wins in a row", ["Anna"], 2),
    ]
    assert history.head_to_head(bo) == [(anna, 0, 0, 2), (maja, 1, 1, 0)]


def test_every_member_gets_the_replay_from_the_history(family, club):
    anna, bo, maja, _ = family
    replay = f"{play_online(anna, bo).get_absolute_url()}replay/"
    assert replay in client_of(maja.user).get(f"/c/{club.code}/history/").text


def test_the_csv_has_every_result_and_no_formula(family, club):
    anna, bo, *_ = family
    bo.name = "=1+1"
    bo.save()
    clubs.on_paper({anna: -15, bo: 510})
    response = client_of(anna.user).get(f"/c/{club.code}/results.csv")
    head, *rows = csv.reader(response.content.decode("utf-8-sig").splitlines())
    assert head[:2] == ["Game", "Date"]
    assert [row[3:] for row in rows] == [
        ["Yes", "'=1+1", "1", "510", "Yes", "1.0"],
        ["Yes", "Anna", "2", "-15", "Yes", "1.0"],
    ]


def test_a_clubs_page_asks_no_more_as_its_history_grows(family, club):
    client, counts = client_of(family[0].user), []
    for games in (1, 25):
        for _ in range(games):
            clubs.on_paper({family[0]: 510, family[1]: 100})
        for page in ("", "", "history/", "league/"):  # a first request also notes the browser
            with CaptureQueriesContext(connection) as queries:
                assert client.get(f"/c/{club.code}/{page}").status_code == 200
            counts.append(len(queries))
    assert counts[5:] == counts[1:4]


def test_a_keeper_throws_away_a_blank_sheet_but_not_a_lost_game(family, club):
    _, bo, maja, _ = family
    blank, lost = (playing.start_sheet(bo, [bo.pk, maja.pk], is_another=True) for _ in range(2))
    write_round(lost.code, 1, [0, 400], fingerprint(lost, 1))
    for sheet, is_stopped in ((blank, True), (lost, False)):
        url, client = f"/c/{club.code}/games/{sheet.club_game.pk}/stop/", client_of(bo.user)
        assert (url in client.get(sheet.get_absolute_url()).text) == is_stopped
        client.post(url)
        assert ClubGame.objects.get(sheet=sheet).is_stopped == is_stopped
    client.post(blank.get_absolute_url(), {"round": 1, "score1": 510, "score2": 0})
    assert table_of(club) == []


def test_an_old_form_does_not_end_a_newer_season(family, club):
    client, url = client_of(family[0].user), f"/c/{club.code}/seasons/"
    services.start_season(family[0], "Våren")
    assert "has changed" in notices(client.post(url, {"season": "Hösten", "seen": 0}, follow=True))
    assert club.seasons.get().name == "Våren"


def test_a_profile_lists_club_games_only_to_its_owner(family):
    anna, bo, *_ = family
    play_online(anna, bo)
    for viewer, sees in ((None, False), (anna.user, True)):
        assert (
            '<bdi translate="no">Bo</bdi>' in client_of(viewer).get("/players/Anna/").text
        ) == sees


def test_a_sheet_follows_the_seating_from_its_first_dealer(family, club):
    anna, bo, maja, farmor = (member.pk for member in family)
    client, url = client_of(family[0].user), f"/c/{club.code}/sheet/"
    fields = {"member": [anna, bo, farmor], "order": f"{anna} {maja} {farmor} {bo}"}
    assert "Choose one of those who play" in client.post(url, fields | {"dealer": maja}).text
    client.post(url, fields | {"dealer": farmor})
    assert [club.sheets.get().dealer(n) for n in (1, 2, 3)] == ["Farmor", "Bo", "Anna"]


def test_a_sheet_that_is_left_for_a_day_is_no_longer_the_top_button(family, club):
    playing.start_sheet(family[0], [family[0].pk, family[1].pk])
    client = client_of(family[0].user)
    assert 'id="own-game"' in client.get(club.get_absolute_url()).text
    club.sheets.update(changed_at=timezone.now() - timedelta(hours=25))
    page = client.get(club.get_absolute_url()).text
    assert ('id="own-game"' in page, 'id="running"' in page) == (False, True)
