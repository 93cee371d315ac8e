import argparse
import json
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from games import rummy
from games.coach.puzzle_kinds import PuzzleKind

from ..book import BOOK, read_book
from .search import LEVELS, puzzles

parser = argparse.ArgumentParser(
    prog="python -m games.puzzles.making",
    description="Add puzzles to the end of the book. Those that are there keep their numbers.",
)
parser.add_argument("--count", type=int, default=640, help="rounded up to keep the mix of kinds")
parser.add_argument("--seed", type=int, required=True, help="one that the book has not used")
parser.add_argument("--rules", type=rummy.parse_rules, default="swedish")
parser.add_argument("--seats", type=int, default=2)
parser.add_argument("--levels", nargs="+", default=LEVELS, help="who plays the rounds")
parser.add_argument("--go-out", action="store_true", help="only that kind, which is rare")
parser.add_argument("--book", type=Path, default=BOOK)
options = parser.parse_args()

only = PuzzleKind.GO_OUT if options.go_out else None
game = rummy.new_game(options.rules, options.seats)
found = puzzles(game, options.count, options.seed, options.levels, only)
with options.book.open("a", buffering=1) as book:
    first = max(read_book(options.book), default=0) + 1
    for number, puzzle in enumerate(tqdm(found, total=options.count, disable=None), first):
        print(json.dumps(replace(puzzle, number=number).dump(), separators=(",", ":")), file=book)
