from django.db import migrations

NUMBERS = {"": "0", "easy": "2", "medium": "4", "hard": "7", "expert": "8"}
COLUMNS = [
    ("Seat", "level"),
    ("Seat", "fallback_level"),
    ("Award", "against"),
    ("ComputerSetup", "level"),
    ("Standing", "board"),
]


def write_as_digits(apps, schema_editor):
    """Four levels were stored by name. The next migration makes the columns numbers."""
    for model, column in COLUMNS:
        rows = apps.get_model("games", model).objects
        for name, number in NUMBERS.items():
            rows.filter(**{column: name}).update(**{column: number})


class Migration(migrations.Migration):
    dependencies = [("games", "0025_reviews_in_words")]

    operations = [
        migrations.RemoveConstraint("seat", "only_a_computer_has_a_level"),
        migrations.RunPython(write_as_digits),
    ]
