import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0004_sheet_keeper'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Placing',
            fields=[
                ('seat', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='placing', serialize=False, to='games.seat')),
                ('place', models.PositiveSmallIntegerField(verbose_name='place')),
                ('total', models.IntegerField(verbose_name='total')),
                ('reason', models.CharField(choices=[('played', 'played out'), ('stand-in', 'mostly played by a stand-in'), ('resigned', 'resigned')], max_length=8, verbose_name='reason')),
            ],
        ),
        migrations.AddField(
            model_name='invitation',
            name='declined',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='invitation',
            name='kind',
            field=models.CharField(choices=[('name', 'By Name'), ('mail', 'By Mail'), ('rematch', 'Rematch')], default='name', max_length=8),
        ),
        migrations.AddField(
            model_name='seat',
            name='requested_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='resigned_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='saw_deal',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='skill',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='seat',
            name='state',
            field=models.CharField(choices=[('empty', 'empty'), ('computer', 'computer'), ('playing', 'playing'), ('absent', 'absent'), ('left', 'left'), ('resigned', 'resigned')], default='empty', max_length=8, verbose_name='state'),
        ),
        migrations.AddField(
            model_name='table',
            name='form_key',
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AlterField(
            model_name='table',
            name='outcome',
            field=models.CharField(blank=True, choices=[('played', 'The game was played to its end.'), ('resigned', 'The game ended when only one player had not resigned.'), ('cancelled', 'The game is cancelled, as a player never saw the deal. Nobody is rated.'), ('agreed', 'The players agreed to end the game with no result.'), ('abandoned', 'Everyone has left this table.'), ('expired', 'This table was closed after 30 days without a move.'), ('too-late', 'The day ended before this deal was played out.'), ('closed', 'A moderator closed this table.')], max_length=16, verbose_name='outcome'),
        ),
        migrations.AddIndex(
            model_name='table',
            index=models.Index(condition=models.Q(('form_key__gt', '')), fields=['form_key'], name='by_form'),
        ),
    ]
