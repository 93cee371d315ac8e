"""A club's results say what happened, and a correction loses none of them."""

import csv
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from django.utils.html import strip_tags

from games import rummy
from games.clubs import league, playing, services, upkeep
from games.evenings import services as evenings
from games.evenings.rendering import EveningPage
from games.models import ClubGame, Level, Sheet
from games.scoresheet.services import fingerprint
from games.tables import hosting, results
from games.tables.locking import locked_table
from tests import clubs
from tests.factories import client_of, open_connection

pytestmark = pytest.mark.django_db


def write(member, sheet, *scores, number=1, **more):
    sheet = Sheet.objects.get(pk=sheet.pk)
    fields = {f"score{seat}": score for seat, score in enumerate(scores, start=1)}
    fields |= {"round": number, "seen": fingerprint(sheet, number), **more}
    return client_of(member.user).post(sheet.get_absolute_url(), fields)


def games_of(club):
    return {row.member.name: row.tally.games for row in league.current_league(club).rows}


def history_of(member):
    page = client_of(member.user).get(f"/c/{member.club.code}/history/").text
    return " ".join(strip_tags(page).split())


@pytest.fixture
def next_week():
    with time_machine.travel(timezone.now().replace(month=6, day=1)) as clock:
        yield lambda: clock.shift(timedelta(days=7))


def test_one_who_never_saw_the_game_gets_no_loss(family, club):
    anna, bo, maja, _ = family
    for member in (anna, bo, maja):
        table = playing.play_now(member)
    for member in (anna, maja):
        open_connection(member.user_id, table.pk)
    hosting.start_game(table.pk, anna.user)
    clubs.win_at_once(table)
    assert (games_of(club), bo.user.awards.count()) == ({"Anna": 1, "Maja": 1}, 0)
    assert "(absent)" in history_of(anna)


def test_one_who_came_last_against_computers_is_listed_last(family, club):
    anna = family[0]
    table = playing.play_now(anna)
    for level in (Level.EASY, Level.MEDIUM):
        hosting.add_computer(table.pk, anna.user, level)
    hosting.start_game(table.pk, anna.user)
    with locked_table(table.pk) as table:
        table.hold(rummy.Game(table.game.rules, (20, 510, 300)))
        results.end_game(table, "played")
    first, second = (seat.name for seat in table.seating[1:])
    assert f"{first} 510 (computer) {second} 300 (computer) Anna 0" in history_of(anna)
    file = client_of(anna.user).get(f"/c/{club.code}/results.csv").text
    assert [row[4:6] for row in csv.reader(file.splitlines())][1:] == [["Anna", "3"]]


@pytest.mark.parametrize("written", ["", "0"])
def test_one_who_drops_out_before_any_deal_with_real_cards_gets_nothing(anna, written):
    everyone = clubs.club_of(anna, *clubs.guests(5))
    evening = clubs.evening_of(everyone[0], everyone, real_cards=True)
    game = evening.games.first()
    first, second, leaver = (score.member for score in game.seating)
    client_of(first.user).post(f"{game.sheet.get_absolute_url()}keep/")
    assert write(first, game.sheet, 95, -15, "").status_code == 400
    evenings.drop_out(leaver, evening.pk, leaver.pk)
    assert write(first, game.sheet, 95, -15, written).status_code == 302
    points = {row.member: row.score.points for row in EveningPage(evening).standings}
    assert [points[member] for member in (first, second, leaver)] == [12, 6, 0]
    assert games_of(evening.club) == {first.name: 1, second.name: 1}


def test_one_who_misses_most_deals_with_real_cards_comes_last(anna):
    everyone = clubs.club_of(anna, *clubs.guests(3))
    evening = clubs.evening_of(everyone[0], everyone, real_cards=True, deals=3)
    game = evening.games.get()
    leaver, keeper, *_ = (score.member for score in game.seating)
    client_of(keeper.user).post(f"{game.sheet.get_absolute_url()}keep/")
    write(keeper, game.sheet, 200, 30, 20, 10)
    evenings.drop_out(leaver, evening.pk, leaver.pk)
    for number in (2, 3):
        write(keeper, game.sheet, "", 30, 20, 10, number=number)
    assert [score.place for score in ClubGame.objects.get().seating] == [4, 1, 2, 3]
    assert Sheet.objects.get().winner == keeper.name


def test_the_second_to_start_a_sheet_for_the_same_players_is_offered_the_first(family, club):
    anna, bo, *_ = family
    url, sheet = f"/c/{club.code}/sheet/", playing.start_sheet(anna, [anna.pk, bo.pk])
    page = client_of(bo.user).post(url, {"member": [bo.pk, anna.pk]})
    assert "Anna keeps the score" in page.text
    assert (sheet.get_absolute_url() in page.text, Sheet.objects.count()) == (True, 1)
    client_of(bo.user).post(url, {"member": [bo.pk, anna.pk], "another": ""})
    assert Sheet.objects.count() == 2


def test_a_correction_that_takes_the_win_away_asks_and_lists_the_game(family, club, next_week):
    anna, bo, *_ = family
    game = clubs.on_paper({anna: 510, bo: 100})
    next_week()
    for fields in ({}, {"strike": 1}):
        assert "nobody has won" in write(anna, game.sheet, 495, 100, **fields).text
    assert Sheet.objects.get().rounds == [[510, 100]]
    write(anna, game.sheet, 495, 100, sure="on")
    upkeep.clean_up(timezone.now() + timedelta(days=60))
    page = client_of(bo.user).get(club.get_absolute_url()).text
    assert ("Unfinished" in page, game.get_absolute_url() in page) == (True, True)
    assert games_of(club) == {}
    write(anna, game.sheet, 510, 100)
    assert ClubGame.objects.get().finished_at == game.finished_at


def test_a_round_that_is_crossed_out_and_put_back_stays_in_its_season(family, club):
    anna, bo, *_ = family
    services.start_season(anna, "Våren")
    game = clubs.on_paper({anna: 510, bo: 100})
    services.start_season(anna, "Hösten")
    before = league.all_leagues(club)
    write(anna, game.sheet, strike=1)
    assert not ClubGame.objects.get().has_result
    write(anna, game.sheet, restore=1)
    assert league.all_leagues(club) == before


def test_a_keeper_who_has_lost_the_sheet_keeps_what_was_typed(family):
    anna, bo, maja, _ = family
    sheet = playing.start_sheet(anna, [anna.pk, bo.pk])
    client_of(bo.user).post(f"{sheet.get_absolute_url()}keep/")
    assert "Bo keeps the score." in client_of(maja.user).get(sheet.get_absolute_url()).text
    page = write(anna, sheet, "60-25", 85).text
    assert ("Bo has taken over" in page, 'value="60-25"' in page) == (True, True)
    assert Sheet.objects.get().rounds == []
    write(anna, sheet, "60-25", 85, **{"take-back": ""})
    assert (Sheet.objects.get().rounds, Sheet.objects.get().keeper) == ([[35, 85]], anna.user)


def test_an_old_tab_is_told_that_the_game_is_over(family):
    sheet = clubs.on_paper({family[0]: 510, family[1]: 100}).sheet
    fields = {"round": 1, "score1": 5, "score2": 10}
    assert "has been ended" in client_of(family[0].user).post(sheet.get_absolute_url(), fields).text
