"""One push to one browser's service, as RFC 8030 and 8291 say. Nothing here is stored."""

import json
import logging
import time
from enum import Enum, auto
from typing import Any, NamedTuple

from django.utils.http import parse_http_date_safe

from games.common.forms import parse_int
from games.models import Subscription

logger = logging.getLogger(__name__)

TIMEOUT = 5
USUAL_WAIT, LONGEST_WAIT = 30, 3600  # seconds, for a service that has asked for a pause


class Receipt(Enum):
    TAKEN = auto()
    GONE = auto()  # the subscription has ended
    REFUSED = auto()  # and would be again
    LATER = auto()


class Push(NamedTuple):
    subscription: Subscription
    service: str
    authorization: str
    content: dict[str, Any]  # for static/js/push/worker.js
    topic: str  # a push that waits at the service is replaced by the next with the same topic
    seconds_to_live: int


def send(push: Push) -> tuple[Receipt, int]:
    """Return how it went, and for how many seconds the service wants no more for this browser."""
    # Only here, since they take 15 MB that a site without subscribers has no use for.
    import requests
    from pywebpush import WebPusher

    subscription = push.subscription
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    headers = {"Topic": push.topic, "Urgency": "high"}  # or a dozing phone is not woken
    headers["Authorization"] = push.authorization
    try:
        with requests.Session() as session:
            session.max_redirects = 0  # a redirect could lead anywhere
            pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys}, session)
            body = json.dumps(push.content, ensure_ascii=False)
            response = pusher.send(body, headers, push.seconds_to_live, timeout=TIMEOUT)
    except requests.RequestException as error:
        # Its text would have the subscription's address.
        logger.warning("A push did not reach %s: %s", push.service, type(error).__name__)
        return Receipt.LATER, 0
    status = response.status_code
    if status < 300:
        return Receipt.TAKEN, 0
    if status in (404, 410):
        return Receipt.GONE, 0
    logger.warning("%s answered a push with %d", push.service, status)
    if status == 429 or "Retry-After" in response.headers:
        return Receipt.LATER, _seconds_until(response.headers.get("Retry-After", ""))
    return Receipt.LATER if status >= 500 else Receipt.REFUSED, 0


def _seconds_until(retry_after: str) -> int:
    moment = parse_http_date_safe(retry_after)
    seconds = round(moment - time.time()) if moment else parse_int(retry_after) or USUAL_WAIT
    return min(max(seconds, 1), LONGEST_WAIT)
