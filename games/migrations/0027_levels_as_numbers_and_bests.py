import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0026_levels_as_digits'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='PersonalBest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=8)),
                ('value', models.IntegerField()),
            ],
        ),
        migrations.AlterField(
            model_name='award',
            name='against',
            field=models.PositiveSmallIntegerField(choices=[(1, 'Strength 1'), (2, 'Strength 2'), (3, 'Strength 3'), (4, 'Strength 4'), (5, 'Strength 5'), (6, 'Strength 6'), (7, 'Strength 7'), (8, 'Strength 8')], default=0, verbose_name='computer level'),
        ),
        migrations.AlterField(
            model_name='computersetup',
            name='level',
            field=models.PositiveSmallIntegerField(choices=[(1, 'Strength 1'), (2, 'Strength 2'), (3, 'Strength 3'), (4, 'Strength 4'), (5, 'Strength 5'), (6, 'Strength 6'), (7, 'Strength 7'), (8, 'Strength 8')], default=4),
        ),
        migrations.AlterField(
            model_name='seat',
            name='fallback_level',
            field=models.PositiveSmallIntegerField(choices=[(1, 'Strength 1'), (2, 'Strength 2'), (3, 'Strength 3'), (4, 'Strength 4'), (5, 'Strength 5'), (6, 'Strength 6'), (7, 'Strength 7'), (8, 'Strength 8')], default=0, verbose_name='fallback level'),
        ),
        migrations.AlterField(
            model_name='seat',
            name='level',
            field=models.PositiveSmallIntegerField(choices=[(1, 'Strength 1'), (2, 'Strength 2'), (3, 'Strength 3'), (4, 'Strength 4'), (5, 'Strength 5'), (6, 'Strength 6'), (7, 'Strength 7'), (8, 'Strength 8')], default=0, verbose_name='computer level'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('level__gt', 0), ('state', 'computer')), models.Q(models.Q(('state', 'computer'), _negated=True), ('level', 0)), _connector='OR'), name='only_a_computer_has_a_level'),
        ),
        migrations.AddField(
            model_name='personalbest',
            name='game',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.clubgame'),
        ),
        migrations.AddField(
            model_name='personalbest',
            name='member',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='bests', to='games.member'),
        ),
        migrations.AddConstraint(
            model_name='personalbest',
            constraint=models.UniqueConstraint(fields=('member', 'kind'), name='one_best_a_kind'),
        ),
    ]
