"""After any refused form, the message is in sight and has the focus, and what was typed stays."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from accounts import moderation
from games import rummy
from games.challenges.services import challenge_from
from games.lobby import saved_rules
from games.models import Season, Sheet
from tests import clubs
from tests.factories import guest, won_against

from .scenes import account, waiting

SIZE = (360, 640)
BAD_NAME = "!!!"
# Their routes, with why no text that can be typed into them is refused by a page.
NEVER_REFUSED = {
    "table-say": "goes by socket, where the field keeps both its text and the focus",
    "table-invite": "likewise",
    "table-report": "likewise",
}
TYPED_INTO = """(fields) => fields.map((field) => field.form?.getAttribute("action") ?? "")"""
TEXT_FIELDS = "textarea, input:not([type], [readonly]), [type=text], [type=password], [type=email]"
SEND = """({form}) => [...form.elements]
  .findLast((e) => e.matches(".button:not([formaction], [name=strike], [type=button]), .default"))
  .click()"""


def cases():
    """Return who opens which page, what they fill in, and the button that they press."""
    anna, maja, bo, nameless = account("Anna"), account("Maja"), guest("Bo"), guest()
    root = account("Root", is_staff=True, is_superuser=True)
    own, farmor, _ = clubs.club_of(anna, "Farmor", bo)
    clubs.services.start_season(own, "Hösten")
    saved_rules.save(anna, rummy.Rules(target=300), "Farmors")
    Season.objects.create(name="Ett")
    club, table = own.club.get_absolute_url(), waiting(anna)
    sheet = Sheet.objects.create(names=["A", "B"], rules_text="swedish", keeper=anna)
    evening = clubs.evening_of(own, [own], seated=False).get_absolute_url()
    too_many_cards = {"hand": "13", "save_as": "Stora"}
    passwords = {"password1": "kort", "password2": "kort"}
    return [
        (anna, "/tables/", {"listed": True, "save_as": "Lobbyn"}),
        (anna, "/tables/", {"save_as": "Farmors"}),
        (anna, f"/t/{table.code}/settings/", too_many_cards),
        (anna, "/play/", {"opponents": "3", **too_many_cards}),
        (anna, table.get_absolute_url(), {"name": BAD_NAME}),
        (anna, "/our-rules/set/?preset=chansa", {"save_as": "Farmors"}),
        (None, "/clubs/", {"club": "Söndag", "name": BAD_NAME}),
        (None, club, {"name": "Bo"}),
        (None, evening, {"name": BAD_NAME}),
        (None, table.get_absolute_url(), {"name": BAD_NAME}),
        (nameless, won_against(nameless, ["easy"]).get_absolute_url(), {"name": BAD_NAME}),
        (
            None,
            challenge_from(won_against(anna, ["easy"]).pk, anna, 1).get_absolute_url(),
            {"name": BAD_NAME},
        ),
        (bo, "/accounts/", {"name": BAD_NAME}),
        (None, "/score-sheet/", {"name1": "Åsa", "name2": "Åsa"}),
        (anna, sheet.get_absolute_url(), {"score1": "85", "score2": "femton"}),
        (None, "/study/", {"record": "Round 1\nHand 1: 1X"}),
        (None, "/feedback/", {"text": " "}),
        (anna, "/friends/", {"name": "Ingen"}),
        (anna, f"{club}settings/", {"club": "Ny", "hand": "13"}),
        (anna, f"{club}settings/", {"season": "Hösten"}),
        (anna, f"{club}members/", {"name": "Farmor"}),
        (anna, f"{club}members/{farmor.pk}/", {"name": "Bo"}),
        (anna, club, {"text": " "}),
        (anna, f"{club}next/", {"text": "Hos farmor", "day": "2020-01-05"}),
        (anna, f"{club}sheet/", {"member": False}),
        (anna, f"{club}past/", {"games": "igår Anna 500, Bo 20"}),
        (anna, f"{club}past/seasons/", {"first": "2020-01-01", "season": "Våren"}),
        (anna, f"{club}past/champions/", {"year": "1998", "name": BAD_NAME}),
        (anna, f"{evening}settings/", {"name": " "}),
        (None, "/accounts/signup/", {"username": "Anna", "email": "ny@example.org", **passwords}),
        (None, "/accounts/login/", {"login": "Anna", "password": "fel"}),
        (None, moderation.reset_path(maja), passwords),
        (anna, "/accounts/email/", {"email": anna.email, "password": "fel"}),
        (anna, "/accounts/password/change/", {"oldpassword": "fel", **passwords}),
        (anna, "/accounts/erase/", {"password": "fel"}),
        (root, f"/admin/accounts/user/{bo.pk}/sanction/", {"kind": "lift", "reason": "Nog"}),
        (root, "/admin/games/season/add/", {"name": "Ett"}),
    ]


def field_named(me, name):
    return me(f'[name="{name}"]:not([type=hidden], meta, button)')


def fill_in(me, name, value):
    field = field_named(me, name).first
    if isinstance(value, bool):
        field.set_checked(value)
    elif field.get_attribute("type") == "radio":
        me(f'[name="{name}"][value="{value}"]').check()
    elif field.evaluate("field => field.tagName") == "SELECT":
        field.select_option(value)
    else:
        field.fill(value)
    return field


def routes_with_text(me):
    paths = me(TEXT_FIELDS).evaluate_all(TYPED_INTO)
    return {resolve(urlsplit(path or me.page.url).path).url_name for path in paths}


@pytest.mark.sweep
def test_every_refusal_is_seen_and_keeps_what_was_typed(visit):
    people, offered, refused = {}, set(), set()
    for user, url, values in cases():
        me = people[user] = people.get(user) or visit("/", user, size=SIZE)
        me.page.goto(url)
        me("main details").evaluate_all("all => all.forEach((details) => (details.open = true))")
        offered |= routes_with_text(me)
        field = [fill_in(me, name, value) for name, value in values.items()][-1]
        with me.page.expect_response(lambda response: response.request.method == "POST") as sent:
            field.evaluate(SEND)
        refused.add(resolve(urlsplit(sent.value.url).path).url_name)
        message = me(":is(.errorlist, #notices .error, #saving-question):focus")
        expect(message, url).to_be_in_viewport(ratio=1)
        me.shoot(f"refused-{len(refused)}")
        for name, value in values.items():
            if isinstance(value, str) and value.strip() and "password" not in name:
                shown = field_named(me, name).evaluate_all(
                    "all => all.filter((f) => f.type !== 'radio' || f.checked).map((f) => f.value)"
                )
                assert shown[:1] == [value], (user, url, name)
    assert offered - refused == NEVER_REFUSED.keys() & offered


@pytest.mark.parametrize("has_scripts", [True, False])
def test_an_error_about_the_rules_goes_when_saved_rules_are_picked(visit, anna, has_scripts):
    saved_rules.save(anna, rummy.Rules(), "Farmors")
    me = visit("/play/", anna, size=SIZE, java_script_enabled=has_scripts)
    me(".house-rules summary").click()
    me("[name=opponents][value='3']").check()
    me("[name=hand]").select_option("13")
    me.button("Deal").click()
    expect(me(".errorlist:focus")).to_be_in_viewport(ratio=1)
    me.button("Farmors").click()
    expect(me(".errorlist")).to_have_count(0)
