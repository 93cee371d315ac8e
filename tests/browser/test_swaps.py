"""The pages that swap a part of themselves. They share a file, and so a server, to save time."""

import re
import time
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games import rummy
from games.lobby import saved_rules
from games.models import Connection, Invitation, Sheet, Study, Table
from games.tables import create
from games.tables.create import TableSetup
from tests.factories import won_against
from tests.positions import TWO_ROUNDS
from tests.services import wait_until

from .network import add_latency, record_page_loads
from .person import DESKTOP, PHONE

GRANDMAS = rummy.parse_rules("nordic, target=300, out_bonus=25")


@pytest.fixture
def study(db):
    return Study.objects.create(text=TWO_ROUNDS)


def expect_position(person, round_number, at):
    query = f"?round={round_number}&at={at}&as=0"
    expect(person.page).to_have_url(re.compile(f"{re.escape(query)}$"))
    expect(person("#table")).to_have_attribute("data-place", query)
    expect(person("#slider")).to_have_value(str(at))


def start_sheet(visit, **options):
    keeper = visit("/score-sheet/", **options)
    keeper("[name=name1]").fill("Åsa")
    keeper("[name=name2]").fill("Bo")
    keeper("[name=name2]").press("Enter")
    expect(keeper("#entry")).to_be_visible()
    keeper.page.wait_for_load_state()
    return keeper


def test_every_quick_tap_in_a_replay_counts(visit, study):
    me = visit(study, reduced_motion="no-preference")
    loads = record_page_loads(me)
    me.page.evaluate(
        """() => new MutationObserver(() => (window.hasFlown = true))
            .observe(document.querySelector("#air"), { childList: true })"""
    )
    add_latency(me, 300)
    me("#forward").click(click_count=10)
    expect_position(me, 2, 3)
    assert me.page.evaluate("window.hasFlown")
    expect(me("#forward")).to_be_focused()
    me("#back").click(click_count=5)
    expect_position(me, 1, 5)
    for key in ["ArrowRight"] * 12 + ["ArrowLeft"] * 2:  # the end stops it after eight
        me.page.keyboard.press(key)
    expect_position(me, 2, 4)
    assert loads == []


def test_a_step_that_failed_is_shown_and_not_made_later(visit, study):
    me = visit(study)
    me.page.context.set_offline(True)
    me("#slider").fill("4")
    expect(me("#swap-error")).to_contain_text("No connection")
    expect(me("#slider")).to_have_value("0")
    me.shoot("swap-error-replay", [PHONE, DESKTOP])
    me.page.context.set_offline(False)
    me("#forward").click()
    expect_position(me, 1, 1)
    expect(me("#swap-error")).to_be_empty()


def test_the_coachs_progress_is_polled_until_the_review_is_done(visit, study):
    leased = timezone.now() + timedelta(hours=1)
    study.reviews.create(seat=1, wanted=4, due_at=leased)
    me = visit(study, size=DESKTOP)
    loads = record_page_loads(me)
    me("#forward").click()
    expect_position(me, 1, 1)
    me.page.context.set_offline(True)
    expect(me("#swap-error")).to_contain_text("No connection")
    me.page.context.set_offline(False)
    study.reviews.update(wanted=9)
    expect(me("#progress")).to_have_attribute("max", "9")
    assert me("#swap-error").inner_text() == ""
    study.reviews.update(wanted=0, due_at=None)
    expect(me("#coach")).to_contain_text("no clear mistake")
    expect_position(me, 1, 1)
    assert loads == []


