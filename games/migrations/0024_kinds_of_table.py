from django.db import migrations, models


def name_the_kinds(apps, schema_editor):
    """Give a club's tables kinds of their own, and an outcome that only 0.1 gave its nearest."""
    tables = apps.get_model("games", "Table").objects
    tables.exclude(club=None).filter(deals=None).update(kind="club")
    tables.exclude(club=None).exclude(deals=None).update(kind="evening")
    tables.filter(outcome="too-late").update(outcome="abandoned")


class Migration(migrations.Migration):
    dependencies = [("games", "0023_unrank_late_deals")]

    operations = [
        migrations.RenameField("seat", "mailed", "reminded"),
        migrations.AlterField(
            "table", "kind", models.CharField(default="game", max_length=16, verbose_name="kind")
        ),
        migrations.AlterField(
            "table",
            "outcome",
            models.CharField(
                blank=True,
                choices=[
                    ("played", "The game was played to its end."),
                    ("resigned", "The game ended because everyone else resigned."),
                    ("cancelled", "The game was cancelled because a player never saw the deal. No ratings change."),
                    ("agreed", "The players agreed to end the game with no result."),
                    ("abandoned", "Everyone has left this table."),
                    ("expired", "This table was closed after 30 days without a move."),
                    ("closed", "A moderator closed this table."),
                    ("stopped", "This game ended early. The finished deals count."),
                    ("called-off", "An organiser ended this game with no result."),
                    ("to-cards", "This game goes on with real cards."),
                ],
                max_length=16,
                verbose_name="outcome",
            ),
        ),
        migrations.RunPython(name_the_kinds, migrations.RunPython.noop),
    ]
