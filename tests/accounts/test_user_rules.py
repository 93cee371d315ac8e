"""Merging, exporting and erasing, with a row behind every relation to the user."""

import json
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.core import checks
from django.core.serializers import serialize
from django.utils import timezone

from accounts import guests, moderation, personal_data, user_rules
from accounts.models import Measure, Relation, Sanction, Site, User
from games.daily.services import get_today
from games.models import (
    Challenge,
    ComputerSetup,
    Connection,
    DailyEntry,
    Feedback,
    Invitation,
    Message,
    Notice,
    PushSettings,
    Report,
    SavedRules,
    Seat,
    Sheet,
    Subscription,
)
from tests import clubs
from tests.factories import account, client_of, guest, moderator, table_at, won_against
from tests.pages import sign_in, sign_in_as_the_guest, sign_up
from tests.positions import DIG

pytestmark = pytest.mark.django_db

RELATIONS = [
    (relation.related_model, relation.field.name)
    for relation in User._meta.get_fields(include_hidden=True)
    if relation.auto_created and relation.is_relation
]
LEFT_BEHIND = {
    "account.EmailAddress.user",
    "accounts.User_groups.user",
    "accounts.User_user_permissions.user",
    "mfa.Authenticator.user",
    "games.Connection.user",
    "games.Seat.claimant",
}


def relations_of(user_id):
    return {
        f"{model._meta.label}.{field}"
        for model, field in RELATIONS
        if model._base_manager.filter(**{field: user_id}).exists()
    }


def log(by, thing):
    LogEntry.objects.log_actions(by.pk, [thing], CHANGE, f"Changed {thing}.")


@pytest.fixture
def zelda(anna):
    """A guest with a row behind every relation."""
    zelda, moa = guest("Zelda"), moderator()
    table = won_against(zelda, [anna])
    Seat.objects.filter(table=table, user=anna).update(claimant=zelda)
    account("Pending", former_guest=zelda)
    for one, other in ((zelda, anna), (anna, zelda)):
        Relation.objects.create(user=one, other=other, kind="friend")
        Invitation.objects.create(table=table, sender=one, recipient=other)
        Report.objects.create(sender=one, accused=other, text=f"report by {one.pk}")
    moderation.sanction(zelda, Measure.WARN, "Be kind, Zelda.", moa)
    moderation.sanction(anna, Measure.WARN, "You too.", zelda)
    message = Message.objects.create(table=table, user=zelda, text="my line")
    Feedback.objects.create(sender=zelda, text="my feedback")
    SavedRules.objects.create(user=zelda, name="my rules", rules="swedish")
    zelda.puzzle_attempts.create(puzzle=1, kind="go-out", solved=True, mu_change=1, sigma_change=0)
    ComputerSetup.objects.create(user=zelda, rules="swedish")
    Sheet.objects.create(keeper=zelda, names=["my sheet", "B"], rules_text="swedish")
    DailyEntry.objects.create(daily=get_today(), user=zelda, table=table)
    zelda.challenges.create(levels=[0, 2], record="my round")
    Challenge.objects.create(sender=anna, recipient=zelda, levels=[0, 2])
    others = Challenge.objects.create(sender=moa, levels=[0, 2])
    zelda.challenge_tries.create(challenge=others, table=table)
    Connection.objects.create(user=zelda)
    (place,) = clubs.club_of(zelda, name="my club")
    place.handovers.create(former_user=zelda, score_ids=[])
    EmailAddress.objects.create(user=zelda, email="mine@example.org")
    Authenticator.objects.create(user=zelda, type="webauthn", data={"name": "my key"})
    zelda.browsers.create(key="0" * 64, user_agent="my browser")
    PushSettings.objects.create(user=zelda, time_zone="my zone")
    Notice.objects.create(user=zelda, kind="trial", due_at=timezone.now())
    Subscription.objects.create(browser=zelda.browsers.get(), endpoint="my endpoint")
    zelda.groups.add(Group.objects.get())
    zelda.user_permissions.add(Permission.objects.first())
    log(zelda, anna)
    for thing in (zelda, message, zelda.awards.get(), zelda.sanctions.get(), anna):
        log(moa, thing)
    assert len(relations_of(zelda.pk)) == len(RELATIONS)
    return zelda


