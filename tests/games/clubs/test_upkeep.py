from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from games.background import cleanup
from games.clubs import league, services
from games.models import Club, Evening, Member, Sheet
from tests import clubs
from tests.factories import client_of, moderator

pytestmark = pytest.mark.django_db


def clean_up_after(days, *seen):
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        User.objects.filter(memberships__in=seen).update(last_seen=timezone.now())
        cleanup.clean_up()


def test_a_clubs_guests_and_sheets_outlast_the_usual_clean_up(family, club):
    anna, bo, *_ = family
    clubs.on_paper({anna: 100, bo: 510})
    clean_up_after(400, anna)
    assert Member.objects.get(pk=bo.pk).user == bo.user
    assert Sheet.objects.count() == 1
    assert league.all_leagues(club)[0].leaders[0].member == bo


def test_a_forgotten_evening_ends_after_a_month(family):
    clubs.evening_of(family[0], family)
    clean_up_after(29)
    assert not Evening.objects.get().finished_at
    clean_up_after(31)
    assert Evening.objects.get().finished_at


def test_the_role_is_shared_when_no_organiser_has_come_for_three_months(family, club):
    anna, _, maja, _ = family
    clean_up_after(89, maja)
    assert set(club.members.filter(is_organiser=True)) == {anna}
    clean_up_after(91, maja)
    assert set(club.members.filter(is_organiser=True)) == {anna, maja}


def test_a_club_that_nobody_comes_to_is_closed_after_two_years(club):
    clean_up_after(729)
    assert not Club.objects.get().closed_at
    clean_up_after(731)
    assert Club.objects.get().closed_at


def test_a_closed_club_is_deleted_after_a_month(anna):
    services.close(clubs.busy_club(anna).pk)
    clean_up_after(29)
    assert Club.objects.exists()
    clean_up_after(31)
    assert not any(model.objects.exists() for model in (Club, Member, Sheet, Evening))


def test_a_moderator_closes_a_club_opens_it_again_and_appoints_an_organiser(family, club):
    admin, bo = client_of(moderator()), family[1]
    for action, is_closed in (("close", True), ("reopen", False)):
        admin.post("/admin/games/club/", {"action": action, "_selected_action": club.pk})
        assert bool(Club.objects.get().closed_at) == is_closed
    admin.post("/admin/games/member/", {"action": "appoint", "_selected_action": bo.pk})
    assert Member.objects.get(pk=bo.pk).is_organiser
    for page in (
        "club/",
        f"club/{club.pk}/change/",
        f"member/?club__id__exact={club.pk}",
        f"member/{bo.pk}/change/",
    ):
        response = admin.get(f"/admin/games/{page}")
        assert club.name in response.text
        assert not any(secret in response.text for secret in (club.code, bo.key))
