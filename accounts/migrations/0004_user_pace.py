from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0003_usernames_with_one_apostrophe'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='pace',
            field=models.CharField(choices=[('calm', 'Calm'), ('normal', 'Normal'), ('quick', 'Quick')], default='normal', max_length=8),
        ),
    ]
