import re
import unicodedata

from django.db import migrations

SHAPING = "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"


def rekey(apps, schema_editor):
    """Sign-up refused these characters, but `createsuperuser` did not."""
    users = apps.get_model("accounts", "User").objects
    for pk, old in list(users.filter(is_guest=False).values_list("pk", "username")):
        plain = re.sub("[‘’]", "'", re.sub(SHAPING, "", old))
        new = unicodedata.normalize("NFKC", plain)
        if plain != old and not users.filter(username=new).exists():
            users.filter(pk=pk).update(username=new)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_sanctions_outlive_accounts")]

    operations = [migrations.RunPython(rekey, migrations.RunPython.noop)]
