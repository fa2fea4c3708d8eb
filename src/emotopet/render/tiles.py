"""The rectangles of a picture that actors and their shadows touch. Nothing else is redrawn."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.sensors import Lens
from emotopet.render.actors import Actor
from emotopet.render.opengl import NEAR_M
from emotopet.space.cameras import camera_matrix, rays
from emotopet.space.transforms import transformed

SHADOW_RIM = 1.7  # A ball's shadow on contact is this many times as wide as the ball.
SHADOW_SPREAD = 0.3  # Metres that it widens for each metre of height.
SHADOW_REACH_M = 0.8
BORDER = 0.01  # Of the focal length. A dot that hides an actor counts only if its middle is inside.

_ANGLES = np.arange(8) * np.pi / 4
_OCTAGON = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), 0 * _ANGLES])


@dataclass(frozen=True)
class Window:
    """A rectangle of pixels. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return self.right - self.left, self.bottom - self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and columns."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def viewport(self) -> tuple[int, int, int, int]:
        """Its corner and size, as OpenGL takes them."""
        return self.left, self.top, *self.size

    def scaled(self, factor: int) -> "Window":
        """Give it in a picture some times as large."""
        return Window(*(edge * factor for edge in (self.left, self.top, self.right, self.bottom)))

    def overlaps(self, other: "Window") -> bool:
        """Say whether the two share a pixel."""
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def within(self, other: "Window") -> "Window":
        """Give the pixels that it shares with another, counted from that one's corner."""
        left, top = max(self.left - other.left, 0), max(self.top - other.top, 0)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Window(left, top, right - other.left, bottom - other.top)

    def joined(self, other: "Window") -> "Window":
        """Give the smallest window that holds both."""
        return Window(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )


@dataclass(frozen=True)
class Tile:
    """Actors that may hide each other, and so are drawn together. Each has its own window too."""

    window: Window
    actors: tuple[Actor, ...]
    own_windows: tuple[Window, ...]


@dataclass(frozen=True, eq=False)
class Outline:
    """An actor, and points in `world` that surround it and its shadow."""

    actor: Actor
    points: Floats

    @property
    def ball(self) -> Floats:
        """The x, y, z and radius of a ball that holds the points."""
        centre = (self.points.min(axis=0) + self.points.max(axis=0)) / 2
        return np.append(centre, np.linalg.norm(self.points - centre, axis=1).max())


def outlined(actor: Actor) -> Outline:
    """Surround an actor and its shadow."""
    centres, radii = actor.balls[:, None, :3], actor.balls[:, None, 3:]
    heights = (centres[..., 2:] - actor.ground).clip(0, SHADOW_REACH_M)
    below = centres - heights * (0, 0, 1)
    shadows = below + _OCTAGON * (SHADOW_RIM * radii + SHADOW_SPREAD * heights)
    return Outline(actor, np.vstack([actor.hull, shadows.reshape(-1, 3)]))


def gathered(windows: Iterable[Window | None]) -> list[tuple[Window, list[int]]]:
    """Join windows until none overlap. Give each that is left, with the places of its parts."""
    groups: list[tuple[Window, list[int]]] = []
    for index, window in enumerate(windows):
        if window:
            new = window, [index]
            while other := next((group for group in groups if group[0].overlaps(new[0])), None):
                groups.remove(other)
                new = other[0].joined(new[0]), other[1] + new[1]
            groups.append(new)
    return groups


def tiled(outlines: Iterable[Outline], lens: Lens, world_to_camera: Floats) -> list[Tile]:
    """Group the actors in view into tiles that do not overlap."""
    seen = [
        (outline.actor, window)
        for outline in outlines
        if (window := _window(transformed(world_to_camera, outline.points), lens))
    ]
    return [
        Tile(whole, tuple(seen[i][0] for i in members), tuple(seen[i][1] for i in members))
        for whole, members in gathered(window for _, window in seen)
    ]


def window_lens(lens: Lens, window: Window) -> Lens:
    """Give the pinhole camera that sees just a window, fitted to any distortion there."""
    if not any(lens.distortion):
        return Lens(*window.size, lens.fx, lens.fy, lens.cx - window.left, lens.cy - window.top)
    width, height = window.size
    sight = rays(lens)[window.slices]
    fx, cx = np.polyfit(sight[height // 2, :, 0], np.arange(width), 1).tolist()
    fy, cy = np.polyfit(sight[:, width // 2, 1], np.arange(height), 1).tolist()
    return Lens(width, height, fx, fy, cx, cy)


def _projected(points: Floats, lens: Lens) -> Floats:
    """Give the pixels of points in front of a camera. Those out of view stay out of view."""
    flat = points[:, :2] / points[:, 2:]
    if any(lens.distortion):
        # Far outside the picture, a distortion polynomial folds back into it.
        edge = rays(lens)[[0, 0, -1, -1], [0, -1, 0, -1], :2] * 1.1
        flat = flat.clip(edge.min(axis=0), edge.max(axis=0))
        still, sights = np.zeros(3), np.column_stack([flat, np.ones(len(flat))])
        pixels, _ = cv2.projectPoints(
            sights, still, still, camera_matrix(lens), np.array(lens.distortion)
        )
        return np.asarray(pixels[:, 0], dtype=float)
    return flat * (lens.fx, lens.fy) + (lens.cx, lens.cy)


def _window(points: Floats, lens: Lens) -> Window | None:
    if points[:, 2].max() < NEAR_M:
        return None
    pixels = _projected(np.maximum(points, (-np.inf, -np.inf, NEAR_M)), lens)
    size = (lens.width, lens.height)
    border = BORDER * lens.fx
    left, top = np.floor(pixels.min(axis=0) - border).clip(0, size).astype(int).tolist()
    right, bottom = np.ceil(pixels.max(axis=0) + border + 1).clip(0, size).astype(int).tolist()
    return Window(left, top, right, bottom) if right - left > 1 and bottom - top > 1 else None
