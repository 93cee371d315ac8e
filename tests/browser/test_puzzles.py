from playwright.sync_api import expect

from games.coach.puzzle_kinds import PuzzleKind
from games.puzzles.book import all_puzzles
from games.rummy import Lay, Take

from .person import DESKTOP, PHONE


def first_of(kind):
    return next(puzzle for puzzle in all_puzzles().values() if puzzle.kind is kind)


def make(me, move):
    if isinstance(move, Take):
        me(f'#pile [data-card="{move.card}"]').click(position={"x": 8, "y": 20})
        me.move(me("#do"))
    else:
        me.choose([str(card) for card in move.cards])
        me.move(me("#lay" if isinstance(move, Lay) else f"#m{move.meld}"))


def test_a_puzzle_is_solved_on_the_table_after_an_undo_and_the_next_follows(visit):
    puzzle = first_of(PuzzleKind.MOST_POINTS)
    me = visit(f"/puzzles/{puzzle.number}/")
    me.shoot("puzzle", [PHONE, DESKTOP])
    make(me, puzzle.solution[0])
    me.move(me.button("Undo"))
    for move in puzzle.solution:
        make(me, move)
    me.choose(me.cards("#hand")[:1])
    me("#discard").click()
    expect(me("#verdict")).to_have_text("Well done!")
    expect(me("#puzzle-rating")).to_contain_text("(+")
    me.shoot("puzzle-answer", [PHONE, DESKTOP])
    me.link("Next puzzle").click()
    expect(me("#task")).to_be_visible()
    expect(me("#round")).not_to_have_text(f"Puzzle {puzzle.number}")


def test_a_move_that_is_lost_on_the_way_can_be_made_again(visit):
    me = visit(f"/puzzles/{first_of(PuzzleKind.DIG_OR_DRAW).number}/")
    me.page.route("**/move/", lambda route: route.abort(), times=1)
    me("#draw").click()
    expect(me("#notices")).to_contain_text("The connection was lost")
    me("#draw").click()
    expect(me("#verdict")).to_be_visible()
