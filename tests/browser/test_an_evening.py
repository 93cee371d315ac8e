import re

import pytest
from playwright.sync_api import expect

from games import rummy
from games.models import Table
from games.tables import create, joining
from games.tables.create import TableSetup
from games.tables.locking import locked_table
from tests import factories

from .person import DESKTOP, PHONE, play_to_the_end


@pytest.mark.slow
def test_four_people_drop_quit_are_banned_finish_and_play_again(visit, server, anna, maja):
    host, member = visit("/tables/", anna, size=DESKTOP), visit("/rules/", maja)
    host.page.get_by_label("4", exact=True).check()
    host.page.get_by_label("300").check()
    host.button("Create the table").click()
    link = host("#link").input_value()
    host.link("Invite by name, email or QR code").click()
    host("#invitee").fill("maja")
    host("#invitee").press("Enter")
    expect(host("#notices")).to_have_text("Maja is invited.")
    expect(host("#qr")).not_to_have_js_property("naturalWidth", 0)
    host.shoot("inviting", [PHONE])
    found = host.violations()
    host.link("Close").click()
    expect(member("#news")).to_contain_text("Anna invites you")
    member.shoot("tables/invitation_mail.txt")
    member.link("To the table").click()
    member.button("Sit down").click()
    expect(host("#seat-list")).to_contain_text("Maja")
    quitter, boor = visit(link), visit(link)
    for person, name in ((quitter, "Quintus"), (boor, "Bruno")):
        person.page.get_by_label("Your name").fill(name)
        person.button("Sit down").click()
        expect(host("#seat-list")).to_contain_text(name)
    host.shoot("full-table", [PHONE])
    with locked_table(Table.objects.get().pk) as table:  # a head start keeps the evening short
        table.hold(rummy.Game(table.game.rules, (280, 280, 0, 0)))
    host.button("Start the game").click()
    expect(member("#hand label")).to_have_count(7)

    # One drops and returns, while the host is typing.
    host("#text").fill("Var är du?")
    member.page.goto("about:blank")
    expect(host("#s2")).to_have_accessible_name(re.compile("Away"))
    host.shoot("away")
    member.page.goto(link)
    expect(host("#s2")).not_to_have_accessible_name(re.compile("Away"))
    expect(host("#text")).to_be_focused()
    host.page.keyboard.press("Enter")
    expect(member("#lines")).to_have_text("Anna: Var är du?")
    expect(host("#text")).to_have_value("")

    # One quits.
    quitter.link("Menu").click()
    quitter.page.get_by_text("Leave the table").click()
    quitter.shoot("leaving")
    quitter.button("Leave").click()
    expect(host("#s3")).to_have_accessible_name(re.compile("A computer has stepped in"))

    # One is reported and banned.
    boor.link("Chat").click()
    boor("#text").fill("Idioter!")
    boor.button("Send").click()
    expect(member("#notices")).to_have_text("Bruno: Idioter!")
    member.link("Chat").click()
    member("#people > summary").click()
    bruno = member("#people details").filter(has_text="Bruno")
    bruno.locator("summary").click()
    bruno.locator("[name^=why]").fill("Rude")
    member.shoot("chat")
    found += member.violations()
    bruno.get_by_role("button", name="Report").click()
    expect(member("#notices")).to_contain_text("Thank you")
    member.link("Close").click()
    moa = visit("/admin/", factories.moderator(), size=DESKTOP)
    moa.shoot("admin")
    moa.link("Open reports").click()
    moa("#result_list tbody a").first.click()
    expect(moa(".field-chat_around")).to_contain_text("Bruno: Idioter!")
    moa.shoot("admin-report")
    moa.link("Moderate").click()
    moa.page.get_by_label("Banned").check()
    moa.page.get_by_label("Reason").fill("Insults")
    moa.shoot("admin-measure")
    moa.button("Moderate").click()
    expect(boor("main")).to_contain_text("You are banned from Spelbordet Reason: Insults")
    expect(host("#s4")).to_have_accessible_name(re.compile("A computer has stepped in"))

    # The rest finish, and play again.
    play_to_the_end([host, member], "evening")
    host.button("Rematch").click()
    member.button("Join the rematch").click()
    for person in (host, member):
        expect(person("#hand label")).to_have_count(13)
    assert Table.objects.count() == 2
    assert found == []


def test_the_lobby_is_live_and_a_quick_game_starts_by_itself(visit, server, anna, maja):
    watcher, opener = visit("/lobby/", maja), visit("/lobby/", anna)
    opener.button("Quick rated game").click()
    expect(watcher("#lobby")).to_contain_text("Anna")
    watcher.shoot("lobby")
    opener.shoot("quick-waiting")
    watcher.button("Quick rated game").click()
    expect(opener("#clock")).to_have_text(re.compile(r"0:5\d"))
    opener.shoot("clock", [(360, 640), (640, 360)])
    opener.link("Menu").click()
    opener.button("Propose a pause").click()
    expect(watcher("#status-bar")).to_contain_text("Anna would like to pause.")
    watcher.shoot("proposal")
    assert watcher.violations() == []
    watcher.button("Agree").click()
    expect(opener("#status-bar")).to_contain_text("The game is paused until everyone is back.")
    expect(opener("#clock")).to_have_count(0)
    opener.button("Play on").click()
    expect(watcher("#status-bar")).to_contain_text("Anna would like to play on.")
    watcher.button("Play on").click()
    expect(opener("#clock")).to_be_visible()


def test_a_lost_seat_is_claimed_and_the_table_is_told(visit, server, anna, bo):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2, spectators=False))
    joining.join(table.pk, bo, "Bo")
    host = visit(table, anna)
    host.button("Start the game").click()
    expect(host("#hand")).to_be_visible()
    lost = visit(table)
    lost.shoot("claim")
    lost.button("I am Bo").click()
    host.button("Let them in").click()
    expect(host("#notices")).to_have_text("Bo is back in another browser.")
    expect(lost("#hand label")).to_have_count(13)


def test_signing_up_from_the_table_comes_back_to_the_seat(visit):
    me = visit("/")
    me.button("Play against the computer").click()
    expect(me("#hand label")).to_have_count(13)
    hand, address = me.cards("#hand"), me.page.url
    me.link("Menu").click()
    me.link("Sign up").click()
    for field, text in [
        ("username", "Märta"),
        ("email", "m@example.org"),
        ("password1", factories.PASSWORD),
        ("password2", factories.PASSWORD),
    ]:
        me(f"[name={field}]").fill(text)
    me.button("Sign up").click()
    expect(me.page).to_have_url(address)
    expect(me("#hand label")).to_have_count(13)
    assert me.cards("#hand") == hand
