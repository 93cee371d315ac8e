"""A browser is not a person: two players become one only when someone has been asked."""

import re

import pytest
from django.test import Client

from accounts import moderation
from accounts.models import Measure, User
from tests import clubs, pages
from tests.factories import client_of, guest, moderator, table_at, won_against
from tests.pages import sign_in, sign_up
from tests.positions import DIG

pytestmark = pytest.mark.django_db


@pytest.fixture
def gosta():
    gosta = guest("Gösta")
    won_against(gosta, ["easy"])
    moderation.sanction(gosta, Measure.MUTE, "Loud", None)
    moderation.set_unlisted(gosta, True)
    return gosta


@pytest.fixture
def tablet(gosta):
    return client_of(gosta)


def player_of(client):
    return client.get("/accounts/").context["player"]


def merge(client, guest, player):
    return client.post(f"/accounts/guests/{guest.pk}/merge/", {"player": player.pk}, follow=True)


def test_signing_in_asks_with_both_names_and_moves_nothing(tablet, gosta, anna):
    page = sign_in(tablet, "Anna", next="/top/")
    for words in ("<b>Anna</b>", "<b>Gösta</b>", "1 game", "10 experience", "Muted", "Hidden"):
        assert words in page.text
    assert 'id="keep-apart" class="button wide" href="/top/"' in page.text
    anna.refresh_from_db()
    assert (anna.seats.count(), anna.is_muted, anna.unlisted) == (0, False, False)
    assert gosta.awards.count() == 1


@pytest.mark.parametrize("way", ["sign out", "new password elsewhere", "switch"])
def test_the_guest_is_back_when_the_account_has_gone(tablet, gosta, anna, way):
    sign_in(tablet, "Anna")
    if way == "sign out":
        tablet.post("/accounts/logout/")
    elif way == "switch":
        assert "Play as Gösta" in tablet.get("/accounts/").text
        tablet.post(f"/accounts/guests/{gosta.pk}/switch/")
    else:
        anna.set_password("another one")
        anna.save()
    assert player_of(tablet) == gosta


def test_a_yes_moves_everything(tablet, gosta, anna):
    sign_in(tablet, "Anna")
    assert "All that Gösta had" in pages.notices(merge(tablet, gosta, anna))
    anna.refresh_from_db()
    assert (anna.awards.count(), anna.is_muted, anna.unlisted) == (1, True, True)
    tablet.post("/accounts/logout/")
    assert player_of(tablet) is None


def test_a_yes_from_an_old_tab_gives_nothing_to_the_next_person(tablet, gosta, anna, maja):
    sign_in(tablet, "Anna")
    tablet.post("/accounts/logout/")
    sign_in(tablet, "Maja")
    merge(tablet, gosta, anna)
    assert gosta.awards.count() == 1


def test_another_browser_can_neither_be_nor_take_the_guest(tablet, gosta, anna):
    sign_in(tablet, "Anna")
    phone = client_of(anna)
    phone.cookies["browser"] = "0" * 64
    merge(phone, gosta, anna)
    phone.post(f"/accounts/guests/{gosta.pk}/switch/")
    assert (player_of(phone), gosta.awards.count()) == (anna, 1)


@pytest.mark.parametrize("where", ["online", "on paper"])
def test_two_who_have_played_against_each_other_are_never_joined(tablet, gosta, anna, where):
    if where == "online":
        table_at([gosta, anna], *DIG)
    else:
        clubs.on_paper(dict(zip(clubs.club_of(anna, gosta), [500, 0], strict=True)))
    assert sign_in(tablet, "Anna").redirect_chain == [("/", 302)]
    assert "so they are two people" in merge(tablet, gosta, anna).text
    assert User.objects.filter(pk=gosta.pk).exists()


def test_a_guest_who_has_signed_up_is_kept_for_their_own_account(
    tablet, gosta, anna, mailbox, settings
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    sign_up(tablet, "Gösta")
    tablet.get("/")
    anna.emailaddress_set.create(email=anna.email, verified=True, primary=True)
    sign_in(tablet, "Anna")
    assert "an account of their own" in merge(tablet, gosta, anna).text
    phone = Client()
    phone.post(pages.link_in(mailbox[0]))
    sign_in(phone, "Gösta")
    assert player_of(phone).awards.count() == 1


@pytest.mark.parametrize(("answer", "games"), [("same", 1), ("other", 0)])
def test_the_sign_up_form_asks_about_the_guest(tablet, gosta, answer, games):
    form = tablet.get("/accounts/signup/").text
    assert "Are you the guest Gösta" in form
    assert "1 game" in form
    assert re.findall(r'name="guest" value="\w+"( required)?>', form) == [" required", ""]
    sign_up(tablet, "Åsa", guest=answer)
    assert player_of(tablet).seats.count() == games
    tablet.post("/accounts/logout/")
    assert player_of(tablet) == (None if games else gosta)


def test_a_suspended_guest_does_not_keep_others_out_of_the_browser(tablet, gosta, anna):
    moderation.sanction(gosta, Measure.SUSPEND, "Rude", None)
    reset = moderation.reset_path(anna)
    for url in ("/accounts/login/", "/accounts/password/reset/", reset, "/admin/"):
        assert tablet.get(url, follow=True).status_code == 200, url
    for url in ("/", "/accounts/signup/"):
        assert tablet.get(url).status_code == 403
    sign_in(tablet, "Anna")
    assert tablet.get("/").status_code == 200
    tablet.post("/accounts/logout/")
    assert tablet.get("/").status_code == 403


def test_the_guest_outlasts_a_sign_in_to_the_admin(tablet, gosta):
    moderator("Moa")
    tablet.post("/admin/login/", {"username": "Moa", "password": pages.PASSWORD})
    assert player_of(tablet).name == "Moa"
    tablet.post("/admin/logout/")
    assert player_of(tablet) == gosta


def test_a_form_in_the_last_players_old_tab_does_not_act_for_the_next(tablet, gosta, anna):
    sign_in(tablet, "Anna")
    token = tablet.get("/accounts/erase/").context["csrf_token"]
    fields = {"csrfmiddlewaretoken": str(token)}
    tablet.post("/accounts/logout/", follow=True)
    tablet.handler.enforce_csrf_checks = True
    assert tablet.post("/accounts/erase/", fields).status_code == 403
    assert player_of(tablet) == gosta


def test_a_visitors_score_sheet_does_not_go_to_whoever_signs_in_next(anna):
    tablet = Client()
    sheet = tablet.post("/score-sheet/", {"name1": "A", "name2": "B"}).url
    assert "1 score sheet" in sign_in(tablet, "Anna").text
    tablet.post("/accounts/logout/")
    assert [c.get(sheet).context["keeper"] for c in (tablet, client_of(anna))] == [True, False]
