from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0004_user_pace'),
    ]

    operations = [
        migrations.AlterField(
            model_name='sanction',
            name='kind',
            field=models.CharField(choices=[('warn', 'Warning'), ('mute', 'Muted in the chat'), ('rename', 'Renamed'), ('suspend', 'Suspended'), ('ban', 'Banned'), ('lift', 'Restrictions lifted')], max_length=8, verbose_name='action'),
        ),
        migrations.AlterField(
            model_name='site',
            name='invited_guests',
            field=models.BooleanField(default=True, verbose_name='invited guests may always play'),
        ),
        migrations.AlterField(
            model_name='user',
            name='email',
            field=models.EmailField(blank=True, db_index=True, max_length=254, verbose_name='email address'),
        ),
        migrations.AlterField(
            model_name='user',
            name='unlisted',
            field=models.BooleanField(default=False, verbose_name='hidden from the leaderboards'),
        ),
    ]
