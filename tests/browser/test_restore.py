"""The site loses its data folder in the middle of a round, and the players' pages stay open."""

import pytest
from playwright.sync_api import expect

from games.rummy.record import read_record, replay
from tests.server import Server, spelbordet, wait_until

from .person import play_to_the_end


def play_a_turn(people):
    wait_until(lambda: next((person for person in people if person.on_turn), None)).play_turn()
    wait_until(lambda: any(person.on_turn for person in people))
    wait_until(lambda: len({person.state["version"] for person in people}) == 1)


def shown_to(person):
    return person.state["version"], person.state["seat"], sorted(person.cards("#hand"))


@pytest.mark.slow
@pytest.mark.parametrize("first", ["restore", "start"])
def test_two_phones_and_a_computer_play_on_through_a_restore(visit, tmp_path, first):
    old, empty = (
        {"SPELBORDET_DATA": str(tmp_path / name), "DATABASE_URL": ""} for name in ("old", "empty")
    )
    site, backup = Server(tmp_path / "log", old), tmp_path / "backup"
    with site:
        host = visit("/tables/", site=site, has_touch=True)
        host.page.get_by_label("Your name").fill("Åsa")
        host.page.get_by_label("3", exact=True).check()
        host.page.get_by_label("300").check()
        host.button("Create the table").click()
        link = host.page.get_by_label("Link to this table").input_value()
        friend = visit(link, site=site, has_touch=True)
        friend.page.get_by_label("Your name").fill("Örjan")
        friend.button("Sit down").click()
        expect(host("#seat-list")).to_contain_text("Örjan")
        host("#start").click()
        for person in (people := [host, friend]):
            expect(person("#hand [data-card]")).to_have_count(7)
            person.wait_for_socket()
        play_a_turn(people)
        assert spelbordet("backup", backup, **old).returncode == 0
        backed_up = [shown_to(person) for person in people]
        for _ in range(2):
            play_a_turn(people)
        assert int(host.state["version"]) >= int(backed_up[0][0]) + 6

    site.env |= empty
    if first == "restore":
        assert spelbordet("restore", backup, **empty).returncode == 0
    with site:
        if first == "start":
            for person in people:
                expect(person("h1")).to_have_text("Nothing here")
            stranger = visit("/", site=site)  # who gets the id that Åsa has in the backup
            stranger.button("Play against the computer").click()
            stranger("#hand").wait_for()
            assert spelbordet("restore", backup, **empty).returncode == 0
            expect(stranger("h1")).to_have_text("Nothing here")
            stranger.page.goto(link)
            assert stranger.state["seat"] == ""
        for person, (version, *_) in zip(people, backed_up, strict=True):
            expect(person("#table")).to_have_attribute("data-version", version)
            person.page.wait_for_load_state()
        assert [shown_to(person) for person in people] == backed_up

        rounds = play_to_the_end(people, "restored")

        game = replay(read_record(friend.page.request.get(f"{link}record.txt").body())).game
        assert (len(game.results), len(game.totals), max(game.totals) >= 300) == (rounds, 3, True)
    assert "All 1 tables" in spelbordet("verify", **empty).stdout
    assert "Traceback" not in site.log.read_text()