def test_every_relation_to_the_user_has_a_rule():
    assert set(RELATIONS) == set(user_rules.RULES)


def test_a_relation_with_no_rule_stops_the_start(monkeypatch):
    monkeypatch.delitem(user_rules.RULES, (Feedback, "sender"))
    assert [str(error.obj) for error in checks.run_checks()] == ["games.Feedback.sender"]


@pytest.mark.parametrize("make", [account, guest])
def test_all_that_a_guest_has_follows_a_merge(zelda, make):
    heir, had, old_id = make("Heir"), relations_of(zelda.pk), zelda.pk
    guests.merge_guest(zelda, heir)
    left = LEFT_BEHIND if heir.is_guest else {*LEFT_BEHIND, "accounts.User.former_guest"}
    assert (relations_of(heir.pk), relations_of(old_id)) == (had - left, set())
    assert LogEntry.objects.get(object_repr="Zelda").get_edited_object() == heir


def test_a_merge_makes_no_duplicate_and_nobody_their_own_friend(zelda, anna):
    SavedRules.objects.create(user=anna, name="my rules", rules="classic")
    guests.merge_guest(zelda, anna)
    assert anna.saved_rules.get().rules == "classic"
    assert (Relation.objects.count(), Invitation.objects.count()) == (0, 0)


def test_a_nameless_guest_takes_the_name_of_the_guest_merged_into_them(bo):
    table, heir = table_at([bo, "easy"], *DIG), guest()
    guests.merge_guest(bo, heir)
    assert User.objects.get(seats__table=table).name == "Bo"


def test_the_download_has_what_one_wrote_and_not_what_others_did(zelda, anna):
    data = json.dumps(client_of(zelda).get("/accounts/export/").json())
    own = [
        "my zone",
        "my endpoint",
        "my key",
        "my browser",
        "my line",
        "my feedback",
        "my rules",
        "my round",
        "my sheet",
        "my club",
        "mine@",
        "Be kind",
    ]
    assert [text for text in [*own, f"report by {zelda.pk}"] if text not in data] == []
    assert f"report by {anna.pk}" not in data


def test_erasure_leaves_no_name_and_no_chat_in_any_row(zelda):
    User.objects.filter(name="Pending").delete()
    old_id = zelda.pk
    personal_data.erase(zelda)
    stored = "".join(serialize("json", model.objects.all()) for model in dict(RELATIONS))
    assert [text for text in ("Zelda", "my line", "my feedback") if text in stored] == []
    assert relations_of(old_id) == set()
    assert Sanction.objects.get(user=None).reason == "Be kind, …."
    assert sorted(LogEntry.objects.values_list("object_repr", flat=True)) == [
        "Anna",
        *["Former player"] * 3,
        "Warning: Be kind, ….",
    ]


@pytest.mark.parametrize("way", ["up", "in"])
def test_a_hidden_guest_stays_hidden(bo, anna, way):
    won_against(bo, ["easy"])
    moderation.set_unlisted(bo, True)
    page = (
        sign_up(client_of(bo), "Bosse")
        if way == "up"
        else sign_in_as_the_guest(client_of(bo), "Anna")
    )
    user = User.objects.get(pk=page.context["user"].pk)
    assert (user.unlisted, {row.shown for row in user.standings.all()}) == (True, {False})


def test_of_two_mutes_the_longer_holds(bo, anna):
    anna.muted_until, bo.muted_until = (timezone.now() + timedelta(days) for days in (1, 5))
    guests.merge_guest(bo, anna)
    assert User.objects.get(pk=anna.pk).muted_until == bo.muted_until


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_score_sheet_follows_to_the_account_and_its_other_browsers(bo, anna, maja, is_guest):
    Site(guests=is_guest).save()  # or the visitor would become a guest
    client = client_of(bo if is_guest else None)
    sheet = client.post("/score-sheet/", {"name1": "A", "name2": "B"}).url
    (sign_in_as_the_guest if is_guest else sign_in)(client, "Anna")
    assert [client_of(u).get(sheet).context["keeper"] for u in (anna, maja, None)] == [1, 0, 0]
