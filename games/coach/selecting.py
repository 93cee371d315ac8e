"""Step 3: selecting the few verdicts that a review tells of, which are then explained."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from games.bots.search.rollouts import Deals
from games.rummy import Discard, Move, SeatView, legal_moves

from . import explaining
from .choices import Decision, cards_of
from .facts import only_one_goes_out
from .judging import SMALLEST_LOSS, losses, rivals_of
from .remarks import phrase_for
from .reviews import MOST_MISTAKES
from .sentences import Tense
from .stakes import wins_as_often
from .telling import tell
from .verdicts import Verdict

MOST_TRIES = 5  # of each kind, mistakes and good moves
MOST_MOVES, DEALS_A_MOVE = 20, 80  # when looking for moves that are as good as the better one

Subject = tuple[int, Hashable]  # a round, and a turn or a card in it


def add_reasons(
    decisions: Sequence[Decision], verdicts: Sequence[Verdict], seed: int = 0
) -> list[Verdict]:
    """Return the verdicts, with reasons only for the costliest mistakes and the best move.

    One turn gives one note, and so do all the turns of a round that are about the same cards.
    """
    views, told = {decision.line: decision.view for decision in decisions}, set[Subject]()
    changed: dict[int, Verdict] = {}

    def noted(candidates: list[Verdict]) -> Iterator[Verdict]:
        clear = (v for v in candidates if _can_be_told_apart(views[v.line], v))
        fresh = (v for v in clear if told.isdisjoint(_subjects(views[v.line], v)))
        for verdict in islice(fresh, MOST_TRIES):
            view = views[verdict.line]
            note = _with_reasons(view, verdict, Random(seed))
            if note is None:
                changed[verdict.line] = Verdict(verdict.line, verdict.move)
            elif told.isdisjoint(_subjects(view, note)):  # its reasons name more cards
                told.update(_subjects(view, note))
                yield note

    mistakes = sorted((v for v in verdicts if v.better), key=lambda v: (not v.at_stake, -v.points))
    good_moves = sorted((v for v in verdicts if v.worse), key=lambda v: -v.gain)
    notes = [*islice(noted(mistakes), MOST_MISTAKES), *islice(noted(good_moves), 1)]
    changed |= {note.line: note for note in notes}
    return [changed.get(v.line) or replace(v, reasons=(), as_good=()) for v in verdicts]


def _can_be_told_apart(view: SeatView, verdict: Verdict) -> bool:
    """Whether two moves can be told apart in words. The same card on twin melds cannot."""
    other = verdict.better or verdict.worse
    return other is not None and phrase_for(view, other) != phrase_for(view, verdict.move)


def _subjects(view: SeatView, verdict: Verdict) -> set[Subject]:
    turn = sum(each.seat == view.seat and isinstance(each.move, Discard) for each in view.history)
    best = verdict.better or verdict.move
    other = verdict.worse or verdict.move
    # Waiting is about the cards that were not taken or laid.
    waits = not cards_of(view, best) or (
        isinstance(best, Discard) and not isinstance(other, Discard)
    )
    cards = [*cards_of(view, other if waits else best)]
    named = (card for remark in verdict.reasons for card in (*remark.cards, *remark.played))
    cards += [card for card in named if card in view.pile]
    subjects: list[Hashable] = [turn, *cards]
    if only_one_goes_out(view, best, other):  # which no note about its cards may crowd out
        subjects = [turn, *((view.step, card) for card in cards)]
    return {(len(view.results), subject) for subject in subjects}


def _with_reasons(view: SeatView, verdict: Verdict, rng: Random) -> Verdict | None:
    """Explain a verdict, or return None if deals played to the round's end do not bear it out.

    It gets the figure from those deals, which is the one that its reasons account for.
    """
    better, worse = verdict.better or verdict.move, verdict.worse or verdict.move
    if verdict.at_stake:
        others = [move for move in _moves_to_try(view, worse) if move not in (better, worse)]
        told = tell(view, better, worse, [verdict.at_stake], Tense.MISSED)
        return replace(verdict, reasons=told, as_good=(*wins_as_often(view, better, others, rng),))
    ledgers = explaining.play_until_clear(view, better, worse, rng)
    points, effects = explaining.explain(view, better, worse, ledgers)
    if points < SMALLEST_LOSS:
        return None
    told = tell(view, better, worse, [*effects], Tense.MISSED if verdict.better else Tense.MADE)
    if verdict.better:
        as_good = _as_good(view, better, worse, rng)
        return replace(verdict, points=points, reasons=told, as_good=as_good)
    return replace(verdict, gain=points, reasons=told)


def _moves_to_try(view: SeatView, made: Move) -> Sequence[Move]:
    moves = legal_moves(view)
    return moves if len(moves) <= MOST_MOVES else rivals_of(view, made)


def _as_good(view: SeatView, best: Move, made: Move, rng: Random) -> tuple[Move, ...]:
    """Return the moves that the coach would not call a mistake either."""
    moves = _moves_to_try(view, made)
    deals = Deals(view, DEALS_A_MOVE, rng)
    cost = {move: losses(view, move, best, deals).mean() for move in {*moves, made} - {best}}
    enough = min(SMALLEST_LOSS, cost[made] / 2)
    return tuple(move for move in moves if move not in (best, made) and cost[move] < enough)
