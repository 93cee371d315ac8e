"""The front door, the screen that stays awake, a translated page, and a slow line's invitation."""

import pytest
from playwright.sync_api import expect

from games.evenings.access import screen_key
from games.models import Clock
from games.tables import hosting, joining, seats
from tests import clubs
from tests.factories import fresh, guest, table_at, waiting
from tests.positions import LONG, MID_GAME

SMALL = (360, 640)
# As Safari: the screen is held only from a tap, or again after one, and is let go with the page.
WAKE_LOCK = """
    const locks = (window.locks = []);
    let hasBeenTapped = false;
    addEventListener("pointerdown", () => (hasBeenTapped = true), true);
    navigator.wakeLock.request = async () => {
        if (!hasBeenTapped) throw new DOMException("", "NotAllowedError");
        const lock = Object.assign(new EventTarget(), { released: false });
        lock.release = () => { lock.released = true; lock.dispatchEvent(new Event("release")); };
        locks.push(lock);
        return lock;
    };
    addEventListener("visibilitychange", () => document.hidden && locks.at(-1)?.release(), true);
"""
# As Chrome's translator: each text that is not marked is swapped for new words in two <font>s.
TRANSLATE = """() => {
    const translate = () => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const found = [];
        while (texts.nextNode()) found.push(texts.currentNode);
        for (const text of found) {
            if (!text.data.trim() || !text.parentElement.translate) continue;
            if (text.parentElement.closest("font, script, noscript")) continue;
            const outer = document.createElement("font");
            outer.appendChild(document.createElement("font")).textContent = "käännetty";
            text.replaceWith(outer);
        }
    };
    const all = { subtree: true, childList: true, characterData: true };
    new MutationObserver(translate).observe(document.body, all);
    translate();
}"""


@pytest.mark.parametrize("locale", ["sv-SE", "en-GB"])
def test_a_newcomer_sees_what_this_is_and_three_ways_in_without_scrolling(visit, locale):
    me = visit("/", size=SMALL, locale=locale)
    me.shoot(f"front-{locale}", [SMALL, (820, 1180), (1280, 800)])
    for part in ("h1", ".welcome p >> nth=0", "#play-computer", "#play-friends", "#learn"):
        expect(me(part)).to_be_in_viewport(ratio=1)


def open_with_wake_lock(visit, where, user=None):
    me = visit("/rules/", user)
    me.page.add_init_script(WAKE_LOCK)
    me.page.goto(where)
    return me


def test_the_screen_is_held_from_a_tap_and_on_return_until_the_game_ends(visit, anna, bo):
    table = table_at([anna, bo], *LONG, rated=True)
    me = open_with_wake_lock(visit, table.get_absolute_url(), anna)
    me.wait_for_socket()
    awake = me("html.awake")
    expect(awake).to_have_count(0)
    me.move(me("#stock"))
    expect(awake).to_have_count(1)
    for is_hidden in (True, False):
        me.set_hidden(is_hidden)
        expect(awake).to_have_count(0 if is_hidden else 1)
    assert me.page.evaluate("locks.length") == 2
    seats.leave(table.pk, bo)
    me.set_hidden(False)  # this process's broadcast does not reach the server's pages
    expect(me("#result")).to_be_visible()
    expect(awake).to_have_count(0)


def test_a_slow_game_lets_the_screen_go_dark(visit, anna, bo):
    table = table_at([anna, bo], *LONG, clock=Clock.DAY)
    me = open_with_wake_lock(visit, table.get_absolute_url(), anna)
    me.move(me("#stock"))
    assert me.page.evaluate("locks.length") == 0


def test_the_projector_asks_for_the_tap_that_holds_its_screen(visit, anna):
    evening = clubs.busy_club(anna).evenings.get()
    screen = open_with_wake_lock(visit, f"/screen/{evening.pk}/{screen_key(evening)}/")
    screen.button("Keep the screen on").click()
    expect(screen("#stay-awake")).to_be_hidden()


def test_a_translated_table_keeps_its_cards_and_names_and_can_be_played(visit, anna, bo):
    table = table_at([anna, bo], *MID_GAME)
    me = visit(table, anna, locale="sv-SE")
    me.wait_for_socket()
    kept = me("[data-card], #table bdi, #stock")
    before = kept.all_inner_texts()
    me.page.evaluate(TRANSLATE)
    expect(me("#advice")).to_contain_text("käännetty")
    assert kept.all_inner_texts() == before
    me.play_turn()
    assert (fresh(table).game.turn, bool(fresh(table).game.melds)) == (2, True)
    expect(me(":is([data-card], #table bdi, #stock) font")).to_have_count(0)


@pytest.mark.parametrize("has_socket", [True, False])
def test_an_invitation_is_live_and_fetches_all_that_the_table_will_need(visit, anna, has_socket):
    table, me = waiting(anna, seats=3), visit("/rules/", size=SMALL)
    if not has_socket:
        me.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    me.page.goto(table.get_absolute_url(), wait_until="networkidle")
    me.shoot("invitation", [SMALL, (1280, 800)])
    files = "performance.getEntriesByType('resource').map((file) => file.name)"
    fetched = set(me.page.evaluate(files))
    me("#name").fill("Örjan")
    joining.join(table.pk, guest("Cleo"), "Cleo")
    me.set_hidden(False)
    expect(me("#seat-list")).to_contain_text("Cleo")
    expect(me("#name")).to_have_value("Örjan")

    hosting.start_game(table.pk, anna)
    with me.page.expect_event("load"):
        me.set_hidden(False)
    expect(me("#pile")).to_be_visible()
    needed = {name for name in me.page.evaluate(files) if name.endswith((".js", ".css"))}
    assert (needed - fetched, len(needed) > 40) == (set(), True)


def test_any_page_loads_again_after_an_upgrade_but_keeps_what_is_typed(visit, anna):
    me = visit("/feedback/", anna)

    def upgrade():
        me.wait_for_socket()
        me.page.evaluate(
            "window.isOld = true; document.body.dataset.socket += 'x'; socket.abandon()"
        )

    me("textarea").fill("Hej")
    upgrade()
    me.wait_for_socket()
    assert me.page.evaluate("isOld && !document.querySelector('[http-equiv=refresh]')")
    me("textarea").fill("")
    with me.page.expect_event("load"):
        upgrade()
