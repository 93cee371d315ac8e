"""Two guests play a challenge there and back, and a game's end tells of its luck."""

import pytest
from playwright.sync_api import expect

from tests.factories import table_at

from .person import DESKTOP
from .test_a_familys_sunday import play_round

SHORT = ("Hand 1: 8H 9H KC KD 2C", "Hand 2: 3S 6D JC QS 9C", "Pile: 5S", "Stock: 10H 4D KS 2H")


def play(me, card=0):
    """Plays the round that the page has just been led to."""
    expect(me("#table")).to_have_attribute("data-status", "playing")
    me.wait_for_socket()
    play_round([me], card)


@pytest.mark.parametrize("locale", ["sv-SE", pytest.param("en-GB", marks=pytest.mark.slow)])
def test_two_guests_play_a_challenge_there_and_back(visit, bo, locale):
    me = visit(table_at([bo, 1], *SHORT, scores="0 600"), bo, locale=locale)

    def shoot(person, name):
        person.shoot(f"challenge-{locale}-{name}", whole=True)
        assert person.violations() == []

    play(me)
    expect(me("#luck-line")).to_be_visible(timeout=60_000)
    me("#luck").scroll_into_view_if_needed()
    shoot(me, "luck")
    me("#challenge").click()
    link = me("#link").input_value()
    shoot(me, "sending")

    friend = visit(link, locale=locale)
    friend("[name=name]").fill("Åsa")
    shoot(friend, "invited")
    friend("#take-up").click()
    expect(friend("#hand [data-card]")).to_have_count(5)
    assert set(friend.cards("#hand")) == set(SHORT[0].split()[2:])
    play(friend, card=-1)
    friend("#again").click()
    expect(friend("#side-by-side tbody tr").first).to_be_visible()
    expect(friend("#parted")).to_contain_text("1")
    shoot(friend, "compared")
    friend.shoot(f"challenge-{locale}-compared", [DESKTOP], whole=True)

    friend("#send-back").click()
    play(friend)
    friend("#again").click()
    expect(friend("#link")).not_to_have_value(link)

    me.page.goto("/")
    shoot(me, "home")
    me("#challenge-news").click()
    shoot(me, "list")
    me("#waiting-challenges a").click()
    me("#take-up").click()
    play(me)
    me("#again").click()
    expect(me("#tally")).to_contain_text("Åsa")
    me.page.goto("/challenges/")
    assert sum(map(int, me("#tallies tbody td:not(.name)").all_inner_texts())) == 2
