from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0010_fill_computer_setups'),
    ]

    operations = [
        migrations.AlterField(
            model_name='placing',
            name='reason',
            field=models.CharField(choices=[('played', 'played out'), ('stand-in', 'mostly played by the computer'), ('resigned', 'resigned')], max_length=8, verbose_name='reason'),
        ),
        migrations.AlterField(
            model_name='table',
            name='outcome',
            field=models.CharField(blank=True, choices=[('played', 'The game was played to its end.'), ('resigned', 'The game ended because everyone else resigned.'), ('cancelled', 'The game was cancelled because a player never saw the deal. No ratings change.'), ('agreed', 'The players agreed to end the game with no result.'), ('abandoned', 'Everyone has left this table.'), ('expired', 'This table was closed after 30 days without a move.'), ('too-late', 'The day ended before this deal was played out.'), ('closed', 'A moderator closed this table.')], max_length=16, verbose_name='outcome'),
        ),
    ]
