"""One line an event, with no secret in it."""

import logging
import re
import traceback
from pathlib import Path

# The address of a table or a club is its invitation. The others open a page, a place or an account.
_SECRET_PATH = re.compile(
    r"/(t|c|challenges|place|screen|study|score-sheet|stop-mail|confirm-email|key|first-admin)/\S+"
)
MAX_FRAMES = 6


class OneLineFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message, error = record.getMessage(), record.exc_info[1] if record.exc_info else None
        if error:
            # An error's own text may quote a query, and so a hand or a seed.
            message = message.replace(str(error), "") if str(error) else message
            frames = traceback.extract_tb(error.__traceback__)[-MAX_FRAMES:]
            places = " > ".join(f"{Path(f.filename).name}:{f.lineno} {f.name}" for f in frames)
            message += f" | {type(error).__name__} | Traceback: {places}"
        line = f"{self.formatTime(record)} {record.levelname} {record.name} {message}"
        return " ".join(_SECRET_PATH.sub(r"/\1/…", line).split())
