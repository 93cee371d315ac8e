"""A tap does what the player saw, at once, and nothing else."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.factories import fresh, make, table_at
from tests.positions import CALLABLE, LAST_TURN, MID_GAME
from tests.services import wait_until

SET = ("Hand 1: 2H 5C 5D 5S KD 2C", "Hand 2: 9H 9D", "Pile: QS", "Stock: JC 8D 3S 4H")


def made(table):
    return list(table.moves.filter(by="person").order_by("number").values_list("text", flat=True))


def settle(me):
    """Waits until the server has answered all that the page has sent."""
    expect(me(".busy, .sending")).to_have_count(0)


@pytest.fixture
def sit(visit, network, anna, bo):
    def sit(*lines, round_trip=0, **setup):
        table = table_at([anna, bo], *lines, **setup)
        me = visit(table, anna, site=network, has_touch=True)
        me.wait_for_socket()
        network.round_trip = round_trip
        return table, me

    return sit


def test_the_controls_follow_a_tap_in_the_same_frame_with_no_request(sit):
    _table, me = sit(*MID_GAME, "1 draw")
    seen = me.page.evaluate(
        """(taps) => {
            const text = (selector) => document.querySelector(selector)?.textContent;
            WebSocket.prototype.send = XMLHttpRequest.prototype.send = () => { throw "sent"; };
            return taps.map((card) => {
                document.querySelector(`#hand [value="${card}"]`).click();
                const lit = document.querySelector(".meld.lit");
                return [text("#advice"), text("#buttons .main"), lit?.id];
            });
        }""",
        ["KC", "KC", "7S", "8S"],
    )
    assert seen == [
        ["Discard the K♣, or choose more cards.", "Discard K♣", None],
        ["Choose cards to lay out, or one to discard.", None, None],
        ["Tap a highlighted meld to add 7♠.", "Add 7♠", "m1"],
        ["Tap a highlighted meld to add 7♠ 8♠.", "Add 7♠ 8♠", "m1"],
    ]


def test_a_take_is_shown_and_cancelled_without_the_network(sit, network):
    _table, me = sit(*MID_GAME)
    network.stall()
    me("#pile .lit").click()
    expect(me("#do")).to_have_text("Take 6 cards")
    me("#cancel").click()
    expect(me("#draw")).to_be_visible()


def test_a_hand_with_too_many_ways_is_asked_about(sit):
    hand = "Hand 1: 2H 3H 4H 5H 6H 7H 8H 9H 10H KS JK JK"
    table, me = sit(hand, "Hand 2: 5D", "Stock: KD 2S", "1 draw", rules="american")
    assert '"complete":false' in me("#options").text_content()
    me.tap("2H", "KS")
    expect(me("#lay")).to_be_disabled()
    me.choose(["2H", "3H", "4H"])
    expect(me("#advice")).to_have_text("These cards make a meld. Lay them out.")
    me.move(me("#lay"))
    assert made(table)[-1] == "meld 2H 3H 4H"


def test_a_quick_player_is_ahead_of_the_network_and_loses_no_tap(sit, network):
    table, me = sit(*SET)
    network.stall()
    me("#draw").click()
    me.tap("5C", "5D", "5S")
    me("#lay").click()
    me.tap("KD")
    me.button("Discard king of diamonds").click()
    expect(me("#advice")).to_have_text("Your move is on its way…")
    assert (me.cards("#hand")[0], me("#hand .sending").count()) == ("2C", 4)
    me.shoot("on-its-way")
    network.round_trip = 0.3
    network.mend()
    settle(me)
    assert made(table) == ["draw", "meld 5C 5D 5S", "discard KD"]


def test_what_follows_a_refused_move_is_not_sent(sit, network):
    table, me = sit(*SET)
    network.stall()
    me("#draw").click()
    me.tap("5C", "5D", "2H")
    me("#lay").click()
    me.tap("KD")
    me("#discard").click()
    network.mend()
    settle(me)
    expect(me("#notices")).to_have_text("Those cards are neither a set nor a run.")
    assert (made(table), me.chosen()) == (["draw"], ["2H", "5C", "5D"])


def test_a_button_does_what_it_said_when_the_finger_came_down(sit):
    table, me = sit(*SET, "1 draw", round_trip=0.3)
    me.tap("2C")
    me.page.mouse.move(*me.centre_of("#discard"))
    me.page.mouse.down()
    for card in ("2C", "KD"):  # with another finger
        me(f'#hand [value="{card}"]').dispatch_event("click", {"detail": 1})
    expect(me("#discard")).to_have_text("Discard K♦")
    me.page.mouse.up()
    settle(me)
    assert made(table)[-1] == "discard 2C"


@pytest.mark.parametrize(
    ("lines", "rules", "card", "first", "then"),
    [
        (SET, "swedish", "KD", "#draw", "#discard"),
        (("Hand 2: KS", *LAST_TURN[:-1]), "swedish", "9C", "#discard", "#ready"),
        (
            ("Starts: 2", "Hand 1: 3D", "Hand 2: 10H 2C", *CALLABLE[3:], "2 draw", "2 discard 10H"),
            "classic",
            None,
            "#rummy",
            "#draw",
        ),
    ],
)
def test_the_second_half_of_a_double_tap_is_ignored(sit, lines, rules, card, first, then):
    table, me = sit(*lines, rules=rules)
    me.page.clock.install()
    me.tap(*filter(None, [card]))
    before, point = len(made(table)), me.centre_of(first)
    me.page.clock.pause_at(time.time() + 1)
    me.page.touchscreen.tap(*point)
    expect(me("#table")).to_have_attribute("data-version", str(table.version + 1))
    expect(me(then)).to_be_visible()
    me.page.clock.run_for(600)
    me(then).evaluate(  # the worst case: it lies just where the first one did
        "(button, [x, y]) => { button.style = `position:fixed;left:${x-20}px;top:${y-20}px` }",
        point,
    )
    me.page.touchscreen.tap(*point)
    assert me(".busy, .sending").count() == 0
    assert (len(made(table)), fresh(table).seating[0].ready) == (before + 1, False)
    me.page.clock.run_for(200)
    me.page.touchscreen.tap(*point)
    wait_until(lambda: len(made(table)) == before + 2 or fresh(table).seating[0].ready)


def test_a_grey_button_says_why_and_sends_no_move(sit):
    table, me = sit(*SET, "1 draw")
    sent = []
    me.page.expose_function("noteSent", sent.append)
    me.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) { noteSent(text); send.call(this, text); };
        }"""
    )
    for cards, button, why in [
        ([], "#discard", "Choose exactly one card to discard."),
        ([], "#undo", "You can only undo cards that you took or laid out this turn."),
        (["2H", "2C"], "#lay", "A set or a run needs at least three cards."),
    ]:
        me.choose(cards)
        me(button).click(force=True)
        expect(me("#notices")).to_have_text(why)
    assert ({json.loads(text)["action"] for text in sent} - {"ping"}, made(table)) == (
        {"look"},
        ["draw"],
    )


