from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Daily, DailyEntry, Table
from tests.games.daily.test_daily import play_out
from tests.games.rummy.test_shuffle import swap_two_cards

from .person import DESKTOP

SIZES = [(360, 640), DESKTOP]


def test_the_deal_of_the_day_is_checked_once_its_seed_is_open(visit, anna):
    today = Daily.objects.create(day=timezone.localdate(), seed="ab" * 32, bot_seed=1, due_at=None)
    me = visit("/daily/", anna)
    me.shoot("daily-before", SIZES)
    me.button("Play today's deal").click()
    expect(me("#hand label")).to_have_count(13)
    me.page.wait_for_load_state()
    table = Table.objects.get()
    with transaction.atomic():  # so that the server's expert makes no move in between
        play_out(Table.objects.select_for_update().get())
    me.page.reload()
    expect(me("#fair")).to_have_text("Your browser can check the deal once it has closed.")
    me.shoot("daily-summary", SIZES)

    yesterday = Daily.objects.create(day=today.day - timedelta(1), seed=today.seed, due_at=None)
    DailyEntry.objects.update(daily=yesterday)
    Table.objects.update(daily=yesterday, finished_at=timezone.now() - timedelta(1))
    for url in (table.get_absolute_url(), "/daily/"):
        me.page.goto(url)
        expect(me("#fair")).to_have_class("checked")
    me.shoot("daily-checked", SIZES, whole=True)
    me.page.route(
        "**/record.txt", lambda route: route.fulfill(body=swap_two_cards(route.fetch().text()))
    )
    me.page.reload()
    expect(me("#fair")).to_have_class("failed")
