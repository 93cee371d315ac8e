from datetime import timedelta

from django.contrib.admin.models import CHANGE, LogEntry
from django.utils import timezone

from accounts import personal_data
from accounts.models import User
from games.background import cleanup
from games.models import Message, MoveRow, Outcome, Report, Status, Table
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


def test_a_game_goes_30_days_after_its_end_once_nobody_has_it(anna):
    games = {}
    for name, days in {"old": 31, "recent": 29, "shared": 31, "reported": 31}.items():
        games[name] = won_against(person := guest(name), [anna if name == "shared" else "easy"])
        Table.objects.filter(pk=games[name].pk).update(finished_at=timezone.now() - timedelta(days))
        personal_data.erase(person)
    Report.objects.create(table=games["reported"])
    cleanup.clean_up()
    assert set(Table.objects.all()) == {games["recent"], games["shared"], games["reported"]}
    assert not MoveRow.objects.filter(table=games["old"].pk).exists()


def test_a_guest_who_comes_back_during_the_clean_up_stays(db, monkeypatch):
    guest("Bo"), guest("Cleo")
    User.objects.update(last_seen=timezone.now() - timedelta(31))

    def erase_while_the_other_returns(user):
        user.delete()
        User.objects.update(last_seen=timezone.now())

    monkeypatch.setattr(personal_data, "erase", erase_while_the_other_returns)
    cleanup.clean_up()
    assert User.objects.count() == 1
