from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts import personal_data, relations
from accounts.guests import merge_guest
from accounts.models import Bond, Site
from games import bots, rummy
from games.background import cleanup, due
from games.common.times import at_time, end_of
from games.daily import results
from games.daily import services as daily
from games.models import Daily, DailyEntry, Review, Seat, Table
from games.rummy.record import read_record, replay
from tests import clubs
from tests.factories import account, client_of, fresh, guest, make
from tests.pages import named_cards, notices, post, sign_in, sign_up

pytestmark = pytest.mark.django_db


def play_out(table):
    while not (table := fresh(table)).game.round_over:
        move = bots.choose(rummy.seat_view(table.game, table.game.turn), "medium", 0)
        make(table, f"{table.game.turn} {move}")
    return table


def test_everyone_plays_the_same_deal_against_the_same_expert_once(anna, maja):
    assert client_of(anna).post("/daily/").url == client_of(anna).post("/daily/").url
    requests = []
    for table in (daily.get_or_create_table(anna), daily.get_or_create_table(maja)):
        if table.game.turn == 1:
            make(table, "1 draw", f"1 discard {table.game.stock[0]}")
        requests.append(due.claim(table.pk).requests)
    assert (requests[0], Table.objects.count()) == (requests[1], 2)
    assert set(Seat.objects.exclude(level=0).values_list("name", flat=True)) == {"Vera"}
    assert "no hints at this table" in notices(
        post(client_of(anna), daily.get_or_create_table(anna), "hint", sure="yes")
    )


