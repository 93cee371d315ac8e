import argparse
import json
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from games.coach.puzzle_kinds import PuzzleKind

from ..book import BOOK, Puzzle, read_book
from .search import LEVELS, puzzles
from .weighed import explain_again

parser = argparse.ArgumentParser(
    prog="python -m games.puzzles.making",
    description="Add puzzles to the end of the book. Those that are there keep their numbers.",
)
parser.add_argument("--count", type=int, default=640, help="rounded up to keep the mix of kinds")
job = parser.add_mutually_exclusive_group(required=True)
job.add_argument("--seed", type=int, help="one that the book has not used")
job.add_argument("--explain", action="store_true", help="add none, and rewrite the book's reasons")
parser.add_argument("--levels", nargs="+", default=LEVELS, help="who plays the rounds")
parser.add_argument("--go-out", action="store_true", help="only that kind, which is rare")
parser.add_argument("--book", type=Path, default=BOOK)
options = parser.parse_args()


def line_of(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.dump(), separators=(",", ":")) + "\n"


if options.explain:
    explained = map(explain_again, tqdm(read_book(options.book).values(), disable=None))
    options.book.write_text("".join(map(line_of, explained)))
else:
    only = PuzzleKind.GO_OUT if options.go_out else None
    found = puzzles(options.count, options.seed, options.levels, only)
    with options.book.open("a", buffering=1) as book:
        first = max(read_book(options.book), default=0) + 1
        for number, puzzle in enumerate(tqdm(found, total=options.count, disable=None), first):
            book.write(line_of(replace(puzzle, number=number)))
