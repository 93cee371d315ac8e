from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from accounts import leases
from accounts.models import Mail


def test_of_many_who_claim_at_once_one_gets_the_work(transactional_db):
    mail, now = Mail.objects.create(to="bo@example.org"), timezone.now()

    def claim(_):
        try:
            return leases.claim(Mail.objects.filter(due_at__lte=now), due_at=now + timedelta(1))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        [claimed] = filter(None, threads.map(claim, range(8)))
    assert (claimed, claimed.due_at) == (mail, now + timedelta(1))
