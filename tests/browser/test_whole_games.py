import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games import rummy
from games.models import Award, Table
from games.rummy.record import read_record, replay
from games.tables.locking import locked_table

from .person import DESKTOP, PHONE, play_to_the_end


def downloaded_game(person):
    with person.page.expect_download() as download:
        person.link("Download the game").click()
    played = replay(read_record(Path(download.value.path()).read_bytes()))
    assert (played.refused, played.fair) == (None, True)
    return played.game


@pytest.mark.slow
def test_a_visitor_plays_to_500_against_the_computer(visit):
    visitor = visit("/")
    visitor.shoot("home", [PHONE, DESKTOP])
    visitor.button("Play against the computer").click()
    expect(visitor("#hand [data-card]")).to_have_count(13)

    rounds = play_to_the_end([visitor], "computer")

    game = downloaded_game(visitor)
    assert len(game.results) == rounds
    assert max(game.totals) >= 500
    expect(visitor("#prompt")).to_have_text(
        "You won!" if game.winner == 1 else re.compile(r"^\s*(?!You)\w+ won this time")
    )
    assert [award.won for award in Award.objects.all()] == [game.winner == 1]


def test_two_friends_meet_by_a_link_and_play_to_the_end(visit):
    host = visit("/", size=DESKTOP)
    host("#play-friends").click()
    host.page.get_by_label("Your name").fill("Åsa")
    host.page.get_by_label("300").check()
    host.shoot("new-table", [PHONE, DESKTOP], whole=True)
    host.button("Create the table").click()
    host.shoot("waiting", [PHONE, DESKTOP])

    friend = visit(host.page.get_by_label("Link to this table").input_value())
    friend.page.get_by_label("Your name").fill("Örjan")
    friend.shoot("invited", [PHONE, DESKTOP])
    friend.button("Sit down").click()
    expect(host("#seat-list")).to_contain_text("Örjan")
    with locked_table(Table.objects.get().pk) as table:  # the test above plays from nought
        table.hold(rummy.Game(table.game.rules, (220, 220)))
    host.button("Start the game").click()
    expect(friend("#hand [data-card]")).to_have_count(13)
    expect(host("#hand [data-card]")).to_have_count(13)
    assert not set(host.cards("#hand")) & set(friend.cards("#table"))

    play_to_the_end([host, friend], "friends")

    game = downloaded_game(friend)
    winner, loser, name = (host, friend, "Åsa") if game.winner == 1 else (friend, host, "Örjan")
    expect(winner("#prompt")).to_have_text("You won!")
    expect(loser("#prompt")).to_have_text(f"{name} won this time")
    winner.link("Leaderboard").click()
    expect(winner("tr.own")).to_contain_text(name)
