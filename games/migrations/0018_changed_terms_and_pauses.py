from datetime import timedelta

from django.db import migrations, models
from django.utils import timezone


def limit_running_pauses(apps, schema_editor):
    """Nobody was told of a limit when these began, so they get the longest."""
    paused = apps.get_model("games", "Table").objects.filter(paused=True)
    paused.update(paused_until=(until := timezone.now() + timedelta(days=7)), due_at=until)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0017_restores'),
    ]

    operations = [
        migrations.AddField(
            model_name='seat',
            name='former_terms',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='missed_turn',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='seat',
            name='told_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='table',
            name='keeps_chat',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='table',
            name='paused_until',
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name='invitation',
            name='kind',
            field=models.CharField(choices=[('name', 'By Name'), ('mail', 'By Mail'), ('rematch', 'Rematch'), ('play-on', 'Play On')], default='name', max_length=8),
        ),
        migrations.RunPython(limit_running_pauses, migrations.RunPython.noop),
    ]
