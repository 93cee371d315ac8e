"""Where a network refuses sockets, the table posts and polls."""

import re

import pytest
from playwright.sync_api import expect

from games import rummy
from games.models import Clock, Connection
from games.tables import create, joining
from games.tables.create import TableSetup
from games.tables.locking import locked_table
from tests.factories import fresh, run_out_the_clock, table_at
from tests.positions import MID_GAME
from tests.services import wait_until

from .person import play_to_the_end


@pytest.mark.slow
def test_a_whole_game_with_chat_and_clocks(visit, network, anna, bo):
    network.refuses_sockets = True
    table = create.create_table(anna, TableSetup(rummy.parse_rules("target=300"), 2, Clock.SLOW))
    with locked_table(table.pk) as table:  # a head start keeps the game short
        table.hold(rummy.Game(table.game.rules, (280, 280)))
    host, friend = visit(table, anna, site=network), visit(table, bo, site=network)
    friend.button("Sit down").click()
    expect(host("#seat-list")).to_contain_text("Bo")
    host.button("Start the game").click()
    expect(friend("#clock")).to_have_text(re.compile(r"[12]:\d\d"))
    for person in (host, friend):
        expect(person("#seats .away")).to_have_count(0)

    friend.link("Chat").click()
    friend("#text").fill("Hej från skolan")
    friend("#text").press("Enter")
    expect(host("#notices")).to_have_text("Bo: Hej från skolan")
    expect(friend("#text")).to_have_value("")
    friend.link("Close").click()

    turn = fresh(table).game.turn
    run_out_the_clock(table)
    for person in (host, friend):
        expect(person("#table")).to_have_attribute("data-turn", str(3 - turn))
    play_to_the_end([host, friend], "polling")
    assert fresh(table).game.winner
    for person in (host, friend):
        expect(person("#prompt")).to_contain_text(" won")
        expect(person("#offline")).to_be_hidden()
    assert not Connection.objects.filter(polled_at=None).exists()


def test_the_socket_takes_over_when_it_can(visit, network, anna, bo):
    network.refuses_sockets = True
    table = table_at([anna, bo], *MID_GAME)
    me, requests = visit(table, anna, site=network), []
    with me.page.expect_request("**/move/") as posted:
        me.move(me("#stock"))
    assert posted.value.headers["hx-request"] == "true"
    with me.page.expect_response(lambda response: response.status == 204):
        pass  # a poll with nothing new
    network.refuses_sockets = False
    me.wait_for_socket()
    me.page.on("request", lambda request: requests.append(request.resource_type))
    me.tap("KC")
    me.move(me("#discard"))
    assert "xhr" not in requests


def test_a_renewed_link_leads_a_polling_page_to_the_new_address(visit, network, anna, bo):
    network.refuses_sockets = True
    table = create.create_table(anna, TableSetup(rummy.Rules(), 3))
    joining.join(table.pk, bo, "Bo")
    host, friend = visit(table, anna, site=network), visit(table, bo, site=network)
    host.button("Get a new link").click()
    wait_until(lambda: fresh(table).code != table.code)
    for person in (host, friend):
        expect(person.page).to_have_url(network.url + fresh(table).get_absolute_url())
