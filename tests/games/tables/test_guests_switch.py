"""With "Guests may play" unticked, a guest plays only when someone with an account invites them."""

import re

import pytest

from accounts.models import Site
from games.models import Status, Table
from tests.factories import client_of, fresh, waiting, won_against
from tests.pages import notices, page, post


@pytest.mark.parametrize("fields", [{}, {"level": "3"}])
def test_a_guest_is_neither_offered_nor_given_another_computer_game(fields, bo):
    table = won_against(bo, ["easy"])
    Site(pk=1, guests=False).save()
    refused = post(client_of(bo), table, "rematch", **fields)
    assert ("need an account" in notices(refused), "/rematch/" in refused.text) == (True, False)
    assert Table.objects.count() == 1


def test_no_other_form_starts_a_game(bo):
    own, browser = waiting(bo), client_of(bo)
    Site(pk=1, guests=False).save()
    for url in ("/play/", "/tables/", "/learn/", "/daily/", "/challenge/", "/lobby/quick/"):
        assert browser.post(url).url.startswith("/accounts/login/"), url
    assert "Sign in to play" in post(browser, own, "start").text
    assert Table.objects.get().status == Status.WAITING


@pytest.mark.parametrize("invited_guests", [True, False])
def test_a_guest_joins_a_rematch_only_as_an_invited_guest(invited_guests, anna, bo):
    table = won_against(anna, [bo])
    Site(pk=1, guests=False, invited_guests=invited_guests).save()
    assert "need an account" in notices(post(client_of(bo), table, "rematch"))
    assert ("/rematch/" in page(anna, table)) == invited_guests
    for player in (anna, bo):
        post(client_of(player), table, "rematch")
    rematch = fresh(table).rematch
    assert bool(rematch and rematch.is_running) == invited_guests
    assert ('id="sit"' in page(None, waiting(anna))) == invited_guests


@pytest.mark.parametrize("url", ["/tables/", "/clubs/"])
@pytest.mark.parametrize("guests", [True, False])
def test_no_page_says_that_no_account_is_needed(guests, url, client, db):
    Site(pk=1, guests=guests).save()
    assert bool(re.search("(not need|Nobody needs) an account", client.get(url).text)) == guests
