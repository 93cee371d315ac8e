"""Fills in each player's last game against the computer, with the last rules that they used."""

from django.db import migrations


def fill_setups(apps, schema_editor):
    ComputerSetup, Seat = (apps.get_model("games", name) for name in ("ComputerSetup", "Seat"))
    for saved in apps.get_model("games", "SavedRules").objects.filter(name=""):
        setup = ComputerSetup(user_id=saved.user_id, rules=saved.rules)
        own_seats = Seat.objects.filter(user=saved.user_id, table__kind="game").order_by("-table")
        for own in own_seats[:20]:
            others = Seat.objects.filter(table=own.table_id).exclude(pk=own.pk)
            levels = list(others.order_by("number").values_list("level", flat=True))
            if all(levels):
                setup.opponents, setup.level = len(levels), levels[0]
                break
        setup.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0009_setups_sheet_keys_and_guest_deals")]

    operations = [migrations.RunPython(fill_setups, migrations.RunPython.noop)]
