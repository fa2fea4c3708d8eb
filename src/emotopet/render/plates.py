"""Pictures with depth, which can be seen again through any camera at the same place.

A room takes too long to draw for every frame in software. A camera that only turns and zooms
can warp one wide picture instead.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from emotopet.model.arrays import Floats, Pixels
from emotopet.model.sensors import Lens
from emotopet.render.canvas import Canvas
from emotopet.render.opengl import FAR_M, NEAR_M, projection
from emotopet.render.tiles import Window, window_lens
from emotopet.space.cameras import camera_matrix, pixels_of
from emotopet.space.transforms import inverted, transformed

BEYOND = (243, 230, 214)  # The colour round a room.
STEPS = 16_000  # Of nearness, to the inverse metre. At 5 m, one is 1.6 mm.


@dataclass(frozen=True, eq=False)
class Vantage:
    """A pinhole camera, and its optical frame's pose."""

    lens: Lens
    pose: Floats

    @property
    def whole(self) -> Window:
        """All of its picture."""
        return Window(0, 0, self.lens.width, self.lens.height)

    @property
    def to_clip(self) -> Floats:
        """From the frame that it is in to clip space."""
        return np.asarray(projection(self.lens) @ inverted(self.pose))

    def part(self, window: Window) -> "Vantage":
        """Give the camera that sees just a window."""
        return Vantage(window_lens(self.lens, window), self.pose)

    def pixels(self, points: Floats) -> Floats:
        """Give where points are seen. Any behind it are far out of the picture."""
        seen = transformed(inverted(self.pose), points)
        return pixels_of(self.lens, np.maximum(seen, (-np.inf, -np.inf, NEAR_M)))

    def around(self, points: Floats, margin_px: float = 2.0) -> Window | None:
        """Give the part of its picture that holds some points, if any is."""
        pixels, size = self.pixels(points), self.whole.size
        ends = np.clip([pixels.min(axis=0) - margin_px, pixels.max(axis=0) + margin_px], 0, size)
        window = Window(*ends.astype(int).ravel().tolist())
        return window if min(window.size) > 1 else None

    def sight(self, pixel: Floats | tuple[float, float]) -> Floats:
        """Give the unit vector through a pixel."""
        way = self.pose[:3, :3] @ np.linalg.solve(camera_matrix(self.lens), (*pixel, 1))
        return np.asarray(way / np.linalg.norm(way))


@dataclass(frozen=True, eq=False)
class Plate:
    """`nearness` is one over each pixel's depth, in `STEPS`, or 0 where there is nothing."""

    vantage: Vantage
    rgb: Pixels
    nearness: NDArray[np.uint16]

    def paint(self, window: Window, rgb: Pixels, nearness: Floats) -> None:
        """Stretch a picture over a window of it."""
        cv2.resize(rgb, window.size, self.rgb[window.slices])
        exact = cv2.INTER_NEAREST_EXACT
        cv2.resize(in_steps(nearness), window.size, self.nearness[window.slices], 0, 0, exact)

    def seen(self, by: Vantage) -> Pixels:
        """Give the picture from another camera."""
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        warped = cv2.warpPerspective(
            self.rgb, self._mapping(by), by.whole.size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(warped, np.uint8)

    def lend(self, other: "Plate") -> None:
        """Put what it shows into another plate from the same place, and leave the rest of that."""
        mapping, size = self._mapping(other.vantage), other.vantage.whole.size
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cv2.warpPerspective(self.rgb, mapping, size, other.rgb, flags, cv2.BORDER_TRANSPARENT)
        nearness = in_steps(self.nearness_to(other.vantage))
        np.copyto(other.nearness, nearness, where=nearness > 0)

    def nearness_to(self, by: Vantage) -> Floats:
        """Give one over the depth along another camera's own axis."""
        mapping, (width, height) = self._mapping(by), by.whole.size
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        nearness = cv2.warpPerspective(self.nearness, mapping, (width, height), flags=flags)
        across, down, base = (mapping[2] / STEPS).astype(np.float32)
        rows, columns = np.arange(height, dtype=np.float32), np.arange(width, dtype=np.float32)
        return np.asarray(nearness * np.add.outer(down * rows + base, across * columns))

    def shown_to(self, by: Vantage) -> Window | None:
        """Give the part of it that another camera sees."""
        corners = np.indices((2, 2)).reshape(2, -1).T * by.whole.size
        return self.vantage.around(by.pose[:3, 3] + [by.sight(pixel) for pixel in corners])

    def _mapping(self, by: Vantage) -> Floats:
        turn = self.vantage.pose[:3, :3].T @ by.pose[:3, :3]
        return camera_matrix(self.vantage.lens) @ turn @ np.linalg.inv(camera_matrix(by.lens))


def in_steps(nearness: Floats) -> NDArray[np.uint16]:
    """Halve the size of a picture of nearness. A plate has millions of pixels."""
    return np.rint(nearness * STEPS).clip(0, np.iinfo(np.uint16).max).astype(np.uint16)


def read_nearness(canvas: Canvas) -> Floats:
    """Give one over the depth of what was last drawn in a solid canvas, or 0."""
    data = canvas.framebuffer.read(canvas.size, components=1, attachment=-1, dtype="f4")
    stored = np.frombuffer(data, np.float32).reshape(canvas.size[::-1])
    nearness = np.float32(1 / NEAR_M) + stored * np.float32(1 / FAR_M - 1 / NEAR_M)
    return np.where(stored < 1, nearness, np.float32(0))
