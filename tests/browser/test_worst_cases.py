"""The table stays readable and tappable, whatever lies on it."""

import pytest
from playwright.sync_api import expect

from games.rummy.cards import DECK, RANKS, parse_cards, without, write_cards
from tests.factories import guest, table_at

SIZES = [
    (360, 640),
    (640, 360),
    (390, 844),
    (844, 390),
    (768, 1024),
    (1024, 768),
    (1280, 720),
    (1920, 1080),
]
SETS = [" ".join(rank + suit for suit in "CDH") for rank in RANKS] + ["2S 3S 4S"]
CASES = {  # cards in the hand, cards in the pile, melds
    "hand": (33, 4, 2),
    "pile": (10, 30, 2),
    "melds": (6, 5, 14),
    "hand-and-pile": (33, 30, 0),
    "pile-and-melds": (20, 30, 14),
}

# The cards that a tap misses somewhere along the top or left edge of a box of that size.
# Nothing that can cover a card is as thin as the step.
COVERED = """(cards, [wide, high]) => cards.filter((card) => {
    const { left, top } = card.getBoundingClientRect();
    const hits = (x, y) => card.contains(document.elementFromPoint(left + x + 0.5, top + y + 0.5));
    const along = (length) => [...Array(length).keys()].filter((n) => !(n % 8) || n === length - 1);
    return !(
        along(wide).every((x) => hits(x, 8) && hits(x, 30)) &&
        along(high).every((y) => hits(8, y) && hits(18, y))
    );
}).map((card) => card.outerHTML)"""


def crowded_table(player, held, piled, melds):
    rest = without(DECK * 2, parse_cards(" ".join(SETS[:melds])))
    # The pile's bottom card makes a run with two cards of the hand.
    run = parse_cards("JS QS KS")
    rest = without(rest, run)
    rest = rest[::2] + rest[1::2]
    rest = (*rest[: held - 2], *run, *rest[held - 2 :])
    others = [guest(f"Maximiliana Gyllenstier{n}") for n in range(6)]
    return table_at(
        [player, *others, "expert"],
        f"Hand 1: {write_cards(rest[:held])}",
        f"Pile: {write_cards(rest[held : held + piled])}",
        *(f"Hand {seat}: {rest[-seat]}" for seat in range(2, 9)),
        *(f"Laid {number % 8 + 1}: {cards}" for number, cards in enumerate(SETS[:melds])),
        f"Stock: {write_cards(rest[-11:-9])}",
        scores="-115 240 485 1 2 3 4 -120",
    )


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_a_worst_case_fits_at_every_size(visit, server, anna, case):
    me = visit(crowded_table(anna, *CASES[case]), anna, locale="sv-SE")
    expect(me("#pile .lit").first).to_be_visible()
    for large in (False, True):
        me.page.evaluate(
            "(on) => document.documentElement.classList.toggle('large-cards', on)", large
        )
        for size in SIZES:
            me.resize(size)
            if not large:
                me.shoot(f"worst-{case}")
            assert me.page.evaluate("document.documentElement.scrollWidth") <= size[0]
            for part in ("#hand", "#buttons", "#prompt", "#stock", "#pile", "#seats"):
                box = me(part).bounding_box()
                assert box["x"] + box["width"] <= size[0], (size, part)
                assert box["y"] + box["height"] <= size[1], (size, part)
            for cards, least in (("#hand [data-card]", 32), ("#pile .lit", 24)):
                assert me(cards).count()
                assert me(cards).evaluate_all(COVERED, [least, 44]) == [], size
            if CASES[case][2]:
                me(".meld").last.scroll_into_view_if_needed()
                expect(me(".meld .fan").last).to_be_in_viewport(ratio=0.95)
    me.resize(SIZES[0])
    assert me.violations() == []
