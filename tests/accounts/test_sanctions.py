import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import moderation
from accounts.models import Measure, Sanction, User
from games.background import cleanup
from games.models import Feedback
from tests import pages
from tests.factories import PASSWORD, client_of, moderator
from tests.pages import sign_in, sign_up

pytestmark = pytest.mark.django_db


@pytest.fixture
def moa(db):
    return moderator()


def bar_and_delete(user, kind, by):
    moderation.sanction(user, kind, "Cheating", by, days=7)
    client_of(user).post("/accounts/erase/", {"password": PASSWORD})
    return Sanction.objects.get(kind=kind, user=None)


def may_sign_up(email):
    return sign_up(client_of(None), "New", email=email).context["user"].is_authenticated


def test_a_ban_outlives_the_account_until_it_is_lifted(anna, moa):
    ban = bar_and_delete(anna, Measure.BAN, moa)
    assert anna.email.partition("@")[0] not in str(vars(ban))
    Sanction.objects.update(made_at=timezone.now() - timedelta(days=800))
    cleanup.clean_up()
    assert not may_sign_up(anna.email.upper())
    assert [moderation.lift_ban(ban, moa) for _ in range(2)] == [True, False]
    assert may_sign_up(anna.email)
    cleanup.clean_up()
    assert [entry.kind for entry in Sanction.objects.all()] == [Measure.LIFT]


def test_a_suspension_outlives_the_account_until_it_ends(anna, moa):
    bar_and_delete(anna, Measure.SUSPEND, moa)
    assert not may_sign_up(anna.email)
    Sanction.objects.update(until=timezone.now())
    assert may_sign_up(anna.email)
    cleanup.clean_up()
    assert Sanction.objects.get().address_hash == ""


def test_a_lifted_ban_keeps_no_address_out(anna, moa):
    moderation.sanction(anna, Measure.BAN, "Cheating", moa)
    assert moderation.lift_ban(Sanction.objects.get(), moa)
    client_of(anna).post("/accounts/erase/", {"password": PASSWORD})
    assert may_sign_up(anna.email)


@pytest.mark.parametrize("deletes_the_guest", [False, True])
@pytest.mark.parametrize("kind", [Measure.BAN, Measure.SUSPEND])
def test_a_sanction_given_before_the_confirmation_follows(
    settings, mailbox, bo, moa, kind, deletes_the_guest
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    client, elsewhere = client_of(bo), client_of(None)
    sign_up(client, "Bosse")
    moderation.sanction(bo, kind, "Cheating", moa)
    if deletes_the_guest:
        client.post("/accounts/erase/")
    elsewhere.post(pages.link_in(mailbox[0]))
    page = sign_in(elsewhere, "Bosse")
    assert (page.status_code, page.context["sanction"].reason) == (403, "Cheating")


def test_a_name_that_a_moderator_changed_cannot_be_changed_back(bo, moa):
    moderation.sanction(bo, Measure.RENAME, "Rude", moa, name="Calm")
    client = client_of(bo)
    page = client.post("/accounts/name/", {"name": "BO"}, follow=True)
    assert "A moderator has changed" in pages.notices(page)
    assert "A moderator has changed" in sign_up(client, "bo").text
    client.post("/tables/", {"name": "Bo"})
    assert User.objects.get(pk=bo.pk).name == "Calm"
    client.post("/accounts/name/", {"name": "Bosse"})
    assert User.objects.get(pk=bo.pk).name == "Bosse"


def test_a_new_name_given_before_the_confirmation_follows(settings, mailbox, bo, moa):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    client = client_of(bo)
    sign_up(client, "Bo")
    moderation.sanction(bo, Measure.RENAME, "Rude", moa, name="Calm")
    assert client.post(pages.link_in(mailbox[0]), follow=True).context["user"].name == "Calm"


@pytest.mark.parametrize(("kind", "title"), [("ban", "banned"), ("suspend", "suspended")])
def test_a_barred_player_reads_why_dismisses_the_notice_and_writes(anna, moa, kind, title):
    moderation.sanction(anna, kind, "<b>Cheating", moa)
    client, notice = client_of(anna), 'name="sanction"'
    page = client.get("/").text
    assert title in re.search("<title[^>]*>(.*)</title>", page, re.DOTALL)[1]
    assert (notice in page, "suspended until" in page) == (True, kind == "suspend")
    client.post("/dismiss/", {"sanction": anna.sanctions.get().pk})
    page = client.post("/feedback/", {"text": "I did not."}, follow=True)
    assert (notice in page.text, "&lt;b&gt;Cheating" in page.text) == (False, True)
    assert "Thank you" in pages.notices(page)
    assert Feedback.objects.get().sender == anna


def test_a_ban_is_explained_by_its_own_reason(anna, moa):
    moderation.sanction(anna, Measure.BAN, "Cheating", moa)
    moderation.sanction(anna, Measure.SUSPEND, "Rude", moa)
    assert client_of(anna).get("/").context["sanction"].reason == "Cheating"


def test_a_lift_takes_away_the_notices_of_what_it_lifted(anna, moa):
    for kind in (Measure.WARN, Measure.MUTE, Measure.SUSPEND, Measure.LIFT, Measure.UNMUTE):
        moderation.sanction(anna, kind, f"reason:{kind}", moa)
    told = re.findall(r"reason:(\w+)", client_of(anna).get("/").text)
    assert told == ["unmute", "lift", "warn"]


def test_feedback_sent_twice_is_stored_once(anna, maja):
    for user, text in [(anna, "A"), (anna, "A"), (anna, "B"), (maja, "A"), *[(None, "A")] * 2]:
        client_of(user).post("/feedback/", {"text": text})
    assert Feedback.objects.count() == 4
