"""A fault of the operator's loses no mail and blames no player, and the admin is told of it."""

from datetime import timedelta

import pytest
import time_machine
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from accounts import mail
from accounts.models import Mail
from spelbordet import environment
from tests.factories import client_of, moderator
from tests.mail_server import ACCEPT, smtp_server
from tests.pages import notices, sign_up
from tests.server import free_port, spelbordet

pytestmark = pytest.mark.django_db

OPERATORS = {
    "554 5.7.1 <bo@example.org>: Relay access denied": "does not pass on mail",
    "554 Relay access denied": "does not pass on mail",
    "550 relay not permitted": "does not pass on mail",
    "530 5.7.0 Authentication required": "may need a name and password",
    "550 5.4.5 Daily user sending quota exceeded": "a limit has been reached",
    "550 5.1.0 <x@example.org>: Sender address rejected: User unknown": "SPELBORDET_MAIL_FROM",
    "550 Sender verify failed: no such user": "SPELBORDET_MAIL_FROM",
    "554 5.7.1 Client host blocked": "Client host blocked",
    "550 No": "did not take the mail",
    "450 4.1.1 User unknown": "did not take the mail",
}
RECIPIENTS = [
    "550 5.1.1 <bo@example.org>: Recipient address rejected: User unknown in relay recipient table",
    "553 5.1.3 Not a valid address",
    "550 Unknown user",
]


@pytest.fixture
def mailbox(mailbox, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    return mailbox


def queue_one():
    mail.queue("bo@example.org", "en", "tables/invitation_mail.txt")
    mail.send_queued()


def front_page():
    return client_of(moderator()).get("/admin/").text


def assert_mail_waits_and_the_admin_reads(words, caplog):
    queue_one()
    assert Mail.objects.count() == 1
    assert "could not be sent. Try again" in notices(sign_up(client_of(None), "Bo"))
    for told in (front_page(), caplog.text):
        assert (words in told, "bo@example.org" in told) == (True, False)


@pytest.mark.parametrize("step", ["at_rcpt", "at_data"])
@pytest.mark.parametrize("reply", OPERATORS)
def test_mail_outlasts_a_refusal_that_is_not_of_its_recipient(mailbox, caplog, step, reply):
    setattr(mailbox, step, reply)
    assert_mail_waits_and_the_admin_reads(OPERATORS[reply], caplog)
    setattr(mailbox, step, ACCEPT)
    Mail.objects.update(due_at=timezone.now())
    mail.send_queued()
    assert (len(mailbox), Mail.objects.count()) == (1, 0)


@pytest.mark.parametrize("reply", RECIPIENTS)
def test_an_unknown_recipient_is_no_fault_of_the_sites(mailbox, reply):
    mailbox.at_rcpt = reply
    queue_one()
    assert "Correct the address" in notices(sign_up(client_of(None), "Bo"))
    assert (Mail.objects.count(), "Failing" in front_page()) == (0, False)


@pytest.mark.parametrize(
    ("password", "words"), [("lösen", "a letter such as ö"), ("wrong", "refuses the name or")]
)
def test_mail_outlasts_a_bad_password(mailbox, settings, caplog, password, words):
    settings.EMAIL_PORT = free_port()
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", password
    refusal = AuthResult(success=False, handled=False)
    with smtp_server(settings.EMAIL_PORT, auth_require_tls=False, authenticator=lambda *_: refusal):
        assert_mail_waits_and_the_admin_reads(words, caplog)


def test_mail_outlasts_a_sender_that_is_no_address(mailbox, settings, caplog):
    settings.DEFAULT_FROM_EMAIL = "Spelbordet, Umeå"
    assert_mail_waits_and_the_admin_reads("SPELBORDET_MAIL_FROM", caplog)


@pytest.mark.parametrize("name", ["Kortklubben, Umeå", '"Kortklubben, Umeå"'])
def test_the_senders_name_may_hold_a_comma(mailbox, settings, monkeypatch, name):
    monkeypatch.setenv("SPELBORDET_MAIL_FROM", f"{name} <kort@example.org>")
    settings.DEFAULT_FROM_EMAIL = environment.sender("SPELBORDET_MAIL_FROM", "")
    queue_one()
    [sender] = mailbox[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ("Kortklubben, Umeå", "kort@example.org")


def test_mail_is_tried_at_least_every_hour_for_a_week(monkeypatch):
    monkeypatch.setattr(mail, "deliver", lambda send: mail.Delivery.FAILED)
    queue_one()
    with time_machine.travel(started := timezone.now(), tick=False) as clock:
        while waiting := Mail.objects.first():
            assert waiting.due_at - timezone.now() <= timedelta(hours=1)
            clock.move_to(waiting.due_at)
            mail.send_queued()
        assert (timezone.now() - started).days == 7


def test_with_no_mail_server_no_mail_is_logged():
    send = (
        "from django.core.mail import send_mail; print(send_mail('Hej', '/t/x/', None, ['a@b.se']))"
    )
    done = spelbordet("shell", "-v0", "-c", send)
    assert done.stdout + done.stderr == "1\n"