def test_the_leaderboards_keep_their_addresses_and_one_socket(visit, anna):
    won_against(anna, ["easy"])
    me = visit("/top/", anna)
    loads, sockets = record_page_loads(me), Connection.objects.values_list("pk", flat=True)
    first_socket = wait_until(sockets.first)
    me.link("This week").press("Enter")
    expect(me("#period-week")).to_have_attribute("aria-current", "true")
    expect(me("#period-week")).to_be_focused()
    assert (me.page.url.endswith("period=week"), loads) == (True, [])
    me.shoot("top-swapped", [PHONE, DESKTOP])

    with me.page.expect_event("load"):
        me.page.evaluate("history.back()")
    expect(me("#period-all")).to_have_attribute("aria-current", "true")
    wait_until(lambda: sockets.count() == 1 and sockets.first() not in (None, first_socket))
    assert me.page.evaluate("sessionStorage.getItem('htmx-history-cache')") is None
    with me.page.expect_event("load"):
        me.page.evaluate("history.forward()")
    expect(me("#period-week")).to_have_attribute("aria-current", "true")

    me.link("This month").click()
    expect(me("#period-month")).to_have_attribute("aria-current", "true")
    me.page.goto("/privacy/")
    me.page.go_back()
    expect(me("h1")).to_have_text("Leaderboard")
    me.link("This week").click()
    expect(me("#period-week")).to_have_attribute("aria-current", "true")
    me.button("Svenska").click()
    expect(me("html")).to_have_attribute("lang", "sv")
    expect(me("#period-week")).to_have_attribute("aria-current", "true")


def test_a_score_sheet_is_kept_without_loading_the_page(visit):
    me = start_sheet(visit)
    loads, address = record_page_loads(me), me.page.url
    me("[name=score1]").fill("60")
    me("[name=score2]").fill("fem")
    me.button("Save").click()
    expect(me("#id_score2_error")).to_be_focused()
    expect(me("#swap-error")).to_be_empty()
    me("[name=score2]").fill("5")
    me.button("Save").click()
    expect(me("tbody b")).to_have_text(["60", "5"])
    expect(me.button("Cards Bo")).to_be_visible()

    me.link("Correct round 1").click()
    expect(me("#entry")).to_be_focused()
    expect(me.page).to_have_url(f"{address}?round=1#entry")
    me.shoot("sheet-correcting", [PHONE, DESKTOP])
    me.button("Cross out this round").click()
    expect(me("tbody b")).to_have_count(0)
    expect(me.page).to_have_url(address)
    assert loads == []


def test_a_failed_swap_is_explained_in_swedish_and_loses_nothing(visit):
    me = start_sheet(visit, locale="sv-SE")
    me("[name=score1]").fill("60")
    me("[name=score2]").fill("5")
    for answer, explanation in [
        (lambda route: route.abort(), "Ingen anslutning"),
        (lambda route: route.fulfill(status=502, body="Bad gateway"), "Något gick fel"),
        (lambda route: route.fulfill(status=403), "Sidan är inaktuell"),
        (lambda route: route.fulfill(status=400, body="<!doctype html>"), "Något gick fel"),
    ]:
        me.page.route(me.page.url, answer, times=1)
        me("#save").click()
        expect(me("#swap-error")).to_contain_text(explanation)
    me.shoot("swap-error-sheet", [PHONE, DESKTOP])
    assert me.violations() == []

    me("#rounds").evaluate("rounds => (rounds.dataset.ownErrors = '')")
    me.page.route(me.page.url, lambda route: route.abort(), times=1)
    me("#save").evaluate(
        """(save) => new Promise((done) => {
            document.addEventListener("htmx:sendError", () => done());
            save.click();
        })"""
    )
    assert "Ingen anslutning" not in me("#swap-error").inner_text()

    me("#save").click()
    expect(me("tbody b")).to_have_text(["60", "5"])
    assert Sheet.objects.get().rounds == [[60, 5]]


def test_friends_come_and_go_and_a_lost_session_leads_to_signing_in(visit, anna, maja):
    me = visit("/friends/", anna)
    loads = record_page_loads(me)
    me("#name").fill("Majja")
    me("#name").press("Enter")
    expect(me("#notices")).to_have_text("No player has that name.")
    expect(me("#name")).to_have_value("Majja")
    me("#name").fill("Maja")
    me("#name").press("Enter")
    expect(me("#known")).to_contain_text("Maja")
    expect(me("#name")).to_have_value("")
    expect(me("#notices")).to_have_text("Maja is on your list of friends.")
    me.shoot("friends-swapped", [PHONE, DESKTOP])
    me.button("Remove").press("Enter")
    expect(me("#known")).not_to_contain_text("Maja")
    expect(me("#known")).to_be_focused()
    assert loads == []

    me.page.context.clear_cookies(name="sessionid")
    me("#name").fill("Maja")
    me("#name").press("Enter")
    expect(me.page).to_have_url(re.compile("/accounts/login/"))
    expect(me("#notices")).to_contain_text("You need an account")


