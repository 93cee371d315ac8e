"""No text is tiny or cut off, and nothing covers a card's rank, on the smallest phones."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Sheet
from tests.factories import guest, make, moderator, table_at
from tests.positions import MID_GAME

from . import scenes
from .measuring import HIDDEN_RANKS, UNREADABLE
from .test_worst_cases import CASES, crowded_table

SMALL = [(320, 568), (360, 640), (640, 360)]
A4 = (718, 1040)  # inside the margins
OPEN_FOLDS = "all => all.forEach((details) => (details.open = true))"
LONGEST_NOTICE = "Du kan bara ångra det du har tagit upp eller lagt ut under den här turen."


@pytest.mark.parametrize(
    "set_up",
    [
        scenes.kitchen_table,
        *(
            pytest.param(scene, marks=pytest.mark.slow)
            for scene in (scenes.newcomer, scenes.player, scenes.organiser)
        ),
    ],
    ids=lambda set_up: set_up.__name__,
)
@pytest.mark.sweep
def test_every_page_can_be_read_at_320_px(visit, set_up):
    scene = set_up()
    found = []
    for locale in ("sv-SE", "en-GB"):
        me = visit("/", scene.user, size=SMALL[0], locale=locale)
        for number, url in enumerate([*scene.urls, "/rules/", "/play/", "/top/"]):
            me.page.goto(url)
            expect(me("html")).to_have_attribute("lang", locale[:2])
            me("main details").evaluate_all(OPEN_FOLDS)
            me.shoot(f"readable-{set_up.__name__}-{number}-{locale}")
            found += [f"{url} {fault}" for fault in me.page.evaluate(UNREADABLE)]
    assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize("locale", ["sv-SE", pytest.param("en-GB", marks=pytest.mark.slow)])
def test_a_table_of_any_size_can_be_read(visit, anna, locale):
    found, me = [], visit("/", anna, locale=locale)
    for table in (
        crowded_table(anna, *CASES["melds"]),
        *(after_a_long_turn(anna, seats) for seats in (3, 4, 5, 8)),
    ):
        me.page.goto(table.get_absolute_url())
        for size in SMALL:
            me.resize(size)
            me.shoot(f"readable-{len(table.seating)}-{table.pk}-{locale}")
            found += [(len(table.seating), size, fault) for fault in me.page.evaluate(UNREADABLE)]
    assert not found, "\n".join(map(str, found))


def after_a_long_turn(player, seats):
    others = [guest(name) for name in "Bo Cilla David Eva Folke Greta Hasse".split()[: seats - 1]]
    hands = [f"Hand {seat}: {seat + 1}C {seat + 1}D" for seat in range(1, seats)]
    last = (f"Starts: {seats}", f"Hand {seats}: JH QH KS 9S 2H", "Pile: 10H 10D", "Stock: 4S 5S 6S")
    table = table_at([player, *others], *hands, *last, scores="-115 " * seats)
    return make(table, *(f"{seats} {m}" for m in ("take 10H", "meld 10H JH QH", "discard 10D")))


def test_no_notice_question_or_lifted_card_hides_a_rank(visit, anna, bo):
    hand = "Hand 1: 7S 2C 3C KC QC AC 6D 9D JD 8H 9H 2H 4H KH AH QS KS AS 2S"
    melds = ["4S 5S 6S", "8S 9S 10S", "7C 7D 7H", "10C 10D 10H", "5C 5D 5H", "2D 3D 4D"]
    laid = [f"Laid {1 + number % 2}: {cards}" for number, cards in enumerate(melds)]
    table = table_at(
        [anna, bo], hand, "Hand 2: 8D", *laid, "Pile: 4C 8C KD", "Stock: 3H 6H", "1 draw"
    )
    me = visit(table, anna, locale="sv-SE")
    cards = me("#table [data-card]")
    for size in SMALL:
        me.resize(size)
        me("#undo").click(force=True)
        expect(me("#notices")).to_have_text(LONGEST_NOTICE)
        me.shoot("rank-notice")
        assert cards.evaluate_all(HIDDEN_RANKS) == [], size
        me.choose(me.cards("#hand")[-6:])
        expect(me("#hand .chosen")).to_have_count(6)
        assert cards.evaluate_all(HIDDEN_RANKS) == [], size
        me.choose([])
    me.resize(SMALL[1])
    me.choose(["7S"])
    me("#add").click()
    expect(me("#advice")).to_have_text("Vilken kombination?")
    me.shoot("rank-question")
    assert cards.evaluate_all(HIDDEN_RANKS) == []


def test_a_warning_is_not_left_under_the_open_chat(visit, anna, bo):
    me = visit(table_at([anna, bo], *MID_GAME), anna)
    me.wait_for_socket()
    me("#open-talk").click()
    me("#text").fill("Hej")
    admin = visit(f"/admin/accounts/user/{anna.pk}/sanction/", moderator())
    admin("[name=kind][value=warn]").check()
    admin("[name=reason]").fill("Be kind")
    admin("#content [type=submit]").click()
    expect(me("#news")).to_contain_text("Be kind")
    me("#news").get_by_role("button", name="OK").click()
    expect(me("#news")).to_be_empty()
    expect(me("#text")).to_have_value("Hej")


def test_a_printed_sheet_of_eight_has_whole_names_and_its_date(visit, anna):
    names = ["Mormor Ulla", "Mormor Inga", "Morfar Bertil", "Åsa", "Örjan", "Cilla", "David", "Eva"]
    sheet = Sheet.objects.create(names=names, rules_text="swedish", keeper=anna, rounds=[[5] * 8])
    me = visit(sheet.get_absolute_url(), anna, size=A4)
    me.page.emulate_media(media="print")
    me.shoot("printed-sheet")
    expect(me("#played-on")).to_be_visible()
    expect(me("#played-on")).to_contain_text(str(timezone.localdate().year))
    is_cut = "names => names.map((name) => name.scrollWidth > name.clientWidth)"
    assert me("th bdi").evaluate_all(is_cut) == [False] * 8


@pytest.mark.parametrize("number", [11, 300, 461])
def test_all_of_a_puzzles_answer_can_be_reached_on_the_smallest_phone(visit, number):
    me = visit(f"/puzzles/{number}/", size=SMALL[0], locale="sv-SE")
    me.shoot(f"puzzle-{number}")
    me("#task button").click()
    for part in ("#verdict", "#next"):
        expect(me(part)).to_be_in_viewport(ratio=1)
    me.shoot(f"puzzle-{number}-answer")
    for part in (*me(".meld .fan").all(), me("#answer > p").last):
        part.evaluate("part => part.scrollIntoView({block: 'center'})")
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_others_are_told_in_words_when_someone_leaves(visit, anna, bo):
    table = table_at([anna, bo], *MID_GAME)
    me, other = visit(table, anna), visit(table, bo)
    me.wait_for_socket()
    other("#open-menu").click()
    other("#seat-menu summary").click()
    other.button("Leave").click()
    expect(me("#notices")).to_have_text("Bo has left. A computer plays on.")
