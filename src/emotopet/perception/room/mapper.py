"""Keeps a map of where a pet can stand, from a camera that is not moving."""

from dataclasses import replace

import numpy as np

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.room import Surfaces
from emotopet.model.sensors import ColorFrame, DepthFrame
from emotopet.model.timing import Stopwatch
from emotopet.perception.room.backdrop import Backdrop
from emotopet.perception.room.surfaces import find_surfaces
from emotopet.space.cameras import depth_tolerance, thinned, thinning

WORKING_WIDTH = 320
FIRST_FRAMES = 3  # Averaged before anything is made of them.
CHANGED_SHARE = 0.002  # Of the image. Less than this is noise.


class Mapper:
    """Steadies the room's depth, and turns it into surfaces. A moved camera needs a new one."""

    def __init__(self, max_range_m: float) -> None:
        self._max_range_m = max_range_m
        self._stopwatch = Stopwatch(1.0)
        self._backdrop: Backdrop | None = None
        self._sampled = 0
        self._mapped: Floats | None = None

    @property
    def problem(self) -> str | None:
        """What is wrong with the depth images, if anything is."""
        if self._backdrop and not self._backdrop.frame.depth.any():
            return (
                f"The depth images hold no readings within {self._max_range_m:g} m. "
                "Uncover the camera, or raise reconstruction.max_range."
            )
        return None

    def add(self, frame: DepthFrame, people: Pixels, now: float) -> None:
        """Take in a frame and its body mask."""
        step = thinning(frame.lens, WORKING_WIDTH)
        small = thinned(frame, step)
        small = replace(small, depth=small.depth * (small.depth <= self._max_range_m))
        if self._backdrop is None or self._backdrop.frame.lens != small.lens:
            self._backdrop, self._sampled = Backdrop(small), 0
        people = np.ascontiguousarray(people[::step, ::step])
        self._backdrop.add(small, people, self._stopwatch.lap(now))
        self._sampled += 1

    def backdrop(self) -> DepthFrame | None:
        """Give a copy of the room's steadied depth, once there is any."""
        if self._backdrop is None or self._sampled < FIRST_FRAMES or self.problem:
            return None
        return replace(self._backdrop.frame, depth=self._backdrop.frame.depth.copy())

    def map(
        self,
        camera_to_world: Floats,
        floor_z: float,
        color: tuple[ColorFrame, Floats] | None,  # noqa: ARG002
    ) -> Surfaces | None:
        """Give the surfaces if they have changed. `color` is an image and its pose in `world`."""
        backdrop = self.backdrop()
        if backdrop is None or not _differ(backdrop.depth, self._mapped):
            return None
        self._mapped = backdrop.depth
        return find_surfaces(backdrop, camera_to_world, floor_z)


def _differ(new: Floats, old: Floats | None) -> bool:
    if old is None or new.shape != old.shape:
        return True
    return bool(np.mean(np.abs(new - old) > depth_tolerance(old)) > CHANGED_SHARE)
