"""What brings a notice, and what it says, as the push service decrypts it."""

import re
from datetime import time, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import moderation, relations
from accounts.models import Bond, Measure
from games.clubs import members, playing
from games.gatherings import services as gatherings
from games.lobby.my_tables import tables_in_progress
from games.models import Clock, Connection, Notice, Outcome, PushSettings, Subject
from games.tables import hosting, invitations, joining, presence, results, votes
from games.tables.rematch import join_rematch
from tests import clubs, pages
from tests.factories import (
    client_of,
    fresh,
    guest,
    make,
    open_connection,
    table_at,
    waiting,
    won_against,
)
from tests.positions import LAST_TURN, LONG

pytestmark = pytest.mark.django_db(transaction=True)  # events follow the commit

HOUR = 3600
FIRST_TURN = ("1 draw", "1 discard KD")


def your_turn(anna, bo):
    return make(table_at([anna, bo], *LONG, clock=Clock.DAY), *FIRST_TURN)


def sat_down(anna, bo, time_machine):
    table = waiting(bo)
    time_machine.shift(30)  # Bo has gone to the chat, to send the link
    joining.join(table.pk, anna, "Anna")
    return table


def invited(anna, bo):
    relations.set_relation(anna, bo.pk, Bond.FRIEND, wanted=True)
    invitations.invite_by_id((table := waiting(anna)).pk, anna, bo.pk)
    return table


def rematch(anna, bo):
    return join_rematch(won_against(anna, [bo]).pk, anna)


def club_call(anna, bo):
    return playing.play_now(clubs.club_of(anna, bo, name="Söndagsbordet")[0]).club


def evening(anna, bo):
    people = clubs.club_of(anna, bo, guest("Cleo"), guest("Dan"))
    return clubs.evening_of(people[0], people).games.get(scores__member=people[1]).table


CASES = {
    your_turn: (Subject.TURN, "Your turn"),
    sat_down: (Subject.SEATED, "Anna has sat down"),
    invited: (Subject.INVITATION, "Anna invites you to play 500 Rummy"),
    rematch: (Subject.INVITATION, "Anna would like a rematch"),
    club_call: (Subject.CLUB, "Anna wants to play"),
    evening: (Subject.EVENING, "Round 1 has begun. You sit at table 1."),
}


@pytest.fixture(params=CASES)
def case(request, anna, bo, time_machine):
    more = [time_machine] if request.param is sat_down else []
    return (lambda: request.param(anna, bo, *more)), *CASES[request.param]


def test_each_is_told_once_and_leads_only_its_player_there(case, bo, subscribe, send, service):
    happen, _subject, words = case
    phone = subscribe(bo)
    place = happen()
    for _ in range(2):
        send()
    (notice,) = phone
    assert words in (notice["title"], notice["body"])
    assert place.code not in str(notice)
    assert not re.search("[♣♦♥♠]", str(notice))
    led_to = phone.client.get(notice["url"], follow=True).redirect_chain[-1][0]
    assert led_to == place.get_absolute_url()
    for stranger in (Client(), client_of(guest("Nils"))):
        page = stranger.get(notice["url"], follow=True)
        assert place.code not in page.text + str(page.redirect_chain)


def test_each_can_be_turned_off(case, bo, subscribe, send):
    happen, subject, _words = case
    phone = subscribe(bo)
    wanted = [other for other in Subject.values if other != subject]
    phone.client.post("/notices/", {"wanted": wanted, "quiet_from": "22:00", "quiet_until": "7:00"})
    happen()
    send()
    assert phone == []


@pytest.mark.parametrize("clock", [Clock.NONE, Clock.SLOW, Clock.DAY])
@pytest.mark.parametrize(
    ("tabs", "is_told"),
    [((), True), (("hidden",), True), (("visible",), False), (("hidden", "visible"), False)],
)
def test_a_turn_is_told_to_one_who_is_not_looking(clock, tabs, is_told, anna, bo, subscribe, send):
    table, phone = table_at([anna, bo], *LONG, clock=clock), subscribe(bo)
    for tab in tabs:
        presence.note_visibility(
            open_connection(bo.pk, table.pk), bo.pk, table.pk, is_hidden=tab == "hidden"
        )
    for turn in (FIRST_TURN, ("2 draw", "2 discard KS", "1 draw", "1 discard 2C")):
        make(table, *turn)
        send()
    assert phone.titles == ["Your turn"] * 2 * is_told
    assert len({notice["topic"] for notice in phone} | {notice["tag"] for notice in phone}) <= 1


