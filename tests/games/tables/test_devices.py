"""Several people who pass one device round."""

from html import unescape

import pytest
from django.utils.html import strip_tags

from accounts import personal_data
from games import rummy
from games.clubs import members, playing
from games.common.errors import ActionError
from games.models import Clock, ClubGame, Seat, SeatStatus, Status
from games.rummy.cards import parse_cards
from games.tables import devices, hosting, rematch, seats
from games.tables.create import TableSetup
from tests import clubs
from tests.factories import (
    Companion,
    client_of,
    fresh,
    make,
    open_connection,
    run_out_the_clock,
    table_at,
    tick,
    waiting,
)
from tests.pages import named_cards, notices, page, post

HANDS = ("7S 2C 9D", "KS KD 4H", "QC 8H 3D")
LINES = (*(f"Hand {n}: {hand}" for n, hand in enumerate(HANDS, 1)), "Stock: JH 5C 6D 10C 2H")


def shared(anna, bo, *more, **setup):
    """Anna and Ulla are on one tablet, and Bo is on his phone."""
    return table_at([anna, Companion("Ulla"), bo], *LINES, *more, **setup)


def hands_shown(user, table):
    named = named_cards(page(user, table))
    return [n for n, hand in enumerate(HANDS, 1) if named & set(parse_cards(hand)[1:])]


def act(user, table, action, **fields):
    return notices(post(client_of(user), table, action, version=fresh(table).version, **fields))


def names(table):
    return [seat.name for seat in fresh(table).seating]


def test_a_hand_is_in_the_page_only_from_its_owners_tap_to_the_end_of_their_turn(anna, bo):
    table = shared(anna, bo)
    for seat, card in ((1, "7S"), (2, "KS")):
        assert hands_shown(anna, table) == []
        assert "The cards are hidden" in act(anna, table, "move", move="draw")
        act(anna, table, "uncover")
        assert (hands_shown(anna, table), hands_shown(bo, table)) == ([seat], [3])
        assert act(anna, table, "move", move="draw") == ""
        assert act(anna, table, "move", move=f"discard {card}") == ""
    assert "does not use this device" in act(anna, table, "uncover")
    assert (hands_shown(anna, table), fresh(table).game.turn) == ([], 3)


def test_the_cover_says_whose_turn_it_is_and_what_has_happened_since(anna, bo):
    turns = ("1 draw", "1 discard JH", "2 draw", "2 discard 5C", "3 draw", "3 discard 6D")
    text = page(anna, shared(anna, bo, *turns))
    dock = text[text.index('<div id="dock"') : text.index('<p id="options"')]
    cover = unescape(strip_tags(dock.replace("<li>", " ")))
    assert " ".join(cover.split()) == (
        "Anna's turn. Pass the device to Anna. I am Anna. Show my cards "
        "Ulla drew a card and discarded 5♣. Bo drew a card and discarded 6♦."
    )


def test_a_tap_from_an_old_page_uncovers_nobody_elses_hand(anna, bo):
    table = shared(anna, bo)
    make(table, "1 draw", "1 discard JH")
    post(client_of(anna), table, "uncover", version=table.version)
    assert hands_shown(anna, table) == []


def test_the_cards_can_be_hidden_again(anna, bo):
    act(anna, table := shared(anna, bo), "uncover")
    act(anna, table, "uncover", hide="yes")
    assert hands_shown(anna, table) == []


def test_the_cover_lets_the_others_call_rummy(anna, bo):
    table = shared(anna, bo, "Laid 3: 4S 5S 6S", "1 draw", "1 discard 7S", rules="classic")
    text = page(anna, table)
    assert ("Ulla: Rummy!" in text, "Anna: Rummy!" in text) == (True, False)
    assert "only call" in act(anna, table, "call", seat=3)
    act(anna, table, "call", seat=2)
    assert fresh(table).game.melds[0].scorers == (3, 3, 3, 2)


