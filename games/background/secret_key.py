"""Hands a restored backup's secret key over to the data folder.

A restore stores the key in the same transaction as the sessions that it signed, since a file
cannot take part in that. Whichever process comes first afterwards moves it to the file.
"""

from django.conf import settings

from games.models import RestoredKey
from spelbordet.paths import replace_secret_key


def adopt_restored() -> None:
    for restored in RestoredKey.objects.all():
        replace_secret_key(settings.DATA, restored.key)
        restored.delete()
