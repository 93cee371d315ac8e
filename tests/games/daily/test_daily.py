from datetime import timedelta

import pytest
from django.utils import timezone

from games import bots, rummy
from games.background import cleanup, due
from games.daily import services as daily
from games.models import Daily, DailyEntry, Review, Table
from games.rummy.record import read_record, replay
from tests.factories import account, client_of, fresh, make
from tests.pages import named_cards, notices, post

pytestmark = pytest.mark.django_db


def play_out(table):
    while not (table := fresh(table)).game.round_over:
        move = bots.choose(rummy.seat_view(table.game, table.game.turn), "medium", 0)
        make(table, f"{table.game.turn} {move}")
    return table


def test_everyone_plays_the_same_deal_against_the_same_expert_once(anna, maja, bo):
    assert client_of(bo).post("/daily/").url.startswith("/accounts/login/")
    assert client_of(anna).post("/daily/").url == client_of(anna).post("/daily/").url
    requests = []
    for table in (daily.get_or_create_table(anna), daily.get_or_create_table(maja)):
        if table.game.turn == 1:
            make(table, "1 draw", f"1 discard {table.game.stock[0]}")
        requests.append(due.claim(table.pk).requests)
    assert (requests[0], Table.objects.count()) == (requests[1], 2)
    assert "only for games against" in notices(
        post(client_of(anna), daily.get_or_create_table(anna), "hint", sure="yes")
    )


def test_the_days_deal_is_closed_to_everyone_until_the_day_is_over(monkeypatch, anna, maja, client):
    table, unfinished = play_out(daily.get_or_create_table(anna)), daily.get_or_create_table(maja)
    url, own, seed = table.get_absolute_url(), client_of(anna), Daily.objects.get().seed
    root = client_of(account("Root", is_staff=True, is_superuser=True))
    assert (
        f"You scored {table.game.totals[0]}, which is place 1 of 1".replace("-", "−")
        in own.get("/daily/").text
    )
    closed = [
        own.get(f"{url}record.txt"),
        own.get(f"{url}replay/"),
        own.post(f"{url}replay/", {"review": ""}),
        own.post(f"{url}replay/"),
    ]
    assert {response.status_code for response in closed} == {403}
    assert (Review.objects.count(), Table.objects.count()) == (0, 2)
    assert not named_cards(client.get(url).text)
    for page in (
        own.get("/accounts/export/"),
        own.get("/daily/"),
        root.get(f"/admin/games/table/{table.pk}/change/"),
    ):
        assert (seed in page.text, "discard " in page.text) == (False, False)

    tomorrow = timezone.localdate() + timedelta(days=1)
    monkeypatch.setattr(timezone, "localdate", lambda: tomorrow)
    record = own.get(f"{url}record.txt").text
    assert (seed in record, replay(read_record(record)).fair) == (True, True)
    cleanup.clean_up()
    finished = play_out(fresh(unfinished))  # a deal that was begun may be finished
    assert DailyEntry.objects.get(user=maja).score == finished.game.totals[0]
