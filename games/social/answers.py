"""A moderator's answer to feedback, which its sender sees on every page until they dismiss it."""

from django.utils import timezone

from games.common import broadcast
from games.models import Feedback


def send_answer(feedback: Feedback, text: str) -> None:
    feedback.answer, feedback.answered_at, feedback.handled = text, timezone.now(), True
    feedback.save(update_fields=["answer", "answered_at", "handled"])
    if feedback.sender_id:
        broadcast.notifications_changed(feedback.sender_id)
