"""The coach's work, a few decisions at a time, so that it shows progress and survives a restart."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import leases
from games import coach
from games.models import Review, Study, Table

from . import services

LEASE = timedelta(minutes=2)
MAX_TRIES = 5


def request_review(subject: Table | Study, seat: int) -> None:
    """Asking again carries a review on, over the rounds that have been played since."""
    wanted = len(coach.decisions(services.load_record(subject), seat))
    review, _ = subject.reviews.get_or_create(seat=seat, defaults={"wanted": wanted})
    if len(review.verdicts) < wanted:
        due_at = review.due_at or timezone.now()
        subject.reviews.filter(seat=seat).update(wanted=wanted, due_at=due_at, tries=0)


def claim() -> tuple[Review, list[coach.Decision]] | None:
    """The review that has waited longest, with the decisions that it still lacks."""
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
    decisions = coach.decisions(services.load_record(subject), review.seat)
    return review, decisions[len(review.verdicts) : review.wanted]


@transaction.atomic
def add_verdicts(review: Review, verdicts: list[coach.Verdict]) -> bool:
    """False if another process has got further meanwhile."""
    stored = Review.objects.select_for_update().filter(pk=review.pk).first()
    if stored is None or len(stored.verdicts) != len(review.verdicts):
        return False
    review.verdicts = stored.verdicts = [*stored.verdicts, *(v.dump() for v in verdicts)]
    stored.due_at = timezone.now() + LEASE if len(stored.verdicts) < stored.wanted else None
    stored.tries = 0
    stored.save()
    return True


def release_leases() -> None:
    """After a restart, a review need not wait for the lease of the stopped process."""
    Review.objects.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())
