import pytest
from django.urls import reverse
from django.utils import timezone

from games import rummy
from games.lobby import saved_rules
from games.models import Clock, Study, Table
from games.replay import playback
from games.tables import create
from games.tables.create import TableSetup
from tests.factories import client_of
from tests.pages import notices
from tests.positions import TWO_ROUNDS

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


@pytest.fixture
def study():
    return Study.objects.create(text=TWO_ROUNDS)


@pytest.mark.parametrize(
    ("url", "part"),
    [
        ("/top/", 'id="period-all"'),
        ("/friends/", 'id="known"'),
        ("/play/", 'name="preset"'),
        ("/tables/", 'name="preset"'),
        ("/score-sheet/blank/", "<table"),
        ("/study/{}/", 'id="slider"'),
    ],
)
def test_htmx_gets_a_part_and_no_cache_takes_it_for_the_page(anna, study, url, part):
    restoring = HTMX | {"HX-History-Restore-Request": "true"}
    for headers, is_page in [({}, True), (HTMX, False), (restoring, True)]:
        response = client_of(anna).get(url.format(study.code), headers=headers)
        assert (part in response.text, "<html" in response.text) == (True, is_page)
        assert "HX-Request" in response["Vary"]


def test_a_message_comes_with_the_swap_and_only_once(anna):
    client, fields = client_of(anna), {"kind": "friend", "name": "Nobody", "next": "/friends/"}
    swap = client.post(reverse("relation"), fields, headers=HTMX, follow=True)
    assert (notices(swap), "<html" in swap.text) == ("No player has that name.", False)
    assert notices(client.get("/friends/")) == ""


def test_removing_a_friend_twice_is_no_error(anna, maja):
    client, fields = client_of(anna), {"kind": "friend", "next": "/friends/"}
    client.post(reverse("relation"), fields | {"name": "Maja"})
    assert anna.relations.count() == 1
    for _ in range(2):
        page = client.post(reverse("relation"), fields | {"end": maja.pk}, follow=True)
    assert (notices(page), anna.relations.count()) == ("", 0)


def test_a_swap_that_needs_an_account_sends_the_browser_to_sign_in(client):
    response = client.get("/friends/", headers=HTMX)
    assert response["HX-Redirect"] == "/accounts/login/?next=/friends/"


def test_the_coachs_poll_does_not_read_the_record(client, study, monkeypatch):
    url = f"{study.get_absolute_url()}?as=2"
    assert "review-changed" in client.post(url, {"review": ""}, headers=HTMX)["HX-Trigger"]
    monkeypatch.delattr(playback, "load")
    poll = HTMX | {"HX-Trigger": "review-progress"}
    study.reviews.filter(seat=2).update(wanted=7, due_at=timezone.now())
    progress = client.get(url, headers=poll).text.strip()
    assert progress == '<progress id="progress" value="0" max="7"></progress>'
    study.reviews.update(due_at=None)
    assert "review-changed" in client.get(url, headers=poll)["HX-Trigger"]


@pytest.mark.parametrize("url", ["/tables/", "/t/{}/settings/"])
def test_without_scripts_saved_rules_change_only_the_rules(anna, url):
    saved_rules.save(anna, rummy.parse_rules("nordic, out_bonus=25"), "Mormors")
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2, Clock.STEADY, listed=True))
    kept = {"seats": "5", "clock": "", "spectators": "off", "rated": True, "save_as": "Nya"}
    fields = kept | {"rules": "Mormors", "preset": "classic", "rummy_call": "off"}
    form = client_of(anna).post(url.format(table.code), fields).context["form"]
    rules = {"preset": "nordic", "out_bonus": "25", "rummy_call": None}
    expected = kept | rules | {"listed": False}
    assert {name: form[name].value() for name in expected} == expected
    assert TableSetup.of(Table.objects.get()) == TableSetup.of(table)
