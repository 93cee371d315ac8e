from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core import checks
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from games.background import disk
from games.hosting import checklist
from games.models import NightlyBackup, Trouble
from spelbordet.environment import Repository
from tests.factories import account, client_of, moderator
from tests.mail_server import NEVER, NOT_NOW


@pytest.fixture
def root(db, settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path
    monkeypatch.setattr(disk, "LOW", 0)
    return client_of(account("Root", is_staff=True, is_superuser=True))


def not_in_order(client):
    """By the front page, with which the system checks must agree."""
    rows = BeautifulSoup(client.get("/admin/").text, "html.parser").select("#checklist li")
    found = checks.run_checks(tags=["hosting"], include_deployment_checks=True)
    found.sort(key=lambda message: message.id[-3:])
    assert ["bad" in row["class"] for row in rows] == [m.level == checks.WARNING for m in found]
    assert all(message.msg in row.text for row, message in zip(rows, found, strict=True))
    return {row["id"].removeprefix("check-") for row in rows if "bad" in row["class"]}


def test_a_new_site_is_put_in_order_step_by_step(root, settings, request):
    assert not_in_order(root) == {"https", "mail", "backup", "offsite", "alerts"}
    settings.SITE_URL = "https://rummy.example.org"
    mailbox = request.getfixturevalue("mailbox")
    assert not_in_order(root) == {"mail", "backup", "offsite"}
    assert "SPF and DKIM" in root.post("/admin/trial-mail/", follow=True).text
    assert [letter.recipients for letter in mailbox] == [[User.objects.get().email]]
    settings.OFFSITE = Repository("hunter2hunter2", "sftp:anna@nas:rummy")
    NightlyBackup.objects.create(file="tonight")
    assert not_in_order(root) == {"offsite"}
    NightlyBackup.objects.update(copy_tried_at=timezone.now())
    assert not_in_order(root) == set()
    assert "hunter2" not in root.get("/admin/").text

    NightlyBackup.objects.update(made_at=timezone.now() - timedelta(hours=37))
    assert not_in_order(root) == {"backup", "offsite"}
    NightlyBackup.objects.update(made_at=timezone.now(), copy_trouble=Trouble.WRONG_PASSWORD)
    assert not_in_order(root) == {"offsite"}
    NightlyBackup.objects.create(trouble=Trouble.NO_ROOM)
    assert not_in_order(root) == {"backup", "offsite"}


def test_a_version_that_waits_for_a_restart_is_named(root, monkeypatch):
    monkeypatch.setattr(checklist, "RUNNING_VERSION", "0.0.1")
    assert "version" in not_in_order(root)


def test_a_backup_to_any_file_is_shown_as_unchecked(transactional_db, root, tmp_path):
    assert "has not been checked" not in root.get("/admin/").text
    call_command("backup", tmp_path / "elsewhere.gz")
    assert "has not been checked" in root.get("/admin/").text


@pytest.mark.parametrize(
    ("refusal", "said"), [(NOT_NOW, "451 Try again later"), (NEVER, "The mail server knows no")]
)
def test_a_trial_mail_that_fails_says_why(root, mailbox, refusal, said):
    mailbox.at_rcpt = refusal
    assert said in root.post("/admin/trial-mail/", follow=True).text


def test_only_an_admin_sends_a_trial_mail(root, mailbox, anna, client):
    for other in (client, client_of(anna), client_of(moderator())):
        other.post("/admin/trial-mail/")
    assert (root.get("/admin/trial-mail/").status_code, mailbox) == (405, [])