def test_the_days_deal_is_closed_to_everyone_until_the_day_is_over(monkeypatch, anna, maja, client):
    table, unfinished = play_out(daily.get_or_create_table(anna)), daily.get_or_create_table(maja)
    url, own, seed = table.get_absolute_url(), client_of(anna), Daily.objects.get().seed
    root = client_of(account("Root", is_staff=True, is_superuser=True))
    assert (
        f"You scored {table.game.totals[0]}, which ranks 1 of 1".replace("-", "−")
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


def scored(player, score, days_ago=0):
    table = daily.get_or_create_table(player)
    day = Daily.objects.get_or_create(day=timezone.localdate() - timedelta(days=days_ago))[0]
    DailyEntry.objects.filter(table=table).update(score=score, daily=day)
    return table


def named(field):
    return [(row.name, row.score) for row in field.rows]


def test_a_guest_takes_part_and_signing_up_gives_no_second_try(client, anna, maja, bo):
    assert client.post("/daily/").url == client.post("/daily/").url
    sign_up(client, "Dora")
    assert DailyEntry.objects.get(user__name="Dora").ranked
    for player, score in ((anna, 120), (maja, 40), (bo, 80)):
        scored(player, score)
    assert "which ranks 2 of 3" in client_of(bo).get("/daily/").text
    merge_guest(bo, cleo := account("Cleo"))
    assert DailyEntry.objects.get(user=cleo).table == daily.get_or_create_table(cleo)
    assert "ranks 3 of 3" in client_of(maja).get("/daily/").text


def test_friends_and_club_members_are_named_and_strangers_only_counted(anna, maja, bo):
    stranger, rude = account("Okänd"), account("Ful")
    clubs.club_of(anna, bo, rude)
    relations.set_relation(anna, maja.pk, Bond.FRIEND, wanted=True)
    relations.set_relation(rude, anna.pk, Bond.BLOCK, wanted=True)
    for player, score in ((anna, 20), (maja, 40), (bo, -80), (stranger, 300), (rude, 25)):
        scored(player, score)
    page = client_of(anna).get("/daily/")
    field = page.context["todays_field"]
    assert named(field) == [("Maja", 40), ("You", 20), ("Bo", -80)]
    assert (sum(bar.people for bar in field.bars), "Okänd" in page.text) == (5, False)
    (own,) = (bar for bar in field.bars if bar.is_own)
    assert own.low <= 20 < own.low + field.step
    assert named(client_of(stranger).get("/daily/").context["todays_field"]) == [("You", 300)]


def test_the_eight_computers_are_marks_and_the_line_to_share_has_no_score(anna):
    scored(anna, 37)
    while claimed := daily.claim_unscored():
        assert "Share your result" not in client_of(anna).get("/daily/").text
        day, level = claimed
        daily.save_computer_score(day.day, level, [10, 90, 37, 0, 15, 120, 60, 200][level - 1])
    page = client_of(anna).get("/daily/")
    field = page.context["todays_field"]
    assert sorted(level for bar in field.bars for level in bar.levels) == [*range(1, 9)]
    assert page.context["share_line"] == "●○◐●●○○○ I beat 3 of the 8 computers"
    assert not anna.awards.exists()


def test_where_guests_may_not_play_signing_in_leads_back_to_the_deal(client):
    site = Site.load()
    site.guests = False
    site.save()
    assert client.post("/daily/").url == "/accounts/login/?next=/daily/"


def test_the_page_has_yesterdays_list_and_a_calendar_but_no_score_of_todays(anna, maja):
    for player, score, days_ago in ((anna, 35, 40), (anna, -15, 1), (maja, 60, 1), (maja, 777, 0)):
        scored(player, score, days_ago)
    page = client_of(anna).get("/daily/?month=x")
    field = page.context["yesterdays_field"]
    assert (named(field), field.people, page.context["todays_field"]) == ([("You", -15)], 2, None)
    assert (
        "You scored −15, which ranks 2 of 2 among people." in page.text,
        ">777<" in page.text,
    ) == (
        True,
        False,
    )
    assert client_of(anna).get("/players/Maja/").context["records"] == []
    assert f'/t/{page.context["yesterday"].entry.table.code}/replay/">Replay' in page.text
    oldest = client_of(anna).get("/daily/?month=0001-01").context
    played = [day for week in oldest["weeks"] for day in week if day and day.entry]
    assert (played[0].day, played[0].entry.score) == (timezone.localdate() - timedelta(days=40), 35)
    assert (oldest["month_before"], bool(oldest["month_after"])) == (None, True)


def test_a_try_that_is_finished_after_midnight_is_not_ranked_and_says_so(time_machine, anna, maja):
    play_out(daily.get_or_create_table(maja))
    table, day = daily.get_or_create_table(anna), timezone.localdate()
    client, url = client_of(anna), table.get_absolute_url()
    before = client.get("/daily/").text
    assert f'href="{url}">Play on' in before
    assert f"Finish before {at_time(end_of(day))} to be ranked" in before
    assert "uses up the day" in client.get(url).text

    time_machine.move_to(timezone.now() + timedelta(days=1))
    assert client.post("/daily/", {"day": day}).url == "/daily/"  # from the page left open
    assert Table.objects.count() == 2
    assert [row.code for row in client.get("/").context["tables"]] == [table.code]
    for page in ("/", "/daily/"):
        assert "is over, so it will not be ranked" in client.get(page).text
    assert f'href="{url}">Play on' in client.get("/daily/").text
    play_out(table)
    page = client.get("/daily/")
    assert [entry.user for entry in results.listed_entries(day)] == [maja]
    assert "You finished after the deal had closed, so it is not ranked." in page.text


def test_an_upgrade_unranks_the_late_finishes(anna, maja):
    for player, late_by in ((anna, 0), (maja, -1)):
        table = scored(player, 50)
        finished_at = results.today_for(player).deadline + timedelta(seconds=late_by)
        Table.objects.filter(pk=table.pk).update(finished_at=finished_at)
    import_module("games.migrations.0023_unrank_late_deals").unrank_late_deals(apps, None)
    assert [entry.user for entry in DailyEntry.objects.filter(ranked=True)] == [maja]


@pytest.mark.parametrize("then", ["stays", "is erased", "played in another browser"])
def test_a_browser_whose_guest_has_seen_the_deal_gives_no_ranked_try(client, anna, bo, then):
    if then == "played in another browser":
        daily.get_or_create_table(bo)
        client = client_of(bo)
    else:
        client.post("/daily/")
    if then == "is erased":
        personal_data.erase(DailyEntry.objects.get().user)
    sign_in(client, "Anna")
    assert "so your try will not be ranked" in client.get("/daily/").text
    client.post("/daily/")
    assert not anna.daily_entries.get().ranked


def test_looking_as_a_guest_in_the_middle_of_a_try_unranks_it(client, anna):
    daily.get_or_create_table(anna)
    client.post("/daily/")
    sign_in(client, "Anna")
    assert not anna.daily_entries.get().ranked


def test_two_accounts_share_a_tablet_and_a_guest_spoils_only_later_tries_that_day(
    client, time_machine, anna, maja
):
    for player in (anna, maja):
        sign_in(client, player.name)
        client.post("/daily/")
        scored(player, 50)
        client.post("/accounts/logout/")
    client.post("/daily/")
    sign_in(client, "Anna")
    time_machine.move_to(timezone.now() + timedelta(days=1))
    client.post("/daily/")
    assert [entry.ranked for entry in DailyEntry.objects.filter(user__is_guest=False)] == [True] * 3


def test_a_merge_unranks_a_try_that_the_guest_could_have_rehearsed(anna, maja):
    early, late = guest(), guest()
    daily.get_or_create_table(early)
    for player in (anna, maja):
        Table.objects.filter(pk=scored(player, 50).pk).update(finished_at=timezone.now())
    daily.get_or_create_table(late)
    merge_guest(early, anna)
    merge_guest(late, maja)
    assert [player.daily_entries.get().ranked for player in (anna, maja)] == [False, True]
