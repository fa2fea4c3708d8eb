"""The printed markers that stand for food, water and toys, and where they can be put."""

import math
from collections.abc import Mapping
from typing import get_args

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats, Pixels
from emotopet.model.pets import ThingKind
from emotopet.model.sensors import Lens
from emotopet.sim.floor_plan import FloorPlan
from emotopet.sim.solids import Solid
from emotopet.space.cameras import pixels_of
from emotopet.space.transforms import inverted, placed, transformed

KINDS: tuple[ThingKind, ...] = get_args(ThingKind)  # In the order of their ids.
MARKER_M = 0.10
MARKER_CELLS = 6
BORDER_CELLS = 2
CARD_M = MARKER_M * (MARKER_CELLS + 2 * BORDER_CELLS) / MARKER_CELLS
THICKNESS_M = 0.002
LEAST_CELL_PX = 2.4  # OpenCV begins to miss markers whose cells are smaller.
PET_ROOM_M = 0.3  # Free floor round a card, all of it in view, for a pet to stand on.
HIDDEN_M = 0.05  # Depth this much short of the floor means that something is in front.


def card() -> Solid:
    """Give a blank card of unit width, which its pose scales."""
    return Solid("box", (1, 1, THICKNESS_M), "#fbfbf8", rounding=1e-4).at(0, 0, -THICKNESS_M / 2)


def printed(kind: ThingKind) -> Pixels:
    """Give a card's face, with one pixel for each cell."""
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    marker = cv2.aruco.generateImageMarker(dictionary, KINDS.index(kind), MARKER_CELLS)
    return np.pad(marker, BORDER_CELLS, constant_values=255).astype(np.uint8)


class Cards:
    """The cards that lie on the floor, one of each kind at most.

    `spots` are all the places where one is free of furniture and can be read by the colour camera.
    `depth` is that camera's view of the empty room.
    """

    def __init__(self, plan: FloorPlan, lens: Lens, camera_to_room: Floats, depth: Floats) -> None:
        self._plan, self._lens, self._depth = plan, lens, depth
        self._to_camera = inverted(camera_to_room)
        self._heading = math.atan2(camera_to_room[1, 0], camera_to_room[0, 0])
        self.eye: Floats = camera_to_room[:2, 3]
        cells = plan.cells[::2, ::2].reshape(-1, 2)
        self.spots: Floats = cells[self.suits(cells)]
        self.lying: dict[ThingKind, Floats] = {}

    def suits(self, spots: Floats) -> Flags:
        """Say at which of some spots, of shape (n, 2), a card may lie."""
        square = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])
        square = transformed(placed((0, 0, 0), self._heading), square)
        centres = np.pad(spots, ((0, 0), (0, 1)))[:, None]
        around = transformed(self._to_camera, centres + square * PET_ROOM_M / 2)
        columns, rows = np.moveaxis(pixels_of(self._lens, around).round().astype(int), -1, 0)
        height, width = self._depth.shape
        framed = (around[..., 2] > 0) & (columns >= 0) & (columns < width)
        framed &= (rows >= 0) & (rows < height)
        seen = self._depth[rows * framed, columns * framed] > around[..., 2] - HIDDEN_M

        cell = transformed(self._to_camera, centres + square[:3] * MARKER_M / MARKER_CELLS)
        corners = pixels_of(self._lens, cell)
        narrowest = np.linalg.svd(corners[:, 1:] - corners[:, :1], compute_uv=False)[:, -1]
        free = self._plan.clearance(spots) >= PET_ROOM_M
        suits: Flags = (framed & seen).all(axis=1) & (narrowest >= LEAST_CELL_PX) & free
        return suits

    def put(self, kind: ThingKind, spot: Floats) -> None:
        """Lay a card down, square to the camera, taking it from wherever it was."""
        self.lying[kind] = np.array([*spot, self._plan.height(spot) + THICKNESS_M])

    def poses(self) -> Mapping[ThingKind, Floats]:
        """Give the matrix that takes `card()` to each one that lies in the room."""
        scale = np.diag([CARD_M, CARD_M, 1, 1])
        return {kind: placed(at, self._heading) @ scale for kind, at in self.lying.items()}
