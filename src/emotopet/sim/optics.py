"""A lens as a room's file gives it, and how a pinhole's picture is bent to match."""

import math
from dataclasses import replace
from typing import Annotated, Any

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from emotopet.model.documents import Document
from emotopet.model.sensors import Lens
from emotopet.space.cameras import centred_lens, pixels_of, projected, rays, undistorted

ASPECT = 0.75
WIDEST_TANGENT = 2.5  # Of a picture's edge. The pinhole's picture grows with it.
COEFFICIENTS = (5, 8)  # OpenCV's plain and rational models.

Coefficient = Annotated[float, Field(ge=-100, le=100)]


class Optics(Document):
    """`field_of_view` is from side to side, before any of OpenCV's `distortion`."""

    field_of_view: float = Field(62.0, ge=30, le=110)
    distortion: tuple[Coefficient, ...] = ()

    def lens(self, width: int) -> Lens:
        """Give the lens for an image of some width."""
        plain = centred_lens(width, round(width * ASPECT), self.field_of_view)
        return replace(plain, distortion=self.distortion if any(self.distortion) else ())

    @model_validator(mode="after")
    def _can_be_drawn(self) -> "Optics":
        if len(self.distortion) not in {0, *COEFFICIENTS}:
            raise ValueError("needs 5 or 8 numbers for distortion: k1, k2, p1, p2, k3 and so on")
        lens = self.lens(640)
        corners = np.array([(x, y) for x in (0, lens.width) for y in (0, lens.height)], float)
        with np.errstate(all="ignore"):
            x, y = undistorted(lens, corners).T
            again = np.column_stack(projected(lens, x, y, np.ones(4)))
        if not (np.allclose(again, corners, atol=0.5) and np.abs(x).max() < WIDEST_TANGENT):
            raise ValueError(
                "has a distortion that folds the picture's corners. Weaken it, or narrow "
                "field_of_view"
            )
        return self


class Bender:
    """Gives the `pinhole` to draw with, `fine` times sharper, and bends what that draws."""

    def __init__(self, lens: Lens, fine: int = 1) -> None:
        self.pinhole = lens
        self._map = None
        if lens.distortion:
            sight, focus = rays(lens), lens.fx * fine
            right, down = (math.ceil(focus * np.abs(sight[..., i]).max()) + 1 for i in (0, 1))
            self.pinhole = Lens(2 * right, 2 * down, focus, focus, right - 0.5, down - 0.5)
            self._map = pixels_of(self.pinhole, sight).astype(np.float32)

    def bent(self, image: NDArray[Any]) -> NDArray[Any]:
        """Blend colours, but never depths, which would invent surfaces along every edge."""
        if self._map is None:
            return image
        blend = cv2.INTER_LINEAR if image.dtype == np.uint8 else cv2.INTER_NEAREST
        return cv2.remap(image, self._map[..., 0], self._map[..., 1], blend)
