import json

import pytest

from games.cli import replay
from tests.games.coach.records import DRAW_LINE, MISSED_PILE

REASON = (
    "You had 8H 9H, and the discard pile held 7H. It would have been better to dig down to the 7H. "
)


@pytest.fixture
def run(tmp_path, capsys):
    def run(*words, text=MISSED_PILE):
        record = tmp_path / "game.txt"
        record.write_text(text)
        return replay.main([*words, str(record)]), capsys.readouterr()

    return run


def test_json_and_prose_give_the_same_review(run):
    status, printed = run("--json", "--review", "1")
    mistake = json.loads(printed.out)["review"][0]
    points, reason, loss = (
        mistake.pop("points"),
        mistake.pop("reason"),
        json.loads(printed.out)["loss"],
    )
    assert (status, mistake) == (0, {"line": DRAW_LINE, "better": "1 take 7H"})
    assert reason.startswith(REASON)
    assert loss >= points / 2  # there were two decisions
    prose = run("--review", "1")[1].out
    assert f"Line {DRAW_LINE} cost {points} points. Better: 1 take 7H. {reason}" in prose
    assert f"Points lost a decision: {loss}" in prose


def test_the_best_move_is_named(run):
    text = MISSED_PILE.partition("1 draw")[0] + "1 take 7H"
    result = json.loads(run("--json", "--review", "1", text=text)[1].out)
    assert (result["review"], result["best"]["move"]) == ([], "1 take 7H")
    prose = run("--review", "1", text=text)[1].out
    assert f"no clear mistake.\nThe best move, line {DRAW_LINE}, won" in prose


def test_the_moves_before_a_refused_one_are_reviewed(run):
    status, printed = run("--json", "--review", "1", text=MISSED_PILE.replace("d 4D", "d 5D"))
    assert (status, json.loads(printed.out)["review"][0]["line"]) == (1, DRAW_LINE)


@pytest.mark.parametrize("seat", ["0", "3", "-1"])
def test_a_seat_that_is_not_in_the_record_is_an_error(run, seat):
    status, printed = run("--review", seat)
    assert (status, printed.out) == (2, "")
    assert f"There is no seat {seat}: the record has 2." in printed.err
