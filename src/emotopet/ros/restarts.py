"""What follows when a node ends. The launch files use it too, so it imports nothing heavy."""

import signal
from dataclasses import dataclass

from emotopet.model.errors import BAD_INPUT_STATUS

PAUSES_S = (0.0, 0.0, 0.0, 2.0, 5.0)  # Before each restart in a row. Then it is given up.
SETTLED_S = 60.0  # A node that has lasted this long starts the row afresh,
KILLED_SETTLED_S = 1.0  # or this long if it was killed, which is not its own doing.
DEAF_STATUS = 75  # Nor is it when DDS has cut it off. This is EX_TEMPFAIL.


@dataclass(frozen=True)
class Verdict:
    """Start it again after `pause_s`, or end the whole run with `status`, or neither."""

    message: str
    pause_s: float | None = None
    status: int | None = None


class Restarts:
    """Judges each end of one node. The rig is over when a `final` node has done its work."""

    def __init__(self, name: str, *, ours: bool, final: bool) -> None:
        self._name, self._ours, self._final = name, ours, final
        self._in_a_row = 0

    def judge(self, status: int, lasted_s: float) -> Verdict:
        """Say what to do. A negative status is the signal that killed it."""
        if self._final and status == 0:
            return Verdict(f"{self._name} has finished.", status=0)
        # By a restart the settings have proved good, and a device may be slow to come free.
        if self._ours and status == BAD_INPUT_STATUS and not self._in_a_row:
            return Verdict(f"{self._name} cannot run, so the others are stopping.", status=status)
        # A node of ours that is asked to stop leaves quietly.
        killed = status in {-signal.SIGKILL, -signal.SIGTERM} or (
            self._ours and status in {0, DEAF_STATUS}
        )
        settled_s = KILLED_SETTLED_S if killed else SETTLED_S
        self._in_a_row = 1 if lasted_s >= settled_s else self._in_a_row + 1
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        if self._ours and status == -signal.SIGPROF:  # See `watchdog`.
            how = "was stuck in a loop"
        if self._in_a_row > len(PAUSES_S):
            return Verdict(
                f"{self._name} {how}. That is {self._in_a_row} times in a row, so it is left off, "
                "and the others carry on. Cure what it printed above, and start the rig again."
            )
        pause = PAUSES_S[self._in_a_row - 1]
        when = f" in {pause:.0f} s" if pause else ""
        return Verdict(f"{self._name} {how}. Starting it again{when}.", pause_s=pause)
