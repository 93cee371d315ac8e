"""Makes the networks' weights anew: `python -m games.bots.training`."""

import os

# The matrices are small. On a busy machine, threads make their products many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
