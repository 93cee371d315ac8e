import json
import re
from collections import Counter
from hashlib import sha256

import pytest

from games import rummy
from games.cli.replay import main
from games.rummy.cards import DECK, write_cards
from games.rummy.record import Record, RecordedRound, write_record
from games.rummy.shuffle import Proof, digest, next_deal, shuffled
from tests.server import ROOT

PROOF = Proof.of("0123456789abcdef" * 4, ("c0ffee00", ""))
GAME = rummy.new_game(rummy.Rules(), 2)
RECORD = write_record(
    Record(GAME.rules, ("", ""), (0, 0), (RecordedRound(next_deal(GAME, PROOF), (), PROOF),))
)


def test_the_documented_vector_is_what_is_dealt():
    doc = (ROOT / "docs/fair-deals.md").read_text()
    assert RECORD[RECORD.index("Round 1") :] in doc
    assert sha256(f"{PROOF.seed}|c0ffee00|".encode()).hexdigest() in doc
    assert write_cards(shuffled(DECK, PROOF)[0][:6]) in doc


def swap_two_cards(text):
    return re.sub(r"Stock: (\w+) (\w+)", r"Stock: \2 \1", text)


@pytest.mark.parametrize(
    ("change", "fair", "status"),
    [
        (str, True, 0),
        (str.upper, True, 0),
        (swap_two_cards, False, 1),
        (lambda text: re.sub(r"(Stock: .*) \w+\n", r"\1\n", text), False, 1),
        (lambda text: text.replace("Seed: 0", "Seed: 1"), False, 1),
        (lambda text: text.replace("c0ffee00", "c0ffee01"), False, 1),
        (lambda text: text.replace(PROOF.commitment, digest("another")), False, 1),
        (
            lambda text: re.sub(r"Starts: (\d)", lambda m: f"Starts: {3 - int(m[1])}", text),
            False,
            1,
        ),
        (lambda text: re.sub(r"(Commitment|Seed|Randomness 1):.*", "", text), None, 0),
    ],
)
def test_replay_checks_the_proof(tmp_path, capsys, change, fair, status):
    (tmp_path / "record").write_text(change(RECORD))
    assert main(["--json", str(tmp_path / "record")]) == status
    assert json.loads(capsys.readouterr().out)["fair"] is fair


def test_every_card_is_equally_likely_in_every_place():
    deals, places, lots = 52 * 200, Counter(), Counter()
    for number in range(deals):
        deck, lot = shuffled(DECK, Proof.of(digest(str(number)), ("", "", "")))
        places.update(enumerate(deck))
        lots[lot] += 1

    def chi_square(counts, cells):
        expected = counts.total() / cells
        assert len(counts) == cells
        return sum((count - expected) ** 2 / expected for count in counts.values())

    # For fair permutations the statistic has mean 52 * 51 and deviation 73.5; these are 3.5 of it.
    assert 2395 < chi_square(places, 52 * 52) < 2909
    assert chi_square(lots, 3) < 13.8  # p = 0.001
