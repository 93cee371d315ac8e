"""Loads the search into the process that searching workers are forked from, so they share it."""

import gc

from games import bots

from . import tasks  # noqa: F401

bots.warm_up()
gc.freeze()  # or a worker's first collection would copy every page