def test_offline_a_move_is_shown_as_not_made_and_is_never_sent(sit, network):
    table, me = sit(*SET, "1 draw")
    network.cut()
    expect(me("#offline")).to_be_visible()
    for cards, button in ((["2H"], "#discard"), (["5C", "5D", "5S"], "#lay")):
        me.choose(cards)
        me(button).click()
        expect(me("#notices")).to_have_text("There is no connection, so the move was not made.")
        assert me.chosen() == cards
    me.shoot("not-made")
    network.mend()
    me.wait_for_socket()
    me.move(me("#lay"))
    assert made(table) == ["draw", "meld 5C 5D 5S"]


def test_a_move_that_the_network_delivers_after_it_was_given_up_is_refused(sit, network):
    table, me = sit(*SET, "1 draw")
    network.stall()
    me.tap("2H")
    me("#discard").click()
    expect(me("#notices")).to_have_text("The connection was lost before the move was confirmed.")
    assert me.chosen() == ["2H"]
    network.mend()
    me.wait_for_socket()
    me.choose(["KD"])
    me.move(me("#discard"))
    assert made(table) == ["draw", "discard KD"]


@pytest.mark.parametrize(("end", "place"), [("first", 0), ("last", -1)])
def test_a_card_dropped_just_past_the_hand_goes_to_that_end(sit, end, place):
    _table, me = sit(*SET)
    me('#hand [data-card="5D"]').hover(position={"x": 10, "y": 20})
    me.page.mouse.down()
    box = getattr(me("#hand label"), end).bounding_box()
    x = box["x"] - 15 if end == "first" else box["x"] + box["width"] + 15
    me.page.mouse.move(x, box["y"] + 20, steps=4)
    me.page.mouse.up()
    assert me.cards("#hand")[place] == "5D"


def test_a_slow_hint_blocks_nothing_and_counts_only_if_it_is_shown(visit, server, anna):
    table = table_at([anna, "easy"], *MID_GAME)
    me = visit(table, anna)
    me.wait_for_socket()
    me.button("Hint").click()
    me.button("Show a hint").click()
    expect(me("#notices")).to_have_text("The expert is thinking…")  # its process has to start
    expect(me("#hint")).to_have_class(re.compile("busy"))
    me.shoot("thinking")
    me.move(me("#stock"))
    settle(me)
    assert not fresh(table).seating[0].took_hints
    me.button("Hint").click()
    me.button("Show a hint").click()
    expect(me("#do")).not_to_have_text("Show a hint", timeout=90_000)
    assert fresh(table).seating[0].took_hints


def test_an_old_browser_gets_the_plain_forms(visit, server, anna, bo):
    table = table_at([anna, bo], *SET, "1 draw")
    me = visit("/fair/", anna)
    me.page.add_init_script("delete Array.prototype.at")
    me.page.goto(table.get_absolute_url())
    expect(me("#sort")).to_be_hidden()
    me('#hand [value="KD"]').check()
    with me.page.expect_navigation():
        me("#discard").click()
    make(table, "2 draw")
    expect(me("#advice")).to_have_text("Choosing what to play.")  # the page refreshes itself
    assert all("This browser gets the plain forms." in fault for fault in me.faults)
    me.faults.clear()
