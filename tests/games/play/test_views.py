"""Every action works as a plain POST."""

import pytest

from accounts.models import User
from games.models import Table
from tests import pages
from tests.factories import client_of, fresh, make, table_at, won_against
from tests.pages import notices, post
from tests.positions import DIG, LAST_TURN

pytestmark = pytest.mark.django_db


def test_friends_sit_down_and_the_host_starts(anna):
    host, friend, namesake = client_of(anna), client_of(None), client_of(None)
    host.post("/tables/", {"seats": 3})
    table = Table.objects.get()
    assert pages.state(friend.get(table.get_absolute_url()).text)["seat"] == ""
    assert notices(post(friend, table, "join", name="  ")) == "Please enter a name."
    assert "&lt;b&gt;Åke" in post(friend, table, "join", name="<b>Åke").text
    assert "already called" in notices(post(namesake, table, "join", name="<B>åke"))
    assert notices(post(friend, table, "start")) == "Only the host can do that."
    assert "<b>Åke" not in post(host, table, "start", level="easy").text
    assert [seat.level for seat in fresh(table).seating] == [0, 0, 2]
    assert notices(post(namesake, table, "join", name="Cleo")) == "This game has already started."


@pytest.mark.parametrize(
    ("who", "fields", "answer"),
    [
        ("anna", {"move": "take 4D"}, "You can only take the 4♦ if you can lay it out."),
        ("anna", {"move": "draw", "version": 0}, "Someone moved first."),
        ("anna", {"move": "draw", "version": "x"}, "move was incomplete"),
        ("anna", {"move": "<i>dance"}, "“<i>dance” is not a move."),
        ("anna", {"verb": "meld", "card": "1X"}, "“1X” is not a card."),
        ("anna", {"verb": "discard", "card": "2C"}, "First draw"),
        ("anna", {}, "is not a move"),
        ("bo", {"move": "draw"}, "It is not your turn."),
        ("maja", {"move": "draw"}, "You have no seat at this table."),
        (None, {"move": "draw"}, "You have no seat at this table."),
    ],
)
def test_a_bad_move_gets_a_clear_answer_and_changes_nothing(request, anna, bo, who, fields, answer):
    table = table_at([anna, bo], *DIG)
    client = client_of(who and request.getfixturevalue(who))
    assert answer in notices(post(client, table, "move", **{"version": table.version, **fields}))
    assert (fresh(table).revision, fresh(table).game) == (table.revision, table.game)


def test_a_double_tap_makes_one_move(anna, bo):
    table, client = table_at([anna, bo], *DIG), client_of(anna)
    for _ in range(2):
        post(client, table, "move", version=table.version, move="draw")
    assert table.moves.count() == 1


def test_the_record_holds_only_finished_rounds(anna, bo, client):
    table = table_at([anna, bo], "Hand 2: KS", *LAST_TURN[:-1])
    assert "KS" not in client.get(f"/t/{table.code}/record.txt").text
    make(table, LAST_TURN[-1])
    assert "Hand 2: KS" in client.get(f"/t/{table.code}/record.txt").text


def test_a_guests_first_win_asks_for_a_name_for_the_leaderboard(db):
    nameless = User.objects.create_guest()
    table, client = won_against(nameless, ["medium"]), client_of(nameless)
    assert "Your name for the leaderboard" in client.get(table.get_absolute_url()).text
    page = client.post(
        "/accounts/name/", {"name": "Märta", "next": table.get_absolute_url()}, follow=True
    )
    assert "Your name for the leaderboard" not in page.text
    assert "Märta" in client.get("/top/").text


def test_a_hint_says_first_what_it_costs(compiled_expert, anna):
    table, client = (
        table_at([anna, "medium"], "Hand 2: KS", *LAST_TURN[:3], scores="490 0"),
        client_of(anna),
    )
    assert "half the experience points" in post(client, table, "hint").text
    assert not fresh(table).seating[0].took_hints
    assert notices(post(client, table, "hint", sure="yes")).startswith("Lay out 2♥ 3♥ 4♥. ")
    make(table, *LAST_TURN[3:])
    assert anna.awards.get().points == 10


def test_there_are_no_hints_against_people(anna, bo):
    page = post(client_of(anna), table_at([anna, bo], *DIG), "hint", sure="yes")
    assert notices(page) == "Hints are only for games against the computer."
    assert 'id="hint"' not in page.text
