"""Keeps a map of where a pet can stand, from a camera that is not moving."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from emotopet.model.arrays import Flags, Floats, Pixels
from emotopet.model.room import Surfaces
from emotopet.model.sensors import ColorFrame, DepthFrame, Lens
from emotopet.model.timing import Stopwatch
from emotopet.perception.room.backdrop import Backdrop
from emotopet.perception.room.brightness import lit
from emotopet.perception.room.patches import shrunk
from emotopet.perception.room.sight import Sight
from emotopet.perception.room.surfaces import find_surfaces
from emotopet.space.cameras import depth_tolerance, rays, thinned, thinning

WORKING_WIDTH = 320
NEAREST_M = 0.1  # No depth camera measures closer.
WIDEST_TANGENT = 2.5  # 68 degrees from the axis. Further aside, depth says little about range.
FIRST_FRAMES = 3  # Averaged before anything is made of them.
BLANK_SHARE = 0.01  # A frame with readings in fewer of its pixels shows nothing.
BLANK_AFTER_S = 0.5  # Drivers send a blank frame now and then.
CHANGED_TOLERANCE = 0.5  # Of the usual one, as the backdrop is steadier than a frame.
FOLLOWING_MAPS = 2  # After a change, whose last few pixels come too late and too few to notice.
CHANGED_BRIGHTNESS = 0.05
RELIT_M2 = 0.02


@dataclass(frozen=True, eq=False)
class _Map:
    """Surfaces, what they were found from, and how many more maps are to follow regardless."""

    surfaces: Surfaces
    depth: Floats
    camera_to_world: Floats
    floor_z: float
    followers: int


class Mapper:
    """Steadies the room's depth, and turns it into surfaces. A moved camera needs a new one.

    `problem` says what is wrong with the depth images, if anything is.
    """

    def __init__(self, max_range_m: float) -> None:
        self.problem: str | None = None
        self._max_range_m = max_range_m
        self._stopwatch = Stopwatch(1.0)
        self._backdrop: Backdrop | None = None
        self._newest: tuple[DepthFrame, Pixels] | None = None
        self._sampled = 0
        self._blank_s = 0.0
        self._given: _Map | None = None

    def add(self, frame: DepthFrame, people: Pixels, now: float) -> None:
        """Take in a frame and its body mask. A blank frame leaves the room as it was."""
        step, dt = thinning(frame.lens, WORKING_WIDTH), self._stopwatch.lap(now)
        small = thinned(frame, step)
        usable = (small.depth >= NEAREST_M) & (small.depth <= self._max_range_m)
        if np.count_nonzero(usable) <= BLANK_SHARE * usable.size:
            self._blank_s += dt
            if self._backdrop is None or self._blank_s >= BLANK_AFTER_S:
                self.problem = _why_blank(small.depth, self._max_range_m)
            return
        self.problem, self._blank_s = None, 0.0

        small = replace(small, depth=np.where(usable & _ahead(small.lens), small.depth, 0))
        if self._backdrop is None or self._backdrop.frame.lens != small.lens:
            self._backdrop, self._sampled, self._given = Backdrop(small), 0, None
        people = np.ascontiguousarray(people[::step, ::step])
        self._backdrop.add(small.depth, people, dt)
        self._newest = small, people
        self._sampled += 1

    def backdrop(self) -> DepthFrame | None:
        """Give a copy of the room's steadied depth, once there is any."""
        if self._backdrop is None or self._sampled < FIRST_FRAMES or self.problem:
            return None
        return replace(self._backdrop.frame, depth=self._backdrop.frame.depth.copy())

    def survey(
        self, camera_to_world: Floats, floor_z: float, color: tuple[ColorFrame, Floats] | None
    ) -> Surfaces | None:
        """Find the surfaces afresh. `color` is an image and its pose in `world`."""
        self._given = None
        return self.map(camera_to_world, floor_z, color)

    def map(
        self, camera_to_world: Floats, floor_z: float, color: tuple[ColorFrame, Floats] | None
    ) -> Surfaces | None:
        """Give the surfaces if they have changed. New light alone keeps the same `heights`."""
        backdrop, given = self.backdrop(), self._given
        if backdrop is None:
            return None
        moved = given is not None and _moved(given, backdrop.depth, camera_to_world, floor_z)
        if given is None or moved or given.followers:
            followers = FOLLOWING_MAPS if moved else given.followers - 1 if given else 0
            surfaces = find_surfaces(Sight(backdrop, camera_to_world), floor_z)
            surfaces = self._lit(surfaces, camera_to_world, color)
            self._given = _Map(surfaces, backdrop.depth, camera_to_world.copy(), floor_z, followers)
            return surfaces
        surfaces = self._lit(given.surfaces, camera_to_world, color)
        if not _relit(given.surfaces, surfaces):
            return None
        self._given = replace(given, surfaces=surfaces)
        return surfaces

    def _lit(
        self, surfaces: Surfaces, camera_to_world: Floats, color: tuple[ColorFrame, Floats] | None
    ) -> Surfaces:
        if color is None or self._newest is None:
            return surfaces
        frame, people = self._newest
        return lit(surfaces, (frame, camera_to_world), people, color)


@lru_cache(maxsize=4)
def _ahead(lens: Lens) -> Flags:
    ahead: Flags = np.abs(rays(lens)).max(axis=-1) <= WIDEST_TANGENT
    return ahead


def _why_blank(depth: Floats, max_range_m: float) -> str:
    readings = depth[np.isfinite(depth) & (depth > 0)]
    if readings.size <= BLANK_SHARE * depth.size:
        return (
            "The depth images hold no readings: their pixels are all zeros or NaN. "
            "Uncover the camera, move it back from what it faces, and check its driver."
        )
    typical = float(np.median(readings))
    cure = "Raise reconstruction.max_range" if typical > max_range_m else "Uncover the camera"
    return (
        f"The depth images hold no readings from {NEAREST_M:g} to {max_range_m:g} m: most are "
        f"about {typical:.3g} m. {cure}, or check that 16UC1 depth is in mm and 32FC1 in m."
    )


def _moved(given: _Map, depth: Floats, camera_to_world: Floats, floor_z: float) -> bool:
    """Say whether the camera has been placed anew, or any patch of the room has changed."""
    if floor_z != given.floor_z or not np.array_equal(camera_to_world, given.camera_to_world):
        return True
    differs = np.abs(depth - given.depth) > CHANGED_TOLERANCE * depth_tolerance(given.depth)
    return bool(shrunk(differs, 1).any())


def _relit(old: Surfaces, new: Surfaces) -> bool:
    before, after = (np.nan_to_num(each.brightness, nan=-1) for each in (old, new))
    cells = np.count_nonzero(np.abs(after - before) > CHANGED_BRIGHTNESS)
    return bool(cells * new.cell_m**2 >= RELIT_M2)
