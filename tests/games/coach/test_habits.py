"""A program with one bad habit is told just that, and the same program without it nothing."""

from random import Random

import pytest

from games import bots, coach, rummy
from games.coach import Verdict
from games.coach.habits import Habit, HabitTally, Slip, count_habits, habits_in
from games.rummy import Add, Discard, Draw, End, Lay, Take, parse_move
from games.rummy.record import MoveLine, Record, RecordedRound, read_record, write_record
from games.rummy.scoring import points
from games.rummy.shuffle import deal_from


def never_takes(view, move):
    return (Draw() if view.stock_size else End()) if isinstance(move, Take) else move


def never_adds(view, move):
    if not isinstance(move, Add) or view.owed:
        return move
    melds = [each for each in rummy.legal_moves(view) if isinstance(each, Lay)]
    spare = [card for card in view.hand if card not in move.cards] or view.hand
    return melds[0] if melds else Discard(spare[len(view.history) % len(spare)])


def discards_highest(view, move):
    highest = max(view.hand, key=lambda card: (points(view.rules, card), card.rank))
    return Discard(highest) if isinstance(move, Discard) else move


def record_of(quirk, seed, rounds=4):
    """Return rounds in which seat 1 plays as `medium` would, but for its quirk."""
    rng, game, played = Random(seed), rummy.new_game(rummy.parse_rules("target=1000"), 2), []
    for number in range(rounds):
        deal = deal_from(game, tuple(rng.sample(game.rules.deck(2), 52)), number % 2 + 1)
        game = rummy.open_round(game, deal)
        while not game.round_over:
            view = rummy.seat_view(game, game.turn)
            move = bots.choose(view, "medium", rng.getrandbits(32))
            game = rummy.apply(game, game.turn, quirk(view, move) if game.turn == 1 else move)
        moves = tuple(MoveLine(event.seat, event.move) for event in game.history)
        played.append(RecordedRound(deal, moves, number=number + 1))
    return read_record(write_record(Record(game.rules, (), (), tuple(played))))


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 6))]
)
@pytest.mark.parametrize(
    ("quirk", "told"),
    [
        (never_takes, [Habit.NO_TAKES]),
        (never_adds, [Habit.NO_ADDS]),
        (discards_highest, [Habit.HIGHEST_CARD]),
        (lambda view, move: move, []),
    ],
    ids=["never takes", "never adds", "discards its highest", "no habit"],
)
def test_a_program_is_told_its_own_habit_and_no_other(quirk, told, seed):
    record = record_of(quirk, seed)
    made = coach.decisions(record, 1)
    tallies = count_habits(record, 1, [*map(coach.judge, made)])
    assert habits_in([tallies]) == told
    views = {line: view for line, view, _move in made}
    for line, better in tallies[told[0]].slips if told else ():
        assert better in rummy.legal_moves(views[line])


def test_a_habit_too_thin_in_one_game_shows_over_several_unless_others_outweigh_it():
    def game(chances, times, costs=True):
        slips = (Slip(9, Draw()),) * costs
        return dict.fromkeys(Habit, HabitTally(0, 0, ())) | {
            Habit.NO_TAKES: HabitTally(chances, times, slips)
        }

    assert habits_in([game(3, 3)]) == []
    assert habits_in([game(3, 3)] * 3) == [Habit.NO_TAKES]
    assert habits_in([*[game(3, 3)] * 3, game(10, 2)]) == []
    assert habits_in([game(30, 30, costs=False)]) == []


@pytest.mark.parametrize(
    ("then", "missed_by"), [("2 draw", {2, 3}), ("2 take 9C", {3}), ("3 rummy 9C to 1", set())]
)
def test_a_rummy_that_nobody_called_is_told_to_each_who_could_have(then, missed_by):
    hands = "Hand 1: 9C 2D KS\nHand 2: 4H 9D 9H\nHand 3: 3S 5D\nLaid 2: 6C 7C 8C\nStock: 5H JD"
    record = read_record(f"Rules: rummy_call=on\nRound 1\n{hands}\n1 draw\n1 discard 9C\n{then}")
    for seat in (1, 2, 3):
        tallies = count_habits(record, seat, [Verdict(8, Draw())])
        assert habits_in([tallies]) == [Habit.NO_CALLS] * (seat in missed_by)
        slips = (Slip(10, parse_move("rummy 9C to 1")),) * (seat in missed_by)
        assert HabitTally.load(tallies[Habit.NO_CALLS].dump()).slips == slips
