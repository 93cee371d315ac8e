"""Subscriptions, what a push service answers, and mail where no push arrives."""

from pathlib import Path
from threading import Thread

import pytest
from django.utils.http import http_date

from accounts.models import Mail
from games.background import backup_reading, backups, restoring
from games.models import Clock, Notice, PushKey, PushSettings, Subscription
from tests import pages
from tests.factories import client_of, guest, make, table_at, won_against
from tests.positions import LONG
from tests.push_service import HANG, encode

from .conftest import NOON

pytestmark = pytest.mark.django_db(transaction=True)  # events follow the commit


@pytest.fixture
def turn_for(maja):
    return lambda user: make(
        table_at([maja, user], *LONG, clock=Clock.DAY), "1 draw", "1 discard KD"
    )


def mails(user):
    return Mail.objects.filter(to=user.email).count()


def test_a_turn_goes_to_every_browser_and_then_by_no_mail(anna, turn_for, subscribe, send):
    phone, tablet = subscribe(anna), subscribe(anna)
    turn_for(anna)
    assert phone.asked == 0  # the move has waited for no service
    send()
    assert (phone.titles, tablet.titles, mails(anna)) == (["Your turn"], ["Your turn"], 0)
    assert phone[0]["key"] in phone.client.get("/notices/").text
    assert phone[0]["authorization"] == tablet[0]["authorization"]  # signed once an hour


@pytest.mark.parametrize(
    ("status", "is_kept"), [(404, False), (410, False), (403, True), (413, True)]
)
def test_a_refused_turn_is_mailed(status, is_kept, anna, turn_for, subscribe, send):
    phone = subscribe(anna)
    phone.answers.append((status, {}))
    turn_for(anna)
    for _ in range(2):
        send(600)
    assert (phone.asked, mails(anna), Subscription.objects.exists()) == (1, 1, is_kept)


def test_one_browser_that_takes_it_is_enough_and_gets_it_once(anna, turn_for, subscribe, send):
    phone, tablet = subscribe(anna), subscribe(anna)
    tablet.answers += [(503, {}), (410, {})]
    turn_for(anna)
    for _ in range(3):
        send(60)
    assert (len(phone), tablet.asked, mails(anna), Subscription.objects.count()) == (1, 2, 0, 1)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "120"}, 120),
        ({"Retry-After": http_date(NOON.timestamp() + 90)}, 90),
        ({}, 30),
    ],
)
def test_too_many_requests_waits_with_all_for_that_browser_alone(
    headers, seconds, anna, bo, turn_for, subscribe, send
):
    phone, others = subscribe(anna), subscribe(bo)
    phone.answers.append((429, headers))
    turn_for(anna)
    send(0)
    for user in (anna, bo):
        turn_for(user)
    send(seconds - 1)
    assert (phone.asked, len(others)) == (1, 1)
    send(1)
    assert (phone.titles, mails(anna)) == (["Your turn"] * 2, 0)


def test_a_service_that_keeps_failing_gives_way_to_mail(anna, turn_for, subscribe, send):
    phone = subscribe(anna)
    phone.answers += [(500, {})] * 10
    turn_for(anna)
    for seconds in (0, 10, 20, 40, 80):
        send(seconds)
    assert (phone.asked, mails(anna)) == (5, 0)
    for _ in range(2):
        send(160)
    assert (phone.asked, mails(anna)) == (6, 1)


def test_a_redirect_is_not_followed(anna, turn_for, subscribe, send, service):
    phone, elsewhere = subscribe(anna), service.new_device()
    phone.answers.append((307, {"Location": elsewhere.endpoint}))
    turn_for(anna)
    send()
    assert (phone.asked, elsewhere.asked) == (1, 0)


def test_a_service_that_hangs_holds_up_no_other(anna, bo, turn_for, subscribe, send, service):
    stuck, phone = subscribe(anna), subscribe(bo)
    stuck.answers.append((HANG, {}))
    for user in (anna, bo):
        turn_for(user)

    def release():
        while not phone:
            service.released.wait(0.01)
        service.released.set()

    Thread(target=release, daemon=True).start()
    send()
    service.released.clear()
    assert (len(stuck), len(phone)) == (1, 1)


def test_a_turn_that_is_turned_off_as_a_notice_is_still_mailed(anna, turn_for, subscribe, send):
    phone = subscribe(anna)
    PushSettings.objects.update(muted=["turn"])
    turn_for(anna)
    send()
    assert (phone, mails(anna)) == ([], 1)


