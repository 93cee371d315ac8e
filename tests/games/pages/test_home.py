import re
from html import unescape

import pytest
from bs4 import BeautifulSoup
from django.utils.html import strip_tags

from games.models import Table
from tests.factories import client_of, fresh, make, table_at, won_against
from tests.pages import post
from tests.positions import LONG

pytestmark = pytest.mark.django_db


def text_of(page, pattern):
    found = re.search(pattern, page.text, re.DOTALL)
    return found and " ".join(unescape(strip_tags(found[0])).split())


def continues(client):
    return text_of(client.get("/"), r'<a id="continue".*?</span>\s*<small translate="no">')


def deals(client):
    return text_of(client.get("/"), r'<span id="next-game".*?</span>')


def test_the_main_button_continues_the_game_that_waits_for_the_player(anna, bo):
    client = client_of(anna)
    client.post("/daily/")
    client.post("/tables/")
    assert continues(client) is None
    client.post("/learn/")
    assert continues(client) == "Continue the game · Lesson You 0 Hugo 0"
    table_at([anna, "easy"], *LONG, scores="120 -15")
    table_at([bo, anna], *LONG)
    assert continues(client) == "Continue the game You 120 Robot B −15"


def test_the_two_kinds_of_game_remember_their_rules_apart(client):
    assert deals(client) == "Ida · Femhundra · to 500"
    client.post("/tables/", {"preset": "classic"})
    assert deals(client) == "Ida · Femhundra · to 500"
    client.post("/play/", {"opponents": 3, "level": "hard", "preset": "nordic", "target": 300})
    assert deals(client) == "Max · 3 opponents · Kitchen table · to 300"
    assert client.get("/tables/").context["form"]["preset"].value() == "classic"
    client.post("/play/", {"out_bonus": 25, "save_as": "Mormors"})
    assert deals(client) == "Ida · Femhundra + house rules · to 500"
    assert list(client.get("/tables/").context["saved"]) == ["", "Mormors"]


def test_a_newcomer_is_told_what_the_game_is_and_a_player_is_greeted(client, bo):
    assert "20 to 45 minutes" in client.get("/").text
    won_against(bo, ["expert"])
    page = client_of(bo).get("/")
    assert text_of(page, r'<header id="greeting".*?</header>') == "Hello, Bo Level 3 My profile"
    assert "What is 500 Rummy?" not in page.text


def test_a_game_that_is_put_away_goes_on_and_comes_back_with_the_next_move(anna, bo, maja):
    table, client = table_at([bo, anna], *LONG), client_of(anna)
    for _ in range(2):
        page = post(client, table, "put-away", version=table.version)
    assert (len(page.context["put_away"]), continues(client)) == (1, None)
    assert (fresh(table).status, bool(continues(client_of(bo)))) == ("playing", True)
    assert post(client, table, "put-away").context["put_away"] == []
    post(client, table, "put-away", version=table.version)
    make(table, "1 draw")
    assert continues(client)
    post(client, table, "put-away", version=table.version)  # from an old tab
    assert continues(client)
    assert "no seat" in post(client_of(maja), table, "put-away").text


def test_no_game_in_which_others_wait_for_one_can_be_put_away(anna, bo):
    client = client_of(anna)
    client.post("/tables/")
    waiting, own_turn = Table.objects.get(), table_at([anna, bo], *LONG)
    for table in (waiting, own_turn, table_at([anna, "easy"], *LONG)):
        page = post(client, table, "put-away", version=table.version)
    assert [row.code for row in page.context["tables"]] == [own_turn.code]
    post(client_of(bo), waiting, "join")
    assert len(client.get("/my-tables/").context["tables"]) == 2


def test_the_lessons_page_starts_nothing(client):
    assert ("Start the lesson" in client.get("/learn/").text, Table.objects.count()) == (True, 0)


def test_one_tap_deals_the_same_game_as_last_time(client):
    client.post(
        "/play/", {"opponents": 2, "level": 7, "preset": "nordic", "target": 300, "hand": 10}
    )
    form = BeautifulSoup(client.get("/").text, "html.parser").select_one("#new-game")
    assert form.select("select, [type=radio]") == []
    client.post(form["action"], {field["name"]: field["value"] for field in form.select("input")})
    first, second = Table.objects.order_by("pk")
    assert (second.rules, [s.level for s in second.seating]) == (first.rules, [0, 7, 7])


def test_nothing_leads_to_an_empty_lobby_or_leaderboard(client, anna, maja):
    def links(path="/"):
        return set(re.findall(r'href="(/lobby/|/top/|\?board=[^"]*)"', client.get(path).text))

    assert links() == links(table_at([anna, maja], *LONG).get_absolute_url()) == set()
    won_against(anna, ["easy"])
    assert links() == {"/top/"}
    assert {link.split("&")[0] for link in links("/top/")} == {
        "/top/",
        "?board=experience",
        "?board=2",
    }
    client_of(anna).post("/tables/", {"listed": "on", "clock": 86400})
    assert links() == {"/top/", "/lobby/"}


@pytest.mark.parametrize("path", ["/", "/lobby/"])
def test_quick_game_says_how_many_wait_and_offers_the_computer(path, anna, maja):
    def said(user):
        return text_of(client_of(user).get(path), r'<p id="quick-waiting".*?</p>')

    alone = "Nobody is waiting right now. Play the computer meanwhile"
    assert said(anna) == alone
    waiting_room = client_of(maja).post("/lobby/quick/", follow=True).text
    assert "Nobody else is waiting right now. If nobody comes, you can play the" in waiting_room
    assert (said(anna), said(maja)) == ("1 player is waiting.", alone)
