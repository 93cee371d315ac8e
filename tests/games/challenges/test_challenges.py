import pytest
from django.test import Client

from accounts import personal_data
from accounts.guests import merge_guest
from games import bots, rummy
from games.challenges import services, tallies
from games.daily.services import get_or_create_table
from games.leaderboards.computer_ratings import rating_of
from games.models import Challenge, ChallengeTry, Table
from games.tables import create
from games.tables.create import TableSetup
from tests.factories import client_of, fresh, guest, make, tick, won_against
from tests.pages import named_cards, notices, page, post

pytestmark = pytest.mark.django_db


def play_round(table, level="medium"):
    """The person plays as that level does, and the computers as the ticker has them."""
    while not (table := tick(table)).game.round_over:
        move = bots.choose(rummy.seat_view(table.game, table.game.turn), level, 0)
        make(table, f"{table.game.turn} {move}")
    return table


def send(player, table, **fields):
    return client_of(player).post(f"/t/{table.code}/challenge/new/", fields, follow=True)


@pytest.fixture
def challenge(anna):
    """Level 1 moves partly by lot, so it plays alike twice only if it is made to."""
    table = play_round(create.create_computer_game(anna, TableSetup(rummy.Rules(), 2), 1))
    return send(anna, table).context["challenge"]


def test_the_same_play_meets_the_same_cards_and_moves_and_is_a_tie(challenge, anna):
    client = Client()
    assert "Anna challenges you" in client.get(challenge.get_absolute_url()).text
    urls = {client.post(challenge.get_absolute_url(), {"name": "Bo"}).url for _ in range(2)}
    table = play_round(ChallengeTry.objects.get().table)
    assert (urls, table.game.history) == ({table.get_absolute_url()}, challenge.table.game.history)
    shown = client.get(challenge.get_absolute_url(), follow=True).text
    assert ("A tie" in shown, "You played exactly alike" in shown) == (True, True)
    assert (rating_of(table.seating[0].user), table.seating[0].user.awards.count()) == (None, 0)


def test_the_first_turn_that_differs_is_shown_and_the_pair_keeps_a_tally(challenge, anna, bo):
    table = tick(services.take_up(challenge, bo))
    first = len(table.game.history)
    theirs = challenge.table.game.history
    thrown = next(e.move.card for e in theirs[first:] if isinstance(e.move, rummy.Discard))
    make(table, "1 draw", f"1 discard {next(c for c in table.game.hands[0] if c != thrown)}")
    ends = play_round(table).game.results[0], challenge.table.game.results[0]
    own, senders = (scores[0] - scores[1] for scores in ends)
    assert tallies.count_news(anna) == 1
    url = f"{challenge.get_absolute_url()}{ChallengeTry.objects.get().pk}/"
    for user, sign in ((bo, 1), (anna, -1)):
        seen = client_of(user).get(url).context
        assert seen["parted_in"] == 1
        assert seen["outcome"] == sign * ((own > senders) - (own < senders))
    assert tallies.tallies_of(bo) == [(anna, own > senders, own == senders, own < senders)]
    assert tallies.count_news(anna) == 0


def test_nobody_sees_anothers_play_before_both_have_finished(challenge, anna, bo, maja):
    table = make(tick(services.take_up(challenge, bo)), "1 draw")
    url = f"{challenge.get_absolute_url()}{ChallengeTry.objects.get().pk}/"
    for user in (anna, bo, maja, None):
        shown = client_of(user).get(url, follow=True).text
        assert ("data-card" in shown, "Turn by turn" in shown) == (False, False)
        assert user == anna or challenge.table.code not in shown
    assert not named_cards(page(anna, table))
    play_round(table)
    assert "Turn by turn" not in client_of(maja).get(url, follow=True).text
    assert client_of(maja).get(f"/t/{table.code}/challenge/").url == "/challenges/"


def test_leaving_uses_the_try_up_and_loses(challenge, anna, bo):
    post(client_of(bo), table := services.take_up(challenge, bo), "leave")
    shown = client_of(bo).post(challenge.get_absolute_url(), follow=True)
    assert ("Left the round" in shown.text, services.take_up(challenge, bo)) == (True, table)
    assert tallies.tallies_of(anna) == [(bo, 1, 0, 0)]


def test_one_is_sent_back_on_new_cards_and_waits_on_the_front_page(challenge, anna, bo):
    play_round(services.take_up(challenge, bo))
    url = f"{challenge.get_absolute_url()}{ChallengeTry.objects.get().pk}/"
    client_of(anna).post(url)
    (address,) = {client_of(bo).post(url).url for _ in range(2)}
    back = Challenge.objects.get(recipient=anna)
    assert (address, back.levels) == (back.table.get_absolute_url(), [0, 1])
    assert client_of(anna).get(back.get_absolute_url()).status_code == 404
    assert back.table.rounds.get().deal != challenge.table.rounds.get().deal
    play_round(back.table)
    assert "News of 1 challenge" in client_of(anna).get("/").text
    assert back.get_absolute_url() in client_of(anna).get("/challenges/").text
    client_of(anna).post(back.get_absolute_url())
    play_round(anna.challenge_tries.get().table)
    assert sum(tallies.tallies_of(anna)[0][1:]) == 2


def test_it_is_made_once_and_only_from_ones_own_finished_round_against_computers(
    challenge, anna, maja
):
    assert send(anna, challenge.table, round=1).context["challenge"] == challenge
    assert "no seat" in notices(send(maja, challenge.table))
    refused = [(challenge.table, 2), (won_against(anna, [maja]), 1), (get_or_create_table(anna), 1)]
    for table, number in refused:
        assert "a finished round against the computer" in notices(send(anna, table, round=number))
    client_of(anna).post(challenge.get_absolute_url())
    assert (Challenge.objects.count(), ChallengeTry.objects.count()) == (1, 0)


def test_a_bad_name_is_refused_and_deals_nothing(challenge):
    response = Client().post(challenge.get_absolute_url(), {"name": "!!!"})
    assert (response.status_code, Table.objects.count()) == (400, 1)


def test_a_merge_keeps_the_first_try_and_none_at_ones_own(challenge, anna, bo, maja):
    first, _second = (services.take_up(challenge, player) for player in (bo, maja))
    merge_guest(bo, maja)
    services.take_up(challenge, twin := guest("Annas mobil"))
    merge_guest(twin, anna)
    assert list(ChallengeTry.objects.values_list("user", "table")) == [(maja.pk, first.pk)]


def test_a_round_can_be_finished_after_its_sender_is_erased(challenge, anna, bo):
    table, url = services.take_up(challenge, bo), challenge.get_absolute_url()
    personal_data.erase(anna)
    assert fresh(play_round(table)).has_result
    assert client_of(bo).get(url).status_code == 404
    assert client_of(bo).get(f"/t/{table.code}/challenge/", follow=True).status_code == 200
