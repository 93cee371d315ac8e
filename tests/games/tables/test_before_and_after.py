"""Who gets a seat, who may start, and who may look."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import moderation
from accounts.models import Measure, User
from games import rummy
from games.lobby import matchmaking
from games.models import Report, Status, Table
from games.tables import create, hosting, invitations, seats
from games.tables.create import TableSetup
from games.tables.locking import refresh_pages
from games.tables.rematch import join_rematch
from tests.factories import (
    account,
    client_of,
    fresh,
    make,
    open_connection,
    table_at,
    tick,
    waiting,
    won_against,
)
from tests.pages import notices, page, post, sign_up, state
from tests.positions import LAST_TURN, LONG


def send_away(table, user, seconds):
    seen_at = timezone.now() - timedelta(seconds=seconds)
    table.seats.filter(user=user).update(seen_at=seen_at, requested_at=None)
    refresh_pages(table.pk)


def test_two_who_wait_apart_for_a_quick_game_are_brought_together(anna, maja):
    first = matchmaking.quick_game(anna)
    send_away(first, anna, 30)
    second = matchmaking.quick_game(maja)
    assert first != second
    open_connection(anna.pk, first.pk)
    matchmaking.pair_waiting_players()
    assert [seat.user for seat in Table.objects.get().seating] == [anna, maja]
    assert client_of(maja).get(second.get_absolute_url()).url == first.get_absolute_url()


@pytest.mark.parametrize("remover", [0, 1])
def test_quick_game_does_not_pair_a_host_with_someone_they_removed(remover, anna, maja):
    players = anna, maja
    tables = [
        create.create_table(p, matchmaking.QUICK_GAME, starts_when_full=True) for p in players
    ]
    Table.objects.filter(pk=tables[remover].pk).update(unwelcome=[players[1 - remover].pk])
    matchmaking.pair_waiting_players()
    assert Table.objects.count() == 2


@pytest.mark.parametrize(("away", "host"), [(50, "Anna"), (70, "Maja")])
def test_someone_present_takes_over_a_listed_table_after_a_minute(away, host, anna, maja):
    table = waiting(anna, maja, seats=3, clock=30, listed=True)
    send_away(table, anna, away)
    assert fresh(table).host.name == host


@pytest.mark.parametrize(("away", "status"), [(110, Status.WAITING), (130, Status.PLAYING)])
def test_anyone_may_start_a_full_private_table_after_two_minutes(away, status, anna, bo):
    table = waiting(anna, bo)
    send_away(table, anna, away)
    assert ('id="start"' in page(bo, table)) == (status == Status.PLAYING)
    post(client_of(bo), table, "start")
    assert (fresh(table).status, fresh(table).host) == (status, anna)


def test_a_rematch_holds_the_seats_of_those_who_were_there_at_the_end(anna, maja, bo):
    hands = "Hand 2: KS", "Hand 3: QS"
    table = table_at([anna, maja, bo], *hands, *LAST_TURN[:2], scores="490 0 0")
    seats.leave(table.pk, bo)
    make(table, *LAST_TURN[2:])
    rematch = join_rematch(table.pk, anna)
    assert 'id="again" class="button main wide" form' not in page(bo, table)
    assert "full" in notices(post(client_of(bo), rematch, "join"))
    assert rematch.get_absolute_url() in client_of(maja).get("/").text
    assert [seat.user for seat in join_rematch(table.pk, maja).seating] == [anna, maja]


def test_a_rematch_is_withdrawn_when_its_asker_leaves(anna, maja):
    table = won_against(anna, [maja])
    rematch = join_rematch(table.pk, anna)
    assert "Join the rematch" in page(maja, table)
    seats.leave(rematch.pk, anna)
    assert "Join the rematch" not in page(maja, table)
    assert rematch.get_absolute_url() not in client_of(maja).get("/").text


def test_a_rated_rematch_waits_for_an_asker_who_went_away(anna, maja):
    rematch = join_rematch((table := won_against(anna, [maja], rated=True)).pk, anna)
    send_away(rematch, anna, 25)
    join_rematch(table.pk, maja)
    assert tick(rematch).status == Status.WAITING
    open_connection(anna.pk, rematch.pk)
    assert tick(rematch).status == Status.PLAYING


def test_with_spectators_off_a_stranger_is_offered_to_sign_in(anna, maja, client):
    url = won_against(anna, [maja], spectators=False).get_absolute_url()
    for address in (url, f"{url}record.txt", f"{url}replay/"):
        shown = client.get(address).text
        assert f"/accounts/login/?next={address}" in shown
        assert ("meld 2H 3H 4H" in shown, 'data-card="2H"' in shown) == (False, False)
        assert client_of(maja).get(address).status_code == 200


def test_a_removed_guest_is_kept_out_after_signing_up_until_invited_by_mail(anna, bo):
    table, browser = waiting(anna, bo), client_of(bo)
    hosting.remove_player(table.pk, anna, 2)
    sign_up(browser, "Bo")
    assert "The host has removed you" in notices(post(browser, table, "join"))
    said = invitations.invite_by_name(table.pk, anna, User.objects.get(name="Bo").email)
    assert "sends no email" in said
    assert state(post(browser, table, "join").text)["seat"] == "2"
    account("Nils")
    assert "full" in notices(post(client_of(anna), table, "invite", name="Nils"))


def test_the_host_is_told_of_a_no_thanks(anna, maja):
    invitations.invite_by_name((table := waiting(anna)).pk, anna, "Maja")
    invitations.decline(maja, maja.invitations.get().pk)
    assert "Maja said no thanks." in page(anna, table)


def test_invite_back_invite_makes_one_table(anna, maja):
    won_against(anna, [maja])
    urls = {client_of(anna).post("/challenge/", {"user": maja.pk}).url for _ in range(2)}
    assert (len(urls), maja.invitations.count()) == (1, 1)


def test_one_who_wrote_and_left_can_be_reported_once(anna, bo):
    table = waiting(anna, bo)
    post(client_of(bo), table, "say", text="Idiot")
    seats.leave(table.pk, bo)
    assert f'value="u{bo.pk}"' in page(anna, table)
    for _ in range(2):
        post(client_of(anna), table, "report", seat=f"u{bo.pk}")
    assert Report.objects.get().accused == bo


def test_an_unrated_game_that_one_left_stays_under_my_tables(anna, bo):
    table = table_at([anna, bo], *LONG)
    seats.leave(table.pk, bo)
    assert table.get_absolute_url() in client_of(bo).get("/my-tables/").text
    post(client_of(bo), table, "back")
    assert fresh(table).seating[1].state == "playing"


@pytest.mark.parametrize(("away", "is_offered"), [(110, False), (130, True)])
def test_letting_the_computer_play_is_offered_only_when_it_works(away, is_offered, anna, bo):
    table = table_at([anna, bo], *LONG)
    send_away(table, anna, away)
    assert ("Let the computer play" in page(bo, table)) == is_offered
    post(client_of(bo), table, "hand-over", seat=1)
    assert fresh(table).seating[0].stand_in == is_offered


def test_a_name_that_a_moderator_took_away_gets_no_seat(anna, bo):
    moderation.sanction(bo, Measure.RENAME, "Rude", anna, name="Spelare")
    joined = post(client_of(bo), table := waiting(anna), "join", name="Bo")
    assert "A moderator has changed that name" in notices(joined)
    assert "A moderator has changed" in client_of(bo).post("/tables/", {"name": "bo"}).text
    assert (fresh(table).seating[1].is_empty, Table.objects.count()) == (True, 1)


def test_a_change_of_settings_reaches_the_menu_of_an_open_page(anna, maja):
    table = waiting(anna, maja)
    hosting.change_setup(table.pk, anna, TableSetup(rummy.Rules(target=300), 2, rated=True))
    update = client_of(maja).get(f"/t/{table.code}/poll/").text
    menu = update[update.index('id="table-rules"') :]
    assert ("300" in menu, "Rated" in menu) == (True, True)
