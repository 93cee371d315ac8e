"""Two people at a rated table, and what each is told."""

from playwright.sync_api import expect

from games import rummy
from games.tables import create, joining
from games.tables.create import TableSetup
from tests.factories import waiting
from tests.services import wait_until

from .person import DESKTOP, PHONE

HIDE = "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
SHOW = "delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))"


def test_the_menu_follows_the_settings_and_asks_before_a_resignation(visit, anna, maja):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2))
    joining.join(table.pk, maja, "Maja")
    host, other = visit(table, anna), visit(table, maja)
    host.link("Change rules and seats").click()
    host.page.get_by_label("Rated game").check()
    host.button("Save").click()
    expect(other("#table-rules")).to_contain_text("Rated")
    host("#start").click()
    expect(other("#hand")).to_be_visible()
    other.link("Menu").click()
    other.page.get_by_text("Resign the game").click()
    other.shoot("resigning")
    other.button("Resign").click()
    expect(other("#prompt")).to_have_text("Anna won this time")
    expect(host("#prompt")).to_have_text("You won!")
    expect(host("#rating")).to_contain_text("+")
    expect(other("#rating")).to_contain_text("−")
    host.shoot("won-by-resignation")
    other.shoot("resigned")
    assert host.violations() + other.violations() == []


def test_changed_terms_count_as_shown_only_on_a_page_that_is_in_sight(visit, anna, maja):
    table = waiting(anna, maja)
    host, guest = visit(table, anna), visit(table, maja)
    guest.wait_for_socket()
    guest.page.evaluate(HIDE)
    host.page.goto(f"/t/{table.code}/settings/")
    host("[name=rated]").check()
    host("[name=clock][value='30']").check()
    host.button("Save").click()
    expect(guest("#changes ins")).to_have_text(["Yes", "30 seconds a turn"])
    expect(host("#unaware")).to_have_text("Waiting for Maja to see the changes.")
    assert (maja.seats.get().told_at, host("#start").count()) == (None, 0)
    guest.page.evaluate(SHOW)
    wait_until(lambda: maja.seats.get().told_at)
    guest.shoot("changed-terms", [PHONE, DESKTOP])
    guest.button("I’m still in").click()
    expect(guest("#changes")).to_have_count(0)
    host.move(host("#start"))