def test_a_page_that_polls_says_when_it_is_hidden(anna, bo, subscribe, send):
    table, phone = make(table_at([anna, bo], *LONG), "1 draw"), subscribe(bo)
    phone.client.get(f"/t/{table.code}/poll/?hidden=false")
    make(table, "1 discard KD")
    send()
    assert phone == []
    phone.client.get(f"/t/{table.code}/poll/?hidden=true")
    send()
    assert phone.titles == ["Your turn"]


def test_neither_a_reload_nor_a_computer_brings_a_notice(anna, bo, subscribe, send):
    phone, table = subscribe(bo), table_at([bo, anna], *LONG)
    open_connection(bo.pk, table.pk)
    send()
    make(table_at([bo, "easy"], *LONG), "1 draw")
    make(table, "1 draw", "1 discard KD", "2 draw", "2 discard KS")
    presence.disconnect(Connection.objects.get().pk, bo.pk, table.pk)
    assert Notice.objects.count() == 1
    open_connection(bo.pk, table.pk)
    send()
    assert phone == []


def test_a_notice_is_in_the_players_language_and_counts_the_turns_that_wait(
    anna, bo, subscribe, send
):
    anna.name = "<b>Åsa"
    phone = subscribe(bo)
    phone.client.get("/", headers={"Accept-Language": "sv"})
    for _ in range(2):
        your_turn(anna, bo)
        send()
    assert [(notice["title"], notice["waiting"]) for notice in phone] == [
        ("Din tur", n) for n in (1, 2)
    ]
    assert "<b>Åsa" in phone[0]["body"]
    assert phone[0]["tag"] != phone[1]["tag"]
    assert 23 * HOUR < int(phone[0]["ttl"]) <= 24 * HOUR


def test_a_slow_game_warns_tells_of_the_missed_turn_and_replaces_each_notice(
    anna, bo, subscribe, send, wait
):
    phone, table = subscribe(bo), your_turn(anna, bo)
    send(0)
    send(21 * HOUR - 1)
    assert phone.titles == ["Your turn"]
    send(1)
    assert phone[1]["body"] == "You have 3 hours left to move in the game with Anna."
    wait(table, hours=3, seconds=10)
    send()
    assert phone.titles[2:] == ["The computer played your turn"]
    assert len({notice["tag"] for notice in phone}) == 1


def test_no_warning_follows_a_turn_that_was_played(anna, bo, subscribe, send):
    phone, table = subscribe(bo), your_turn(anna, bo)
    send()
    make(table, "2 draw", "2 discard KS")
    send(22 * HOUR)
    assert (phone.titles, Notice.objects.count()) == (["Your turn"], 0)


@pytest.mark.parametrize(
    ("time_zone", "hours_to_morning"), [("Europe/Stockholm", 0), ("America/Los_Angeles", 3)]
)
def test_quiet_hours_are_the_players_own(time_zone, hours_to_morning, anna, bo, subscribe, send):
    phone = subscribe(bo, time_zone=time_zone)
    your_turn(anna, bo)
    send(0)
    if hours_to_morning:
        send(hours_to_morning * HOUR - 1)
        assert phone == []
        send(1)
    assert phone.titles == ["Your turn"]


def test_the_morning_comes_by_the_clock_when_summer_time_begins(anna, bo, subscribe, send):
    phone = subscribe(bo)
    send(3 * 24 * HOUR + 11 * HOUR)  # 23:00, in a night that is an hour short
    your_turn(anna, bo)
    send(0)
    send(7 * HOUR - 1)
    assert phone == []
    send(1)
    assert phone.titles == ["Your turn"]


def test_a_warning_that_would_fall_at_night_comes_the_evening_before(anna, bo, subscribe, send):
    phone = subscribe(bo)
    send(20 * HOUR)  # 08:00, so the warning is due at 05:00
    your_turn(anna, bo)
    send(0)
    send(13.5 * HOUR - 1)
    assert len(phone) == 1
    send(1)
    assert re.match("You have 1[01] hours left", phone[1]["body"])


def test_what_is_over_by_morning_is_not_told(anna, bo, subscribe, send):
    phone = subscribe(bo)
    PushSettings.objects.update(quiet_from=time(11), quiet_until=time(14))
    club_call(anna, bo)
    make(your_turn(anna, bo), "2 draw", "2 discard KS")
    for seconds in (5, 3 * HOUR):
        send(seconds)
    assert phone == []


def test_ending_the_quiet_hours_lets_a_held_notice_go(anna, bo, subscribe, send):
    phone = subscribe(bo, time_zone="America/Los_Angeles")
    your_turn(anna, bo)
    send()
    phone.client.post(
        "/notices/", {"wanted": ["turn"], "quiet_from": "22:00", "quiet_until": "7:00"}
    )
    send()
    assert phone.titles == ["Your turn"]


