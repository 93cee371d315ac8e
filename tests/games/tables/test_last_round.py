"""The players agree that a round is the last: at a table, and on a score sheet."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs import league, playing
from games.common.errors import ActionError
from games.models import Award, ClubGame, Outcome, SeatStatus, Status
from games.tables import votes
from tests import clubs
from tests.factories import client_of, fresh, make, table_at
from tests.positions import LAST_TURN

pytestmark = pytest.mark.django_db

SAYS_SO = "The players agreed to stop here, so the highest total won."


def dealt(players, **options):
    return table_at(players, "Hand 2: 5S", *LAST_TURN[:2], **options)


def agree(table, *numbers):
    for number in numbers:
        votes.agree(table.pk, number, "last")
    return fresh(table)


def go_out(table):
    return fresh(make(table, *LAST_TURN[2:]))


@pytest.mark.parametrize("rated", [False, True])
def test_the_highest_total_wins_when_the_agreed_round_ends(anna, maja, rated):
    table = agree(dealt([anna, maja], rated=rated), 1, 2)
    assert "Round 1 · the last" in client_of(maja).get(table.get_absolute_url()).text
    table = go_out(table)
    assert (table.outcome, [seat.placing.place for seat in table.seating]) == ("last-round", [1, 2])
    award = Award.objects.get(user=anna)
    assert (award.won, award.mu_change is not None) == (True, rated)
    assert award.points == 30 * table.game.totals[0] // 500
    assert SAYS_SO in client_of(maja).get(table.get_absolute_url()).text


def test_agreeing_at_a_summary_ends_the_game_at_once(anna, bo):
    assert agree(go_out(dealt([anna, bo])), 1, 2).outcome == Outcome.LAST_ROUND


def test_a_game_that_reaches_its_target_in_that_round_was_played_out(anna, bo):
    table = clubs.deal_last_turn(agree(dealt([anna, bo]), 1, 2), scores=(495, 0))
    assert go_out(table).outcome == Outcome.PLAYED_OUT


def test_one_who_is_absent_must_agree_too(anna, bo):
    table = dealt([anna, bo])
    table.seats.filter(number=2).update(state=SeatStatus.ABSENT)
    assert not agree(table, 1).is_last_round


def test_a_proposal_lapses_when_a_round_ends_or_begins(anna, bo):
    table = go_out(agree(dealt([anna, bo]), 1))
    with pytest.raises(ActionError):
        votes.agree(table.pk, 2, "last", is_answer=True)
    assert agree(table, 1).status == Status.BETWEEN_ROUNDS
    assert clubs.deal_last_turn(table).proposal == ""


def test_it_is_not_offered_against_the_computer(anna):
    with pytest.raises(ActionError):
        agree(dealt([anna, "easy"]), 1)


@pytest.fixture
def sheet(anna):
    own, farmor = clubs.club_of(anna, "Farmor")
    return playing.start_sheet(own, [own.pk, farmor.pk])


def save(sheet, number, *scores, **fields):
    typed = {f"score{seat}": score for seat, score in enumerate(scores, start=1)}
    fields |= {"round": number, **typed}
    return client_of(sheet.keeper).post(sheet.get_absolute_url(), fields, follow=True)


def wins(sheet):
    return {str(row.member): row.tally.wins for row in league.current_league(sheet.club).rows}


@pytest.mark.parametrize(("scores", "winner"), [((0, 90), "Farmor"), (("", ""), "Anna")])
def test_a_sheet_ends_with_the_round_that_is_saved_or_the_one_before(sheet, scores, winner):
    save(sheet, 1, 85, 20)
    for _twice in range(2):
        page = save(sheet, 2, *scores, last="on")
        assert (f"{winner} won!" in page.text, SAYS_SO in page.text) == (True, True)
    assert (wins(sheet)[winner], sum(wins(sheet).values())) == (1, 1)


def test_an_old_tab_neither_ends_a_sheet_that_has_gone_on_nor_adds_to_one_that_has_ended(sheet):
    save(sheet, 1, 85, 20)
    save(sheet, 2, 85, 20)
    assert (save(sheet, 2, "", "", last="on").status_code, wins(sheet)) == (400, {})
    save(sheet, 3, "", "", last="on")
    assert "has been ended meanwhile" in save(sheet, 3, 0, 400).text
    assert wins(sheet) == {"Anna": 1, "Farmor": 0}


def test_a_sheets_end_can_be_taken_back_for_an_hour(sheet):
    save(sheet, 1, 85, 20, last="on")
    save(sheet, 2, **{"play-on": ""})
    assert wins(sheet) == {}
    save(sheet, 2, 85, 20, last="on")
    ClubGame.objects.update(finished_at=timezone.now() - timedelta(hours=2))
    assert "so it cannot go on" in save(sheet, 3, **{"play-on": ""}).text
