"""Habits and chosen puzzles, on a phone."""

from playwright.sync_api import expect

from games.models import Outcome, Table
from games.puzzles.practice import PuzzleChoice
from tests.factories import make, table_at
from tests.games.replay.test_habits import UNCALLED

from .person import DESKTOP, PHONE


def test_a_player_has_their_games_reviewed_and_calls_the_rummy_that_they_missed(
    visit, anna, bo, maja
):
    table = table_at([anna, bo, maja], *UNCALLED, rules="rummy_call=on")
    Table.objects.update(calls_until=None)
    make(table, "2 draw", "2 meld 4H 4D 4S")
    Table.objects.update(outcome=Outcome.PLAYED_OUT)
    me = visit("/habits/", maja, size=PHONE)
    me.button("Review one game").click()
    expect(me("#habits")).to_contain_text("you did not call Rummy", timeout=120_000)
    me.shoot("habits")
    found = me.violations()
    me.page.get_by_text("Try that position again").click()
    me.button("Rummy!").click()
    expect(me("#answer")).to_contain_text("You were right to call Rummy.")
    me.link("Back to the replay").click()
    expect(me(".note.habit")).to_be_visible()
    me.shoot("habit-in-replay")
    assert found + me.violations() == []


def test_a_guest_chooses_a_kind_of_puzzle_misses_one_and_goes_back_to_it(visit, db):
    me = visit("/puzzles/", size=PHONE)
    me.link("Choose").click()
    me.page.get_by_label("Dig or draw").check()
    me.page.get_by_label("Gamble on the pile").check()
    me.shoot("choose-puzzles")
    me.button("Start practising").click()
    expect(me("#task")).to_contain_text("Take the discard pile, or draw?")
    me.shoot("chansa-puzzle", [PHONE, DESKTOP])
    missed, found = me.page.url, me.violations()
    assert int(missed.split("/")[-2]) in [
        p.number for p in PuzzleChoice(game="chansa").puzzles(None)
    ]
    me.button("Show the answer").click()
    expect(me("#answer")).to_contain_text("On average, that is about")
    me.shoot("chansa-answer")
    me.link("Choose").click()
    found += me.violations()
    me.link("Go back to your misses").click()
    expect(me.page).to_have_url(missed)
    assert found == []
