from django.db import migrations


def add_losses(apps, schema_editor):
    reviews = apps.get_model("games", "Review").objects.using(schema_editor.connection.alias)
    for review in reviews.filter(due_at=None).iterator():
        if review.verdicts and len(review.verdicts) >= review.wanted:
            loss = sum(verdict["points"] for verdict in review.verdicts) / len(review.verdicts)
            reviews.filter(pk=review.pk).update(loss=loss)


class Migration(migrations.Migration):
    dependencies = [("games", "0013_puzzles_and_losses")]

    operations = [migrations.RunPython(add_losses, migrations.RunPython.noop)]
