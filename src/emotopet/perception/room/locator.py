"""Keeps track of which room the camera is in, and where."""

from dataclasses import replace

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import DepthFrame
from emotopet.model.timing import Stopwatch
from emotopet.perception.room.bumps import (
    CHANGED_SHARE,
    bumped,
    changed_share,
    news,
    refound,
    swung,
)
from emotopet.perception.room.keyframes import Keyframe
from emotopet.perception.room.levelling import level_camera, why_unlevelled
from emotopet.perception.room.memory import KnownRoom, Memory
from emotopet.space.transforms import placed

PATIENCE_S = 3.0  # For a known room to come back into view, before a new one is begun.
RETRY_S = 1.0
STILL_S = 0.9  # A view that has not changed for this long is checked, and kept as the room.
NEWS_S = 10.0
REARRANGED_SHARE = 0.03  # Of the image. A smaller change could hide a camera's slow sagging.
FLOOR_PERCENTILE = 2

MOVED = "The camera has moved, or is covered. The room will be found again once its view is still."
UNKNOWN = "The room in view is not one that has been seen before. Looking again."
BEGUN = (
    "The room in view was not recognised, so `world` and the furniture start anew. "
    "Aim the camera as it was to get the old ones back."
)


class Locator:
    """While `located`, the camera is in the newest room of the memory that was last given back."""

    def __init__(self) -> None:
        self.problem: str | None = None
        self.bumped = False
        self._reference: Keyframe | None = None
        self._checked: Keyframe | None = None
        self._changing = False
        self._stopwatch = Stopwatch(RETRY_S)
        self._waited_s = 0.0
        self._still_s = 0.0
        self._next_try_s = 0.0

    @property
    def located(self) -> bool:
        """Whether the camera's place is known."""
        return self._reference is not None

    def find(
        self, memory: Memory, backdrop: DepthFrame, upright: Floats | None, now: float
    ) -> Memory:
        """Look for the camera's place. `upright` is its pose in the user's frame, if tf has one."""
        self._waited_s += self._stopwatch.lap(now)
        if self._waited_s < self._next_try_s:
            return memory
        levelled = level_camera(backdrop)
        view = Keyframe(backdrop, np.eye(4))
        for room in memory.rooms:
            pose = refound(view, levelled, Keyframe(room.backdrop, room.camera_to_room))
            if pose is not None:
                self._settle(view.moved(pose), None)
                return memory.in_room(replace(room, backdrop=backdrop, camera_to_room=pose), room)

        if upright is not None and len(view.points):
            floor_z = np.percentile(view.moved(upright).points[:, 2], FLOOR_PERCENTILE)
            levelled = placed((0, 0, -float(floor_z)), 0) @ upright
        if levelled is None:
            self.problem, self._waited_s = why_unlevelled(backdrop), 0.0
        elif memory.rooms and self._waited_s < PATIENCE_S:
            self.problem = UNKNOWN
        else:
            self._settle(view.moved(levelled), BEGUN if memory.rooms else None)
            return memory.in_room(KnownRoom(backdrop, levelled), None)
        self._next_try_s = self._waited_s + RETRY_S
        return memory

    def check(self, memory: Memory, backdrop: DepthFrame, frame: DepthFrame, now: float) -> Memory:
        """Notice if the camera has left its place, and otherwise note the room's changes.

        A backdrop blends the views from before and after a small bump, so `frame` is the judge.
        """
        elapsed = self._stopwatch.lap(now)
        self._waited_s += elapsed
        self._still_s += elapsed
        if self._waited_s > NEWS_S:
            self.problem = None
        if self._reference is None or self._checked is None:
            return memory
        view = Keyframe(backdrop, self._reference.pose)
        changed = changed_share(view.frame, self._checked.frame) > CHANGED_SHARE
        if self._changing and not changed:
            self.bumped = swung(view, self._reference)
        elif changed or self._still_s >= STILL_S:
            self._checked, self._still_s = view, 0.0
            self.bumped = bumped(Keyframe(frame, view.pose), self._reference)
            if not (changed or self.bumped):
                memory = self._keep(memory, self._reference, backdrop)
        self._changing = changed
        if self.bumped:
            self._reference, self.problem = None, MOVED
            self.start_again()
        return memory

    def start_again(self) -> None:
        """Look at once, and with fresh patience, since the view is changing."""
        self._waited_s = self._next_try_s = 0.0

    def _keep(self, memory: Memory, reference: Keyframe, backdrop: DepthFrame) -> Memory:
        view, room = Keyframe(backdrop, reference.pose), memory.rooms[0]
        if news(view.frame, reference.frame) > REARRANGED_SHARE:
            self._reference = view
        if news(backdrop, room.backdrop) > CHANGED_SHARE:
            return memory.in_room(replace(room, backdrop=backdrop), room)
        return memory

    def _settle(self, view: Keyframe, problem: str | None) -> None:
        self._reference = self._checked = view
        self.problem, self._waited_s, self.bumped = problem, 0.0, False
