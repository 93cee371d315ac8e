"""A member who presses "Play now" while the others play."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs import history, league, members, playing
from games.models import Award, Message, Seat, SeatStatus, Status, Table
from games.sockets.notifications import render_notifications
from games.tables import seats
from games.tables.locking import locked_table
from tests import clubs
from tests.factories import client_of, fresh, guest, make, open_connection, session_key
from tests.pages import named_cards, notices, page, post, sign_up, state
from tests.past import Preview
from tests.positions import LAST_TURN
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(family):
    """Anna and Bo play, with a computer in the third seat."""
    return clubs.play_online(*family[:2], computer=True, ends=False)


def take_over(table, latecomer, player):
    post(client_of(latecomer), table, "claim", seat=3)
    return post(client_of(player), table, "approve", seat=3)


def test_play_now_shows_the_game_with_no_hand_and_opens_no_table(table, club, maja):
    shown = client_of(maja).post(f"/c/{club.code}/play/", follow=True)
    assert (shown.context["table"], Table.objects.count()) == (table, 1)
    assert "Count me in next game" in shown.text
    assert f"Take over from {table.seating[2].name}" in shown.text
    assert not named_cards(shown.text) & {card for hand in table.game.hands for card in hand}


def test_whoever_is_at_a_second_table_is_told_of_the_first(table, club, maja):
    shown = client_of(maja).post(f"/c/{club.code}/play/", {"another": ""}, follow=True)
    assert shown.context["table"] != table
    assert "A game is going on at another table: Anna, Bo." in shown.text
    clubs.win_at_once(table)
    assert "A game is going on" not in page(maja, shown.context["table"])


def test_one_who_has_company_at_the_open_table_sits_down_there(table, family, club):
    second = playing.play_now(members.join(club.pk, guest("Nils")), is_another=True)
    assert playing.play_now(family[2]) == second


def test_a_game_that_everyone_has_left_for_the_night_holds_nobody(table, family):
    table.seats.update(seen_at=timezone.now() - timedelta(hours=9))
    assert playing.play_now(family[2]).status == Status.WAITING


def test_a_latecomer_chats_under_the_clubs_name_for_them_while_the_game_lasts(table, family, maja):
    family[2].name = "Faster"
    family[2].save()
    post(client_of(maja), table, "say", text="Jag kommer!")
    assert "Faster</bdi>:</b> <bdi>Jag kommer!" in page(family[0].user, table)
    post(client_of(guest("Sven")), table, "say", text="Hej")
    post(client_of(maja), table, "agree", proposal="end")
    assert (Message.objects.count(), fresh(table).proposal) == (1, "")
    clubs.win_at_once(table)
    assert "Jag kommer!" not in page(maja, table)


def test_a_player_lets_them_take_over_with_the_computers_cards(table, anna, maja):
    post(client_of(maja), table, "claim", seat=3)
    assert state(page(maja, table))["seat"] == ""
    assert f"Maja would like to take over from {table.seating[2].name}" in page(anna, table)
    for _ in range(2):
        post(client_of(anna), table, "approve", seat=3)
    seat = fresh(table).seating[2]
    assert (seat.user, seat.name, seat.state, seat.level) == (maja, "Maja", SeatStatus.PLAYING, 0)
    assert set(table.game.hands[2]) <= named_cards(page(maja, table))
    assert (fresh(table).latecomers, table.club_game.scores.count()) == ([], 3)


def test_the_game_counts_for_the_others_as_if_the_computer_had_stayed(table, family, club, maja):
    take_over(table, maja, family[0].user)
    make(clubs.deal_last_turn(table, (0, -100, 600)), *LAST_TURN[2:])
    game = history.finished_games(club).get()
    assert [(line.place, line.name, line.note) for line in game.lines] == [
        (1, "Maja", "came late"),
        (2, "Anna", ""),
        (3, "Bo", ""),
    ]
    rows = league.current_league(club).rows
    assert [(row.member.name, row.tally.wins) for row in rows] == [("Anna", 1), ("Bo", 0)]
    assert [row[4:6] for row in history.csv_rows(club)] == [["Anna", 2], ["Bo", 3]]
    assert sorted(Award.objects.values_list("user__name", flat=True)) == ["Anna", "Bo"]
    assert "does not count for you" in page(maja, table)
    download = client_of(maja).get(f"/c/{club.code}/results.csv").content
    assert "already in the club" in Preview(family[0], download).rows[0]


def test_a_no_leaves_them_counted_in_and_the_seat_open_to_another(table, club, anna, maja):
    nils = members.join(club.pk, guest("Nils")).user
    post(client_of(maja), table, "claim", seat=3)
    assert "Someone else has asked" in notices(post(client_of(nils), table, "claim", seat=3))
    post(client_of(anna), table, "refuse", seat=3)
    assert "You are in for the next game." in page(maja, table)
    take_over(table, nils, anna)
    assert fresh(table).seating[2].user == nils


@pytest.mark.parametrize("action", ["wait", "claim"])
def test_only_a_member_with_no_seat_can_ask(table, action, anna):
    for user in (None, guest("Sven"), anna):
        post(client_of(user), table, action, seat=3)
    assert (fresh(table).latecomers, fresh(table).seating[2].claimant) == ([], None)


def test_a_request_goes_when_it_is_cancelled_or_its_sender_removed(table, family, anna, maja):
    for end in (
        lambda: post(client_of(maja), table, "wait", withdraw="yes"),
        lambda: members.remove(family[0], family[2].pk),
    ):
        post(client_of(maja), table, "claim", seat=3)
        end()
        assert "Nobody is claiming" in notices(post(client_of(anna), table, "approve", seat=3))
        assert fresh(table).latecomers == []


def test_one_who_is_counted_in_is_seated_and_called_when_another_plays_again(table, anna, maja):
    for _ in range(2):
        post(client_of(maja), table, "wait")
    clubs.win_at_once(table)
    assert Table.objects.count() == 1
    second = client_of(anna).post(f"/t/{table.code}/club/play/", follow=True).context["table"]
    assert [seat.name for seat in fresh(second).people] == ["Anna", "Maja"]
    assert f'id="called" class="button main" href="/t/{second.code}/"' in render_notifications(maja)

    post(client_of(anna), second, "start")
    led = client_of(maja).post(f"/t/{table.code}/club/play/", follow=True)
    assert (led.context["table"], state(led.text)["seat"]) == (second, "2")
    assert "called" not in render_notifications(maja)


def test_one_who_then_leaves_is_not_seated_again(table, family, maja):
    post(client_of(maja), table, "wait")
    clubs.win_at_once(table)
    second = playing.play_now(family[0])
    with locked_table(second.pk) as locked:
        seats.give_up(locked, locked.seat_of(maja.pk))
    playing.play_now(family[1])
    assert [seat.name for seat in fresh(second).people] == ["Anna", "Bo"]
    assert not Seat.objects.filter(is_called=True)


def test_being_counted_in_lapses_by_the_next_day(table, family, maja, time_machine):
    post(client_of(maja), table, "wait")
    clubs.win_at_once(table)
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    assert len(fresh(playing.play_now(family[0])).people) == 1


def test_a_guest_who_signs_up_meanwhile_is_still_counted_in(table, family, club):
    client = client_of(members.join(club.pk, guest("Nils")).user)
    post(client, table, "wait")
    sign_up(client, "Nils")
    clubs.win_at_once(table)
    assert [seat.name for seat in fresh(playing.play_now(family[0])).people] == ["Anna", "Nils"]


def test_a_tournament_table_admits_no_latecomer(anna):
    own, *others = clubs.club_of(anna, *clubs.guests(4))
    table = clubs.evening_of(own, others).games.get().table
    for seat in table.seating:
        open_connection(seat.user_id, table.pk)
    clubs.deal_last_turn(table)
    post(client_of(anna), table, "say", text="Lägg damen!")
    assert "cannot be done" in notices(post(client_of(anna), table, "wait"))
    assert (Message.objects.count(), playing.play_now(own).status) == (0, Status.WAITING)


def test_open_pages_hear_of_a_latecomer(server, table, anna, maja):
    with socket_to(server, table, anna) as player, socket_to(server, table, maja) as latecomer:
        for socket in (player, latecomer):
            socket.until('id="chat"')
        latecomer.send(action="say", text="Vänta på mig")
        for socket in (player, latecomer):
            socket.until("Vänta på mig")
        server.post(f"/t/{table.code}/wait/", session_key(maja))
        assert player.until("Maja is in for the next game.")
        assert latecomer.until("You are in for the next game.")


def test_the_first_to_play_again_invites_the_rest_and_sees_who_is_missing(table, anna, bo):
    clubs.win_at_once(table)
    for _ in range(2):
        shown = client_of(anna).post(f"/t/{table.code}/club/play/", follow=True)
    assert "Not here yet from the last game: Bo." in shown.text
    assert render_notifications(bo, table.code).count("Anna would like a rematch") == 1
    assert "Not here yet" not in client_of(bo).post(f"/t/{table.code}/club/play/", follow=True).text
    assert "rematch" not in render_notifications(bo) + render_notifications(anna)


def test_one_who_is_refused_a_seat_is_told(server, table, anna, maja):
    with socket_to(server, table, maja) as latecomer:
        latecomer.until('id="chat"')
        server.post(f"/t/{table.code}/claim/", session_key(maja), seat=3)
        latecomer.until("Waiting for a player")
        server.post(f"/t/{table.code}/refuse/", session_key(anna), seat=3)
        assert latecomer.until("The players would rather finish this game first.")
