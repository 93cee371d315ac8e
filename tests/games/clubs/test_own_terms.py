"""One game's own target, its number of rounds, a friendly, and what each weighs."""

import pytest

from games import rummy
from games.clubs import league, playing, services
from games.common.lengths import GameLength
from games.models import Award, ClubGame, Outcome, Seat, Status
from games.scoresheet.services import write_round
from games.tables import terms
from tests import clubs
from tests.factories import client_of, fresh
from tests.pages import notices, page, post

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(family):
    for member in family[:2]:
        table = playing.play_now(member)
    return table


def scores(club):
    return {row.member.name: row.tally.score for row in league.current_league(club).rows}


def start(table, *users):
    for user in users:
        seen = terms.fingerprint(fresh(table).terms)
        post(client_of(user), table, "terms", terms=seen, accept="yes")
    post(client_of(users[0]), table, "start")
    for user in users:
        page(user, table)


def test_a_game_to_300_leaves_the_club_and_the_next_game_at_500(table, family, club, anna, bo):
    post(client_of(bo), table, "game", length="300")
    assert "Everyone must have seen" in notices(post(client_of(bo), table, "start"))
    assert "<del>500</del> <ins>300</ins>" in page(anna, table)
    start(table, anna, bo)
    assert clubs.win_at_once(table).game.rules.target == 300
    assert (fresh(playing.play_now(family[0])).game.rules, club.rules.target) == (club.rules, 500)
    assert scores(club) == {"Anna": 62.5, "Bo": 37.5}


def test_a_game_of_two_rounds_ends_after_two_and_weighs_two_fifths(table, club, anna, bo):
    post(client_of(bo), table, "game", length="2")
    assert "<ins>2 rounds</ins>" in page(anna, table)
    start(table, anna, bo)
    table = fresh(table)
    assert clubs.play_last_turn(table).status == Status.BETWEEN_ROUNDS
    assert "After round 1 of 2" in page(anna, table)
    table = clubs.play_last_turn(table)
    assert table.outcome == Outcome.PLAYED_OUT
    assert scores(club) == {"Anna": 55.9, "Bo": 44.1}  # (0.4 + 1.5) / 3.4
    assert Award.objects.get(won=True).points == 30 * table.game.totals[0] // 500


def test_a_friendly_counts_for_nothing_and_says_so(table, club, anna, bo):
    post(client_of(anna), table, "game", length="500", friendly="on")
    start(table, anna, bo)
    assert "changed hands" not in page(bo, table)
    clubs.win_at_once(table)
    assert (scores(club), Award.objects.count()) == ({}, 0)
    assert "This is a friendly" in page(bo, table)
    assert "Friendly" in client_of(bo).get(f"/c/{club.code}/history/").text


def test_the_choice_is_refused_from_an_old_tab_after_the_deal_and_when_unknown(table, anna, bo):
    seen = terms.fingerprint(fresh(table).terms)
    for _ in range(2):
        assert not notices(post(client_of(anna), table, "game", length="3", seen=seen)).strip()
    assert "just been changed" in notices(post(client_of(bo), table, "game", length="1", seen=seen))
    assert "Choose a target" in notices(post(client_of(bo), table, "game", length="99"))
    start(table, anna, bo)
    assert "already started" in notices(post(client_of(bo), table, "game", length="1"))
    assert fresh(table).deals == 3


def test_the_choice_goes_with_those_who_made_it(table, family, anna):
    post(client_of(anna), table, "game", length="1", friendly="on")
    Seat.objects.update(seen_at=table.created_at.replace(year=2020), requested_at=None)
    table = fresh(playing.play_now(family[2]))
    assert (table.deals, table.is_friendly, table.game.rules.target) == (None, False, 500)


def test_new_rules_for_the_club_keep_a_friendly_a_friendly(table, family, club, anna):
    post(client_of(anna), table, "game", length="1", friendly="on")
    services.change_club(family[0], club.name, rummy.parse_rules("classic"))
    assert (fresh(table).deals, fresh(table).is_friendly) == (None, True)


def test_a_sheet_of_three_rounds_ends_with_the_third_whatever_the_totals(family, club):
    ids = [member.pk for member in family[:2]]
    fields = {"member": ids, "length": "3"}
    shown = client_of(family[0].user).post(f"/c/{club.code}/sheet/", fields, follow=True)
    assert "Round 1 of 3" in shown.text
    for number, points in enumerate([[600, 0], [500, 10], [0, 10]], start=1):
        assert scores(club) == {}
        write_round(shown.context["sheet"].code, number, points)
    assert scores(club) == {"Anna": 58.3, "Bo": 41.7}


def test_such_a_sheet_can_stop_early_and_weighs_what_was_played(family):
    sheet = playing.start_sheet(family[0], [m.pk for m in family[:2]], GameLength(deals=4))
    write_round(sheet.code, 1, [60, 10], is_last=True)
    game = ClubGame.objects.get()
    assert (game.has_result, game.was_cut_short, game.weight) == (True, True, 1)


def test_a_friendly_on_paper_has_a_winner_and_no_place_in_the_league(family, club):
    fields = {"member": [member.pk for member in family[:2]], "length": "300", "friendly": "on"}
    client = client_of(family[0].user)
    sheet = client.post(f"/c/{club.code}/sheet/", fields, follow=True).context["sheet"]
    write_round(sheet.code, 1, [310, 0])
    assert "Anna won!" in client.get(sheet.get_absolute_url()).text
    assert scores(club) == {}


@pytest.mark.parametrize(("deals", "best"), [(1, 53.1), (3, 58.3), (5, 62.5), (6, 62.5)])
def test_a_tournament_table_weighs_a_fifth_for_each_deal(family, club, deals, best):
    clubs.write_down(clubs.evening_of(family[0], family, deals=deals).games.get())
    assert max(scores(club).values()) == best
