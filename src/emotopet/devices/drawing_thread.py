"""The thread that draws. Others leave it work, and it never waits for them."""

import math
import time
from collections import deque
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from threading import Event, Thread

from emotopet.devices.displays import Displays
from emotopet.model.errors import InputError
from emotopet.model.showing import DisplayReport, Shown

CLOSING_S = 3.0  # A driver that hangs is left behind after this.
REFUSAL_S = 3.0  # How long a refused message is reported for.
STUCK_S = 2.0  # A frame that takes longer is reported,
HUNG_S = 30.0  # and after this it is given up for lost.
STUCK = "Drawing is held up, so the picture is not live."

Errand = Callable[[Displays], object]


class DrawingThread:
    """Runs the displays that `build` makes, and hands what they show to `deliver`."""

    def __init__(self, build: Callable[[], Displays], deliver: Callable[[Shown], None]) -> None:
        self._wanted: Collection[str] = ()
        self._deliver = deliver
        self._errands: deque[Errand] = deque()
        self._newest: dict[Hashable, Errand] = {}
        self._news, self._stopping = Event(), False
        self._refusal = "", -REFUSAL_S
        self._shown_at = math.inf
        built: Future[Displays] = Future()
        self._ended: Future[None] = Future()
        self._thread = Thread(target=self._run, args=(build, built), daemon=True)
        self._thread.start()
        self._displays = built.result()

    def report(self, wanted: Collection[str]) -> DisplayReport:
        """Name the views that somebody is waiting for, and learn how things stand."""
        self._check()
        self._wanted, displays, (reason, at) = wanted, self._displays, self._refusal
        problem = reason if time.monotonic() - at < REFUSAL_S else displays.problem
        status = displays.status
        if time.monotonic() - self._shown_at > STUCK_S:
            status, problem = replace(status, camera_age_s=None, notice=STUCK), STUCK
        return DisplayReport(status, displays.settings, problem)

    def post(self, errand: Errand) -> None:
        """Have something done before the next frame."""
        self._errands.append(errand)
        self._news.set()

    def offer(self, kind: Hashable, errand: Errand) -> None:
        """Post only the newest of a kind, so that images do not pile up behind a slow frame."""

        def run(displays: Displays) -> None:
            if newest := self._newest.pop(kind, None):
                newest(displays)

        self._newest[kind] = errand
        self.post(run)

    def ask(self, errand: Errand) -> None:
        """Have something done, wait for it, and raise its refusal here."""
        done: Future[None] = Future()

        def run(displays: Displays) -> None:
            try:
                errand(displays)
            except InputError as error:
                done.set_exception(error)
            else:
                done.set_result(None)

        self.post(run)
        while not done.done():
            wait([done, self._ended], STUCK_S, FIRST_COMPLETED)
            self._check()
        done.result()

    def stop(self) -> None:
        """Let go of the headset, and end."""
        self._stopping = True
        self._news.set()
        self._thread.join(CLOSING_S)

    def _check(self) -> None:
        """Raise whatever has ended the thread, so that a frozen picture does not stay up."""
        if self._ended.done():
            self._ended.result()
        if time.monotonic() - self._shown_at > HUNG_S:
            raise TimeoutError(f"No frame has been drawn for {HUNG_S:.0f} s.")

    def _run(self, build: Callable[[], Displays], built: Future[Displays]) -> None:
        try:
            displays = build()
        except Exception as error:  # noqa: BLE001 - it is raised again by whoever is waiting
            built.set_exception(error)
            return
        built.set_result(displays)
        try:
            due = self._shown_at = time.monotonic()
            while self._await_frame(displays, due):
                regular = time.monotonic() >= due
                self._deliver(displays.show(self._wanted, lambda: self._catch_up(displays)))
                self._shown_at = time.monotonic()
                if regular:
                    due = max(due + displays.period_s, self._shown_at)
        except Exception as error:  # noqa: BLE001 - `_check` raises it again
            self._ended.set_exception(error)
        finally:
            displays.close()

    def _await_frame(self, displays: Displays, due: float) -> bool:
        """Run errands as they come, since one may call for a frame sooner. False is for stop."""
        while not self._stopping and (left_s := _next_frame(displays, due) - time.monotonic()) > 0:
            self._news.wait(left_s)
            self._news.clear()
            self._catch_up(displays)
        return not self._stopping

    def _catch_up(self, displays: Displays) -> None:
        for _ in range(len(self._errands)):
            try:
                self._errands.popleft()(displays)
            except InputError as error:  # noqa: PERF203
                self._refusal = str(error), time.monotonic()


def _next_frame(displays: Displays, due: float) -> float:
    """Say when to draw. A regular frame just ahead of an urgent one would only hold that up."""
    urgent_at = displays.urgent_at
    return urgent_at if urgent_at - due < displays.period_s / 2 else due