@pytest.mark.parametrize("scripts", [True, False])
def test_saved_rules_leave_the_opponents_as_chosen(visit, anna, scripts):
    saved_rules.save(anna, GRANDMAS, "Mormors")
    saved_rules.save(anna, rummy.Rules(), "Vanliga")
    me = visit("/play/", anna, java_script_enabled=scripts)
    loads = record_page_loads(me)
    me("[name=opponents][value='3']").check()
    me("[name=level][value='7']").check()
    me("#rule-fields summary").click()
    me("[name=save_as]").fill("Nya")
    me.button("Mormors").click()
    expect(me("[name=preset][value=nordic]")).to_be_checked()
    assert bool(loads) != scripts
    if scripts:
        expect(me("[name=whole_pile] :checked")).to_contain_text("(default)")
        me.shoot("saved-rules", [PHONE, DESKTOP])
    me("[name=save_as]").press("Enter")
    expect(me("#hand")).to_be_visible()
    table = Table.objects.get()
    assert [seat.level for seat in table.seating] == [0, 7, 7, 7]
    assert table.game.rules == saved_rules.load(anna)["Nya"] == GRANDMAS


def test_saved_rules_are_used_in_a_tables_settings_and_then_removed(visit, anna):
    saved_rules.save(anna, GRANDMAS, "Mormors")
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2))
    me = visit(f"/t/{table.code}/settings/", anna)
    me("[name=seats][value='4']").check()
    me.button("Mormors").click()
    expect(me("[name=preset][value=nordic]")).to_be_checked()
    expect(me("[name=seats][value='4']")).to_be_checked()
    me.page.reload()
    expect(me("[name=preset][value=nordic]")).to_be_checked()

    me("#site-menu summary").click()
    me.link("Settings").click()
    me.page.wait_for_load_state()
    loads = record_page_loads(me)
    me.button("Remove").click()
    expect(me("#saved-rules")).to_be_empty()
    assert (list(saved_rules.load(anna)), loads) == ([""], [])


def test_a_double_tap_removes_only_one_row(visit, anna):
    for name in ("Farfars", "Mormors"):
        saved_rules.save(anna, GRANDMAS, name)
    me = visit(reverse("account"), anna)
    me.button("Remove").first.scroll_into_view_if_needed()
    box, posts = me.button("Remove").first.bounding_box(), []
    point = box["x"] + 10, box["y"] + 10
    me.page.clock.install()  # a busy machine could not keep the time
    me.page.clock.pause_at(time.time() + 1)
    me.page.mouse.click(*point)
    expect(me("#saved-rules li")).to_have_count(1)
    me.page.on("request", lambda request: posts.append(request.url))
    me.page.clock.run_for(300)
    me.page.mouse.click(*point)
    me.page.evaluate("fetch(location.href).then(() => {})")  # comes after any that the tap made
    assert posts == [me.page.url]
    me.page.clock.run_for(1700)
    me.page.mouse.click(*point)
    expect(me("#saved-rules li")).to_have_count(0)


def test_an_invitation_that_came_by_socket_is_dismissed_at_a_table(visit, anna, maja):
    own, other = (create.create_table(host, TableSetup(rummy.Rules(), 2)) for host in (anna, maja))
    me, her = visit(own, anna), visit(other, maja)
    loads = record_page_loads(me)
    her.page.request.post(
        f"/t/{other.code}/invite/",
        form={
            "name": "Anna",
            "csrfmiddlewaretoken": her("[name=csrfmiddlewaretoken]").first.input_value(),
        },
    )
    me.button("No thanks").click()
    expect(me("#news .paper")).to_have_count(0)
    assert (Invitation.objects.get().declined, loads) == (True, [])
