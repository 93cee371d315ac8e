import subprocess
import sys

# In a process of its own, as `tune` changes the whole interpreter.
SCRIPT = """
import gc
from spelbordet import garbage

now = 1
garbage.monotonic = lambda: now
garbage.tune()
kept = []
for now in (1, garbage.FULL_INTERVAL, garbage.FULL_INTERVAL + 1):
    before = gc.get_stats()[2]["collections"]
    kept += [[] for _ in range(500_000)]
    print(gc.get_stats()[2]["collections"] - before)
"""


def test_full_collections_are_spaced_out_however_much_is_allocated():
    counts = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True, timeout=60)
    assert counts.split() == ["1", "0", "1"]
