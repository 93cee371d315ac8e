import re

import pytest

from accounts import mail, relations
from accounts.models import Bond, Site
from games import rummy
from games.tables import create, invitations, joining
from games.tables.create import TableSetup
from tests.factories import client_of, fresh, session_key, table_at
from tests.pages import notices, post, state
from tests.positions import DIG
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db


@pytest.fixture
def waiting(anna, bo):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 4))
    joining.join(table.pk, bo, "Bo")
    return table


def test_an_invitation_by_name_follows_the_player_until_they_sit_down(waiting, anna, maja):
    assert notices(post(client_of(anna), waiting, "invite", name="MAJA")) == "Maja is invited."
    assert "Anna invites you" in client_of(maja).get("/rules/").text
    post(client_of(maja), waiting, "join")
    assert "Anna invites you" not in client_of(maja).get("/rules/").text


def test_an_invitation_by_mail_reaches_a_real_mail_server(mailbox, waiting, anna, bo):
    assert "need an account" in notices(
        post(client_of(bo), waiting, "invite", name="a@example.org")
    )
    assert "not an email" in notices(post(client_of(anna), waiting, "invite", name="a@b\nBcc: c"))
    post(client_of(anna), waiting, "invite", name="van@example.org")
    mail.send_queued()
    assert [(m["To"], m["Subject"]) for m in mailbox] == [
        ("van@example.org", "Anna invites you to play 500 Rummy")
    ]
    assert waiting.code in mailbox[0].get_content()


def test_a_blocked_player_can_neither_invite_nor_sit_down(waiting, anna, maja):
    relations.set_relation(anna, maja.pk, Bond.BLOCK, wanted=True)
    own = create.create_table(maja, TableSetup(rummy.Rules(), 2))
    assert "cannot invite" in notices(post(client_of(maja), own, "invite", name="Anna"))
    assert "cannot sit" in notices(post(client_of(maja), waiting, "join"))


def test_the_host_changes_rules_and_seats(waiting, anna, bo):
    post(client_of(bo), waiting, "settings", seats=2)
    assert len(fresh(waiting).seating) == 4
    page = post(
        client_of(anna), waiting, "settings", seats=2, preset="classic", jokers="on", clock=60
    )
    table = fresh(waiting)
    assert ([s.name for s in table.seating], str(table.game.rules), table.clock) == (
        ["Anna", "Bo"],
        "classic, jokers=on",
        60,
    )
    assert "<dt>Jokers</dt><dd>Yes</dd>" in page.text


def test_someone_removed_stays_out_until_they_get_a_new_link(waiting, anna, bo):
    post(client_of(anna), waiting, "remove", seat=2)
    assert "removed you" in notices(post(client_of(bo), waiting, "join", name="Bo"))
    post(client_of(anna), waiting, "renew")
    assert state(post(client_of(bo), fresh(waiting), "join").text)["seat"] == "2"


def test_a_renewed_link_keeps_working_only_for_those_seated(waiting, anna, bo, client):
    post(client_of(anna), waiting, "renew")
    assert client_of(bo).get(waiting.get_absolute_url()).url == fresh(waiting).get_absolute_url()
    page = client.get(waiting.get_absolute_url())
    assert (
        page.status_code,
        "has changed this table" in page.text,
        fresh(waiting).code in page.text,
    ) == (
        404,
        True,
        False,
    )


def test_if_the_host_leaves_another_takes_over(waiting, anna, bo):
    post(client_of(anna), waiting, "leave")
    assert state(post(client_of(bo), waiting, "start").text)["status"] == "playing"


@pytest.mark.parametrize(("allowed", "cards"), [(True, 5), (False, 0)])
def test_spectators_see_the_public_cards_if_the_host_allows(anna, bo, client, allowed, cards):
    page = client.get(table_at([anna, bo], *DIG, spectators=allowed).get_absolute_url()).text
    assert (page.count("data-card="), "does not allow spectators" in page) == (cards, not allowed)


@pytest.mark.parametrize("invited_guests", [True, False])
def test_with_guests_off_only_an_invitation_admits_one(waiting, client, invited_guests):
    Site(pk=1, guests=False, invited_guests=invited_guests).save()
    assert client.post("/play/").url.startswith("/accounts/login/")
    post(client, waiting, "join", name="Cleo")
    assert len(fresh(waiting).people) == 2 + invited_guests


def test_an_invitation_has_a_preview_and_the_site_an_icon_for_the_home_screen(waiting, client):
    page = client.get(waiting.get_absolute_url()).text
    assert 'property="og:title" content="Anna invites you to play 500 Rummy"' in page
    manifest = client.get(re.search(r'rel="manifest" href="(.*?)"', page)[1]).json()
    pictures = [
        re.search(r'og:image" content="(.*?)"', page)[1],
        *(i["src"] for i in manifest["icons"]),
    ]
    assert [client.get(picture).status_code for picture in pictures] == [200] * 3
    assert manifest["display"] == "standalone"


def test_an_invitation_is_not_shown_at_the_table_that_it_leads_to(waiting, anna, maja):
    post(client_of(anna), waiting, "invite", name="Maja")
    browser, url = client_of(maja), waiting.get_absolute_url()
    dismissed = browser.post("/dismiss/", {"next": url}, headers={"HX-Request": "true"})
    for response in (browser.get(url), browser.get(f"{url}poll/"), dismissed):
        assert 'id="invitation' not in response.text


def test_an_invitation_comes_and_goes_with_the_free_seat(server, anna, bo, maja):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2))
    invitations.invite_by_name(table.pk, anna, "Maja")
    with socket_to(server, table, maja) as at_table, socket_to(server, "/ws/site/", maja) as site:
        assert "invites you" not in at_table.until('id="news"')
        assert "invites you" in site.until('id="news"')
        for action, is_shown in (("join", False), ("leave", True)):
            server.post(f"/t/{table.code}/{action}/", session_key(bo))
            assert ("invites you" in site.until('id="news"')) == is_shown


def test_the_chat_goes_on_when_the_game_starts_with_computers_only(anna):
    table, browser = create.create_table(anna, TableSetup(rummy.Rules(), 2)), client_of(anna)
    post(browser, table, "start")
    assert "<bdi>Hallå?</bdi>" in post(browser, table, "say", text="Hallå?").text
    solo = table_at([anna, "easy"], *DIG)
    assert notices(post(browser, solo, "say", text="Hallå?")) == "This table has no chat."
