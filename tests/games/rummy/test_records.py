import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rummy import Fault, Unreadable
from games.rummy.record import read_record, replay, write_record
from tests.server import ROOT

SAMPLE = """\
# Bo digs for the 7 of hearts
Rules: swedish, target=300
Player 1: Åsa
Player 2: Bo
Scores: 120 -15

Round 1
Starts: 2
Hand 1: 2C 9D KS
Hand 2: 8H 9H 7S QD 10C
Laid 1: 4S 5S 6S
Pile: JC 7H 2D
Stock: 5C AD

2 take 7H
2 meld 7H 8H 9H
2 add 7S to 1
2 discard QD
1 draw
"""
DEAL = "Round 1\nHand 1: 2C\nHand 2: 3C\nStock: 4C 5C\n"

AS_SAVED = {
    "lower case": SAMPLE.lower().encode(),
    "upper case": SAMPLE.upper().encode(),
    "T for ten": SAMPLE.replace("10C", "TC").encode(),
    "symbols": SAMPLE.replace("7H", "7♥\ufe0f").replace("4S", "4♠").encode(),
    "commas and tabs": SAMPLE.replace("7H 8H 9H", "7H, 8H,9H").replace(" 9D ", "\t9D\t").encode(),
    "extra spaces": SAMPLE.replace(" ", " \u00a0")
    .replace(":", " :")
    .replace("\n", " \n ")
    .encode(),
    "a true minus": SAMPLE.replace("-15", "−15").encode(),
    "CRLF": SAMPLE.replace("\n", "\r\n").encode(),
    "CR": SAMPLE.replace("\n", "\r").encode(),
    **{name: SAMPLE.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "utf-16-be": ("\ufeff" + SAMPLE).encode("utf-16-be"),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_record_is_read_as_people_save_it(form):
    record = read_record(AS_SAVED[form])
    assert replay(record).game == replay(read_record(SAMPLE)).game
    assert record.names[0].lower() == "åsa"


@pytest.mark.parametrize(
    ("text", "line", "fault"),
    [
        ("", 1, Fault.NO_ROUND),
        ("\0\0", 1, Fault.NOT_TEXT),
        pytest.param("#" * 1_000_001, 1, Fault.TOO_LARGE, id="large"),
        ("Rules: danish\n" + DEAL, 1, Fault.UNKNOWN_PRESET),
        ("Rules: swedish, wild=on\n" + DEAL, 1, Fault.UNKNOWN_OPTION),
        ("Rules: target=7\n" + DEAL, 1, Fault.UNKNOWN_VALUE),
        ("Scores: 1 2 3\n" + DEAL, 1, Fault.SCORE_COUNT),
        ("Scores: 1 two\n" + DEAL, 1, Fault.NOT_A_NUMBER),
        ("Player 3: Maja\n" + DEAL, 1, Fault.NO_SUCH_SEAT),
        ("1 draw\n" + DEAL, 1, Fault.BEFORE_ROUND),
        ("\nRound 1\nHand 1: 2C", 2, Fault.MISSING_HAND),
        ("Round 1\nHand 1:\nHand 2: 2C", 2, Fault.EMPTY_HAND),
        (DEAL + "Rules: classic", 5, Fault.AFTER_ROUND),
        (DEAL + "Hand 1: 9C", 5, Fault.GIVEN_TWICE),
        (DEAL + "Pile: 2C", 5, Fault.TOO_MANY_COPIES),
        (DEAL + "Pile: JK", 5, Fault.TOO_MANY_COPIES),
        (DEAL + "Pile: 11C", 5, Fault.UNKNOWN_CARD),
        (DEAL + "Laid 1: 7H 8H 10H", 5, Fault.NOT_A_MELD),
        (DEAL + "Starts: 3", 5, Fault.NO_SUCH_SEAT),
        (DEAL + "hello", 5, Fault.UNKNOWN_LINE),
        (DEAL + "1 dance", 5, Fault.UNKNOWN_MOVE),
        (DEAL + "1 draw\nPile: 9C", 6, Fault.AFTER_MOVES),
        (DEAL + DEAL, 5, Fault.ROUND_NUMBER),
        (DEAL + DEAL.replace("Round 1", "Round 2"), 5, Fault.ROUND_NOT_OVER),
        (
            "Scores: 600 0\nRound 1\nHand 1: 2C\nHand 2: 3C\n" + DEAL.replace("Round 1", "Round 2"),
            5,
            Fault.GAME_WON,
        ),
    ],
)
def test_a_malformed_record_gets_its_line_and_the_cause(text, line, fault):
    with pytest.raises(Unreadable) as raised:
        replay(read_record(text))
    assert (raised.value.line, raised.value.fault) == (line, fault)


@pytest.mark.parametrize(
    "move", ["7 draw", "1 take 9C 0", "1 add 2C to 0", "1 meld 2C", "1 discard JK"]
)
def test_a_well_formed_move_is_refused_and_never_unreadable(move):
    assert replay(read_record(DEAL + move)).refused.line == 5


@given(
    st.integers(0, len(SAMPLE)),
    st.integers(0, 9),
    st.text(max_size=5) | st.sampled_from(SAMPLE.split(" ")),
)
def test_a_mutated_record_is_replayed_or_unreadable_at_one_of_its_lines(at, cut, inserted):
    text = SAMPLE[:at] + inserted + SAMPLE[at + cut :]
    try:
        outcome = replay(read_record(text)).game.seats >= 2
    except Unreadable as unreadable:
        outcome = 1 <= unreadable.line <= len(text.splitlines())
    assert outcome


def test_a_name_cannot_write_lines_of_its_own():
    record = read_record(SAMPLE)
    sly = type(record)(record.rules, ("A\nRound 9", "#1: fan"), record.scores, record.rounds)
    assert read_record(write_record(sly)).names == ("A Round 9", "#1: fan")


def run(*arguments, text=""):
    command = [sys.executable, ROOT / "manage.py", "replay", *arguments]
    return subprocess.run(command, input=text, capture_output=True, text=True)


def test_the_command_goes_on_after_a_file_that_it_cannot_read(tmp_path):
    done = run("--json", tmp_path / "missing", "-", text=SAMPLE)
    missing, sample = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, list(missing)) == (2, ["error"])
    assert sample == {
        "refused": None,
        "rounds": [],
        "totals": [120, -15],
        "winner": None,
        "turn": 1,
        "takeable": [],
        "fair": None,
    }


def test_the_command_tells_a_person_the_position_and_the_refusal():
    done = run("-", text=SAMPLE + "1 discard AH")
    assert done.returncode == 1
    assert "Åsa holds: 2C 9D KS 5C" in done.stdout
    assert "Line 20 is refused: You do not hold the AH." in done.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("byte", [0x00, 0x41, 0x81, 0xC3, 0xD8, 0xE5, 0xFF])
def test_a_damaged_byte_spoils_only_its_own_letter(encoding, byte):
    data = ("Player 1: Åsa\nPlayer 2: Görel Öst\n" + DEAL).encode(encoding)
    start = len("Player 1: Åsa\nPlayer 2: G".encode(encoding))
    for at in range(start, len("Player 1: Åsa\nPlayer 2: Gö".encode(encoding))):
        asa, gorel = read_record(data[:at] + bytes([byte]) + data[at + 1 :]).names
        assert (asa, gorel[0], gorel[-7:]) == ("Åsa", "G", "rel Öst")
        assert "\0" not in gorel
