"""The coach's work, a few decisions at a time, so that it shows progress and survives a restart."""

import pickle
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import leases
from games import coach
from games.models import Review, Study, Table

from . import playback

LEASE = timedelta(minutes=2)
MAX_TRIES = 5


def request_review(subject: Table | Study, seat: int) -> None:
    """Asking again carries a review on, over the rounds that have been played since."""
    review, _ = subject.reviews.get_or_create(seat=seat, defaults={"wanted": 1})  # until counted
    if review.verdicts and "reason" in review.verdicts[0]:  # 0.1 stored too little to go on from
        subject.reviews.filter(seat=seat).update(verdicts=[])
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
def finish(review: Review, verdicts: list[coach.Verdict]) -> None:
    """`verdicts` are the review's own, now with their reasons."""
    if stored := _unless_overtaken(review):
        stored.verdicts, stored.due_at = [verdict.dump() for verdict in verdicts], None
        stored.loss = coach.summarise(verdicts).loss if verdicts else None
        stored.save()


def _unless_overtaken(review: Review) -> Review | None:
    stored = Review.objects.select_for_update().filter(pk=review.pk, due_at__isnull=False).first()
    return stored if stored and len(stored.verdicts) == len(review.verdicts) else None


def summary_of(review: Review) -> coach.Review:
    """Every step of a replay asks, so only the verdicts that have reasons are read."""
    told = [v for v in review.verdicts if v.get("reasons") or v.get("reason")]
    return coach.summarise([*map(coach.Verdict.load, told)])._replace(loss=review.loss or 0)


def put_last(review: Review) -> None:
    Review.objects.filter(pk=review.pk, due_at__isnull=False).update(due_at=timezone.now())


def release_leases() -> None:
    """After a restart, a review need not wait for the lease of the stopped process."""
    Review.objects.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())
