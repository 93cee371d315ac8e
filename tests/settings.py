"""The real settings, with a data folder that is thrown away.

With TEST_ON=postgres, each test process starts a PostgreSQL and a Redis of its own.
"""

import atexit
import os
import shutil
import tempfile

from . import services

os.environ["SPELBORDET_DATA"] = tempfile.mkdtemp(prefix="spelbordet-")
os.environ["SPELBORDET_BOT_PAUSE"] = "0"
os.environ["SPELBORDET_WARM_UP"] = "0"  # most servers in the tests never meet the expert
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in the test's thread
atexit.register(shutil.rmtree, os.environ["SPELBORDET_DATA"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ["REDIS_URL"] = ""
if os.environ.get("TEST_ON") == "postgres":
    os.environ.update(services.start_all())

from spelbordet.settings import *  # noqa: E402, F403
from spelbordet.settings import DATA, DATABASES  # noqa: E402

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
WHITENOISE_AUTOREFRESH = True  # or every test client would scan the static files

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that a real server can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
