"""Two people at a rated table, and what each is told."""

from playwright.sync_api import expect

from games import rummy
from games.tables import create, joining
from games.tables.create import TableSetup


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
