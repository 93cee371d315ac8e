"""The home page, and the table's log, melds, sorting and sounds."""

from playwright.sync_api import expect

from games.models import Table
from tests.factories import guest, make, table_at, won_against
from tests.positions import MID_GAME

from .person import DESKTOP

COUNT_SOUNDS = """window.sounds = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
        window.sounds++;
        return start.apply(this, when);
    };"""


def test_the_home_page_deals_what_it_says_and_then_offers_to_continue(visit):
    me = visit("/")
    me.link("Choose the computer's strength and the rules").click()
    me.page.get_by_role("radio", name="Max").check()
    me.page.get_by_label("2", exact=True).check()
    me.page.get_by_label("300").check()
    me.button("Deal").click()
    said = "Max · 2 opponents · Femhundra · to 300"
    expect(me("#seats button")).to_have_count(2)
    me.link("Spelbordet").click()
    expect(me("#next-game")).to_have_text(said, use_inner_text=True)
    me("#site-menu summary").click()
    me.page.keyboard.press("Escape")
    expect(me("#site-menu a").first).to_be_hidden()
    me("#continue").click()
    table = Table.objects.get()
    assert (table.code in me.page.url, table.seating[1].level, table.game.rules.target) == (
        True,
        7,
        300,
    )


def test_the_log_grows_move_by_move_and_shrinks_with_an_undo(visit, anna, bo):
    turns = ("1 draw", "1 discard 8S", "2 draw", "2 discard 3D")
    table = table_at([anna, bo], *MID_GAME, *turns)
    me, other = visit(table, anna, size=DESKTOP), visit(table, bo, size=DESKTOP)
    for person in (me, other):
        person.wait_for_socket()
    me('#pile [data-card="7H"]').click(position={"x": 10, "y": 20})
    me.move(me("#do"))
    expect(other("#log li")).to_have_count(3)
    expect(other("#s1 .last-turn")).to_have_text("Took 8 cards")
    me.move(me("#undo"))
    earlier = ["Anna drew a card and discarded 8♠.", "You drew a card and discarded 3♦."]
    expect(other("#log li")).to_have_text(earlier)
    me.move(me("#stock"))
    me.choose(["7S"])
    me.move(me("#m1"))
    expect(other("#log li")).to_have_text([*earlier, "Anna drew a card and added 7♠."])
    assert other.cards("#melds")[3] == other("#melds .new").get_attribute("data-card") == "7S"


def test_melds_lie_by_their_owners_and_sorting_groups_those_in_the_hand(visit, anna):
    hands = ("Hand 1: AC 2C 9H 2D 7H 2S 8H", "Hand 2: 3C", "Hand 3: 4C")
    laid = ("Laid 3: 4S 5S 6S", "Laid 1: JC JD JH", "Laid 2: 10C 10D 10H")
    me = visit(
        table_at([anna, guest("Bo"), "easy"], *hands, *laid, "Stock: QC 3D"), anna, size=DESKTOP
    )
    for meld, seat in (("#m1", "#s3"), ("#m3", "#s2")):
        assert abs(me.centre_of(meld)[0] - me.centre_of(seat)[0]) < 20
        assert me.centre_of(meld)[1] + 50 < me.centre_of("#m2")[1]
    me.button("Sort by rank").click()
    me.button("Group melds").click()
    me.move(me("#stock"))
    assert me.cards("#hand") == ["2C", "2D", "2S", "7H", "8H", "9H", "AC", "QC"]
    expect(me("#hand [data-group]")).to_have_count(6)


def test_cards_make_a_sound_only_for_one_who_has_asked_for_it(visit, anna, bo):
    table = table_at([anna, bo], *MID_GAME)
    me = visit(table, anna)
    me.page.evaluate(COUNT_SOUNDS + "0")
    me.move(me("#stock"))
    assert me.page.evaluate("sounds") == 0
    me.link("Menu").click()
    me.page.get_by_label("Soft card sounds").check()
    make(table, "1 discard KC")
    me.page.wait_for_function("() => sounds === 1")


def test_a_win_is_celebrated_unless_motion_is_unwanted_and_leaves_the_name_field_free(visit):
    table = won_against(winner := guest(), ["easy", "easy", "easy"])
    still = visit(table, winner, size=(360, 640))
    assert (still.page.evaluate("document.getAnimations().length"), still.violations()) == (0, [])
    field, button = still("#name").bounding_box(), still("#again").bounding_box()
    assert field["y"] + field["height"] < button["y"]
    still.page.emulate_media(reduced_motion="no-preference")
    ends = still.page.evaluate(
        "document.getAnimations().map((a) => a.effect.getComputedTiming().endTime)"
    )
    assert 0 < max(ends) <= 3000
