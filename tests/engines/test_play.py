"""In WebKit and in Firefox. `make test-engines` runs these; `make test` does not."""

import pytest
from django.urls import reverse

from tests.factories import table_at
from tests.positions import SIXTEEN_MELDS

from .window import soon

LIFTED = "#hand label:has(:checked)"


def in_hand(card):
    return f'#hand [data-card="{card}"]'


def lift(window, *cards):
    for card in cards:
        if card not in window.cards(LIFTED):
            window.tap(in_hand(card))
    soon(lambda: set(cards) == set(window.cards(LIFTED)))


def by_tap(window, cards, button, _place):
    lift(window, *cards)
    window.tap(button)


def by_drag(window, cards, _button, place):
    if len(cards) > 1:
        lift(window, *cards)
    window.drag(in_hand(cards[0]), place)


@pytest.mark.parametrize("put", [by_tap, by_drag])
def test_a_round(window, put):
    def when(advice):
        window.wait_for_text("#prompt", advice)

    def lay(*cards):
        put(window, cards, "#lay", "#melds")

    def discard(card):
        put(window, [card], "#discard", "#middle")

    window.open("/")
    window.tap("#learn")
    when("Tap the stock")
    window.tap("#stock")
    when("make a run")
    lay("5H", "6H", "7H")
    when("That scores 15")
    discard("KS")
    when("Draw from the stock again")
    window.tap("#draw")
    when("anyone's meld")
    put(window, ["JC"], "#m2.lit", "#m2")
    when("Keep your nines")
    discard("2D")
    when("dig")
    window.tap('#pile [data-card="9S"]')
    when("Take 5 cards")
    window.shoot("take")
    window.tap("#do")
    when("Lay out the nines")
    lay("9S", "9C", "9D")
    when("a bonus")
    lay("QS", "KS", "AS")
    when("last card")
    discard("2D")
    when("Well played!")
    window.shoot("summary")


def test_the_first_and_last_of_many_melds_can_be_reached(window, anna):
    table = table_at([anna, *["easy"] * 4], *SIXTEEN_MELDS, rules="swedish, jokers=on")
    window.open(table.get_absolute_url())
    for width, height in [(500, 900), (1200, 800), (800, 440)]:
        window.resize(width, height)
        for meld in ("#m16", "#m1"):
            assert window.point(meld)
        window.shoot(f"melds-{width}")


def test_the_other_pages_load_and_fit(window):
    for name in ("home", "play", "rules", "lobby", "score-sheet", "top", "privacy"):
        window.open(reverse(name))
        window.shoot(name)
        assert window.run("return document.documentElement.scrollWidth <= innerWidth")


def test_a_script_error_is_noticed(window):
    """Or the tests above would pass on a page that throws."""
    window.open(reverse("score-sheet"))
    window.run(
        """document.body.insertAdjacentHTML("beforeend", '<p data-copies="nothing">');
        document.body.lastChild.click();"""
    )
    assert "TypeError" in soon(window.take_errors)
