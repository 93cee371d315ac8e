"""What is said about mail, against a real SMTP server."""

import re
from datetime import timedelta

import environ
import pytest
from allauth.account.models import EmailAddress
from bs4 import BeautifulSoup
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts import mail, moderation, personal_data
from accounts.models import Mail, Measure, Site, User
from games.background import cleanup
from tests.factories import PASSWORD, client_of, moderator, won_against
from tests.mail_server import ACCEPT, HANG, NEVER, NOT_NOW, self_signed, smtp_server
from tests.pages import link_in, notices, sign_in, sign_up
from tests.server import free_port

pytestmark = pytest.mark.django_db

NEW = "new@example.org"
SAID = {ACCEPT: "We have sent", NOT_NOW: "Try again", NEVER: "Correct the", HANG: "Try again"}


@pytest.fixture
def mailbox(mailbox, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    return mailbox


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    return self_signed(tmp_path_factory.mktemp("tls"))


@pytest.fixture(params=["smtp", "smtp+tls", "smtp+ssl"])
def any_mailbox(request, settings, monkeypatch, tls):
    (context, certificate), port = tls, free_port()
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    for name, value in environ.Env.email_url_config(f"{request.param}://127.0.0.1:{port}").items():
        setattr(settings, name, value)
    settings.SENDS_MAIL = True
    options = {"smtp+tls": {"tls_context": context}, "smtp+ssl": {"ssl_context": context}}
    with smtp_server(port, **options.get(request.param, {})) as mailbox:
        yield mailbox
    assert all(message.came_over_tls == (request.param != "smtp") for message in mailbox)


def resend(client, email=NEW):
    return client.post("/accounts/confirm-email/", {"email": email}, follow=True)


def reset(client, email=NEW, **options):
    return client.post("/accounts/password/reset/", {"email": email}, follow=True, **options)


def change(client, email=NEW):
    fields = {"email": email, "password": PASSWORD, "action_add": ""}
    return client.post("/accounts/email/", fields, follow=True)


def queue_one():
    mail.queue(NEW, "en", "tables/invitation_mail.txt")
    mail.send_queued()


def address_of(user):
    return User.objects.get(pk=user.pk).email


@pytest.mark.parametrize("reply", SAID)
@pytest.mark.parametrize("way", ["sign-up", "taken", "reset", "unknown", "change"])
def test_a_mail_is_claimed_only_if_the_server_took_it(client, settings, mailbox, anna, way, reply):
    mailbox.at_rcpt, settings.EMAIL_TIMEOUT = reply, 0.2 if reply is HANG else 10
    page = {
        "sign-up": lambda: sign_up(client, "Bo"),
        "taken": lambda: sign_up(client, "Bo", email=anna.email),
        "reset": lambda: reset(client, anna.email),
        "unknown": lambda: reset(client),
        "change": lambda: change(client_of(anna)),
    }[way]()
    assert SAID[reply] in notices(page)
    claims = page.text.lower().replace("could not be sent", "").count(" sent ")
    assert claims == len(mailbox) == (reply == ACCEPT)
    assert address_of(anna) == anna.email


@pytest.mark.parametrize("step", ["at_rcpt", "at_data"])
def test_queued_mail_waits_unless_it_is_taken_or_refused_for_good(settings, any_mailbox, step):
    waiting = {}
    for reply in SAID:
        setattr(any_mailbox, step, reply)
        settings.EMAIL_TIMEOUT = 0.2 if reply is HANG else 10
        queue_one()
        waiting[reply] = Mail.objects.all().delete()[0]
    assert (waiting, len(any_mailbox)) == ({ACCEPT: 0, NOT_NOW: 1, NEVER: 0, HANG: 1}, 1)


@pytest.mark.parametrize("any_mailbox", ["smtp+tls", "smtp+ssl"], indirect=True)
def test_mail_waits_while_the_servers_certificate_is_not_trusted(any_mailbox, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    queue_one()
    assert (Mail.objects.count(), Site.load().mail_error) == (1, "encryption")


def test_the_link_can_be_asked_for_again_at_once_only_after_a_failure(client, mailbox):
    mailbox.at_rcpt = NOT_NOW
    sign_up(client, "Bo")
    mailbox.at_rcpt = ACCEPT
    assert "We have sent" in notices(resend(client))
    assert ("three minutes" in notices(resend(client)), len(mailbox)) == (True, 1)
    cache.clear()
    resend(client)
    assert len(mailbox) == 2


@pytest.mark.parametrize("typo", ["nwe@example.org", "taken"])
def test_a_typo_in_the_address_can_be_corrected(mailbox, anna, bo, typo):
    client, typo = client_of(bo), anna.email if typo == "taken" else typo
    assert f'value="{typo}"' in sign_up(client, "Bosse", email=typo).text
    resend(client, NEW.upper())
    assert [message.recipients for message in mailbox] == [[typo], [NEW]]
    client_of(None).post(link_in(mailbox[0]))
    assert not EmailAddress.objects.filter(verified=True).exists()
    user = client.post(link_in(mailbox[1]), follow=True).context["user"]
    assert (user.name, user.email, user.check_password(PASSWORD)) == ("Bosse", NEW, True)
    assert not User.objects.filter(is_guest=True).exists()


def test_signing_in_leads_back_to_the_correction_and_nothing_else_does(client, mailbox):
    sign_up(client_of(None), "Bo", email="nwe@example.org")
    assert "Sign in to get the link" in resend(client).text
    sign_in(client, "Bo")
    resend(client)
    assert [message.recipients for message in mailbox] == [["nwe@example.org"], [NEW]]


@pytest.mark.parametrize("state", ["confirmed", "banned"])
def test_a_confirmed_or_banned_address_cannot_be_corrected(client, mailbox, state):
    sign_up(client, "Bo")
    if state == "confirmed":
        client_of(None).post(link_in(mailbox[0]))
    else:
        User.objects.update(banned=True)
    resend(client, "other@example.org")
    assert User.objects.get().email == NEW


def test_a_correction_to_a_taken_address_looks_the_same_and_takes_nothing(client, mailbox, anna):
    sign_up(client, "Bo")
    page = resend(client, anna.email)
    assert ("We have sent" in notices(page), f'value="{anna.email}"' in page.text) == (True, True)
    assert "already has an account" in mailbox[1].get_content()
    assert User.objects.get(email=anna.email) == anna


def test_an_unconfirmed_sign_up_gives_up_its_name_after_three_days(settings, mailbox):
    for name, hours in {"late": 73, "new": 71, "confirmed": 73, "no-server": 73}.items():
        settings.ACCOUNT_EMAIL_VERIFICATION = "none" if name == "no-server" else "mandatory"
        sign_up(client_of(None), name, email=f"{name}@example.org")
        User.objects.filter(name=name).update(date_joined=timezone.now() - timedelta(hours=hours))
    client_of(None).post(link_in(mailbox[2]))
    cleanup.clean_up()
    assert set(User.objects.values_list("name", flat=True)) == {"new", "confirmed", "no-server"}


def test_an_address_changes_when_it_is_confirmed(mailbox, anna):
    client = client_of(anna)
    for email in ("nwe@example.org", NEW, NEW):
        change(client, email)
    assert (address_of(anna), len(mailbox)) == (anna.email, 2)
    client.post(link_in(mailbox[1]))
    assert (address_of(anna), EmailAddress.objects.get().email) == (NEW, NEW)


def test_with_no_mail_server_an_address_changes_at_once(anna, maja):
    client = client_of(anna)
    assert "already registered" in change(client, maja.email).text
    page = change(client)
    assert (notices(page), "confirmed" in page.text) == ("Your address has been changed.", False)
    assert sign_in(client_of(None), NEW).context["user"].email == NEW
    assert not sign_in(client_of(None), anna.email).context["user"].is_authenticated


def test_with_no_mail_server_the_reset_page_says_to_ask_a_moderator(client, anna):
    for page in (client.get("/accounts/password/reset/"), reset(client, anna.email)):
        assert ("Ask a moderator" in page.text, " sent " in page.text) == (True, False)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_no_address_is_changed_to_that_of_a_banned_player(client, mailbox, anna, maja, is_deleted):
    majas = client_of(maja)
    change(majas, anna.email)
    moderation.sanction(anna, Measure.BAN, "Cheating", moderator())
    if is_deleted:
        personal_data.erase(anna)
        sign_up(client, "Bo")
        for page in (change(majas, anna.email.upper()), resend(client, anna.email.upper())):
            assert "cannot be used here" in page.text
    assert "cannot be used here" in notices(majas.post(link_in(mailbox[0]), follow=True))
    assert address_of(maja) == maja.email


def test_a_mail_program_can_unsubscribe_with_one_click(mailbox, anna):
    mail.queue(anna.email, "en", "tables/invitation_mail.txt", mail.stop_link_for(anna))
    mail.send_queued()
    field, value = mailbox[0]["List-Unsubscribe-Post"].split("=")
    assert (field, value) == ("List-Unsubscribe", "One-Click")
    link = dict(mailbox[0].raw_items())["List-Unsubscribe"].strip().strip("<>")
    assert Client(enforce_csrf_checks=True).post(link, {field: value}).status_code == 200
    assert not User.objects.get().wants_turn_mail


def test_links_in_mail_ignore_the_port_in_the_host_header(client, settings, mailbox, anna):
    for email in (anna.email, NEW):
        reset(client, email, headers={"Host": "localhost:4444"})
    assert [link_in(m).startswith(f"{settings.LINK_BASE}/accounts/") for m in mailbox] == [1, 1]


def sign_in_by_code(client, mailbox, email, spelling=str):
    asked = client.post("/accounts/login/code/", {"email": email, "next": "/top/"}, follow=True)
    assert notices(asked) == f"We have sent an email to {email.lower()}."
    codes = re.findall(r"^[A-Z0-9-]{6,}(?=\s*$)", mailbox[-1].get_content(), re.MULTILINE)
    fields = {"code": spelling(codes[0] if codes else "BCDF-GHJK"), "next": "/top/"}
    return client.post("/accounts/login/code/confirm/", fields, follow=True)


def test_a_mailed_code_signs_in_and_asks_about_the_browsers_guest(mailbox, anna, bo):
    won_against(bo, ["easy"])
    anna.emailaddress_set.create(email=anna.email, verified=True, primary=True)
    tablet = client_of(bo)
    assert "Email me a code" in tablet.get("/accounts/login/").text
    page = sign_in_by_code(tablet, mailbox, anna.email.upper(), lambda code: f" {code.lower()} ")
    assert (page.context["user"], page.context["guest"], page.context["next"]) == (
        anna,
        bo,
        "/top/",
    )


@pytest.mark.parametrize(("way_out", "field"), [(0, "email"), (1, "password")])
def test_a_mistyped_address_for_a_code_has_a_way_out(mailbox, bo, way_out, field):
    client = client_of(bo)
    fields = {"email": "anan@example.com", "next": "/top/"}
    asked = client.post("/accounts/login/code/", fields, follow=True)
    button = BeautifulSoup(asked.text, "html.parser").select("main button[name=next]")[way_out]
    page = client.post(button.parent["action"], {"next": button["value"]}, follow=True)
    assert field in page.context["form"].fields
    assert (page.context["player"], page.context["redirect_field_value"]) == (bo, "/top/")


def test_a_mailed_code_confirms_no_sign_up_whose_password_a_stranger_chose(mailbox, client):
    sign_up(Client(), "Stranger")
    assert not sign_in_by_code(client, mailbox, NEW).context["user"].is_authenticated
    assert "has no account" in mailbox[-1].get_content()


def test_no_code_is_offered_or_claimed_without_a_mail_server(client, anna):
    assert "Email me a code" not in client.get("/accounts/login/").text
    asked = client.post("/accounts/login/code/", {"email": anna.email}, follow=True)
    assert notices(asked) == "This site sends no email. Ask a moderator for help."
