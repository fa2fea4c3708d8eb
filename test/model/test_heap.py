"""What a node has kept for a while and then dropped is freed, even if it refers to itself."""

import subprocess
import sys

CYCLES = 500_000  # Enough for several full collections to be considered.
AGEING = f"""
import gc
from collections import deque
from emotopet.model.heap import freeze_heap
imported = [[] for _ in range(4 * {CYCLES})]
gc.collect()
freeze_heap()
kept = deque(maxlen=20_000)
for _ in range({CYCLES}):
    kept.append([])
    kept[-1].append(kept[-1])
print(gc.collect())
"""


def test_old_garbage_is_collected_however_much_has_been_imported():
    left = int(subprocess.check_output([sys.executable, "-c", AGEING]))
    assert left < CYCLES / 4
