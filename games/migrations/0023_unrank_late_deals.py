from django.db import migrations
from django.db.models import F


def unrank_late_deals(apps, schema_editor):
    """Unrank each deal of the day that was finished after its day, when the cards were open."""
    entries = apps.get_model("games", "DailyEntry").objects
    entries.filter(score__isnull=False, table__finished_at__date__gt=F("daily")).update(ranked=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0022_void_whole_games")]

    operations = [migrations.RunPython(unrank_late_deals, migrations.RunPython.noop)]
