"""The Chromium that the tests and the benchmarks drive."""

import shutil

WHOLE = ["chromium", "chromium-browser", "google-chrome"]
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def chromium_path(shows_notices=False):
    """None for Playwright's own. The headless shell is quicker, but has no notifications."""
    programs = WHOLE if shows_notices else ["chromium-headless-shell", *WHOLE]
    return next(filter(None, map(shutil.which, programs)), None)
