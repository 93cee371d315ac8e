import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0008_seat_fallback_level'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='dailyentry',
            name='ranked',
            field=models.BooleanField(default=True, verbose_name='ranked'),
        ),
        migrations.AddField(
            model_name='seat',
            name='put_away_at',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='sheet',
            name='key',
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name='sheet',
            name='struck',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='table',
            name='first_round',
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.CreateModel(
            name='ComputerSetup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rules', models.TextField()),
                ('opponents', models.PositiveSmallIntegerField(default=1)),
                ('level', models.CharField(choices=[('easy', 'Easy'), ('medium', 'Medium'), ('hard', 'Hard'), ('expert', 'Expert')], default='medium', max_length=8)),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='computer_setup', to=settings.AUTH_USER_MODEL)),
            ],
        ),
    ]
