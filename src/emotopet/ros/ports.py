"""Ends a node that Fast DDS has left deaf, so that it is started again.

Publishers delete the shared-memory port of a node that was killed, or has stalled for a second or
two. Until it is made again, they make and delete it at each send, under a lock that they also
delete. So they may delete the one that its owner has just made, and the owner never finds out.
"""

import fnmatch
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from glob import glob
from pathlib import Path
from threading import Event, Thread

from emotopet.ros.remains import LOCK
from emotopet.ros.restarts import DEAF_STATUS

LOOK_S = 2.0
LEAVING_S = 5.0  # Then it is ended by force, as the thread of DDS that stalled may never return.
MAPS = Path("/proc/self/maps")


@contextmanager
def watching_ports(node: str) -> Iterator[Event]:
    """Give an event that is set if the node must end."""
    deaf, done = Event(), Event()
    Thread(target=_watch, args=(node, deaf, done), daemon=True).start()
    try:
        yield deaf
    finally:
        done.set()


def _watch(node: str, deaf: Event, done: Event) -> None:
    before = now = _lost_ports()
    while not (lost := before & now):  # After a stall, Fast DDS is given time to mend it.
        if done.wait(LOOK_S):
            return
        before, now = now, _lost_ports()
    sys.stderr.write(
        f"Error: Fast DDS has deleted {min(lost)}, so {node} would hear nothing. "
        "It must be started again.\n"
    )
    deaf.set()
    time.sleep(LEAVING_S)
    os._exit(DEAF_STATUS)


def _lost_ports() -> set[str]:
    """Give the ports that this process listens on, and that nobody can find."""
    files = []
    # pathlib interns each name. In time Python would double its table of those, in every node.
    for link in glob("/proc/self/fd/*"):  # noqa: PTH207
        with suppress(FileNotFoundError):  # Another thread has just closed it.
            files.append(os.readlink(link))  # noqa: PTH115
    ports = {file.removesuffix(LOCK) for file in fnmatch.filter(files, f"*/fast*_port*{LOCK}")}
    mapped = MAPS.read_text(errors="replace") if ports else ""
    return {p for p in ports if f"{p} (deleted)\n" in mapped and f"{p}\n" not in mapped}
