from itertools import chain
from statistics import fmean

import pytest

from games.clubs import handicap, playing, records, results
from games.clubs.handicap import Scored
from games.common.lengths import GameLength
from games.models import ClubGame
from games.rummy.record import read_record, write_record
from games.scoresheet.services import write_round
from games.tables.history import build_record
from tests import clubs
from tests.benchmarks.handicap import series
from tests.factories import client_of, fresh, rebuilt
from tests.pages import page

pytestmark = pytest.mark.django_db


@pytest.fixture
def uneven(family, club):
    """Bo has scored 300 to Anna's 500 twice: paces of 0.8 and 1.2, and so 185 to start on."""
    for _ in range(2):
        clubs.on_paper({family[0]: 500, family[1]: 300})
    fields = {"club": club.name, "preset": "swedish", "handicap": "on"}
    client_of(family[0].user).post(f"/c/{club.code}/settings/", fields)
    return family


def test_there_is_none_until_it_is_turned_on(family):
    clubs.on_paper({family[0]: 500, family[1]: 100})
    assert clubs.play_online(*family[:2], ends=False).game.opening_scores == (0, 0)
    assert playing.start_sheet(family[0], [m.pk for m in family[:2]]).head_starts == []


def test_the_start_is_shown_before_the_deal_and_stored_in_the_record(uneven, anna):
    for member in uneven[:2]:
        table = playing.play_now(member)
    assert page(anna, table).count("Starts on") == page(anna, table).count("Starts on 185") == 1
    table = clubs.play_last_turn(clubs.play_online(*uneven[:2], ends=False))
    text = write_record(build_record(table))
    assert "Scores: 0 185" in text
    assert (read_record(text).scores, rebuilt(table)) == ((0, 185), fresh(table).game)
    assert 'id="head-starts"' in page(anna, table)


def test_on_paper_it_wins_a_game_but_sets_no_record(uneven, club):
    anna, bo, *_ = uneven
    sheet = playing.start_sheet(anna, [anna.pk, bo.pk])
    assert "<b>185</b>" in page(anna.user, sheet)
    write_round(sheet.code, 1, [450, 400])
    assert [(s.member, s.total) for s in sheet.club_game.ranking] == [(bo, 585), (anna, 450)]
    assert records.records_of(club)[0].value == 500
    assert handicap.head_starts_of([anna, bo], 500) == [0, 150]  # by 1100 points to 1450


def test_partners_start_alike_and_a_newcomer_counts_as_average(uneven):
    anna, bo, maja, farmor = uneven
    assert handicap.head_starts_of(uneven, 500) == [0, 185, 90, 90]
    sheet = playing.start_sheet(anna, [anna.pk, maja.pk, bo.pk, farmor.pk], partners=True)
    assert sheet.head_starts == [92, 90, 92, 90]


def test_there_is_none_in_a_game_of_so_many_rounds(uneven):
    sheet = playing.start_sheet(uneven[0], [m.pk for m in uneven[:2]], GameLength(deals=2))
    at_evening = clubs.evening_of(uneven[0], uneven).games.get()
    assert sheet.head_starts == at_evening.sheet.head_starts == []


def test_a_struck_game_gives_no_start(uneven):
    for game in ClubGame.objects.all():
        results.set_struck(uneven[0], game.pk, True)
    assert handicap.head_starts_of(uneven[:2], 500) == [0, 0]


def test_only_the_last_games_count_and_no_start_wins_by_itself():
    assert handicap.pace([Scored(0, 400)] * 50 + [Scored(400, 400)] * handicap.LAST_GAMES) == 1
    hopeless = handicap.pace([Scored(-300, 100)] * 15)
    assert handicap.head_starts([hopeless, 2], 300) == [180, 0]


def test_it_makes_easy_a_match_for_medium():
    """docs/clubs.md has a larger run, which also has medium against hard."""
    games = chain.from_iterable(series("easy", "medium", club, 15)[5:] for club in range(12))
    assert 0.4 <= fmean(won for won, _start in games) <= 0.6
