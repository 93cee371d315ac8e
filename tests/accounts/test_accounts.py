import unicodedata

import pytest

from accounts.models import User
from tests import pages
from tests.factories import account, client_of, fresh, table_at, won_against
from tests.pages import link_in, sign_in, sign_up
from tests.positions import DIG
from tests.server import free_port

pytestmark = pytest.mark.django_db


def test_a_name_keeps_its_letters_and_signs_in_whatever_its_case(client):
    assert "Åsa Öberg" in sign_up(client, "Åsa Öberg").text
    assert "Åsa Öberg" not in client.post("/accounts/logout/", follow=True).text
    assert sign_in(client, "åsa öBERG").context["user"].name == "Åsa Öberg"


@pytest.mark.parametrize(
    "name", ["ÅSA", "åsa ", unicodedata.normalize("NFD", "Åsa"), "a/b", "..", "x" * 25]
)
def test_a_taken_or_unfit_name_is_refused(client, name):
    account("Åsa")
    assert "errorlist" in sign_up(client, name).text
    assert User.objects.count() == 1


@pytest.mark.parametrize("way", ["up", "in"])
def test_a_guest_keeps_games_seat_and_points_and_comes_back_to_the_table(bo, anna, way):
    won_against(bo, ["easy"])
    table, client = table_at([bo, "easy"], *DIG), client_of(bo)
    back = {"next": table.get_absolute_url()}
    page = (
        sign_up(client, "Bosse", **back)
        if way == "up"
        else pages.sign_in_as_the_guest(client, "Anna", **back)
    )
    user = page.context["user"]
    assert pages.state(page.text)["seat"] == "1"
    assert (user.awards.get().points, fresh(table).seating[0].name) == (10, user.name)
    assert not User.objects.filter(is_guest=True).exists()


def test_signing_in_never_gives_one_person_two_hands(anna, bo):
    table = table_at([anna, bo], *DIG)
    table.seats.filter(user=anna).update(saw_deal=False)  # or they would be two people
    pages.sign_in_as_the_guest(client_of(bo), "Anna")
    assert [(s.user, s.state) for s in fresh(table).seating] == [(anna, "playing"), (None, "left")]


def test_a_password_is_reset_by_mail(client, mailbox, anna):
    client.post(
        "/accounts/password/reset/", {"email": anna.email}, headers={"accept-language": "sv"}
    )
    assert "nytt lösenord" in mailbox[0].get_content()
    form = client.get(link_in(mailbox[0]), follow=True).request["PATH_INFO"]
    client.post(form, {"password1": "ett nytt ord", "password2": "ett nytt ord"})
    assert sign_in(client_of(None), "anna", "ett nytt ord").context["user"] == anna


def test_a_guest_who_confirms_in_another_browser_keeps_their_seat(settings, mailbox, bo):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    table, elsewhere = table_at([bo, "easy"], *DIG), client_of(None)
    assert not sign_up(client_of(bo), "Bosse").context["user"].is_authenticated
    elsewhere.post(link_in(mailbox[0]))
    assert (
        pages.state(sign_in(elsewhere, "Bosse", next=table.get_absolute_url()).text)["seat"] == "1"
    )


def test_a_mail_server_that_is_down_gives_a_plain_message(client, settings, mailbox, anna):
    settings.EMAIL_PORT = free_port()
    page = client.post("/accounts/password/reset/", {"email": anna.email}, follow=True)
    assert "could not be sent" in pages.notices(page)


def test_the_language_follows_the_browser_until_it_is_switched(client):
    swedish = {"accept-language": "sv-SE,sv;q=0.9"}
    assert "Spela mot datorn" in client.get("/", headers=swedish).text
    assert (
        client.post("/accounts/language/", {"language": "en", "next": "//example.org"}).url == "/"
    )
    assert "Play against the computer" in client.get("/", headers=swedish).text


def test_a_school_class_behind_one_address_can_sign_up():
    for pupil in range(35):
        assert (
            sign_up(client_of(None), f"Elev {pupil}", email=f"{pupil}@example.org")
            .context["user"]
            .pk
        )
