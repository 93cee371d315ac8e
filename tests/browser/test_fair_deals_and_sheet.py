import re

import pytest
from playwright.sync_api import expect

from games import bots
from games.models import Table
from games.rummy import seat_view
from games.rummy.rules import PRESETS
from games.rummy.shuffle import Proof, shuffled
from games.tables import moves
from tests.factories import fresh
from tests.games.rummy.test_shuffle import swap_two_cards
from tests.server import wait_until

from .person import DESKTOP, PHONE


def test_the_browsers_shuffle_is_the_servers(visit):
    me = visit("/")
    me.import_module("tables/shuffle", "shuffle")
    for preset, seats in [("swedish", 2), ("american", 4), ("american", 7)]:
        proof = Proof.of("ab" * 32, ("", "12345678", *["c0ffee00"] * (seats - 2)))
        deck, lot = shuffled(PRESETS[preset].deck(seats), proof)
        assert me.page.evaluate(
            "(args) => shuffle.shuffled(...args)",
            [proof.seed, proof.randomness, PRESETS[preset].jokers],
        ) == {"deck": [*map(str, deck)], "lot": lot}


@pytest.mark.parametrize(
    ("tamper", "verdict"),
    [
        (str, "checked"),
        (swap_two_cards, "failed"),
        (lambda text: re.sub("Seed: .", "Seed: x", text), "failed"),
        (lambda text: re.sub("Randomness 1: .", "Randomness 1: x", text), "unchecked"),
    ],
)
def test_deal_checked_is_said_only_of_a_deal_that_holds(visit, tamper, verdict):
    me = visit("/")
    me.page.route("**/record.txt", lambda route: route.fulfill(body=tamper(route.fetch().text())))
    me.button("Play against the computer").click()
    expect(me("#hand label")).to_have_count(13)
    me.page.wait_for_load_state()
    table = Table.objects.get()
    while not (table := wait_until(lambda seen=table: at_my_turn(seen))).game.round_over:
        moves.make_move(
            table.pk, 1, bots.choose(seat_view(table.game, 1), "medium", 0), table.version
        )
    me.page.reload()
    expect(me("#fair")).to_have_class(verdict)
    elsewhere = visit(table, table.host)
    expect(elsewhere("#fair")).to_have_class("unchecked")


def at_my_turn(table):
    table = fresh(table)
    return table if table.game.round_over or table.game.turn == 1 else None


def test_a_score_sheet_is_kept_by_typing_and_tapping_and_followed_live(visit):
    keeper = visit("/score-sheet/")
    for number, name in enumerate(["Åsa", "Bo", "Maja"], start=1):
        keeper.page.get_by_label(f"Player {number}").fill(name)
    keeper.button("Start the sheet").click()
    follower = visit(keeper("#link").input_value())
    keeper("[name=score1]").fill("60-25")
    keeper("[name=score3]").fill("−15")
    keeper.button("Cards Bo").click()
    for group, card in [
        ("Laid out", "ace"),
        ("Laid out", "king"),
        ("Left in hand", "two"),
        ("Left in hand", "ten"),
    ]:
        keeper.page.get_by_role("group", name=group).get_by_role("button", name=card).first.click()
    keeper.button("Undo").click()
    expect(keeper("#sum")).to_have_text("= 20")
    keeper.shoot("sheet-pad", [PHONE, DESKTOP], whole=True)
    assert keeper.violations() == []
    keeper.button("Save").click()
    expect(follower("tbody b")).to_have_text(["35", "20", "−15"])
    expect(follower("#standing")).to_have_text("Bo deals.")
    keeper.page.reload()
    keeper.link("Correct round 1").click()
    expect(keeper.button("Cross out this round")).to_be_visible()
    keeper("[name=score1]").fill("500")
    keeper.button("Save").click()
    expect(follower("#standing")).to_have_text("Åsa won!")
    follower.shoot("sheet-followed")
    keeper.page.emulate_media(media="print")
    expect(keeper("#link")).to_be_hidden()
    keeper.shoot("sheet-print", [(700, 500)])
    keeper.page.goto("/score-sheet/blank/")
    assert len(re.findall(rb"/Type\s*/Page\b", keeper.page.pdf(format="A4"))) == 1
