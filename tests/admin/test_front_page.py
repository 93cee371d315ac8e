import re
from datetime import date, datetime, time, timedelta

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Site
from games import rummy
from games.models import Outcome, Table
from games.pages import activity
from games.pages.chart import stacked_bars
from games.tables import create, results, seats
from games.tables.create import TableSetup
from tests.factories import client_of, table_at, won_against
from tests.positions import DIG

from .pages import list_url


def move_back(table, days, at=time(0, 30)):
    """Half past midnight in Sweden is the day before in UTC."""
    then = timezone.make_aware(datetime.combine(timezone.localdate() - timedelta(days), at))
    Table.objects.filter(pk=table.pk).update(created_at=then, moved_at=then)


def test_the_figures_are_what_the_docs_say(moa, anna, bo, maja):
    move_back(won_against(anna, ["easy"]), 30)
    move_back(won_against(anna, [bo]), 29)
    move_back(table_at([bo, anna], *DIG), 5, time(23, 30))
    move_back(table_at([bo, anna], *DIG), 1)
    results.close_table(create.create_table(bo, TableSetup(rummy.Rules(), 2)).pk, Outcome.ABANDONED)
    results.close_table(table_at([maja, "easy"], *DIG).pk, Outcome.ABANDONED)
    won_against(maja, ["easy"])
    seats.leave(table_at([maja, anna], *DIG, rated=True).pk, anna)
    days = moa.get("/admin/").context["days"]
    assert len(days) == 30
    assert {(timezone.localdate() - d.day).days: d[1:] for d in days if any(d[1:])} == {
        29: (1, 1, 1, 0),
        5: (0, 2, 0, 1),
        1: (0, 2, 0, 0),
        0: (1, 1, 2, 1),
    }


def test_only_today_is_counted_again(anna):
    activity.last_days()
    won_against(anna, ["easy"])
    with CaptureQueriesContext(connection) as queries:
        assert activity.last_days()[-1].finished == 1
    assert sum("games_table" in query["sql"] for query in queries) == 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plans")
def test_no_figure_reads_a_whole_table(db):
    with CaptureQueriesContext(connection) as queries:
        activity.last_days()
    players, games = (
        str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall())
        for query in queries[:2]
    )
    assert "SCAN" not in players + games
    assert "created_at>? AND created_at<?" in players
    assert "moved_at>? AND moved_at<?" in games


@pytest.mark.parametrize(("highest", "top"), [(0, 2), (3, 4), (13, 16), (17, 20), (2001, 4000)])
def test_a_chart_ends_at_a_round_number(highest, top):
    assert stacked_bars([(date(2026, 1, 1), highest // 2, highest - highest // 2)]).top == top


def test_the_charts_need_no_inline_style_and_have_no_decimal_comma(moa, anna):
    won_against(anna, ["easy"])
    page = moa.get("/admin/", headers={"Accept-Language": "sv"}).text
    assert page.count('height="50.00%"') == 3
    assert not re.search(r' style=|="\d+,\d+%', page)


def test_every_page_is_under_one_heading(root, moa):
    def menu(client):
        sections = client.get("/admin/").context["app_list"]
        return {str(s["name"]): [page["admin_url"] for page in s["models"]] for s in sections}

    pages = [page for section in menu(root).values() for page in section]
    assert sorted(pages) == sorted(map(list_url, admin.site._registry))
    assert len(menu(root)["People"]) == 4
    assert list(menu(moa)) == ["From the players", "People", "Games", "Clubs", "Results"]
    assert "Leaderboards" in root.get("/admin/games/").text


def test_a_page_with_no_session_asks_for_the_banner(client, anna):
    assert 'hx-get="/banner/" hx-trigger="every' in client.get("/").text
    assert "/banner/" not in client_of(anna).get("/").text
    Site.objects.create(banner_en="Back <at> noon")
    reply = client.get("/banner/")
    assert re.fullmatch(r'<p id="banner" .*hx-swap-oob.*>Back &lt;at&gt; noon</p>', reply.text)
    assert not reply.cookies
