"""Tapping, dragging and being told what happened."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.tables import clocks
from tests.factories import fresh, make, table_at
from tests.positions import CALLABLE, MID_GAME

from .person import DESKTOP, PHONE


@pytest.fixture
def table(server, anna, bo):
    return table_at([anna, bo], *MID_GAME)


def drag(person, source, target):
    source.hover(position={"x": 10, "y": 20})
    person.page.mouse.down()
    box = target.bounding_box()
    person.page.mouse.move(box["x"] + 12, box["y"] + 22, steps=4)
    person.page.mouse.up()


def test_a_take_is_shown_then_made_paid_and_undone(visit, table, anna):
    me = visit(table, anna, has_touch=True)
    expect(me("#pile .lit")).to_have_attribute("data-card", "7H")
    me('#pile [data-card="QD"]').tap()
    expect(me("#notices")).to_have_text("You can only take the Q♦ if you can lay it out.")
    me.shoot("refusal")
    me("#pile .lit").tap()
    expect(me("#prompt")).to_have_text("Your turn. Take 6 cards and lay out the 7♥?")
    assert (me("#pile .taken").count(), table.moves.count()) == (6, 0)
    me.shoot("take")

    me.move(me.button("Take 6 cards"))
    assert (me.chosen(), me("#hand .fresh").count()) == (["7H", "8H", "9H"], 6)
    me.shoot("owed")
    me.choose(["2C"])
    expect(me.button("Lay out")).to_be_disabled()
    me("#discard").click(force=True)
    expect(me("#notices")).to_have_text("The 7♥ must be laid out first.")
    me.choose(["9H", "7H", "8H"])
    me.move(me.button("Lay out"))
    assert me.cards("#m3") == ["7H", "8H", "9H"]
    me.move(me.button("Undo"))
    me.move(me.button("Undo"))
    assert len(me.cards("#pile")) == 8


def test_adding_is_the_main_button_and_discarding_that_card_asks_first(visit, table, anna, bo):
    me, other = visit(make(table, "1 draw"), anna), visit(table, bo)
    me.tap("7S")
    expect(me("#buttons .main")).to_have_text("Add 7♠")
    me.shoot("fits", [PHONE, DESKTOP])
    me("#discard").click()
    expect(me("#prompt")).to_contain_text("The 7♠ fits a meld. Discard it anyway?")
    me.shoot("asks-first")
    me.button("Cancel").click()
    me.tap("8S")
    me.move(me("#melds .lit"))

    expect(other('#m1 [data-card="8S"]')).to_have_accessible_name(
        "eight of spades, added by Anna, new"
    )
    expect(other("#log")).to_have_text("Anna drew a card and added 7♠ 8♠.")
    expect(other("#announcer")).to_contain_text("Anna added seven of spades, eight of spades.")
    other("#s1").click()
    expect(other("#prompt")).to_contain_text("Anna: 10 points for 7♠ 8♠.")
    other.shoot("scored")


def test_rummy_is_one_tap_and_the_draw_waits_for_it(visit, server, anna, bo, maja):
    table = table_at([anna, bo, maja], *CALLABLE, "1 draw", rules="classic")
    thrower, next_up, caller = visit(table, anna), visit(table, bo), visit(table, maja)
    thrower.tap("10H")
    thrower("#discard").click()
    thrower.button("Discard anyway").click()
    expect(next_up("#rummy")).to_be_visible()
    expect(next_up("#draw")).to_be_enabled()
    assert timezone.now() - fresh(table).moved_at >= clocks.CALL_PAUSE
    caller.shoot("rummy")
    caller.move(caller.button("Rummy!"))
    assert fresh(table).game.melds[0].scorers == (1, 1, 1, 3)


def test_an_empty_stock_offers_to_end_the_round(visit, server, anna, bo):
    me = visit(table_at([anna, bo], "Hand 1: 4C 4S 9H", "Hand 2: 5C", "Pile: 4D"), anna)
    me.shoot("empty-stock")
    me.move(me.button("End the round"))
    expect(me("#prompt")).to_have_text("The stock ran out")


def test_a_joker_is_asked_about_only_when_there_is_a_choice(visit, server, anna, bo):
    lines = ("Hand 1: 8H 9H JK 3C 5C JK", "Hand 2: 5D", "Stock: KD 2S", "1 draw")
    me = visit(table_at([anna, bo], *lines, rules="american"), anna)
    me.tap("3C", "5C", "JK")
    me.move(me.button("Lay out"))
    expect(me('#m1 [data-card="JK"]')).to_have_accessible_name("joker as four of clubs")
    me.tap("8H", "9H", "JK")
    me.button("Lay out").click()
    expect(me("#prompt")).to_contain_text("What does the joker stand for?")
    me.shoot("joker")
    me.move(me.button("joker as ten of hearts"))
    expect(me('#m2 [data-card="JK"]')).to_have_text("10")


def test_a_hint_is_shown_on_the_cards(visit, server, anna):
    me = visit(
        table_at([anna, "easy"], "Hand 1: 2H 3H 4H", "Hand 2: KS", "Stock: 9C 4D", "1 draw"), anna
    )
    me.button("Hint").click()
    me.button("Show a hint").click()
    expect(me("#do")).to_have_text("Lay out 2♥ 3♥ 4♥", timeout=90_000)
    assert me.chosen() == ["2H", "3H", "4H"]
    me.shoot("hint")


def test_an_order_of_ones_own_lasts_through_updates_and_reloads(visit, table, anna):
    me = visit(table, anna)
    me.button("Sort by rank").click()
    assert me.cards("#hand") == ["AC", "2C", "6D", "7S", "8H", "9H", "JS", "KC"]
    drag(me, me('#hand [data-card="JS"]'), me('#hand [data-card="AC"]'))
    me.move(me("#stock"))
    me.page.reload()
    assert me.cards("#hand") == ["JS", "AC", "2C", "6D", "7S", "8H", "9H", "KC", "8S"]


def test_lifted_cards_that_are_let_go_over_the_pile_are_laid_and_not_discarded(visit, anna, bo):
    table = table_at([anna, bo], "Hand 1: QC QD QH 2C", "Hand 2: KS", "Stock: 9C 3D", "1 draw")
    me = visit(table, anna)
    me.tap("QC", "QD", "QH")
    drag(me, me('#hand [data-card="QD"]'), me("#pile"))
    expect(me("#table")).to_have_attribute("data-version", str(table.version + 1))
    assert table.moves.order_by("number").last().text == "meld QC QD QH"


def test_a_card_can_be_dragged_to_a_meld_and_to_the_pile(visit, table, anna):
    me = visit(make(table, "1 draw"), anna)
    drag(me, me('#hand [data-card="7S"]'), me("#m1"))
    expect(me('#m1 [data-card="7S"]')).to_be_visible()
    drag(me, me('#hand [data-card="KC"]'), me("#pile"))
    expect(me("#pile > :last-child")).to_have_attribute("data-card", "KC")


def test_an_update_keeps_selection_and_focus_and_tells_of_ones_turn(visit, table, anna, bo):
    waiting, mover = visit(table, bo), visit(table, anna)
    waiting.page.evaluate("() => { navigator.vibrate = () => (window.vibrated = true) }")
    waiting.tap("5H", "6H")
    mover.move(mover("#stock"))
    mover.tap("KC")
    mover.move(mover("#discard"))
    expect(waiting.page).to_have_title(re.compile("^● Your turn"))
    assert waiting.chosen() == ["5H", "6H"]
    expect(waiting('#hand [value="6H"]')).to_be_focused()
    assert waiting.page.evaluate("window.vibrated")


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 1), ("reduce", 0)])
def test_cards_travel_unless_motion_is_reduced(visit, table, anna, bo, motion, flights):
    watcher, mover = visit(table, bo, reduced_motion=motion), visit(table, anna)
    watcher("#air").evaluate(
        """air => {
            window.flights = 0;
            const count = (all) => all.forEach((one) => (window.flights += one.addedNodes.length));
            new MutationObserver(count).observe(air, { childList: true });
        }"""
    )
    mover.move(mover("#stock"))
    expect(watcher("#log")).to_contain_text("drew")
    assert watcher.page.evaluate("window.flights") == flights


def test_a_lost_connection_shows_and_heals(visit, server, table, anna, bo):
    me = visit(table, bo)
    me.tap("5H")
    with server.down():
        expect(me("#offline")).to_be_visible()
        me('#hand [data-card="6H"]').click()
        expect(me("#hand .chosen")).to_have_count(2)
        me.shoot("offline")
        make(table, "1 draw", "1 discard KC")
    expect(me("#table")).to_have_attribute("data-turn", "2")
    expect(me("#offline")).to_be_hidden()
    assert me.chosen() == ["5H", "6H"]


def test_a_socket_that_died_in_its_sleep_is_replaced(visit, table, bo):
    me = visit(table, bo)
    me.tap("5H")
    me.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = () => (WebSocket.prototype.send = send) && undefined;
        }"""
    )
    make(table, "1 draw")  # in another process, so no broadcast arrives
    with me.page.expect_websocket():
        me.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(me("#table")).to_have_attribute("data-step", "play")


