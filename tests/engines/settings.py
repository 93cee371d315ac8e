"""The server's settings for these tests."""

from spelbordet.settings import *  # noqa: F403
from spelbordet.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, "tests.engines.error_log.middleware"]
