from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [('games', '0006_fill_states_and_placings')]

    operations = [
        migrations.RemoveField(
            model_name='seat',
            name='forfeited_at',
        ),
        migrations.RemoveField(
            model_name='seat',
            name='has_left',
        ),
        migrations.RemoveField(
            model_name='seat',
            name='stand_in',
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('level__gt', ''), ('state', 'computer')), models.Q(models.Q(('state', 'computer'), _negated=True), ('level', '')), _connector='OR'), name='only_a_computer_has_a_level'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.CheckConstraint(condition=models.Q(('user', None), models.Q(('state__in', ['empty', 'computer']), _negated=True), _connector='OR'), name='only_a_persons_seat_has_a_user'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('resigned_at__isnull', False), ('state', 'resigned')), models.Q(models.Q(('state', 'resigned'), _negated=True), ('resigned_at', None)), _connector='OR'), name='a_resignation_has_a_time'),
        ),
    ]
