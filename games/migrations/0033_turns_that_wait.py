"""Marks the seats that are on turn in running slow games."""

from django.db import migrations

DAY = 86400
PEOPLE = ("playing", "absent", "left", "resigned")


def mark_awaited(apps, schema_editor):
    slow = apps.get_model("games", "Table").objects.filter(clock__gte=DAY)
    for table in slow.filter(status="playing", paused=False).iterator():
        if table.seats.filter(state__in=PEOPLE).count() > 1:
            on_turn = table.seats.filter(number=table.snapshot["turn"], state="playing")
            on_turn.update(is_awaited=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0032_notices_and_waiting_turns")]

    operations = [migrations.RunPython(mark_awaited, migrations.RunPython.noop)]
