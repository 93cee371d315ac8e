"""What a player can tell apart, measured in pixels, however the browser recolours the page."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.factories import table_at
from tests.positions import MID_GAME

MODES = {
    "plain": {},
    "darkened": {"color_scheme": "dark", "bypass_csp": True},
    "forced-dark": {"forced_colors": "active", "color_scheme": "dark"},
    "forced-light": {"forced_colors": "active", "color_scheme": "light"},
}
# Parts of a card, in card widths: left, top, right, bottom.
SMALL_PIP, INDEX, STRIP = (0.06, 0.48, 0.34, 0.76), (0.06, 0.06, 0.5, 0.46), (0, 0, 0.55, 1.1)


def darken(person):
    session = person.page.context.new_cdp_session(person.page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})


def pixels(person, selector, part=None, margin=0):
    box = person(selector).first.bounding_box()
    x, y, width, height = (box[key] for key in ("x", "y", "width", "height"))
    left, top, right, bottom = [side * width for side in part] if part else (0, 0, width, height)
    clip = {
        "x": x + left - margin,
        "y": y + top - margin,
        "width": right - left + 2 * margin,
        "height": bottom - top + 2 * margin,
    }
    return np.array(Image.open(BytesIO(person.page.screenshot(clip=clip))).convert("RGB")) / 255


def luminance(picture):
    linear = np.where(picture <= 0.04045, picture / 12.92, ((picture + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


def contrast(picture):
    """WCAG's ratio between the lightest tenth of a picture and the darkest."""
    dark, light = np.percentile(luminance(picture), (10, 90))
    return (light + 0.05) / (dark + 0.05)


def changed(before, after):
    """How many pixels plainly differ."""
    return (abs(before - after).max(axis=2) > 0.3).sum()


def effect_of(person, selector, change):
    """The pixels in and around an element that differ when `change` is made to it."""
    element = person(selector).first.element_handle()
    element.evaluate("(element) => element.toggleAttribute('data-watched')")
    before = pixels(person, "[data-watched]", margin=3)
    element.evaluate(f"(element) => element.{change}")
    after = pixels(person, "[data-watched]", margin=3)
    element.evaluate("(element) => element.toggleAttribute('data-watched')")
    return changed(before, after)


def test_a_browser_that_heeds_the_colour_scheme_does_not_darken_the_cards(visit, server, anna):
    me = visit(table_at([anna, "easy"], *MID_GAME), anna, color_scheme="dark")
    darken(me)
    assert np.median(luminance(pixels(me, '#hand [data-card="2C"]', STRIP))) > 0.9


@pytest.mark.parametrize("mode", MODES)
def test_marks_and_states_can_be_seen(visit, server, anna, mode):
    me = visit(table_at([anna, "easy"], *MID_GAME), anna, **MODES[mode])
    if mode == "darkened":
        # As a browser does that ignores `color-scheme`.
        me.page.add_style_tag(content=":root { color-scheme: normal }")
        darken(me)
        assert np.median(luminance(pixels(me, '#hand [data-card="2C"]', STRIP))) < 0.1

    marks = {
        card: pixels(me, f'#hand [data-card="{card}"]', SMALL_PIP)
        for card in ("2C", "6D", "8H", "7S")
    }
    marks |= {mark: pixels(me, mark) for mark in ("#seats u", "#open-menu")}
    marks["#open-menu"] = marks["#open-menu"][12:-12, 5:-5]
    marks["index"] = pixels(me, '#hand [data-card="KC"]', INDEX)
    assert [name for name, picture in marks.items() if contrast(picture) < 3] == []

    unlit = "classList.remove('lit')"
    effects = {"stock": effect_of(me, "#stock", unlit)}
    me.move(me("#draw"))
    effects["fresh"] = effect_of(me, "#hand .fresh", "classList.remove('fresh')")
    me.tap("7S")
    expect(me(".meld.lit")).to_be_visible()
    me.shoot(f"colours-{mode}")
    effects["meld"] = effect_of(me, ".meld.lit", unlit)
    effects["lifted"] = effect_of(me, "#hand :checked", "checked = false")
    effects["grey"] = effect_of(me, "#discard", "classList.add('off')")
    effects["on turn"] = effect_of(me, "#s2", "setAttribute('aria-current', true)")
    assert {name: count for name, count in effects.items() if count < 60} == {}


def test_a_laid_joker_cannot_be_taken_for_its_card(visit, server, anna):
    lines = ("Hand 1: 2C", "Hand 2: KS", "Laid 1: JK=6H JK=7H 8H", "Stock: 9C 4D", "1 draw")
    for ending in ((), ("1 discard 9C", "2 draw", "2 discard 4D")):
        me = visit(table_at([anna, "easy"], *lines, *ending, rules="swedish, jokers=on"), anna)
        expect(me("#summary")).to_have_count(1 if ending else 0)
        for width in (29, 80):
            me(".meld").evaluate("(meld, w) => meld.style.setProperty('--w', `${w}px`)", width)
            me(".meld").scroll_into_view_if_needed()
            joker, real = (pixels(me, f".meld i:nth-child({n})", STRIP) for n in (2, 3))
            purple = [(p[..., 2] - p[..., 1] > 0.07).mean() for p in (joker, real)]
            assert (purple[0] > 0.4, purple[1] < 0.05) == (True, True), purple
            # The jester's yellow, and the heart that the joker stands for.
            assert (joker[..., 1] - joker[..., 2] > 0.2).any()
            assert contrast(pixels(me, '.meld [data-as="7H"]', SMALL_PIP)) > 3
