from django.db import migrations
from django.db.models import F


def reopen(apps, schema_editor):
    """A sheet whose win a correction took away was left ended with no result, and on no list."""
    games = apps.get_model("games", "ClubGame").objects.using(schema_editor.connection.alias)
    lost = games.filter(sheet__isnull=False, evening=None, has_result=False, is_stopped=False)
    lost.exclude(finished_at=None).update(first_finished_at=F("finished_at"), finished_at=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0019_handovers")]

    operations = [migrations.RunPython(reopen, migrations.RunPython.noop)]
