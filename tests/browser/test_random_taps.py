"""Random taps, double taps, delays and cuts never make a move that the player did not ask for."""

import os
import random
from itertools import combinations

import pytest

from games.common.cards import face
from games.rummy.cards import DECK, parse_card, write_cards
from tests.browser.person import belong_together
from tests.factories import table_at
from tests.services import wait_until

STEPS = 110

# What the player sees under the finger, read by the test and not by the page's own scripts.
WATCH = """() => {
    window.asked = [];
    let now, before;
    window.addEventListener("pointerdown", () => {
        const cards = [...document.querySelectorAll("#hand :checked")].map((box) => box.value);
        const seen = new Map([...document.querySelectorAll("#table button:not(.off)")].map(
            (b) => [b, { id: b.id, value: b.value, label: b.textContent.trim(), cards }]
        ));
        [before, now] = [now, { seen, time: performance.now() }];
    }, true);
    window.addEventListener("click", (event) => {
        const { target } = event;
        // When a round or the game ends, a tap may land on a link or on "Rematch". That is no
        // move, but would lose `asked`.
        if (target.closest("a[href], [form=plain], [form=naming]")) event.preventDefault();
        const button = target.closest("button");
        const tap = now.seen.get(button);
        const isSecondHalf = window.mayBeSecondHalf && now.time - before.time < 600;
        const isNew = isSecondHalf && before.seen.get(button)?.label !== tap?.label;
        if (tap && !isNew && document.querySelector("#offline").hidden) asked.push(tap);
    }, true);
}"""


def asks_for(tap, text):
    verb, *words = text.split()
    cards = sorted(words[:-2] if verb == "add" else words)
    if tap["value"] == text or tap["id"] == text == "undo":
        return True
    if verb == "discard":
        label = f"Discard {face(parse_card(words[0])).short}"
        return tap["label"] == label
    buttons = {"meld": ["meld"], "add": ["add", f"add {words[-1]}"] if words else []}
    return tap["value"] in buttons.get(verb, []) and sorted(tap["cards"]) == cards


def pick_target(me, rng):
    """Mostly what takes the game forward, and sometimes anything at all."""
    hand = me.cards("#hand")
    melds = [cards for cards in combinations(hand, 3) if belong_together(cards)]
    roll = rng.random()
    if roll < 0.12 and melds:
        wanted = set(rng.choice(melds)).symmetric_difference(me.chosen())
        return [*(f'#hand [data-card="{card}"]' for card in wanted), "#lay"]
    if roll < 0.35 and hand:
        return [f'#hand [data-card="{card}"]' for card in [*me.chosen(), rng.choice(hand)]]
    return ["#table .button.main" if roll < 0.8 else "#buttons button, #middle button, .meld"]


def point_on(me, selector, rng):
    boxes = me(selector).evaluate_all("all => all.map((e) => e.getBoundingClientRect().toJSON())")
    if not boxes:
        return None
    box = rng.choice(boxes)
    reach = 16 if "#hand" in selector else box["width"] - 4
    return box["x"] + rng.uniform(4, reach), box["y"] + 20


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "refuses_sockets"), [(1, False), (2, True)])
def test_no_move_is_made_that_the_player_did_not_ask_for(
    visit, network, anna, seed, refuses_sockets
):
    rng = random.Random(seed)
    deck = rng.sample(DECK, len(DECK))
    table = table_at(
        [anna, "easy"],
        f"Hand 1: {write_cards(deck[:13])}",
        f"Hand 2: {write_cards(deck[13:26])}",
        f"Stock: {write_cards(deck[26:])}",
    )
    network.refuses_sockets = refuses_sockets
    me = visit(table, anna, site=network, has_touch=True)
    me.page.evaluate(WATCH)
    for _ in range(int(os.environ.get("TAPS", STEPS))):
        if rng.random() < (0.3 if network.is_cut else 0.12):
            network.mend()
            network.round_trip = rng.choice([0, 0, 0.1, 0.3])
        elif rng.random() < 0.04:
            rng.choice([network.cut, network.stall])()
        for selector in pick_target(me, rng):
            if point := point_on(me, selector, rng):
                me.page.touchscreen.tap(*point)
        if point and "#hand" not in selector and rng.random() < 0.4:
            tap_again(me, point, rng.uniform(50, 450))
    network.mend()
    wait_until(lambda: not me(".sending").count())

    print(*(taps := me.page.evaluate("asked")), sep="\n")
    asked = iter(taps)
    made = table.moves.filter(by="person").order_by("number").values_list("text", flat=True)
    for text in made:  # each needs a tap of its own, in order
        assert any(asks_for(tap, text) for tap in asked), (text, list(made))
    assert len(made) >= 4


def tap_again(me, point, pause):
    """The pause is part of the input. A busy machine can stretch it, so the page times it."""
    me.page.wait_for_timeout(pause)
    me.page.evaluate("window.mayBeSecondHalf = true")
    me.page.touchscreen.tap(*point)
    me.page.evaluate("window.mayBeSecondHalf = false")
