"""The start of a worker process. It imports no Django."""

import os
import signal
from multiprocessing import parent_process
from threading import Thread


def settle_in(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    server = parent_process()
    assert server is not None
    server.join()
    os._exit(0)
