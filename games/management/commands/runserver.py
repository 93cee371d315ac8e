import os
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import runserver
from django.utils import autoreload

from .serve import serve


class Command(runserver.Command):
    help = "Serve the site with its sockets and computer players, and restart when a file changes."
    addr: str
    port: str

    def run(self, **options: Any) -> None:
        autoreload.file_changed.connect(_restart)
        super().run(**options)

    def inner_run(self, *args: Any, use_reloader: bool, skip_checks: bool, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not skip_checks:
            self.check()
        try:
            # Under the reloader this is not the main thread, which alone may handle signals.
            serve(self.addr, int(self.port), handles_signals=not use_reloader)
        except CommandError as error:
            self.stderr.write(f"Error: {error}")
            os._exit(1)  # sys.exit would end only this thread


def _restart(file_path: Path, **kwargs: Any) -> None:
    """Restart for any change. Django would only reset its own templates, and not Jinja's."""
    autoreload.trigger_reload(str(file_path))
