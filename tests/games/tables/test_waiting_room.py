import re

import pytest

from accounts import limits, mail, relations
from accounts.models import Bond, Site
from games import rummy
from games.models import Message, Status, Table
from games.services import lobby
from tests.accounts.test_accounts import sign_up
from tests.cast import account, client_of, fresh, table_at, tick
from tests.games.services.test_play import DIG, won_against
from tests.pages import notices, post, state

pytestmark = pytest.mark.django_db


@pytest.fixture
def waiting(anna, bo):
    table = lobby.set_table(anna, lobby.Setup(rummy.Rules(), 4))
    lobby.join(table.pk, bo, "Bo")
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
    assert "not an e-mail" in notices(post(client_of(anna), waiting, "invite", name="a@b\nBcc: c"))
    post(client_of(anna), waiting, "invite", name="van@example.org")
    mail.send_queued()
    assert [(m["To"], m["Subject"]) for m in mailbox] == [
        ("van@example.org", "Anna invites you to play 500 Rummy")
    ]
    assert waiting.code in mailbox[0].get_content()


def test_a_recent_opponent_is_one_tap_from_an_invitation_and_a_stranger_is_not(anna, bo, maja):
    won_against(anna, [bo])
    for user in (bo, maja):
        client_of(anna).post("/challenge/", {"user": user.pk})
    assert (bo.invitations.count(), maja.invitations.count()) == (1, 0)


def test_a_blocked_player_can_neither_invite_nor_sit_down(waiting, anna, maja):
    relations.relate(anna, maja.pk, Bond.BLOCK, wanted=True)
    own = lobby.set_table(maja, lobby.Setup(rummy.Rules(), 2))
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
    assert (page.status_code, "renewed" in page.text, fresh(waiting).code in page.text) == (
        404,
        True,
        False,
    )


def test_if_the_host_leaves_another_takes_over(waiting, anna, bo):
    post(client_of(anna), waiting, "leave")
    assert state(post(client_of(bo), waiting, "start").text)["status"] == "playing"


def test_a_listed_table_needs_an_account_and_has_a_clock(anna, bo, client):
    assert client_of(bo).post("/tables/", {"listed": "on"}).status_code == 400
    assert client_of(anna).post("/tables/", {"listed": "on", "clock": 0}).status_code == 400
    client_of(anna).post("/tables/", {"listed": "on"})
    client_of(anna).post("/tables/")
    public, private = Table.objects.order_by("pk")
    assert (public.clock, private.clock, private.rated) == (60, 0, False)
    assert [table.code in client.get("/lobby/").text for table in (public, private)] == [
        True,
        False,
    ]
    assert "need an account" in notices(post(client_of(bo), public, "join"))


def test_a_quick_game_opens_a_table_and_the_next_one_starts_it(anna, maja):
    assert "If nobody comes" in client_of(anna).post("/lobby/quick/", follow=True).text
    client_of(anna).post("/lobby/quick/")
    client_of(maja).post("/lobby/quick/")
    assert tick(Table.objects.get()).status == Status.PLAYING


def test_a_rematch_starts_when_all_have_tapped_and_the_tally_runs(anna, bo):
    won_against(anna, [bo])
    table = won_against(anna, [bo, "hard"])
    assert state(post(client_of(bo), table, "rematch").text)["status"] == "waiting"
    page = client_of(anna).get(table.get_absolute_url()).text
    assert ("Join the rematch" in page, "2 games won" in page, "0 games won" in page) == (True,) * 3
    assert "Bo invites you" in page
    assert state(post(client_of(anna), table, "rematch").text)["status"] == "playing"
    assert fresh(table).rematch.rounds.get().proof.commitment in page
    assert [seat.level for seat in fresh(table).rematch.seating] == ["", "", "hard"]


@pytest.mark.parametrize(("allowed", "cards"), [(True, 5), (False, 0)])
def test_spectators_see_the_public_cards_if_the_host_allows(anna, bo, client, allowed, cards):
    page = client.get(table_at([anna, bo], *DIG, spectators=allowed).get_absolute_url()).text
    assert (page.count("data-card="), "does not allow spectators" in page) == (cards, not allowed)


def test_chat_is_text_for_those_seated_and_can_be_muted(anna, bo, client):
    table = table_at([anna, bo], *DIG)
    post(client_of(bo), table, "say", text="<b>hej\0")
    post(client_of(bo), table, "say", phrase="oops")
    page = client_of(anna).get(table.get_absolute_url(), headers={"accept-language": "sv"}).text
    assert ("&lt;b&gt;hej" in page, "<bdi>Hoppsan!</bdi>" in page) == (True, True)
    assert "&gt;hej" not in client.get(table.get_absolute_url()).text
    assert "&gt;hej" not in post(client_of(anna), table, "relate", relation="mute 2 on").text


def test_chat_and_new_tables_have_limits_with_a_clear_message(anna, bo):
    table, client = table_at([anna, bo], *DIG), client_of(bo)
    for _ in range(limits.CHAT.most + 1):
        page = post(client, table, "say", text="hej")
    assert (Message.objects.count(), "Wait a minute" in notices(page)) == (limits.CHAT.most, True)
    statuses = [
        (page := client.post("/tables/")).status_code for _ in range(limits.TABLES.most + 1)
    ]
    assert (set(statuses[:-1]), statuses[-1], "many tables" in page.text) == ({302}, 429, True)


def test_a_school_class_behind_one_address_can_sign_up():
    for pupil in range(35):
        assert (
            sign_up(client_of(None), f"Elev {pupil}", email=f"{pupil}@example.org")
            .context["user"]
            .pk
        )


@pytest.mark.parametrize("invited_guests", [True, False])
def test_with_guests_off_only_an_invitation_admits_one(waiting, client, invited_guests):
    Site(pk=1, guests=False, invited_guests=invited_guests).save()
    assert client.post("/play/").url.startswith("/accounts/login/")
    post(client, waiting, "join", name="Cleo")
    assert len(fresh(waiting).people) == 2 + invited_guests


def test_rules_are_saved_by_name_and_the_last_ones_come_back():
    client = client_of(account("Åke"))
    client.post("/play/", {"preset": "nordic", "out_bonus": 25, "save_as": "Mormors"})
    client.post("/tables/", {"preset": "classic", "target": 300})
    last, named = (client.get(url).context["form"] for url in ("/tables/", "/play/?rules=Mormors"))
    assert (last["preset"].value(), last["target"].value()) == ("classic", "300")
    assert (named["preset"].value(), named["out_bonus"].value()) == ("nordic", "25")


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
