"""The coach's work, a few decisions at a time, so that it shows progress and survives a restart."""

import pickle
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.safestring import SafeString

from accounts import leases
from games import coach
from games.board.players import Players
from games.board.sentences import fill_in, write_out
from games.coach.habits import Habit, HabitTally, Tallies
from games.common.opponents import Opponent, opponent_at
from games.models import Review, Study, Table

from . import playback

LEASE = timedelta(minutes=2)
MAX_TRIES = 5


def request_review(subject: Table | Study, seat: int) -> None:
    """Asking again carries a review on, over the rounds that have been played since."""
    subject.reviews.get_or_create(seat=seat, defaults={"wanted": 1})  # until they are counted
    subject.reviews.filter(seat=seat, due_at=None).update(due_at=timezone.now(), tries=0)


def claim() -> tuple[Review, bytes] | None:
    """The review that has waited longest, with its record pickled for a worker."""
    now = timezone.now()
    due = Review.objects.filter(due_at__lte=now).order_by("due_at")
    review = leases.claim(due, due_at=now + LEASE, tries=F("tries") + 1)
    if review is None:
        return None
    if review.tries > MAX_TRIES:
        unfinished = max(review.wanted, len(review.verdicts) + 1)  # so that it can be asked again
        Review.objects.filter(pk=review.pk).update(due_at=None, wanted=unfinished)
        return None
    subject = review.table or review.study
    assert subject is not None
    return review, pickle.dumps(playback.load(subject).record)


@transaction.atomic
def add_verdicts(review: Review, verdicts: list[coach.Verdict], wanted: int) -> bool:
    """False if another process has got further meanwhile, and so has the review."""
    if not (stored := _unless_overtaken(review)):
        return False
    review.verdicts = stored.verdicts = [*stored.verdicts, *(v.dump() for v in verdicts)]
    stored.wanted, stored.due_at = wanted, timezone.now() + LEASE
    if verdicts:
        stored.tries = 0
    stored.save()
    return True


@transaction.atomic
def finish(review: Review, verdicts: list[coach.Verdict], tallies: Tallies) -> None:
    """Store the review's own verdicts again, now with their reasons, and its habits."""
    if stored := _unless_overtaken(review):
        stored.verdicts, stored.due_at = [*map(_in_words, verdicts)], None
        stored.loss = coach.loss_per_decision(verdicts) if verdicts else None
        stored.habits = {habit: tally.dump() for habit, tally in tallies.items()}
        stored.save()


def _in_words(verdict: coach.Verdict) -> dict[str, Any]:
    """Write the reasons out in each language, so that the coach's sentences are free to change."""
    explanation = {}
    for language, _name in settings.LANGUAGES if verdict.reasons else ():
        with translation.override(language):
            explanation[language] = write_out(verdict.reasons)
    return verdict.dump() | ({"explanation": explanation} if explanation else {})


def _unless_overtaken(review: Review) -> Review | None:
    stored = Review.objects.select_for_update().filter(pk=review.pk, due_at__isnull=False).first()
    return stored if stored and len(stored.verdicts) == len(review.verdicts) else None


def notes_of(review: Review) -> coach.Notes:
    explained = [verdict for verdict in review.verdicts if "explanation" in verdict]
    return coach.notes_among([*map(coach.Verdict.load, explained)])


def opponent_like(review: Review) -> Opponent | None:
    """Return the opponent who loses about as much a decision, if there were enough to tell."""
    if review.loss is None or review.wanted < coach.FEWEST_TO_COMPARE:
        return None
    return opponent_at(coach.level_like(review.loss))


def tallies_of(review: Review) -> Tallies:
    """Return nothing for a review from before habits were counted."""
    return {Habit(habit): HabitTally.load(tally) for habit, tally in review.habits.items()}


def explanation_of(review: Review, note: coach.Verdict, players: Players) -> SafeString:
    """Return the stored reasons for one of a review's notes, in the active language."""
    texts = next(v["explanation"] for v in review.verdicts if v["line"] == note.line)
    return fill_in(texts.get(translation.get_language(), texts["en"]), players)


def put_last(review: Review) -> None:
    Review.objects.filter(pk=review.pk, due_at__isnull=False).update(due_at=timezone.now())


def release_leases() -> None:
    """After a restart, a review need not wait for the lease of the stopped process."""
    Review.objects.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())
