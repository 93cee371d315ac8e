"""Nobody is dealt into a rating, a clock or rules that they have not been shown."""

import re

import pytest

from games import rummy
from games.clubs import playing, services
from games.models import Status
from games.tables import hosting
from games.tables.create import TableSetup
from games.tables.rematch import join_rematch
from tests import clubs
from tests.factories import client_of, fresh, open_connection, waiting, won_against
from tests.pages import notices, page, post

TO_300 = TableSetup(rummy.Rules(target=300), 2)


def terms_in(markup):
    return re.search(r'name="terms"[^>]* value="(\w+)"', markup)[1]


def changes_in(markup):
    return re.findall(r"<dt>([^<]*)</dt><dd><del>(.*?)</del> <ins>(.*?)</ins>", markup)


def starts(user, table):
    client_of(user).post(f"/t/{table.code}/start/")
    return fresh(table).is_running


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({"rated": "on"}, ("Rated game", "No", "Yes")),
        ({"clock": 30}, ("Clock", "No clock", "30 seconds a turn")),
        ({"jokers": "on"}, ("Jokers", "No", "Yes")),
    ],
)
def test_the_deal_waits_until_a_change_has_been_shown_for_ten_seconds(
    fields, shown, anna, maja, wait
):
    table = waiting(anna, maja)
    open_connection(maja.pk, table.pk)
    assert "Waiting for Maja to see" in post(client_of(anna), table, "settings", **fields).text
    wait(table, seconds=60)
    assert "must have seen the changes" in notices(post(client_of(anna), table, "start"))
    assert changes_in(page(maja, table)) == [shown]
    wait(table, seconds=9)
    assert not starts(anna, table)
    wait(table, seconds=1)
    assert changes_in(page(maja, table)) == [shown]
    assert starts(anna, table)


def test_accepting_frees_the_deal_at_once_but_not_from_an_old_tab(anna, maja):
    table = waiting(anna, maja)
    hosting.change_setup(table.pk, anna, TO_300)
    old = terms_in(page(maja, table))
    hosting.change_setup(table.pk, anna, TableSetup(TO_300.rules, 2, rated=True))
    shown = post(client_of(maja), table, "terms", terms=old, accept="yes").text
    assert [now for _, _, now in changes_in(shown)] == ["Yes", "300"]
    assert not starts(anna, table)
    post(client_of(maja), table, "terms", terms=terms_in(shown), accept="yes")
    assert starts(anna, table)


def test_other_settings_and_a_change_that_is_taken_back_hold_nothing_up(anna, maja):
    table = waiting(anna, maja)
    for setup in (TO_300, TableSetup(rummy.Rules(), 3, spectators=False)):
        hosting.change_setup(table.pk, anna, setup)
    assert starts(anna, table)


def test_sitting_down_from_a_page_with_the_old_terms_is_refused(anna, maja):
    old = terms_in(page(maja, table := waiting(anna)))
    hosting.change_setup(table.pk, anna, TO_300)
    refused = post(client_of(maja), table, "join", terms=old)
    assert "just been changed" in notices(refused)
    post(client_of(maja), table, "join", terms=terms_in(refused.text))
    assert [seat.user for seat in fresh(table).people] == [anna, maja]


def test_a_rematch_whose_terms_were_changed_shows_that_before_it_deals(anna, maja, wait):
    rematch = join_rematch((old := won_against(anna, [maja])).pk, anna)
    hosting.change_setup(rematch.pk, anna, TO_300)
    shown = post(client_of(maja), old, "rematch").text
    assert [now for _, _, now in changes_in(shown)] == ["300"]
    assert wait(rematch, seconds=9).status == Status.WAITING
    assert wait(rematch, seconds=1).status == Status.PLAYING


def test_a_clubs_table_waits_two_minutes_and_then_starts_without_one_who_never_looked(anna, wait):
    members = clubs.club_of(anna, *clubs.guests(2))
    for member in members:
        table = playing.play_now(member)
        open_connection(member.user_id, table.pk)
    services.change_club(members[0], "Familjen", TO_300.rules)
    for member in members[:2]:
        assert [now for _, _, now in changes_in(page(member.user, table))] == ["300"]
    wait(table, seconds=119)
    assert not starts(anna, table)
    wait(table, seconds=1)
    assert starts(anna, table)
    assert [seat.user for seat in fresh(table).seating] == [m.user for m in members[:2]]
