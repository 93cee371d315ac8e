import re

import pytest
from playwright.sync_api import expect

from games.models import Daily
from tests.factories import table_at
from tests.services import wait_until

from .person import DESKTOP, PHONE

# Anna could take the ace and go out with 80 points. She draws, and Bo goes out instead.
BLUNDER = (
    *("Hand 1: AH AD QS KS JS 10S", "Hand 2: 4C 5C", "Laid 2: 7D 8D 9D", "Pile: 2D AC"),
    *(
        "Stock: 3H 6C 8S 2S 9H 4D 7C 5H 6S JD",
        "1 draw",
        "1 discard 3H",
        "2 draw",
        "2 meld 4C 5C 6C",
    ),
)


def test_a_round_is_replayed_reviewed_and_tried_again(visit, server, anna, bo):
    me = visit(table_at([anna, bo], *BLUNDER), anna, size=DESKTOP)
    me.link("Replay and coach").click()
    expect(me("#prompt")).to_have_text("The cards are dealt.")
    assert me.cards("#open2") == ["4C", "5C"]
    me.link("Next").click()
    expect(me("#prompt")).to_have_text("You drew a card.")
    me.page.keyboard.press("ArrowRight")
    expect(me.page).to_have_url(re.compile(r"round=1&at=2&as=0$"))
    me.page.reload()
    expect(me("#prompt")).to_have_text("You discarded 3♥.")
    me.shoot("replay", [PHONE, DESKTOP])
    me("#slider").fill("4")
    expect(me("#prompt")).to_have_text("Bo laid out 4♣ 5♣ 6♣.")
    expect(me("#graph polyline")).to_have_count(2)
    found = me.violations()

    me.resize(PHONE)
    me.link("Coach and scores").click()
    me.button("Review the game").click()
    me("#notes summary").click(timeout=120_000)
    expect(me(".note").first).to_be_visible()
    me.shoot("coach-list")
    found += me.violations()
    me(".note").filter(has_text="Take 1 card").click()
    expect(me("#pile .lit")).to_have_attribute("data-card", "AC")
    expect(me("#prompt")).to_contain_text(
        re.compile(r"It would have been better to take the .* Played: Draw a card.")
    )
    expect(me("#open2")).to_have_count(0)
    me.shoot("coach", [PHONE, DESKTOP])

    me.link("Coach and scores").click()
    me.link("Learn from your mistakes").click()
    me('#pile [data-card="AC"]').click()
    me.button("Take 1 card").click()
    expect(me("#verdict")).to_have_text("Well done!")
    me.shoot("mistake", [PHONE, DESKTOP])
    me.link("Back to the replay").click()
    me.button("Try again").click()
    expect(me("#round")).to_have_text("Try again · Round 1")
    me('#pile [data-card="AC"]').click()
    me.move(me.button("Take 1 card"))
    assert found == []


@pytest.mark.slow
def test_the_deal_of_the_day_ends_with_a_place_and_the_computers_scores(visit, server, anna):
    me = visit("/daily/", anna)
    me.button("Play today's deal").click()
    while me.state["status"] != "finished":
        expect(me('#table:is([data-turn="1"], [data-status="finished"])')).to_be_visible(
            timeout=120_000
        )
        if me.on_turn:
            me.play_turn()
    me.link("See your place").click()
    wait_until(lambda: len(Daily.objects.get().computer_scores) == 8, 180)
    me.page.reload()
    expect(me("#deal")).to_contain_text("ranks 1 of 1 among people.")
    expect(me("#todays-list .computer")).to_have_count(8)
    assert not re.search("[♣♦♥♠]", me("#line").input_value())
    me.shoot("daily")
    assert me.violations() == []