def test_a_service_that_is_no_longer_allowed_is_not_called(
    anna, turn_for, subscribe, send, settings
):
    phone = subscribe(anna)
    settings.PUSH_HOSTS = []
    turn_for(anna)
    send()
    assert (phone.asked, mails(anna)) == (0, 1)


@pytest.mark.parametrize(
    "spoilt",
    [
        {"endpoint": "https://example.org/push"},
        {"endpoint": ""},
        {"p256dh": encode(b"\4" + bytes(64))},
        {"p256dh": "kort"},
        {"auth": "\0" * 22},
    ],
)
def test_a_bad_subscription_is_refused_in_a_sentence(spoilt, bo, service):
    device = service.new_device()
    answer = client_of(bo).post(
        "/notices/on/", {"endpoint": device.endpoint, **device.keys, **spoilt}
    )
    assert (answer.status_code, answer.text[-1], Subscription.objects.count()) == (400, ".", 0)


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../../etc", "", "Europe"])
def test_an_unknown_time_zone_gives_the_sites(zone, bo, subscribe):
    assert "Europe/Stockholm" in subscribe(bo, time_zone=zone).client.get("/notices/").text


@pytest.mark.parametrize(
    "way", ["turned off", "signed out", "new password", "signed out from afar"]
)
def test_notices_end_with_the_browsers_access(way, anna, turn_for, subscribe, send):
    tablet = subscribe(anna)
    if way == "new password":
        anna.set_password("another one")
        anna.save()
    elif way == "signed out from afar":
        client_of(anna).post(f"/accounts/browsers/{anna.browsers.get().pk}/sign-out/")
    else:
        tablet.client.post("/notices/off/" if way == "turned off" else "/accounts/logout/")
    turn_for(anna)
    send()
    assert (tablet, mails(anna)) == ([], 1)


def test_a_shared_tablet_gets_the_notices_of_whoever_has_it(anna, bo, turn_for, subscribe, send):
    won_against(bo, ["easy"])
    tablet = subscribe(bo)
    pages.sign_in(tablet.client, "Anna")
    assert tablet.endpoint not in tablet.client.get("/notices/").text
    for user in (anna, bo):
        turn_for(user)
    send()
    assert tablet == []
    tablet.client.post("/accounts/logout/", follow=True)
    turn_for(bo)
    send()
    assert tablet.titles == ["Your turn"]


@pytest.mark.parametrize("way", ["signs up", "signs in", "uses a code"])
def test_notices_follow_a_guest_who_becomes_another(way, anna, bo, turn_for, subscribe, send):
    won_against(bo, ["easy"])
    phone = subscribe(bo, time_zone="Europe/Helsinki")
    if way == "signs up":
        page = pages.sign_up(phone.client, "Bosse", guest="same")
    elif way == "signs in":
        page = pages.sign_in_as_the_guest(phone.client, "Anna")
    else:
        page = pages.use_code(phone.client, pages.code_link(client_of(guest("Bosse"))), join="")
    turn_for(player := page.context["player"])
    send()
    assert (phone.titles, PushSettings.objects.get().user) == (["Your turn"], player)


def test_a_backup_brings_the_key_and_the_subscriptions_back(
    anna, turn_for, subscribe, send, tmp_path
):
    phone = subscribe(anna)
    phone.client.post("/notices/try/")
    send()
    backups.back_up(file := Path(tmp_path, "backup.jsonl.gz"))
    for model in (PushKey, Subscription):
        model.objects.all().delete()
    restoring.restore(backup_reading.inspect(file))
    turn_for(anna)
    send()
    assert phone.titles == ["Spelbordet", "Your turn"]
    assert phone[0]["key"] == phone[1]["key"]


def test_the_worker_is_the_same_for_everyone(anna, client):
    scripts = [c.get("/service-worker.js?language=sv") for c in (client, client_of(anna))]
    assert scripts[0].text == scripts[1].text
    assert "Ingen anslutning" in scripts[0].text
    assert (anna.browsers.count(), len(scripts[1].cookies)) == (0, 0)
    assert "no-cache" in scripts[0]["Cache-Control"]


def test_a_notice_that_cannot_be_written_holds_up_no_other(anna, turn_for, subscribe, send, caplog):
    phone = subscribe(anna)
    Notice.objects.create(user=anna, kind="unknown", due_at=NOON)
    turn_for(anna)
    send()
    assert (phone.titles, "could not be prepared" in caplog.text) == (["Your turn"], True)
