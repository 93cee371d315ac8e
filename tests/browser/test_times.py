"""Times are the reader's own."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.common.times import end_of
from games.models import Table
from games.tables import votes
from tests.factories import fresh, table_at
from tests.positions import MID_GAME

NEW_YORK = ZoneInfo("America/New_York")


@pytest.mark.parametrize(("locale", "shown"), [("en-GB", "Yesterday"), ("sv-SE", "I går")])
def test_a_swedish_morning_is_the_evening_before_in_new_york(visit, anna, bo, locale, shown):
    table_at([anna, bo], *MID_GAME)
    Table.objects.update(moved_at=datetime(2026, 12, 31, 3, 34, tzinfo=UTC))
    me = visit("/rules/", anna, timezone_id=NEW_YORK.key, locale=locale)
    me.page.clock.set_fixed_time(datetime(2026, 12, 31, 12, tzinfo=NEW_YORK))
    me.page.goto("/my-tables/")
    expect(me("time")).to_have_text(f"{shown} 22:34")


def test_the_deal_of_the_day_says_when_it_closes_for_the_reader(visit):
    closes = end_of(timezone.localdate())
    me = visit("/daily/", timezone_id=NEW_YORK.key)
    expect(me("#deal header")).to_contain_text(f"at {closes.astimezone(NEW_YORK):%H:%M}.")
    without_scripts = visit("/daily/", timezone_id=NEW_YORK.key, java_script_enabled=False)
    expect(without_scripts("#deal header")).to_contain_text(f"at 00:00 {closes:%Z}.")


def test_a_time_that_comes_by_socket_is_the_readers_too(visit, anna, bo):
    table = table_at([anna, bo], *MID_GAME)
    votes.agree(table.pk, 2, "pause")
    me = visit(table, anna, timezone_id="Asia/Tokyo")
    me.wait_for_socket()
    me("#agree").click()
    expect(me("#status-bar time")).to_be_visible()
    until = fresh(table).paused_until + timedelta(hours=9)
    assert me("#status-bar time").inner_text().endswith(f"{until:%H:%M}")
