"""Compiles the search to disk, in processes that end.

numba keeps about 1 MB for each function that it compiles, and there are over a hundred. So each
process compiles some and ends, and the next finds those on disk. The workers only load the result.
"""

import os
import subprocess
import sys
from threading import Event
from typing import Any

from games import bots, rummy
from games.rummy.cards import DECK

FUNCTIONS_AT_A_TIME, MOST_PROCESSES = 20, 15
UNFINISHED = 3  # as an exit code
NICENESS = 5  # the tables come first


def compile_all(stopping: Event) -> None:
    """Compile what is not yet on disk. If that fails, it is compiled as it is loaded."""
    for _ in range(MOST_PROCESSES):
        command = [sys.executable, "-P", "-m", __name__]
        with subprocess.Popen(command, process_group=0) as process:  # Ctrl-C is the server's
            while process.poll() is None:
                if stopping.wait(0.05):
                    process.kill()
        if process.returncode != UNFINISHED:
            return


def _compile_some() -> None:
    from numba.core import event

    from games.bots.search.compiled import can_cache
    from games.bots.search.fortune import luck_of_draws

    class CompileLimit(event.Listener):
        compiled = 0

        def on_start(self, event: Any) -> None:
            if self.compiled >= FUNCTIONS_AT_A_TIME:
                os._exit(UNFINISHED)  # numba would take an exception for a fault in the function

        def on_end(self, event: Any) -> None:
            self.compiled += 1

    if can_cache():
        event.register("numba:compile", CompileLimit())  # type: ignore[no-untyped-call]
        bots.warm_up()
        deal = rummy.Deal(starter=1, hands=(DECK[:1], DECK[1:2]), stock=DECK[2:3])
        luck_of_draws(rummy.open_round(rummy.new_game(rummy.Rules(), seats=2), deal), haste=[0, 0])


if __name__ == "__main__":
    os.nice(NICENESS)
    _compile_some()
