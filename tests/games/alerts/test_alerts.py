import logging
from datetime import timedelta
from urllib.error import HTTPError

import pytest
from django.db import OperationalError
from django.test import Client

from accounts import mail
from accounts.models import Mail, User
from games.alerts import errors, services
from games.background import disk, watch
from games.models import Alert, Table, Trouble
from games.pages import views
from tests.factories import account, client_of, moderator, table_at
from tests.faults.conftest import serve  # noqa: F401
from tests.games.push.conftest import NOON, running_service, send, service, subscribe  # noqa: F401
from tests.mail_server import NOT_NOW, smtp_server
from tests.positions import LONG
from tests.server import fetch, free_port, wait_until

# ruff: noqa: F811


@pytest.fixture
def admin(db, monkeypatch):
    monkeypatch.setattr(errors, "_unreported", type(errors._unreported)())
    monkeypatch.setattr(disk, "LOW", 0)
    moderator()
    return account("Root", is_staff=True, is_superuser=True, language="sv")


def look_and_send():
    watch.look()
    mail.send_queued()


def test_a_500_is_mailed_once_a_day_with_no_word_of_its_own(
    admin, mailbox, monkeypatch, time_machine
):
    def fail(*args):
        raise ValueError("bo@example.org holds QS at /t/abcdefgh/")

    monkeypatch.setattr(views, "render", fail)
    time_machine.move_to(NOON, tick=False)
    for hours, told in [(0, 1), (0, 1), (23, 1), (2, 2)]:
        time_machine.shift(timedelta(hours=hours))
        assert Client(raise_request_exception=False).get("/rules/").status_code == 500
        look_and_send()
        assert len(mailbox) == told
    time_machine.shift(timedelta(days=2))
    look_and_send()
    assert [letter.recipients for letter in mailbox] == [[admin.email]] * 2
    assert mailbox[0]["Subject"].strip() == "Spelbordet: Ett fel har inträffat på sajten."
    page = client_of(admin).get("/admin/").text
    assert "ValueError (games.pages.views.rules) ×4" in page
    assert "ValueError (games.pages.views.rules)" in mailbox[0].get_content()
    for text in (page, mailbox[0].get_content()):
        assert [word for word in ("bo@", " QS", "abcdefgh") if word in text] == []
    time_machine.shift(timedelta(days=6))
    watch.look()
    assert not Alert.objects.exists()


def test_strangers_cause_no_alert(admin, client):
    assert client.get("/", headers={"Host": "elsewhere.example.org"}).status_code == 400
    assert client.get("/nowhere/").status_code == 404
    assert Client(enforce_csrf_checks=True).post("/play/").status_code == 403
    watch.look()
    assert not Alert.objects.exists()


def test_an_error_waits_while_the_database_is_down(admin, monkeypatch):
    def fail(*args):
        raise OperationalError

    logging.getLogger("games").error("It failed", exc_info=KeyError())
    with monkeypatch.context() as outage:
        outage.setattr(watch, "report", fail)
        with pytest.raises(OperationalError):
            watch.look()
    watch.look()
    assert ([a.detail for a in Alert.objects.all()], errors.has_unreported()) == (
        ["KeyError"],
        False,
    )


def test_many_kinds_of_error_give_only_so_many_mails(admin, mailbox):
    for number in range(services.MOST_ERRORS_A_DAY + 5):
        services.report(Trouble.ERROR, f"Error{number}")
    services.report(Trouble.DISK)
    assert Mail.objects.count() == services.MOST_ERRORS_A_DAY + 1


def test_a_nearly_full_disk_is_told_of_but_no_phone_is_woken(
    admin, subscribe, send, monkeypatch, time_machine
):
    time_machine.move_to(NOON + timedelta(hours=15), tick=False)
    phone, usage = subscribe(admin), disk.shutil.disk_usage("/")
    User.objects.update(language="sv")
    monkeypatch.setattr(disk, "LOW", 1024 * disk.MB)
    for megabytes in (1100, 1000, 900):
        left = usage._replace(total=20_000 * disk.MB, free=megabytes * disk.MB)
        monkeypatch.setattr(disk.shutil, "disk_usage", lambda path, left=left: left)
        watch.look()
        assert Alert.objects.exists() == (megabytes < 1024)
    send()
    assert phone == []
    send(4 * 3600)
    assert [(n["body"], n["url"]) for n in phone] == [("Disken är nästan full.", "/admin/")]


def test_mail_that_does_not_leave_is_told_of_by_a_notice(
    admin, mailbox, subscribe, send, time_machine
):
    time_machine.move_to(NOON, tick=False)
    User.objects.update(language="en")
    phone, mailbox.at_data = subscribe(admin), NOT_NOW
    mail.queue("bo@example.org", "sv", "tables/invitation_mail.txt")
    for _ in range(4):
        look_and_send()
        send(1800)
    assert [notice["body"] for notice in phone] == ["Mail does not leave the site."]
    assert Mail.objects.count() == 2  # the admin's own waits too


def test_a_running_server_tells_of_an_error_by_itself(serve, anna, bo):
    account("Root", is_staff=True, is_superuser=True)
    table, port = table_at([anna, bo], *LONG), free_port()
    Table.objects.update(snapshot={"hands": "QS"})
    with smtp_server(port) as received:
        server = serve(EMAIL_URL=f"smtp://127.0.0.1:{port}")
        with pytest.raises(HTTPError, match="500"):
            fetch(server.url + table.get_absolute_url())
        letter = wait_until(lambda: next((m for m in received if "error" in m["Subject"]), None))
    assert f"{server.url}/admin/" in letter.get_content()
    assert table.code not in letter.get_content()
