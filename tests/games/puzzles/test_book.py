import json
from collections import Counter
from hashlib import sha256
from itertools import islice
from random import Random

import pytest

from games import rummy
from games.coach.puzzle_kinds import PuzzleKind
from games.puzzles.book import BOOK, Puzzle, all_puzzles, read_book
from games.puzzles.making import search, weighed
from games.rummy import Step, Take
from tests.games.rummy.positions import every_end_of_turn, laid_by

PROVED = (PuzzleKind.GO_OUT, PuzzleKind.MOST_POINTS)


def of_kind(*kinds):
    return [puzzle for puzzle in all_puzzles().values() if puzzle.kind in kinds]


def test_there_are_600_different_puzzles_of_all_four_kinds():
    puzzles = all_puzzles().values()
    assert len({puzzle.record for puzzle in puzzles}) == len(puzzles) >= 600
    assert min(Counter(puzzle.kind for puzzle in puzzles)[kind] for kind in PuzzleKind) >= 50


def test_there_are_100_for_each_of_the_other_games():
    games = Counter((puzzle.rules, puzzle.seats > 2) for puzzle in all_puzzles().values())
    assert min(games["classic", False], games["chansa", False], games["swedish", True]) >= 100
    for puzzle in all_puzzles().values():
        assert (puzzle.rules, puzzle.seats) == (str(puzzle.game.rules), puzzle.game.seats)


def test_every_solution_is_legal_and_does_what_it_should():
    for puzzle in all_puzzles().values():
        game, seat = puzzle.game, puzzle.game.turn
        for move in puzzle.solution:
            game = rummy.apply(game, seat, move)
        if puzzle.kind in PROVED:
            assert laid_by(game, seat) - laid_by(puzzle.game, seat) == puzzle.points
            assert (len(game.hands[seat - 1]) <= 1) == (puzzle.kind is PuzzleKind.GO_OUT)
        else:
            moves = rummy.legal_moves(rummy.seat_view(puzzle.game, seat))
            assert set(moves) == {*puzzle.solution, *puzzle.reasons}


def test_playing_every_legal_move_lays_out_no_more():
    for puzzle in of_kind(PuzzleKind.MOST_POINTS)[::8]:
        game, seat = puzzle.game, puzzle.game.turn
        firsts = rummy.legal_moves(rummy.seat_view(game, seat)) if game.step is Step.DRAW else []
        starts = [rummy.apply(game, seat, move) for move in firsts if isinstance(move, Take)]
        ends = [end for start in starts or [game] for end in every_end_of_turn(start)]
        assert max(laid_by(end, seat) for end in ends) - laid_by(game, seat) == puzzle.points


@pytest.mark.parametrize("kind", [PuzzleKind.DIG_OR_DRAW, PuzzleKind.SAFE_DISCARD])
def test_another_seed_agrees(kind):
    for puzzle in {(each.rules, each.seats): each for each in of_kind(kind)}.values():
        ledgers = weighed.weigh(rummy.seat_view(puzzle.game, puzzle.game.turn), 200, Random(1))
        assert all(gain > 0 for gain, _ in weighed.leads(ledgers, puzzle.solution[0]).values())


def test_the_script_makes_the_first_puzzle_of_the_book():
    [made] = islice(search.puzzles(rummy.new_game(rummy.Rules(), 2), 320, seed=1), 1)
    first = all_puzzles()[1]
    assert (made.record, made.solution) == (first.record, first.solution)
    assert Puzzle.load(json.loads(json.dumps(made.dump()))) == made


def test_a_puzzle_added_in_the_middle_moves_no_other(tmp_path):
    first, *rest = BOOK.read_text().splitlines()
    added = json.dumps(json.loads(first) | {"number": 9999})
    (path := tmp_path / "book.jsonl").write_text("\n".join([first, added, *rest]))
    book = read_book(path)
    assert (book.pop(9999).number, book) == (9999, all_puzzles())
    assert len(all_puzzles()) == 1 + len(rest), "two puzzles have one number"


def test_the_released_puzzles_keep_their_numbers():
    records = "".join(all_puzzles()[number].record for number in range(1, 628))
    assert sha256(records.encode()).hexdigest()[:16] == "457f6e7cb49b7de6"