def test_the_end_of_a_slow_game_and_a_wish_to_play_on_are_told(anna, bo, subscribe, send):
    phone = subscribe(bo)
    paused = table_at([anna, bo], *LONG, clock=Clock.DAY)
    for number in (1, 2):
        votes.agree(paused.pk, number, "pause")
    votes.play_on(paused.pk, 1)
    send()
    won_against(anna, [bo], clock=Clock.DAY)
    send()
    assert [notice["body"] for notice in phone] == ["Anna would like to play on.", "Anna won."]


def test_a_wish_to_end_a_slow_game_is_told_and_listed(anna, bo, subscribe, send):
    phone, table = subscribe(bo), table_at([anna, bo], *LONG, clock=Clock.DAY)
    assert [(row.state, row.needs_you) for row in tables_in_progress(bo)] == [
        ("Waiting for Anna", False)
    ]
    assert 'id="continue"' not in phone.client.get("/").text
    votes.agree(table.pk, 1, "end")
    send()
    assert phone[0]["body"] == "Anna would like to end the game with no result."
    assert [(row.state, row.needs_you) for row in tables_in_progress(bo)] == [
        ("Waiting for your answer", True)
    ]


def test_a_slow_turn_is_not_told_to_one_who_has_come_since(anna, bo, subscribe, send):
    phone, table = subscribe(bo), your_turn(anna, bo)
    open_connection(bo.pk, table.pk)
    send()
    assert phone == []


def test_a_full_table_is_listed_as_ready_and_waits_for_its_host(anna, bo):
    joining.join(waiting(anna, seats=2).pk, bo, "Bo")
    rows = [row for player in (anna, bo) for row in tables_in_progress(player)]
    assert [(row.state, row.needs_you) for row in rows] == [
        ("Ready to start", True),
        ("Ready to start", False),
    ]


def test_a_notice_of_a_rematch_says_when_the_offer_is_gone(anna, bo, subscribe, send):
    phone, table = subscribe(bo), rematch(anna, bo)
    send()
    assert "Anna would like a rematch" in phone.client.get(phone[0]["url"], follow=True).text
    results.close_table(table.pk, Outcome.CALLED_OFF)
    page = phone.client.get(phone[0]["url"], follow=True)
    assert "Nobody is waiting for that rematch any more." in page.text


def test_a_round_that_ends_in_a_live_game_calls_its_players_back(anna, bo, subscribe, send):
    phone = subscribe(bo)
    table_at([anna, bo], "Hand 2: KS", *LAST_TURN)
    send()
    assert phone.titles == ["The round is over"]


def test_the_host_is_told_when_the_game_can_start(anna, bo, subscribe, send, time_machine):
    phone = subscribe(bo)
    table = sat_down(anna, bo, time_machine)
    send()
    assert phone[0]["body"] == "You can start the game."
    hosting.start_game(table.pk, bo)
    assert fresh(table).is_running


@pytest.mark.parametrize("cause", ["blocked", "removed", "suspended", "came", "asked just now"])
def test_a_call_to_play_is_not_for_everyone(cause, anna, bo, subscribe, send, time_machine):
    own, bos = clubs.club_of(anna, bo)
    if cause == "asked just now":
        pages.post(client_of(anna), playing.play_now(own), "leave", waiting="")
        time_machine.shift(timedelta(minutes=29))
    phone = subscribe(bo)
    playing.play_now(own)
    if cause == "blocked":
        relations.set_relation(bo, anna.pk, Bond.BLOCK, wanted=True)
    elif cause == "removed":
        members.remove(own, bos.pk)
    elif cause == "suspended":
        moderation.sanction(bo, Measure.SUSPEND, "Rude", None)
    elif cause == "came":
        playing.play_now(bos)
    send()
    assert phone == []


def test_a_clubs_next_time_is_told_by_each_ones_clock_and_its_start_at_any_hour(
    subscribe, send, anna, bo, maja
):
    own, *others = clubs.club_of(anna, bo, maja)
    hers, his = subscribe(anna), subscribe(bo, time_zone="America/Halifax")
    theirs = subscribe(maja)
    start = timezone.localtime().replace(hour=23)
    gathering = clubs.gathering_of(own, start, text="Nattmacka")
    send()
    assert hers.titles == []
    assert his[0]["body"] == "Next time: Wednesday 24 March 19:00. Are you coming?"
    for member, answer in zip([own, *others], ["yes", "no", "maybe"], strict=True):
        gatherings.answer(member, str(gathering.day), answer)
    send(11 * 3600)
    gatherings.tell_of_starts()
    send()
    assert (hers.titles, len(his.titles), len(theirs.titles)) == (
        ["Time to play: Söndagsbordet"],
        1,
        1,
    )
    assert own.club.code not in str(hers + his)
