from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError

from accounts import names
from accounts.models import User
from tests.factories import PASSWORD, account, client_of
from tests.pages import sign_in, sign_up

pytestmark = pytest.mark.django_db

PERSIAN, SINHALA = "علی\u200cرضا", "ශ්\u200dරී"


def signs_in(name):
    return sign_in(client_of(None), name).context["user"].is_authenticated


@pytest.mark.parametrize(
    "name", ["अनिल", "O’Brien", "O'Brien", PERSIAN, SINHALA, "สมศักดิ์", "Gal·la", "Ａｎｎａ", "İpek"]
)
def test_the_spelling_that_signs_up_signs_in_and_has_a_profile(client, name):
    assert sign_up(client, name).context["user"].name == name
    assert signs_in(name)
    assert client.get(f"/players/{name}/").context["subject"].name == name


@pytest.mark.parametrize(
    ("name", "twin"),
    [("O’Brien", "o'brien"), ("O'Brien", "O’Brien"), (PERSIAN, "علیرضا"), ("Bo", "B\u200do")],
)
def test_another_apostrophe_or_joiner_is_the_same_name(client, name, twin):
    account(name)
    assert "already exists" in sign_up(client, twin).text
    assert signs_in(twin)


@pytest.mark.parametrize(
    "name", ["\u3164", "\u200c", "\u0301", "\u2800", "...", "🙂", "a\u202eb", "a\u3164", "ﷺ" * 9]
)
def test_a_name_needs_a_letter_or_digit_and_hides_nothing(name):
    with pytest.raises(ValidationError):
        names.clean_name(name)


def test_a_guests_name_may_have_emoji():
    assert names.clean_name("Bo 👩\u200d🚀") == "Bo 👩\u200d🚀"


def test_the_admins_sign_in_takes_the_same_spellings(client):
    account("O'Brien", is_staff=True)
    response = client.post("/admin/login/", {"username": "O’Brien", "password": PASSWORD})
    assert response.status_code == 302


@pytest.mark.parametrize(
    ("name", "stored"), [("O’Brien", "o’brien"), ("Oʼb", "oʼb"), ("\u3164", "\u1160")]
)
def test_a_username_stored_by_the_first_release_still_works(client, name, stored):
    User.objects.filter(pk=account(name).pk).update(username=stored)
    import_module("accounts.migrations.0003_usernames_with_one_apostrophe").rekey(apps, None)
    assert signs_in(name)
    assert client.get(f"/players/{name}/").status_code == 200
