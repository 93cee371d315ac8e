"""Nobody holds the table hostage."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import mail
from games import rummy
from games.common.errors import ActionError
from games.models import Clock, Outcome, Table
from games.tables import create, joining, moves, presence, seats, votes
from games.tables.create import TableSetup
from tests.factories import (
    client_of,
    fresh,
    guest,
    make,
    open_connection,
    run_out_the_clock,
    table_at,
    tick,
)
from tests.pages import notices, post, state
from tests.positions import LAST_TURN, LONG


def go_away(table, minutes=3, **which):
    table.seats.filter(**which).update(seen_at=timezone.now() - timedelta(minutes=minutes))


def test_a_timeout_plays_the_turn_and_two_in_a_row_seat_a_computer(anna, bo):
    table = table_at([anna, bo], *LONG, clock=30)
    assert table.due_at == table.deadline > timezone.now() + timedelta(seconds=25)
    for timeouts in (1, 2):
        run_out_the_clock(table)
        seat = tick(table).seating[0]
        assert (fresh(table).game.turn, seat.timeouts, seat.stand_in) == (
            2,
            timeouts,
            timeouts == 2,
        )
        make(table, "2 draw")
        make(table, f"2 discard {fresh(table).game.fresh[0]}")
    assert set(table.moves.filter(seat=1).values_list("by", flat=True)) == {"clock"}
    seats.come_back(table.pk, 1)
    assert (tick(table).game.turn, fresh(table).seating[0].stand_in) == (1, False)


def test_an_undo_never_resets_the_clock(anna, bo):
    table = table_at([anna, bo], *LONG, clock=30)
    moves.undo(table.pk, 1, make(table, "1 take 7H").version)
    assert fresh(table).deadline == table.deadline


def test_the_clock_deals_the_next_round_for_those_who_dawdle(anna, bo):
    table = table_at([anna, bo], "Hand 2: KS", *LAST_TURN, clock=60)
    run_out_the_clock(table)
    assert tick(table).game.round_number == 2


def test_a_game_with_nobody_present_rests_until_someone_returns(anna, bo):
    table = table_at([anna, bo], *LONG, clock=30)
    go_away(table)
    run_out_the_clock(table)
    assert (tick(table).version, fresh(table).due_at) == (table.version, None)
    open_connection(bo.pk, table.pk)
    assert fresh(table).deadline > timezone.now() + timedelta(seconds=25)


def test_without_a_clock_a_seat_is_handed_over_after_two_minutes_until_its_owner_returns(anna, bo):
    table = table_at([anna, bo], *LONG)
    go_away(table, 1.9, number=1)
    assert "two minutes" in notices(post(client_of(bo), table, "hand-over", seat=1))
    go_away(table, 2.1, number=1)
    post(client_of(bo), table, "hand-over", seat=1)
    assert tick(table).game.turn == 2
    open_connection(anna.pk, table.pk)
    assert not fresh(table).seating[0].stand_in


def test_a_pause_and_an_end_take_everyone(anna, bo):
    table = table_at([anna, bo], *LONG, clock=30)
    votes.agree(table.pk, 1, "pause")
    assert not fresh(table).paused
    votes.agree(table.pk, 2, "pause")
    assert (fresh(table).paused, fresh(table).deadline) == (True, None)
    with pytest.raises(ActionError, match="paused"):
        make(table, "1 draw")
    for seat in (2, 1):
        votes.play_on(table.pk, seat)
    make(table, "1 draw")
    for seat in (2, 1):
        votes.agree(table.pk, seat, "end")
    assert (fresh(table).outcome, anna.awards.count()) == (Outcome.AGREED, 0)
    page = client_of(bo).get(table.get_absolute_url()).text
    assert ("agreed to end the game" in page, "data-card=" in page) == (True, False)


@pytest.mark.django_db(transaction=True)  # mail follows the commit
def test_a_game_of_days_sends_one_mail_a_turn_until_it_is_stopped(mailbox, anna, maja, client):
    table = table_at([anna, maja], *LONG, "1 draw", "1 discard KD", clock=Clock.DAY)
    presence.disconnect(open_connection(maja.pk, table.pk), maja.pk, table.pk)
    mail.send_queued()
    assert [message["To"] for message in mailbox] == [anna.email, maja.email]
    assert table.code in mailbox[0].get_content()
    client.post(mailbox[0].get_content().split()[-1])
    make(table, "2 draw", "2 discard KS", "1 draw", "1 discard 2C")
    mail.send_queued()
    assert [message["To"] for message in mailbox[2:]] == [maja.email]


def test_a_claim_needs_another_players_approval_and_costs_the_game_its_awards(anna, bo, client):
    table = table_at([bo, anna], "Hand 2: KS", *LAST_TURN[:-1], scores="490 0")
    assert "I am Bo" in client.get(table.get_absolute_url()).text
    assert "cannot be claimed" in notices(post(client, table, "claim", seat=2))
    assert state(post(client, table, "claim", seat=1).text)["seat"] == ""
    assert "no seat" in notices(post(client, table, "approve", seat=1))
    assert "gives no experience points" in post(client_of(anna), table, "approve", seat=1).text
    assert state(client.get(table.get_absolute_url()).text)["seat"] == "1"
    assert (make(table, LAST_TURN[-1]).game.winner, anna.awards.count()) == (1, 0)


def test_when_everyone_has_left_the_table_closes(db):
    table = table_at(people := [guest("A"), guest("B")], *LONG)
    seats.leave(table.pk, people[0])
    assert (tick(table).game.turn, fresh(table).host) == (2, people[1])
    seats.leave(table.pk, people[1])
    assert fresh(table).outcome == Outcome.ABANDONED


def test_an_open_page_with_nobody_in_front_of_it_can_be_handed_over(anna, bo):
    table = table_at([anna, bo], *LONG)
    open_connection(anna.pk, table.pk)
    assert "idle for ten" in notices(post(client_of(bo), table, "hand-over"))
    Table.objects.update(moved_at=timezone.now() - timedelta(minutes=11))
    post(client_of(bo), table, "hand-over")
    assert tick(table).game.turn == 2


def test_a_seat_at_a_full_table_can_be_claimed_before_the_deal(anna, bo, client):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2))
    assert "I am" not in client.get(table.get_absolute_url()).text
    joining.join(table.pk, bo, "Bo")
    assert "I am Bo" in client.get(table.get_absolute_url()).text
    post(client, table, "claim", seat=2)
    post(client_of(anna), table, "approve", seat=2)
    assert state(client.get(table.get_absolute_url()).text)["seat"] == "2"
