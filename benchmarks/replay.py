"""Times `emotopet replay` on the full load, and on ten times as much, beside reading the bag.

The longer bag takes 14 GB of the temporary folder. It all takes five minutes.
"""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from _load import ROUND_S, simulated_round
from _spending import pss_gb
from rosbags.highlevel import AnyReader

from emotopet.lab.recording import BagWriter

EMOTOPET = Path(sys.executable).with_name("emotopet")
SHORTER_S, TIMES = 2 * ROUND_S, 10
SAMPLING_S = 0.5
WORK = {"room", "person", "marker", "sound", "speech", "flee"}


def replayed(bag: Path) -> tuple[float, float]:
    """Give the seconds that the whole command takes, and its greatest PSS in GB."""
    command = EMOTOPET, "replay", bag, "--out", bag / "run", "--set", "reconstruction.rate=5"
    began, peak_gb = time.monotonic(), 0.0
    run = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while run.poll() is None:
        peak_gb = max(peak_gb, pss_gb(run))
        with suppress(subprocess.TimeoutExpired):
            run.communicate(timeout=SAMPLING_S)
    if run.returncode:
        raise subprocess.CalledProcessError(run.returncode, command)
    wall_s = time.monotonic() - began
    with (bag / "run/trace.jsonl").open() as trace:
        found = {line.get("behavior") or line["kind"] for line in map(json.loads, trace)}
    if "problem" in found or not found >= WORK:
        sys.exit(f"The replay left out some of its work. Its trace has: {sorted(found)}")
    return wall_s, peak_gb


def read(bag: Path) -> float:
    """Give the seconds that rosbags takes to read and deserialize every message."""
    began = time.monotonic()
    with AnyReader([bag]) as reader:
        for connection, _, data in reader.messages():
            reader.deserialize(data, connection.msgtype)
    return time.monotonic() - began


def main() -> None:
    """Print the figures of each bag, and their ratios."""
    load, costs = simulated_round(), []
    for seconds in (SHORTER_S, TIMES * SHORTER_S):
        with TemporaryDirectory() as folder:
            with BagWriter(bag := Path(folder, "bag"), {}) as writer:
                for record in load.repeated(seconds):
                    writer.write(record)
            reading_s, (wall_s, peak_gb) = read(bag), replayed(bag)
        costs.append((wall_s, peak_gb))
        print(
            f"A bag of {seconds} s: replayed in {wall_s:.1f} s, {seconds / wall_s:.2f} times real "
            f"time, with {peak_gb:.3f} GB (PSS). rosbags merely reads it in {reading_s:.1f} s."
        )
    slower, larger = (long / short for short, long in zip(*costs, strict=True))
    print(f"{TIMES} times as long: {slower:.1f} times the time, and {larger:.2f} times the memory.")


if __name__ == "__main__":
    main()
