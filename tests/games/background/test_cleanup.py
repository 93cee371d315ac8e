from datetime import timedelta

from django.contrib.admin.models import CHANGE, LogEntry
from django.utils import timezone

from accounts.models import User
from games.background import cleanup
from games.models import Message, Outcome, Status, Table
from tests.factories import fresh, guest, table_at, won_against
from tests.positions import LONG


def test_a_table_untouched_for_30_days_is_closed(anna, bo):
    old, recent = (table_at([anna, bo], *LONG) for _ in range(2))
    for table, days in ((old, 31), (recent, 29)):
        Table.objects.filter(pk=table.pk).update(moved_at=timezone.now() - timedelta(days))
    cleanup.clean_up()
    assert (fresh(old).outcome, fresh(recent).status) == (Outcome.EXPIRED, Status.PLAYING)


def test_stale_guests_and_old_chat_go_on_schedule(anna):
    ages = {"idle": 31, "lately": 29, "winner": 364, "old winner": 366}
    for name, days in ages.items():
        person = guest(name)
        table = won_against(person, [anna]) if "winner" in name else won_against(anna, [person])
        then = timezone.now() - timedelta(days)
        Message.objects.create(table=table, user=anna, text=name, sent_at=then)
        User.objects.filter(pk__in=[person.pk, anna.pk]).update(last_seen=then)
    cleanup.clean_up()
    assert set(User.objects.values_list("name", flat=True)) == {"Anna", "lately", "winner"}
    assert [message.text for message in Message.objects.all()] == ["lately"]


def test_old_chat_leaves_the_admins_history_too(anna):
    table = table_at([anna, "easy"], *LONG)
    for days in (29, 31):
        then = timezone.now() - timedelta(days)
        message = Message.objects.create(table=table, user=anna, text=str(days), sent_at=then)
        LogEntry.objects.log_actions(anna.pk, [message], CHANGE)
    cleanup.clean_up()
    assert LogEntry.objects.get().object_repr == "29"
