import json
from dataclasses import replace

import pytest

from games import bots
from games.bots.match import GameScore, play_duplicate, play_game, standing
from games.cli import arena, replay
from games.rummy import parse_rules

SHORT = parse_rules("target=300")
RECORD = "Round 1\nStarts: 2\nHand 1: 2C 9D\nHand 2: AH AS 3C\nPile: AD\nStock: 5C 7D\n"


def run(capsys, command, *words):
    assert command.main(list(words)) == 0
    return capsys.readouterr().out


def test_equal_players_split_a_duplicate_deal():
    first, second = play_duplicate(SHORT, ["plain", "plain"], "a seed")
    assert first.totals == second.totals[::-1]
    assert {first.winners, second.winners} == {(0,), (1,)}


def test_a_player_is_followed_round_the_table():
    levels = ["medium", "easy", "plain"]
    shifted = play_game(SHORT, ["easy", "plain", "medium"], "a seed")
    outcome = play_duplicate(SHORT, levels, "a seed")[1]
    assert outcome.totals[0] == shifted.totals[2]
    assert outcome.totals[outcome.winners[0]] == max(shifted.totals)


def test_partners_win_together_and_each_seating_is_played_once():
    outcomes = play_duplicate(replace(SHORT, partners=True), ["medium", "easy"] * 2, "a seed")
    assert len(outcomes) == 2
    assert {frozenset(game.winners) for game in outcomes} <= {frozenset({0, 2}), frozenset({1, 3})}


def test_the_interval_is_wilsons_and_widens_when_duplicates_end_alike():
    won, lost = GameScore((0,), (500, 0), 5), GameScore((1,), (0, 500), 5)
    split = standing([[won, lost]] * 50, 0)
    assert split == pytest.approx((50, 100, 0.4038, 0.5962, 50), abs=1e-4)
    assert standing([[won, won], [lost, lost]] * 25, 0).low < split.low - 0.03


def test_the_arena_gives_the_same_table_on_any_number_of_cores(capsys):
    words = ("medium", "easy", "--games", "5", "--rules", "target=300")
    table = run(capsys, arena, *words, "--jobs", "1")
    assert table == run(capsys, arena, *words, "--jobs", "2")
    assert "6 games" in table
    assert sum(int(row.split()[1]) for row in table.splitlines()[2:]) == 6


@pytest.mark.parametrize(
    "words",
    ["easy", "easy wizard", "easy easy --games 0", "easy easy --rules poker",
     "easy easy easy easy --rules hand=13"],
)  # fmt: skip
def test_the_arena_refuses_a_match_that_cannot_be_played(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        arena.main(words.split())
    assert "error:" in capsys.readouterr().err


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_suggestion_is_a_line_that_the_record_can_go_on_with(level, tmp_path, capsys):
    file = tmp_path / "game.txt"
    file.write_text(RECORD)
    result = json.loads(run(capsys, replay, "--json", "--suggest", level, "--seed", "1", str(file)))
    assert result["suggestion"] == "2 take AD"
    assert "Suggestion: 2 take AD" in run(capsys, replay, "--suggest", level, "--seed=1", str(file))


def test_there_is_no_suggestion_unasked_or_after_the_round(tmp_path, capsys):
    file = tmp_path / "game.txt"
    file.write_text(RECORD + "2 take AD\n2 meld AD AH AS\n2 discard 3C\n")
    assert "suggestion" not in json.loads(run(capsys, replay, "--json", str(file)))
    asked = json.loads(run(capsys, replay, "--json", "--suggest", "hard", str(file)))
    assert asked["suggestion"] is None


def test_a_number_plays_as_its_named_level(capsys, tmp_path):
    def figures(*levels):
        table = run(capsys, arena, *levels, "--games", "2", "--rules", "target=300", "--jobs", "1")
        return [row.split()[1:] for row in table.splitlines()[2:]]

    assert figures("4", "2") == figures("medium", "easy")
    file = tmp_path / "game.txt"
    file.write_text(RECORD)
    assert "Suggestion: 2 take AD" in run(capsys, replay, "--suggest", "7", str(file))


def test_the_habits_show_who_digs_and_who_holds_back(capsys):
    words = ("1", "3", "7", "--games", "3", "--rules", "target=300", "--jobs", "1", "--habits")
    rows = [row.split() for row in run(capsys, arena, *words).splitlines()[-3:]]
    depths, held_back = [float(row[2]) for row in rows], [row[3] for row in rows]
    assert depths[0] <= 2 < depths[1]
    assert held_back[0] == held_back[1] == "0%" != held_back[2]
