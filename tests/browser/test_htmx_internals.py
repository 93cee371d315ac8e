"""static/js/internals/htmx.js, on a page that has nothing else of ours."""

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from tests.services import wait_until


@pytest.fixture
def page(visit):
    page = visit("/fair/", bypass_csp=True).page
    for script in ("htmx-2.min.js", "ext/hx-ws-2.min.js"):
        page.add_script_tag(url=static(f"django_htmx/{script}"))
    page.evaluate(
        """async (url) => {
            window.internals = await import(url);
            Object.assign(window, { sockets: [], codes: [], swapped: [] });
            htmx.config.wsReconnectDelay = () => 0;
            internals.manageSockets({
                onSocket: (socket) => sockets.push(socket),
                shouldReconnect: (code) => codes.push(code) && code !== 4002,
            });
            internals.defineSwapStyle("patch", (old, fresh) => swapped.push([old.id, fresh.id]));
            document.body.innerHTML = `
                <p hx-ext="ws, patch" ws-connect="/ws/lobby/"><i id="lobby"></i></p>`;
            htmx.process(document.body);
        }""",
        static("js/internals/htmx.js"),
    )
    wait_for(page, "swapped.length === 1")
    return page


def wait_for(page, condition):
    wait_until(lambda: page.evaluate(condition))


def test_a_swap_style_gets_the_target_and_the_whole_new_element(page):
    assert page.evaluate("swapped") == [["lobby", "lobby"]]
    expect(page.locator("i#lobby")).to_have_count(1)


def test_a_clean_close_reconnects_unless_we_say_no(page):
    page.evaluate("sockets[0].onclose({ code: 1000 })")
    wait_for(page, "swapped.length === 2")
    page.evaluate("sockets[1].onclose({ code: 4002 })")
    page.evaluate(
        "new Promise((done) => setTimeout(done))"
    )  # after htmx's own timer, if it set one
    assert page.evaluate("[sockets.length, codes]") == [2, [1000, 4002]]


def test_an_abandoned_socket_is_replaced_once(page):
    page.evaluate("internals.abandonSocket(sockets[0])")
    wait_for(page, "swapped.length === 2 && sockets[0].readyState === WebSocket.CLOSED")
    assert page.evaluate("[sockets.length, codes]") == [2, [1006]]
