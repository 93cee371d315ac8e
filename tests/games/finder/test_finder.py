import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.utils.html import strip_tags

from games.finder.questions import UNKNOWN
from games.lobby import saved_rules
from games.rummy import Rules, parse_rules
from games.rummy.rules import OPTIONS, PRESETS, resolve
from tests import clubs
from tests.factories import client_of

pytestmark = pytest.mark.django_db
FARMORS = "/our-rules/set/?preset=chansa&hand=10"


def answer_as(client, answer):
    """Go through the questions by what each page offers, and return the last page."""
    response = client.get("/our-rules/")
    for _ in range(8):
        given = re.findall(r'<input type="hidden" name="(\w+)" value="(\w+)">', response.text)
        question = response.context["question"]
        query = [*given, *((question.key, value) for value in answer(question))]
        response = client.get("/our-rules/?" + "&".join(map("=".join, query)), follow=True)
    return response


def playing(rules):
    def answer(question):
        options = rules.options().items()
        true = [
            key for key, choice in question.choices.items() if choice.options.items() <= options
        ]
        return [*true, "none"] if question.unticked else true[:1]

    return answer


@pytest.mark.parametrize("preset", PRESETS)
def test_answering_as_a_preset_would_gives_that_preset(client, preset):
    assert answer_as(client, playing(PRESETS[preset])).context["rules"] == PRESETS[preset]


def test_a_family_of_its_own_gets_the_nearest_preset_with_its_house_rules(client):
    rules = parse_rules("chansa, gamble=100, high_ace=25, jokers=on")
    answers = {"pile": ["stacked"], "price": ["100"], "ace": ["25"], "extras": ["jokers", "none"]}
    found = answer_as(client, lambda question: answers.get(question.key, [UNKNOWN]))
    assert found.context["rules"] == rules


def test_those_who_know_nothing_get_the_usual_game(client):
    assert answer_as(client, lambda question: [UNKNOWN]).context["rules"] == Rules()


def test_an_answer_that_was_not_offered_is_asked_for_again(client):
    response = client.get("/our-rules/?pile=stacked&price=7&take=any")
    assert (response.context["question"].key, response.context["number"]) == ("price", 2)
    assert client.get("/our-rules/set/?preset=poker").url == "/our-rules/"


def test_every_value_of_every_option_is_told_in_other_words(client):
    def told(name, value):
        text = client.get("/our-rules/set/", {"preset": "swedish", name: value}).text
        return text[text.index('id="in-words"') : text.index('id="using"')]

    for name, values in OPTIONS.items():
        assert len({told(name, value) for value in values}) == len(values), name


def test_the_rules_are_saved_under_a_name_that_the_link_then_carries(anna, client):
    saved = client_of(anna).post(FARMORS, {"save_as": "<b>Farmors</b>"}, follow=True)
    assert saved_rules.load(anna)["<b>Farmors</b>"] == resolve("chansa", {"hand": "10"})
    link = urlsplit(saved.context["link"])
    opened = client.get(f"{link.path}?{link.query}").text
    assert '<bdi translate="no">&lt;b&gt;Farmors&lt;/b&gt;</bdi>' in opened
    assert "Everyone gets 10 cards." in opened


def test_saving_asks_before_it_replaces_other_rules(anna):
    saved_rules.save(anna, Rules(), "Farmors")
    assert "already have other rules" in client_of(anna).post(FARMORS, {"save_as": "Farmors"}).text
    assert saved_rules.load(anna)["Farmors"] == Rules()


def test_each_way_to_play_opens_its_form_with_the_rules_and_shows_what_differs(anna):
    clubs.club_of(anna)
    client = client_of(anna)
    links = re.findall(
        r'<a class="button[^"]*" href="([^"]*preset=[^"]*)"', client.get(FARMORS).text
    )
    assert len(links) == 4
    for link in links:
        text = client.get(unescape(link)).text
        assert 'value="chansa" checked' in text
        differences = re.search(r'<div id="differences".*?</ul>', text, re.DOTALL)[0]
        assert (
            " ".join(strip_tags(differences).split()) == "With these house rules: Cards dealt: 10"
        )


@pytest.mark.parametrize("url", ["/", "/rules/", "/play/", "/tables/", "/clubs/", "/score-sheet/"])
def test_it_is_reached_from_the_home_page_the_rules_and_every_form(client, url):
    assert 'href="/our-rules/"' in client.get(url).text
