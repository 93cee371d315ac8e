"""A moderator is told what a measure will do, and none does more than it says."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from accounts import moderation
from accounts.models import Measure, User
from games.models import Season
from tests.factories import account, client_of, won_against

pytestmark = pytest.mark.django_db


def moderate(client, user, kind, days=1):
    fields = {"kind": kind, "reason": f"{kind} {days}", "days": days}
    response = client.post(reverse("admin:sanction", args=[user.pk]), fields, follow=True)
    user.refresh_from_db()
    return response.text


def test_every_action_that_changes_something_says_what_it_will_do(rf, root):
    request = rf.get("/")
    request.user = User.objects.get(is_superuser=True)
    silent = {
        name
        for model_admin in admin.site._registry.values()
        for name, (action, _name, _label) in model_admin.get_actions(request).items()
        if not hasattr(action, "effect")
    }
    assert silent == {"export", "delete_selected"}  # Django's own asks first
    effect = admin.site.get_model_admin(User).unlist.effect
    assert escape(str(effect)) in root.get("/admin/accounts/user/").text


@pytest.mark.parametrize(
    ("kind", "field"), [("suspend", "suspended_until"), ("mute", "muted_until")]
)
def test_a_short_period_does_not_replace_a_longer_one(moa, anna, kind, field):
    assert "until" in moderate(moa, anna, kind, 30)
    assert "The running one lasts longer" in moderate(moa, anna, kind, 1)
    assert getattr(anna, field) > timezone.now() + timedelta(days=29)
    moderate(moa, anna, kind, 40)
    assert getattr(anna, field) > timezone.now() + timedelta(days=39)


def test_a_ban_and_a_mute_are_lifted_apart(moa, anna):
    moderate(moa, anna, "mute", 30)
    moderate(moa, anna, "ban")
    assert "Muted until" in moderate(moa, anna, "lift")
    assert (anna.is_barred, anna.is_muted) == (False, True)
    assert "Not banned, suspended or muted." in moderate(moa, anna, "unmute")


def test_a_suspended_players_open_page_leads_on_after_a_lift(anna):
    moderation.sanction(anna, Measure.SUSPEND, "Rude", None)
    client, poll = client_of(anna), "/accounts/barred/?next=/top/"
    assert poll in client.get("/top/").text
    assert client.get(poll).status_code == 204
    moderation.sanction(anna, Measure.LIFT, "Sorry", None)
    assert client.get(poll)["HX-Redirect"] == "/top/"


def test_a_changed_address_is_the_accounts_own(root, anna, maja):
    address = EmailAddress.objects.create(user=anna, email=anna.email, primary=True)
    url = reverse("admin:account_emailaddress_change", args=[address.pk])
    assert "belongs to another player" in root.post(url, {"email": maja.email}).text
    root.post(url, {"email": "Ny@example.org", "verified": "on"})
    anna.refresh_from_db()
    stored = anna.emailaddress_set.values_list("email", "primary", "verified").get()
    assert (anna.email, stored) == ("ny@example.org", ("ny@example.org", True, True))


def test_an_admin_cannot_untick_their_own_staff_box(root):
    inline = {"sanctions-TOTAL_FORMS": 0, "sanctions-INITIAL_FORMS": 0}
    own, other = User.objects.get(is_superuser=True), account("Moa", is_staff=True)
    for user in (own, other):
        assert root.post(f"/admin/accounts/user/{user.pk}/change/", inline).status_code == 302
    assert list(User.objects.filter(is_staff=True)) == [own]


@pytest.mark.parametrize("board", ["experience", "rating", "7"])
def test_a_new_season_keeps_the_last_ones_lists(client, root, anna, maja, board):
    def listed(period):
        return client.get("/top/", {"board": board, "period": period}).context["ranks"]

    def play(winner, loser):
        won_against(winner, ["hard"])
        won_against(winner, [loser], rated=True)

    play(maja, anna)
    first = Season.objects.create(name="Våren")
    play(anna, maja)
    final = listed("season")
    Season.objects.create(name="Hösten")
    play(maja, anna)
    assert listed(f"season-{first.pk}") == final != listed("season")
    assert final
    assert "Våren" in root.get(f"/admin/games/standing/?board={board}").text


def test_only_a_mute_and_a_suspension_need_days(root, anna):
    url = f"/admin/accounts/user/{anna.pk}/sanction/"
    assert "is required" in root.post(url, {"kind": "mute", "reason": "Rude"}).text
    root.post(url, {"kind": "ban", "reason": "Rude"})
    root.post(url, {"kind": "lift", "reason": "Sorry"})
    assert [each.kind for each in anna.sanctions.order_by("pk")] == ["ban", "lift"]
