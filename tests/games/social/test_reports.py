import pytest

from accounts import moderation
from accounts.models import Mail, Measure
from games.models import Report
from games.social.reports import file_report
from tests.factories import client_of, moderator, table_at
from tests.positions import DIG

pytestmark = pytest.mark.django_db


def test_only_the_other_moderators_hear_of_a_report_about_one(anna):
    moa, mats, banned = moderator("Moa"), moderator("Mats"), moderator("Bannad")
    moderation.sanction(banned, Measure.BAN, "Rude", None)
    file_report(table_at([anna, moa], *DIG).pk, anna, moa.pk, "She cheats")
    assert [mail.to for mail in Mail.objects.all()] == [mats.email]

    url, report = "/admin/games/report/", Report.objects.get()
    assert "She cheats" in client_of(mats).get(url).text
    accused = client_of(moa)
    counts = [client.get("/admin/").context["reports"] for client in (client_of(mats), accused)]
    assert counts == [1, 0]
    for page in (url, f"{url}{report.pk}/change/", f"{url}{report.pk}/history/"):
        assert "She cheats" not in accused.get(page, follow=True).text
    accused.post(url, {"action": "mark_handled", "_selected_action": report.pk})
    accused.post(f"{url}{report.pk}/change/", {"handled": "on"})
    assert not Report.objects.get().handled
