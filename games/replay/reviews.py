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
        Review.objects.filter(pk=review.pk).update(due_at=None)
        return None
    subject = review.table or review.study
    assert subject is not None
    return review, pickle.dumps(playback.load(subject).record)


@transaction.atomic
def add_verdicts(review: Review, verdicts: list[coach.Verdict], wanted: int) -> bool:
    """Whether there is more to do. Not if another process has got further meanwhile."""
    stored = Review.objects.select_for_update().filter(pk=review.pk).first()
    if stored is None or len(stored.verdicts) != len(review.verdicts):
        return False
    review.verdicts = stored.verdicts = [*stored.verdicts, *(v.dump() for v in verdicts)]
    stored.due_at = timezone.now() + LEASE if len(stored.verdicts) < wanted else None
    stored.wanted, stored.tries = wanted, 0
    stored.save()
    return stored.due_at is not None


def put_last(review: Review) -> None:
    Review.objects.filter(pk=review.pk, due_at__isnull=False).update(due_at=timezone.now())


def release_leases() -> None:
    """After a restart, a review need not wait for the lease of the stopped process."""
    Review.objects.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())
