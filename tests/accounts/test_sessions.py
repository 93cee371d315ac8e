"""A session that the site has lost works again once it is back, as after a restore."""

from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session

from accounts.models import Browser, User
from tests.factories import client_of


@contextmanager
def sessions_lost():
    stored = {model: list(model.objects.all()) for model in (Session, Browser)}
    for model in stored:
        model.objects.all().delete()
    yield
    for model, rows in stored.items():
        model.objects.all().delete()
        model.objects.bulk_create(rows)


def player_of(client):
    return client.get("/rules/").context["player"]


@pytest.mark.parametrize("who", ["anna", "bo"])
def test_a_cookie_that_is_unknown_for_a_while_is_kept(db, request, who):
    client = client_of(user := request.getfixturevalue(who))
    with sessions_lost():
        assert player_of(client) is None
    assert player_of(client) == user


def test_a_guest_who_plays_meanwhile_is_their_old_self_afterwards(bo):
    client = client_of(bo)
    key = client.cookies["sessionid"].value
    with sessions_lost():
        client.post("/play/")
        assert player_of(client) == User.objects.exclude(pk=bo.pk).get()
    assert (player_of(client), client.cookies["sessionid"].value) == (bo, key)


def test_a_session_under_another_secret_key_is_not_overwritten(settings, bo):
    client, key = client_of(bo), settings.SECRET_KEY
    settings.SECRET_KEY = "another"
    client.post("/play/")
    settings.SECRET_KEY = key
    assert player_of(client) == bo


def test_signing_out_still_ends_a_session_for_good(anna):
    client = client_of(anna)
    with sessions_lost():
        client.post("/play/")
    client.post("/accounts/logout/")
    assert (player_of(client), Session.objects.count()) == (None, 0)
