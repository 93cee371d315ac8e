"""Chromium, with something taken away that a supported browser lacks."""

import json

import pytest
from playwright.sync_api import expect

from games import rummy
from games.tables import create
from games.tables.create import TableSetup
from tests.factories import table_at, won_against
from tests.positions import MID_GAME, SIXTEEN_MELDS

REFUSE = "() => Promise.reject(new DOMException('', 'NotAllowedError'))"

# An iPhone's home-screen app, whose share sheet first fails in the ways listed in `refusals`.
HOME_SCREEN = """(refusals) => {
    navigator.standalone = true;
    window.shared = [];
    navigator.share = async ({ files: [file] }) => {
        if (refusals.length) throw new DOMException("", refusals.shift());
        shared.push({ name: file.name, text: await file.text() });
    };
}"""


@pytest.fixture
def host(visit, server, anna):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2))
    return visit(table, anna, permissions=["clipboard-read"])


def shared_file(person):
    return person.page.wait_for_function("() => shared[0]").json_value()


def test_the_socket_opens_where_self_does_not_cover_it(visit, server, anna):
    def as_in_safari_15(route):
        response = route.fetch()
        # A bare host matches only the page's own scheme.
        policy = response.headers["content-security-policy"].replace("'self'", server.url)
        route.fulfill(
            response=response, headers=response.headers | {"content-security-policy": policy}
        )

    me = visit("/fair/")
    path = table_at([anna, "easy"], *MID_GAME).get_absolute_url()
    me.page.route(f"**{path}", as_in_safari_15)
    me.page.context.grant_permissions(["local-network-access"])
    with me.page.expect_websocket() as opened:
        me.page.goto(path)
    opened.value.wait_for_event("framereceived")


def test_the_top_melds_can_be_reached_without_safe_centring(visit, server, anna):
    table = table_at([anna, *["easy"] * 4], *SIXTEEN_MELDS, rules="swedish, jokers=on")
    me = visit(table, anna, size=(320, 480), bypass_csp=True)
    me.page.add_style_tag(content="#melds { align-content: center }")
    assert me("#melds").evaluate("(melds) => melds.scrollHeight > melds.clientHeight + 20")
    for meld in ("#m16", "#m1"):
        me(meld).scroll_into_view_if_needed()
        expect(me(f"{meld} .fan")).to_be_in_viewport(ratio=0.95)


def test_an_open_drawer_guards_the_table_without_inert(visit, server, anna):
    me = visit(table_at([anna, "easy"], *MID_GAME), anna, size=(800, 800))
    me("#open-menu").click()
    assert me("#stock").evaluate("(stock) => getComputedStyle(stock).pointerEvents") == "none"
    me.page.evaluate("document.activeElement.blur()")
    me("#stock").dispatch_event("focusin")
    expect(me("#menu")).to_be_focused()


def test_the_link_is_copied_when_the_clipboard_and_the_share_sheet_refuse(host):
    host.page.evaluate(
        f"""() => {{
            navigator.share = navigator.clipboard.writeText = {REFUSE};
            document.documentElement.classList.add("can-share");
        }}"""
    )
    for button in ("#copy", "#share"):
        host("#link").evaluate("(link, end) => (link.value += end)", button)
        host(button).click()
        expect(host("#notices")).to_have_text("The link is copied.")
        assert host.page.evaluate("navigator.clipboard.readText()").endswith(button)


def test_a_browser_that_cannot_copy_says_what_to_do(host):
    host.page.evaluate(
        f"() => {{ navigator.clipboard.writeText = {REFUSE}; document.execCommand = () => false }}"
    )
    host("#copy-instead").click()
    expect(host("#notices")).to_contain_text("Press and hold the link")
    selected = host("#link").evaluate("(link) => link.selectionEnd - link.selectionStart")
    assert selected == len(host("#link").input_value())


def test_the_home_screen_app_saves_a_record_through_the_share_sheet(visit, server, anna):
    table = won_against(anna, ["easy"])
    me = visit(table, anna)
    me.page.evaluate(HOME_SCREEN, [])
    me("#keepsakes [data-download]").click()
    file = shared_file(me)
    assert (file["name"], file["text"][:6]) == (f"spelbordet-{table.code[:6]}.txt", "Rules:")

    me.page.evaluate(HOME_SCREEN, [])
    me("#open-menu").click()
    me("#menu").get_by_text("Download the game").click()
    assert shared_file(me) == file


def test_the_home_screen_app_says_when_a_file_was_not_saved(visit, server, anna):
    me = visit("/privacy/", anna)
    me.page.evaluate(HOME_SCREEN, ["TypeError", "NotAllowedError"])
    for notice in ("could not be saved", "Tap again"):
        me.link("Download my data").click()
        expect(me("#notices")).to_contain_text(notice)
        expect(me("#notices p")).to_be_in_viewport()
    me.link("Download my data").click()
    assert "Anna" in str(json.loads(shared_file(me)["text"]))
