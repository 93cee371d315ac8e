"""Changing an address, and getting past a confirmation mail that never came."""

import pytest
from allauth.account.models import EmailAddress
from django.core.cache import cache
from django.test import Client

from accounts import mail, moderation
from accounts.models import Measure, User
from tests.factories import PASSWORD, client_of, guest, moderator, won_against
from tests.pages import link_in, sign_in, sign_up

pytestmark = pytest.mark.django_db

OTHER_PASSWORD = {"password1": "spader-kung-300", "password2": "spader-kung-300"}


@pytest.fixture
def inbox(mailbox, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    return mailbox


def is_signed_in(client):
    return "_auth_user_id" in client.session


def test_a_new_address_takes_the_password_and_the_old_one_is_told(inbox, anna):
    EmailAddress.objects.create(user=anna, email=anna.email, verified=True, primary=True)
    client, fields = client_of(anna), {"email": "ny@example.org", "action_add": ""}
    for wrong in ({}, {"password": "wrong"}):
        assert "errorlist" in client.post("/accounts/email/", fields | wrong).text
    assert len(inbox) == 0
    client.post("/accounts/email/", fields | {"password": PASSWORD})
    client.post(link_in(inbox[0]))
    mail.send_queued()
    assert User.objects.get().email == "ny@example.org"
    assert (inbox[1]["To"], "ny@example.org" in inbox[1].get_content()) == (anna.email, True)


@pytest.mark.parametrize(
    "again", [{}, {"email": "right@example.org"}, {"username": "Åsa B"}, OTHER_PASSWORD]
)
def test_signing_up_again_sends_a_link_that_works(inbox, again):
    sign_up(Client(), "Åsa")
    cache.clear()  # the three minutes between two mails
    phone = Client()
    sign_up(phone, "Åsa", **again)
    phone.post(link_in(inbox[1]))
    user = User.objects.get()
    assert (is_signed_in(phone), user.email) == (True, again.get("email", "new@example.org"))
    assert user.check_password(again.get("password1", PASSWORD))


def test_the_first_link_confirms_no_password_that_someone_else_chose(inbox):
    sign_up(Client(), "Åsa")
    sign_up(Client(), "Åsa", **OTHER_PASSWORD)
    Client().post(link_in(inbox[0]))
    assert not EmailAddress.objects.get().verified


def test_a_waiting_sign_ups_name_is_still_reserved(inbox):
    sign_up(Client(), "Åsa")
    page = sign_up(Client(), "Åsa", email="other@example.org", **OTHER_PASSWORD)
    assert ("already exists" in page.text, User.objects.get().email) == (True, "new@example.org")


@pytest.mark.parametrize(("password", "games"), [({}, 1), (OTHER_PASSWORD, 0)])
def test_the_guest_follows_a_second_sign_up_only_with_the_password(inbox, password, games):
    bo = guest("Bo")
    won_against(bo, ["easy"])
    sign_up(client_of(bo), "Bo")
    cache.clear()
    phone = Client()
    sign_up(phone, "Bosse", **password)
    phone.post(link_in(inbox[1]))
    assert User.objects.get(name="Bosse").seats.count() == games


def test_a_moderator_sees_that_an_address_waits_and_can_confirm_it(inbox):
    sign_up(Client(), "Åsa")
    asa, moa, phone = User.objects.get(), client_of(moderator()), Client()
    assert "Address confirmed" in moa.get(f"/admin/accounts/user/{asa.pk}/change/").text
    moa.post("/admin/accounts/user/", {"action": "confirm_address", "_selected_action": asa.pk})
    sign_in(phone, "Åsa")
    assert is_signed_in(phone)


def test_a_renamed_player_gets_in_by_the_old_name_and_is_told_the_new(anna):
    moderation.sanction(anna, Measure.RENAME, "Rude name", None, name="Spelare 7")
    assert "Your name is now Spelare 7." in sign_in(Client(), "anna").text
