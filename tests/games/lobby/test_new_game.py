import re

import pytest

from accounts.models import User
from games.lobby import saved_rules
from games.models import Round, Table
from games.rummy import Rules
from games.rummy.shuffle import digest
from games.tables import hosting
from tests import pages
from tests.factories import account, client_of, waiting

pytestmark = pytest.mark.django_db


def test_one_post_starts_a_game_as_a_guest(client):
    page = client.post("/play/", follow=True)
    assert (
        pages.state(page.text).items() >= {"status": "playing", "seat": "1", "step": "draw"}.items()
    )
    assert User.objects.get().is_guest
    assert [seat.level for seat in Table.objects.get().seating] == [0, 4]


def test_the_chosen_opponents_and_rules_are_used(client):
    client.post(
        "/play/",
        {"opponents": 7, "level": "easy", "preset": "classic", "rummy_call": "off", "target": 300},
    )
    table = Table.objects.get()
    assert str(table.game.rules) == "classic, target=300, rummy_call=off"
    assert len(table.game.stock) == 104 - 8 * 7 - 1
    assert len({seat.name for seat in table.seating}) == 8


@pytest.mark.parametrize(
    "fields",
    [
        {"opponents": 8},
        {"level": "god"},
        {"preset": "x"},
        {"ace": "high"},
        {"opponents": 3, "hand": 13},
    ],
)
def test_a_set_up_that_cannot_work_says_so_and_creates_nothing(client, fields):
    response = client.post("/play/", fields)
    assert (response.status_code, "errorlist" in response.text) == (400, True)
    assert not User.objects.exists()


def test_the_seed_promised_on_the_home_page_is_used_and_only_once(client):
    ticket, commitment = re.search(
        r'value="(\w+)" data-commitment="(\w+)"', client.get("/").text
    ).groups()
    for _ in range(2):
        client.post("/play/", {"ticket": ticket, "randomness": "c0ffee00"})
    first, second = Round.objects.order_by("pk")
    assert (digest(first.seed), first.randomness) == (commitment, ["c0ffee00", ""])
    assert len({first.seed, second.seed, *Table.objects.values_list("next_seed", flat=True)}) == 4


def test_rules_are_saved_by_name_and_the_last_ones_come_back():
    client = client_of(account("Åke"))
    client.post("/play/", {"preset": "nordic", "out_bonus": 25, "save_as": "Mormors"})
    client.post("/tables/", {"preset": "classic", "target": 300})
    last, named = (client.get(url).context["form"] for url in ("/tables/", "/play/?rules=Mormors"))
    assert (last["preset"].value(), last["target"].value()) == ("classic", "300")
    assert (named["preset"].value(), named["out_bonus"].value()) == ("nordic", "25")


@pytest.mark.parametrize("url", ["/play/", "/tables/", "/t/{}/settings/"])
def test_saved_rules_are_replaced_only_when_that_is_asked_for(url, anna):
    def farmors():
        return saved_rules.load(anna)["Farmor"].preset

    client, url = client_of(anna), url.format(waiting(anna).code)
    for _ in range(2):
        assert client.post(url, {"preset": "classic", "save_as": "Farmor"}).status_code == 302
    nordic = {"preset": "nordic", "save_as": "farmor"}
    asked = client.post(url, nordic).text
    keep, replace = re.findall(r'name="(unsaved|replace)" value="(\w+)"', asked)
    assert farmors() == "classic"
    for answer, preset in ((keep, "classic"), (replace, "nordic")):
        assert client.post(url, nordic | dict([answer])).status_code == 302
        assert farmors() == preset
    old_answer = client.post(url, {"save_as": "Farmor", "replace": replace[1]})
    assert (old_answer.status_code, farmors()) == (400, "nordic")


def test_a_host_whose_game_has_started_meanwhile_is_taken_there_and_keeps_the_rules(anna):
    table = waiting(anna)
    hosting.start_game(table.pk, anna)
    sent = {"preset": "nordic", "save_as": "Farmor"}
    page = client_of(anna).post(f"/t/{table.code}/settings/", sent, follow=True)
    assert pages.state(page.text)["status"] == "playing"
    assert "already started, with the old settings" in page.text
    assert saved_rules.load(anna)["Farmor"].preset == "nordic"


def test_one_set_too_many_drops_no_other(anna):
    names = [f"Nr {number}" for number in range(20)]
    for name in names:
        saved_rules.save(anna, Rules(), name)
    assert "You can save 20 sets" in client_of(anna).post("/play/", {"save_as": "Nya"}).text
    assert client_of(anna).post("/play/", {"save_as": "Nya", "unsaved": "Nya"}).status_code == 302
    assert {saved.name for saved in anna.saved_rules.all()} == {*names}
