"""By keyboard, by screen reader and without scripts. The lesson is the round that they play."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games import rummy
from games.models import Award
from games.tables import create
from games.tables.create import TableSetup
from tests.factories import make, table_at, won_against
from tests.positions import CALLABLE, LAST_TURN, MID_GAME

from .person import DESKTOP, PHONE


def test_a_round_by_keyboard_alone(visit):
    me = visit("/")
    keys = me.page.keyboard

    def walk(key, to):
        for _ in range(30):
            if me(f"{to}:focus").count():
                return
            keys.press(key)
        raise AssertionError(f"{to} cannot be reached")

    def play(advice, key, *cards):
        expect(me("#prompt")).to_contain_text(advice)
        for card in cards:
            walk("ArrowRight", f'#hand [value="{card}"]')
            keys.press("Space")
        keys.press(key)

    walk("Tab", "#learn")
    keys.press("Enter")
    expect(me("#prompt")).to_be_visible()
    me.page.wait_for_load_state()
    me.shoot("lesson")
    play("Tap the stock", "d")
    expect(me("#announcer")).to_contain_text("seven of hearts, new")
    play("make a run", "l", "5H", "6H", "7H")
    play("That scores 15", "x", "KS")
    play("Draw from the stock again", "d")
    expect(me("#announcer")).to_contain_text("discarded queen of spades")
    play("anyone's meld", "Enter", "JC")
    play("Keep your nines", "x", "2D")
    expect(me("#prompt")).to_contain_text("dig")
    for key, reading in [
        ("p", "nine of spades, can be taken, king of spades"),
        ("m", "jack of clubs, added by Guest"),
        ("s", "You 0 +25 this round"),
        ("h", "Your hand: nine of clubs, nine of diamonds"),
    ]:
        keys.press(key)
        expect(me("#announcer > :last-child")).to_contain_text(reading)
    keys.press("?")
    expect(me("#keys")).to_be_visible()
    me.shoot("keys", [DESKTOP])
    keys.press("Escape")
    play("dig", "t")
    play("Take 4 cards", "t")
    play("Take 5 cards", "Enter")
    play("Lay out the nines", "l")
    play("a bonus", "l", "QS", "KS", "AS")
    play("last card", "x", "2D")
    expect(me("#prompt")).to_have_text("Well played! Now you know the game.")
    expect(me("#again")).to_be_focused()
    me.shoot("lesson-over")
    assert not Award.objects.exists()


def test_a_round_without_scripts(visit):
    me = visit("/", java_script_enabled=False)
    me.button(re.compile("Learn to play")).click()

    def play(advice, button, *cards):
        expect(me("#prompt")).to_contain_text(advice)
        for card in cards:
            me(f'#hand [value="{card}"]').check()
        me(button).click()

    play("Tap the stock", "#stock")
    play("make a run", "#discard", "KS")
    expect(me("#notices")).to_contain_text("follow the lesson")
    me('#hand [value="KS"]').uncheck()
    if "SCREENSHOTS" in os.environ:
        me.page.screenshot(path=Path(os.environ["SCREENSHOTS"], "no-script.png"))
    play("make a run", "#lay", "5H", "6H", "7H")
    play("That scores 15", "#discard", "KS")
    play("Draw from the stock again", "#draw")
    play("anyone's meld", "#m2", "JC")
    play("Keep your nines", "#discard", "2D")
    play("dig", '#pile [data-card="9S"]')
    play("Take 5 cards", "#do")
    play("Lay out the nines", "#lay")
    play("a bonus", "#lay", "QS", "KS", "AS")
    play("last card", "#discard", "2D")
    expect(me("#prompt")).to_have_text("Well played! Now you know the game.")


@pytest.mark.sweep
def test_axe_finds_nothing_in_any_state_of_the_table(visit, server, anna, bo, maja):
    waiting = create.create_table(anna, TableSetup(rummy.parse_rules("classic, jokers=on"), 3))
    playing = table_at([anna, "easy"], *MID_GAME)
    me = visit(waiting, anna)
    found = me.violations() + visit(waiting).violations()
    for table in (
        table_at([bo, maja, anna], *CALLABLE, "1 draw", "1 discard 10H", rules="classic"),
        table_at([anna, bo], "Hand 2: KS", *LAST_TURN),
        won_against(anna, ["easy"]),
        playing,
    ):
        me.page.goto(table.get_absolute_url())
        found += me.violations()
    me("#pile .lit").click()
    expect(me("#do")).to_be_visible()
    found += me.violations()
    me.page.goto(make(playing, "1 draw").get_absolute_url())
    me.tap("7S")
    for size, opener in [(DESKTOP, "#open-menu"), (PHONE, "#open-side")]:
        me.resize(size)
        found += me.violations()
        me(opener).click()
        found += me.violations()
        me.page.keyboard.press("Escape")
    me.page.keyboard.press("?")
    assert found + me.violations() == []