def test_the_holder_answers_for_the_device_when_the_clock_runs_out_or_they_leave(anna, bo):
    table = shared(anna, bo, "1 draw", "1 discard JH", clock=Clock.STEADY)
    assert client_of(anna).get("/my-tables/").context["tables"][0].needs_you
    run_out_the_clock(table)
    assert [(s.timeouts, s.missed_turn) for s in tick(table).seating[:2]] == [(1, True), (0, False)]
    seats.leave(table.pk, anna)
    make(table, "3 draw", "3 discard QC")
    assert [event.seat for event in tick(table).game.history if event.move == rummy.Draw()][
        -2:
    ] == [1, 2]


def test_people_are_added_by_name_and_the_host_gets_more_seats_for_them(anna, bo):
    table = waiting(anna, bo)
    for name in ("Ulla", "Sven"):
        assert act(anna, table, "companion", name=name) == ""
    assert names(table) == ["Anna", "Bo", "Ulla", "Sven"]
    assert "already called Ulla" in act(anna, table, "companion", name=" ulla ")
    assert "already called Bo" in act(anna, table, "companion", name="bo")
    assert "letter or digit" in act(anna, table, "companion", name="!!!")
    assert "full" in act(bo, table, "companion", name="Lisa")


def test_those_on_a_device_go_with_its_holder(anna, bo):
    table = waiting(anna, bo, seats=4)
    for name in ("Ulla", "Sven"):
        devices.add_companion(table.pk, bo, name)
    act(bo, table, "remove", seat=4)
    assert names(table) == ["Anna", "Bo", "Ulla", ""]
    seats.leave(table.pk, bo)
    assert names(table) == ["Anna", "", "", ""]


def test_a_shared_device_and_a_rating_keep_each_other_out(anna):
    assert "a device of their own" in act(anna, waiting(anna, rated=True), "companion", name="Ulla")
    devices.add_companion((table := waiting(anna)).pk, anna, "Ulla")
    with pytest.raises(ActionError, match="cannot be rated"):
        hosting.change_setup(table.pk, anna, TableSetup(rummy.Rules(), 2, rated=True))


def test_a_companion_can_win_and_comes_along_to_the_rematch(anna, bo):
    lines = ("Starts: 2", "Hand 1: 2C", "Hand 2: 5H 5D", "Hand 3: KS", "Stock: 5C 3H")
    people = [anna, Companion("Ulla"), bo]
    table = table_at(people, *lines, "2 draw", "2 meld 5C 5D 5H", scores="0 490 0")
    assert "Ulla won!" in page(anna, table)
    for person in (bo, anna):
        new = rematch.join_rematch(table.pk, person)
    assert (new.status, names(new)) == (Status.PLAYING, ["Anna", "Ulla", "Bo"])
    assert new.holder_of(new.seating[1]).user == anna


def test_the_names_that_someone_typed_are_erased_with_them(anna, bo):
    table = shared(anna, bo)
    personal_data.erase(anna)
    assert names(table) == ["", "", "Bo"]
    assert "Former player" in page(bo, table)


def test_in_a_club_it_counts_for_the_members_who_sat_there(anna, bo):
    own, farmor, late = clubs.club_of(anna, "Farmor", bo)
    table = playing.play_now(own)
    open_connection(anna.pk, table.pk)
    assert "not at the table yet" in act(anna, table, "companion", name="Ulla")
    for member in (farmor, farmor, late):
        assert act(anna, table, "companion", who=member.pk) == ""
    playing.play_now(late)
    open_connection(bo.pk, table.pk)
    assert Seat.objects.filter(state=SeatStatus.COMPANION).get().name == "Farmor"
    hosting.start_game(table.pk, anna)
    clubs.win_at_once(table)
    scores = ClubGame.objects.get().seating
    assert {score.member for score in scores if score.share is not None} == {own, farmor, late}


def test_a_member_who_is_removed_loses_their_seat_on_anothers_device(anna):
    own, farmor = clubs.club_of(anna, "Farmor")
    act(anna, table := playing.play_now(own), "companion", who=farmor.pk)
    members.remove(own, farmor.pk)
    assert "Farmor" not in page(anna, table)