def test_two_people_at_one_table_each_see_their_own_language(visit, table, anna, bo):
    swede, briton = visit(table, anna, locale="sv-SE"), visit(table, bo)
    swede.move(swede.button("Dra ett kort"))
    expect(swede('#pile [data-card="JD"]')).to_have_text("Kn")
    expect(swede('#pile [data-card="QD"]')).to_have_accessible_name("ruter dam")
    expect(swede("#log")).to_have_text("Du drog ett kort.")
    expect(briton("#log")).to_have_text("Anna drew a card.")
    expect(briton('#pile [data-card="JD"]')).to_have_text("J")
    swede("#stock").click()
    expect(swede("#notices")).to_have_text("Du har redan dragit ett kort.")
    swede.shoot("swedish", [PHONE, DESKTOP])


def test_the_looks_apply_at_once_and_are_remembered(visit, table, anna):
    me = visit(table, anna)
    diamond = me('#hand [data-card="6D"]')
    before = diamond.bounding_box()["width"]
    me.link("Menu").click()
    me.shoot("menu")
    for look in ("Four-colour deck", "Larger cards"):
        with me.page.expect_request_finished():
            me.page.get_by_label(look).check()
    me.page.reload()
    expect(diamond).to_have_css("color", "rgb(20, 86, 196)")
    assert diamond.bounding_box()["width"] > before
    me.shoot("large")


def test_the_first_load_is_under_150_kb(visit, table, anna):
    me = visit(table, anna)
    me.page.wait_for_load_state("networkidle")
    sizes = me.page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    print(f"first load: {sum(sizes)} bytes")
    assert 30_000 < sum(sizes) < 150_000


def test_a_page_from_before_an_upgrade_loads_again(visit, anna, bo):
    table = table_at([anna, bo], *MID_GAME)
    me = visit(table, anna)
    me.wait_for_socket()
    me.page.evaluate("document.body.dataset.socket += 'older'")
    with me.page.expect_event("load"):
        me.page.evaluate("socket.abandon()")
    me.wait_for_socket()
    me.page.evaluate("window.isSamePage = true; socket.abandon()")
    me.wait_for_socket()
    me.move(me("#stock"))
    assert me.page.evaluate("window.isSamePage")
