"""A game's luck on the site: its last screen, a profile and a league."""

import pickle

import pytest
from django.utils import timezone

from games.coach.luck import DrawLuck, RoundLuck
from games.models import GameLuck, Placing
from games.replay import luck
from games.tables import seats
from games.tables.history import build_record
from games.workers.tasks import measure_luck
from tests import clubs
from tests.factories import client_of, table_at, won_against
from tests.pages import page
from tests.positions import MID_GAME
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db


def store(table, *rounds, draws=()):
    luck.store(table.pk, [RoundLuck(list(each), list(draws)) for each in rounds])


@pytest.fixture
def table(anna, maja):
    return won_against(anna, [maja])


def lead(table):
    return table.game.results[0][0] - table.game.results[0][1]


@pytest.mark.parametrize(
    ("points", "hers", "theirs"),
    [
        (4, "The cards were about even.", "The cards were about even."),
        (41, "The cards gave you about 40 points.", "The cards gave Anna about 40 points."),
        (-86, "The cards gave Maja about 85 points.", "The cards gave you about 85 points."),
    ],
)
def test_each_is_told_whom_the_cards_favoured(table, anna, maja, points, hers, theirs):
    assert "The luck is being measured" in page(anna, table)
    store(table, (points, -points))
    assert (hers in page(anna, table), theirs in page(maja, table)) == (True, True)


@pytest.mark.parametrize(
    ("play", "hers", "a_spectators"),
    [
        (45, "too little to say", "too little to say"),
        (120, "You seem to have played about 120 points better.", "Anna seems to have played"),
        (-120, "You seem to have lost about 120 points in the play.", "Anna seems to have lost"),
    ],
)
def test_play_is_named_only_when_it_stands_out_from_the_noise(
    table, anna, play, hers, a_spectators
):
    store(table, (lead(table) - play, play - lead(table)))
    assert (hers in page(anna, table), a_spectators in page(None, table)) == (True, True)


def test_the_luckiest_card_leads_to_that_moment(table, anna):
    store(table, (0, 0), draws=[DrawLuck(0, 1, "7H", 40.0), DrawLuck(4, 2, "2C", 20.0)])
    assert f'href="/t/{table.code}/replay/?round=1&amp;at=1"' in page(anna, table)
    assert "The luckiest card: you drew" in page(anna, table)


def test_a_game_that_cannot_be_measured_is_given_up(table, anna):
    for _ in range(luck.MAX_TRIES):
        assert luck.claim()[0] == table.pk
        assert luck.claim() is None
        GameLuck.objects.update(due_at=timezone.now())
    assert luck.claim() is None
    assert 'id="luck"' not in page(anna, table)


def test_a_game_with_no_finished_round_has_none(anna, maja):
    seats.leave(table_at([anna, maja], *MID_GAME, rated=True).pk, anna)
    assert (Placing.objects.count(), GameLuck.objects.count()) == (2, 0)


def test_a_profile_and_a_league_show_the_results_without_it(anna, bo, maja):
    members = clubs.club_of(anna, bo, maja)
    for points in (900, 10):
        store(clubs.play_online(*members[:2]), (points, -points))
    clubs.on_paper({members[0]: 500, members[2]: 0})
    client, home = client_of(bo), members[0].club.get_absolute_url()
    for url in ("/players/Anna/", f"{home}members/{members[0].pk}/"):
        assert client.get(url).context["luck"][:4] == (2, 910, 2, 1)
    rows = client.get(f"{home}league/luck/").context["rows"]
    assert [(str(row.member), *row[1:]) for row in rows] == [
        ("Anna", 2, 455, 70.0, 50.0),
        ("Bo", 2, -455, 30.0, 50.0),
    ]


def test_the_server_measures_a_game_and_tells_its_open_page(server, anna, maja):
    table = won_against(anna, [maja])
    with socket_to(server, table, anna) as socket:
        socket.until('id="luck-line"')
    (measured,) = measure_luck(pickle.dumps(build_record(table)))
    assert GameLuck.objects.get().rounds == [measured.seats]
