"""Whether the coach is right, and what it costs: `python -m tests.benchmarks.coach`."""

import argparse
from itertools import count, islice
from random import Random
from statistics import fmean, stdev
from time import process_time

from games import bots, coach, rummy
from games.bots.match import Z_95, play_game
from games.bots.match import interval as wilson_interval
from games.bots.search.rollouts import Deals, weigh
from games.coach.judging import MOST_DEALS, losses
from games.coach.sentences import Doing

FLAGS, BLUNDERS = 100, 80  # the sizes of the samples
BLUNDER = 20  # points
FIRST_LOOK, LONG_LOOK = 200, 2000  # rollouts to the round's end


def decisions_in_game(levels, seed):
    """Each seat's decisions in a game under the default rules."""
    made = [[] for _ in levels]

    def ask(view, level, luck):
        move = bots.choose(view, level, luck)
        if len(rummy.legal_moves(view)) > 1:
            made[view.seat - 1].append(coach.Decision(len(made[view.seat - 1]), view, move))
        return move

    play_game(rummy.Rules(), levels, seed, ask)
    return made


def review_level(level, number_of_games, seed):
    """Print the level's losses against hard, and return its flagged decisions with verdicts."""
    games, seconds, flagged = [], [], []
    for number in range(number_of_games):
        decisions, _ = decisions_in_game([level, "hard"], f"{seed} {number}")
        start = process_time()
        verdicts = coach.conclude(decisions, [coach.judge(decision) for decision in decisions])
        seconds.append(process_time() - start)
        games.append([verdict.points for verdict in verdicts])
        flagged += [pair for pair in zip(decisions, verdicts, strict=True) if pair[1].better]
    mean, reach = mean_loss(games)
    print(
        f"{level}: {sum(map(len, games))} decisions, {len(flagged)} flagged, "
        f"mean loss {mean:.2f} ± {reach:.2f}; CPU for a game {fmean(seconds):.1f} s, "
        f"at most {max(seconds):.1f} s; at most {max(map(len, games))} decisions",
        flush=True,
    )
    return flagged


def count_facts(number_of_games, seed, show):
    """What the notes of whole reviews name. `show` prints them, to be read."""
    notes, seconds = [], []
    for number in range(number_of_games):
        levels = [bots.LEVELS[number % 6], bots.LEVELS[number * 5 % 7]]
        decisions, _ = decisions_in_game(levels, f"notes {seed} {number}")
        start = process_time()
        verdicts = coach.conclude(decisions, [*map(coach.judge, decisions)])
        mistakes, best = coach.notes_among([verdict for verdict in verdicts if verdict.reasons])
        seconds.append(process_time() - start)
        for note in filter(None, [*mistakes, best]):
            notes.append(note.reasons)
            if show:
                said = (r.in_english(["Anna", "Bo"]) for r in note.reasons)
                print(number, f"{note.points or -note.gain}:", note.move, ">", note.better, *said)
    with_fact = sum(not isinstance(reasons[0].reason, Doing) for reasons in notes)
    print(
        f"{len(notes)} notes: {with_fact} open with a fact about the cards; "
        f"CPU for a review {fmean(seconds):.1f} s, at most {max(seconds):.1f} s"
    )


def mean_loss(games):
    """Points a decision, and the reach of its 95% interval with whole games as the samples."""
    mean = sum(map(sum, games)) / sum(map(len, games))
    spread = stdev(sum(game) - mean * len(game) for game in games) / fmean(map(len, games))
    return mean, Z_95 * spread / len(games) ** 0.5


def check_flags(flagged, rng):
    claimed, longer, to_the_end = [], [], []
    for (_, view, made), verdict in rng.sample(flagged, FLAGS):
        claimed.append(verdict.points)
        longer.append(losses(view, made, verdict.better, Deals(view, 10 * MOST_DEALS, rng)).mean())
        worse, better = weigh(view, [made, verdict.better], LONG_LOOK, rng.getrandbits(32))
        to_the_end.append(better.mean - worse.mean)
    print(f"Mean loss of {FLAGS} flagged moves, as the coach gave it: {fmean(claimed):.1f}")
    for name, again in ("ten times the rollouts", longer), ("the round's end", to_the_end):
        print(f"Still worse at {name}: {share([x > 0 for x in again])}, by {fmean(again):.1f}")


def planted_blunders(seed):
    """Random moves in place of the expert's, where long rollouts put them far behind it."""
    rng = Random(f"blunders {seed}")
    for number in count():
        first, second = decisions_in_game(["expert", "expert"], f"{seed} {number}")
        for _, view, move in rng.sample(first + second, len(first + second) // 2):
            planted = rng.choice([other for other in rummy.legal_moves(view) if other != move])
            glance = weigh(view, [move, planted], FIRST_LOOK, rng.getrandbits(32))[1]
            if glance.behind + glance.behind_error >= BLUNDER:
                cost = weigh(view, [move, planted], LONG_LOOK, rng.getrandbits(32))[1].behind
                if cost >= BLUNDER:
                    yield coach.Decision(0, view, planted), cost


def check_blunders(seed):
    blunders = list(islice(planted_blunders(seed), BLUNDERS))
    verdicts = [coach.conclude([decision], [coach.judge(decision)])[0] for decision, _ in blunders]
    found = [(v.better is not None, cost) for v, (_, cost) in zip(verdicts, blunders, strict=True)]
    print(f"Planted blunders found: {share([hit for hit, _ in found])}")
    print(f"Of those under 30 points: {share([hit for hit, cost in found if cost < 30])}")


def share(hits):
    low, high = wilson_interval([fmean(hits)], len(hits))
    return f"{sum(hits)} of {len(hits)}, {fmean(hits):.1%} ({low:.1%} to {high:.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="2026")
    parser.add_argument("--games", type=int, default=12, help="for each level")
    parser.add_argument("--only", nargs="+", choices=bots.LEVELS, help="just these levels' losses")
    parser.add_argument("--notes", type=int, metavar="GAMES", help="just count what notes name")
    parser.add_argument("--show", action="store_true", help="print those notes")
    options = parser.parse_args()
    bots.warm_up()
    if options.notes:
        return count_facts(options.notes, options.seed, options.show)
    flagged = []
    for level in options.only or bots.LEVELS:
        flagged += review_level(level, options.games, options.seed)
    if not options.only:
        check_flags(flagged, Random(f"flags {options.seed}"))
        check_blunders(options.seed)
    print(f"CPU in all: {process_time():.0f} s")


if __name__ == "__main__":
    main()
