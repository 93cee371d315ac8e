"""A family's game: gambling on the pile, partners, one tablet, and large cards."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Table
from tests.factories import table_at, waiting

from .measuring import UNREADABLE
from .person import DESKTOP, PHONE
from .test_worst_cases import CASES, crowded_table

TABLET, SMALL = (768, 1024), (320, 568)
SIZES = [SMALL, PHONE, TABLET, DESKTOP]
LOCALES = pytest.mark.parametrize(
    "locale", ["en-GB", pytest.param("sv-SE", marks=pytest.mark.slow)]
)
SMALLEST_RANK = (
    """(cards) => Math.min(...cards.map((c) => parseFloat(getComputedStyle(c).fontSize)))"""
)


def check(me, name, sizes=()):
    me.shoot(f"{name}-{me('html').get_attribute('lang')}", sizes)
    assert not (faults := me.page.evaluate(UNREADABLE)), f"{name}: {faults}"


def take_turn(me):
    """Play the turn of someone on this page, if it is theirs."""
    if me("#uncover").count():
        me("#uncover").click()
        expect(me("#hand")).to_be_visible()
    if me.on_turn:
        me.play_turn()


def play_round(*pages):
    while pages[0].state["status"] == "playing":
        for me in pages:
            take_turn(me)


@LOCALES
def test_one_gamble_is_lost_and_one_is_won(visit, anna, bo, locale):
    hands = ("Hand 1: 4S 9H 2C KD 8D", "Hand 2: 6S 6H 2D 3D JC")
    lines = (*hands, "Pile: 6C KH QS", "Stock: 4D 8S 5H 7C")
    table = table_at([anna, bo], *lines, rules="chansa")
    me = visit(table, anna, locale=locale, reduced_motion="no-preference")
    other = visit(table, bo, locale=locale)
    other.wait_for_socket()
    assert me.cards("#pile") == ["QS"]
    check(me, "stacked", SIZES)
    assert me.violations() == []
    me("#gamble").click()
    expect(me("#advice")).to_contain_text("50")
    check(me, "gamble-asked")
    me.move(me("#do"))
    expect(me("#air [data-card]")).to_have_count(3)
    expect(me("#air > *")).to_have_count(0)
    for page in (me, other):
        expect(page("#turned.lost")).to_contain_text("−50")
    check(me, "gamble-lost", SIZES)
    me.choose(["6C"])
    me.move(me("#discard"))

    other.move(other("#stock.lit"))
    other.choose(["JC"])
    other.move(other("#discard"))
    me.move(me("#stock.lit"))
    me.choose(["QS"])
    me.move(me("#discard"))
    expect(other("#pile [data-card=QS]")).to_be_visible()
    assert not re.search("6♣|six of clubs|klöver sex", other("body").text_content())
    other("#pile .lit").click()
    other.move(other("#do"))
    expect(me("#turned.won")).to_be_visible()
    check(other, "gamble-won")
    check(me, "gamble-seen")
    other.move(other("#lay"))
    other.choose(["2D", "3D", "4D"])
    other.move(other("#lay"))
    expect(me("#s2 .last-turn")).not_to_be_empty()
    other.choose(["JC"])
    other.move(other("#discard"))
    for page, card in ((me, "5H"), (other, "7C")):
        page.move(page("#stock.lit"))
        page.choose([card])
        page.move(page("#discard"))
    expect(me(".tallies")).to_contain_text("−50")
    check(me, "gamble-summary", [SMALL])


@LOCALES
def test_two_people_play_a_round_as_partners_against_two_computers(visit, anna, bo, locale):
    table = waiting(anna, bo)
    me, other = (visit(table, user, locale=locale) for user in (anna, bo))
    me.wait_for_socket()
    check(me, "team-up")
    me("#together").click()
    expect(other("#seat-list.sides")).to_contain_text("Anna")
    check(other, "sides", [SMALL])
    other("#changes .button.main").click()
    for page in (me, other):
        expect(page(".plate.partner")).to_have_count(1)
    expect(me(".plate.partner bdi")).to_have_text("Bo")
    check(me, "partners", SIZES)
    play_round(me, other)
    expect(me("#race li")).to_have_count(2)
    check(me, "partners-summary", SIZES)
    first, second, third, fourth = Table.objects.get().game.totals
    assert (first, second) == (third, fourth)


@LOCALES
def test_three_play_on_one_tablet_and_a_fourth_on_a_phone(visit, bo, locale):
    tablet = visit("/", size=TABLET, locale=locale)
    tablet("a[href$='?shared']").click()
    tablet("[name=name]").fill("Anna")
    tablet("[name=name]").press("Enter")
    phone = visit(tablet("#link").input_value(), bo, locale=locale)
    phone("#sit").click()
    expect(tablet("#seat-list")).to_contain_text("Bo")
    for name in ("Farmor", "Lisa"):
        tablet("#companion-name").fill(name)
        tablet("#companion-name").press("Enter")
        expect(tablet("#seat-list")).to_contain_text(name)
    check(tablet, "companions", [SMALL, TABLET])
    tablet("#start").click()
    expect(phone("#hand")).to_be_visible()

    seen = set()
    while len(seen) < 3 and tablet.state["status"] == "playing":
        take_turn(phone)
        expect(tablet("#uncover")).to_be_visible()
        tablet.page.reload()
        expect(tablet("#hand")).to_have_count(0)
        check(tablet, "cover", SIZES if len(seen) == 2 else ())
        assert seen or tablet.violations() == []
        tablet("#uncover").click()
        expect(tablet("#hand")).to_be_visible()
        game = Table.objects.get().game
        assert sorted(tablet.cards("#hand")) == sorted(map(str, game.hands[game.turn - 1]))
        check(tablet, "uncovered", [SMALL, TABLET])
        seen.add(tablet("#own bdi").text_content())
        tablet.play_turn()
        if tablet.state["status"] == "playing":
            expect(tablet("#announcer")).not_to_contain_text(re.compile(", (new|nytt)"))
        expect(phone("#table")).to_have_attribute("data-version", tablet.state["version"])
    if tablet.state["status"] == "playing":
        assert seen == {"Anna", "Farmor", "Lisa"}
        tablet.page.goto("/")
        tablet.page.go_back()
        expect(tablet("#dock")).to_be_visible()
        expect(tablet("#hand")).to_have_count(0)
    if locale == "sv-SE":  # the slow run also plays the round out
        play_round(tablet, phone)
        expect(tablet("#fair")).to_contain_text("kontrollerad")
        check(tablet, "shared-summary")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_family_finds_its_rules_and_plays_by_them(visit, has_scripts):
    me = visit("/", size=SMALL, locale="sv-SE", java_script_enabled=has_scripts)
    me.link("Spela med familjens egna regler").click()
    for number, answer in enumerate(("stacked", "50", "new", "no", "unknown", "15", "10")):
        if has_scripts:
            check(me, f"question-{number}")
        me(f"#question button[value='{answer}']").click()
    me("[value=jokers]").check()
    me.button("Visa våra regler").click()
    expect(me("#nearest")).to_have_text("”Chansa på högen” med 2 husregler.")
    if has_scripts:
        me.shoot("rule-set", [SMALL, DESKTOP], whole=True)
        assert me.page.pdf(format="A4").count(b"/Type /Page\n") == 1
    me("#using a[href^='/play/']").click()
    expect(me("#differences li")).to_have_count(2)
    me("form .button.main").click()
    expect(me("#hand [data-card]")).to_have_count(10)


def test_changing_the_preset_shows_what_still_differs_from_it(visit):
    me = visit("/tables/?preset=swedish&hand=7&jokers=on", size=SMALL)
    expect(me("#differences li")).to_have_text(["Cards dealt: 7", "Jokers: Yes"])
    me("[name=preset][value=nordic]").check()
    expect(me("#differences li")).to_have_text(["Jokers: Yes"])
    me("#differences").scroll_into_view_if_needed()
    check(me, "differences")
    me.button("Play without them").click()
    expect(me("#differences")).to_be_hidden()
    expect(me("[name=jokers]")).to_have_value("")


def test_large_cards_follow_the_person_and_never_shrink(visit, anna):
    table = crowded_table(anna, *CASES["melds"])
    me = visit(table, anna, size=(360, 640))
    me("#open-menu").click()
    with me.page.expect_response("**/looks/"):
        me("[value=large-cards]").check()
    tablet = visit(table, anna, size=TABLET, locale="sv-SE")
    for size in (TABLET, (384, 512), (360, 640), (180, 320)):
        tablet.resize(size)
        check(tablet, "large-crowded")
        assert tablet("#table [data-card]").evaluate_all(SMALLEST_RANK) >= 24


@pytest.mark.parametrize(
    "size",
    [(180, 320), *(pytest.param(s, marks=pytest.mark.slow) for s in ((360, 640), (384, 512)))],
    ids=str,
)
def test_a_game_is_played_to_its_end_with_large_cards_and_at_twice_the_size(visit, anna, size):
    User.objects.update(large_cards=True)
    hands = ("Hand 1: 5H 5D 9C 10C KS 2D 3D", "Hand 2: KH QS 8H 7D 4S 4C JH", "Pile: 8C")
    table = table_at([anna, "easy"], *hands, "Stock: 5C 6H 4D 9S", scores="600 0")
    me = visit(table, anna, size=size, locale="sv-SE")
    me.is_hasty = False  # each tap must really reach its card
    for selector in ("#open-menu", "#open-side"):
        me(selector).click()
        check(me, f"large-{selector[6:]}")
        me.page.keyboard.press("Escape")
    while me.state["status"] == "playing":
        if me.on_turn:
            check(me, f"large-{me('#stock').text_content()}")
            assert me("#table [data-card]").evaluate_all(SMALLEST_RANK) >= 24
            me.play_turn()
    expect(me("#result.won")).to_be_visible()
    check(me, "large-won")
    assert me("#table [data-card]").evaluate_all(SMALLEST_RANK) >= 24
    me("#again").click()
    expect(me("#hand [data-card]")).to_have_count(13)
    check(me, "large-dealt")
