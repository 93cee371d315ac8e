"""Lists the browsers that were signed in before there were rows for them."""

import json
import zlib
from contextlib import suppress
from hashlib import sha256

from django.conf import settings
from django.core.signing import b64_decode
from django.db import migrations
from django.utils import timezone


def read(session_data):
    """Read it unchecked, as a restore brings the key that signed it only after migrating."""
    text = session_data.partition(":")[0]
    content = b64_decode(text.lstrip(".").encode())
    return json.loads(zlib.decompress(content) if text.startswith(".") else content)


def note_browsers(apps, schema_editor):
    Browser, Session = apps.get_model("accounts", "Browser"), apps.get_model("sessions", "Session")
    seen = dict(apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("pk", "last_seen"))
    browsers = []
    for session in Session.objects.filter(expire_date__gt=timezone.now()).iterator():
        with suppress(ValueError, zlib.error):
            data = read(session.session_data)
            if (user_id := int(data.get("_auth_user_id") or data.get("guest") or 0)) in seen:
                key = sha256(session.pk.encode()).hexdigest()
                browsers.append(
                    Browser(key=key, user_id=user_id, session_id=session.pk, seen_at=seen[user_id])
                )
    Browser.objects.bulk_create(browsers, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_browsers")]

    operations = [migrations.RunPython(note_browsers, migrations.RunPython.noop)]
