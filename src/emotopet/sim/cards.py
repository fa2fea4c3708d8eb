"""The printed markers that stand for food, water and toys, and where they can be put."""

import math
from collections import deque
from typing import get_args

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats, Pixels
from emotopet.model.pets import ThingKind
from emotopet.render.scenery import Drawable
from emotopet.render.scenery_views import Actor
from emotopet.sim.floor_plan import FloorPlan
from emotopet.sim.kinect import Kinect
from emotopet.sim.solids import Solid, model
from emotopet.space.cameras import pixels_of
from emotopet.space.transforms import inverted, placed, transformed

KINDS: tuple[ThingKind, ...] = get_args(ThingKind)  # In the order of their ids.
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
MARKER_M = 0.10
MARKER_CELLS = 6
BORDER_CELLS = 2
CARD_M = MARKER_M * (MARKER_CELLS + 2 * BORDER_CELLS) / MARKER_CELLS
THICKNESS_M = 0.002
PAPER_COLOR = "#fbfbf8"

LEAST_CELL_PX = 2.4  # With smaller cells, OpenCV misses a marker more and more often.
PET_ROOM_M = 0.3  # Free floor round a card, for a pet to stand on. Half of it must be in view.
HIDDEN_M = 0.05  # Depth this much short of the floor means that something is in front.
CARD_GAP_M = 0.4  # From a new spot to every card that is down, the one to be moved included,
FORMER_GAP_M = 0.15  # and to the last few spots that were used.
FORMER_SPOTS = 4


class Cards:
    """The cards on the floor, one of each kind at most, each square to the camera.

    `spots` are the places, on a grid, that are free of furniture and close to the camera.
    """

    def __init__(self, plan: FloorPlan, kinect: Kinect) -> None:
        self._plan, self._kinect = plan, kinect
        self._heading = math.atan2(kinect.pose[1, 0], kinect.pose[0, 0])
        # A picture covers the unit square, so the card is that size until its pose scales it.
        blank = Solid("box", (1, 1, THICKNESS_M), PAPER_COLOR, rounding=1e-4)
        mesh = model([blank.on(0, 0, -THICKNESS_M)])
        self._faces = {kind: Drawable(mesh, _printed(kind)) for kind in KINDS}
        self._former: deque[Floats] = deque(maxlen=FORMER_SPOTS)
        cells = plan.cells[::2, ::2].reshape(-1, 2)
        self.spots: Floats = cells[self.suits(cells)]
        self.lying: dict[ThingKind, Floats] = {}

    def suits(self, spots: Floats) -> Flags:
        """Say which spots, of shape (n, 2), are free, in plain view and close to the camera."""
        lens, to_camera = self._kinect.depth_lens, inverted(self._kinect.pose)
        cross = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)])
        cross = transformed(placed((0, 0, 0), self._heading), cross)
        centres = np.pad(spots, ((0, 0), (0, 1)))[:, None]
        around = transformed(to_camera, centres + cross * PET_ROOM_M / 2)
        around[..., 2] = np.maximum(around[..., 2], HIDDEN_M)
        columns, rows = np.moveaxis(pixels_of(lens, around).round().astype(int), -1, 0)
        framed = (columns >= 0) & (columns < lens.width) & (rows >= 0) & (rows < lens.height)
        depth = self._kinect.depth.still[rows * framed, columns * framed]
        clear = framed & (np.abs(depth - around[..., 2]) < HIDDEN_M)
        suits: Flags = clear.all(axis=1) & (self._plan.clearance(spots) >= PET_ROOM_M)

        cell = transformed(to_camera, centres[suits] + cross[:3] * MARKER_M / MARKER_CELLS)
        corners = pixels_of(self._kinect.color_lens, cell)
        narrowest = np.linalg.svd(corners[:, 1:] - corners[:, :1], compute_uv=False)[:, -1]
        suits[suits.nonzero()] = narrowest >= LEAST_CELL_PX
        return suits

    def legible(self, kind: ThingKind, spot: Floats) -> bool:
        """Try a card at a spot. OpenCV misses about one in a hundred, as the pixels fall."""
        image = self._kinect.color.draw([self._actor(kind, self._resting(spot))])
        _, ids, _ = cv2.aruco.ArucoDetector(DICTIONARY).detectMarkers(image)
        return KINDS.index(kind) in np.ravel(ids)

    def fresh_spots(self) -> Floats:
        """Give the spots that are clear of every card and, given a choice, not lately used."""
        spots = self.spots
        for card in self.lying.values():
            spots = spots[np.linalg.norm(spots - card[:2], axis=1) >= CARD_GAP_M]
        for former in self._former:
            if (unused := np.linalg.norm(spots - former, axis=1) >= FORMER_GAP_M).any():
                spots = spots[unused]
        return spots

    def put(self, kind: ThingKind, spot: Floats) -> None:
        """Lay a card down, taking it from wherever it was."""
        self._former.appendleft(spot)
        self.lying[kind] = self._resting(spot)

    def actors(self) -> list[Actor]:
        """Give the cards that are down, for drawing."""
        return [self._actor(kind, middle) for kind, middle in self.lying.items()]

    def _resting(self, spot: Floats) -> Floats:
        return np.array([*spot, self._plan.height(spot) + THICKNESS_M])

    def _actor(self, kind: ThingKind, middle: Floats) -> Actor:
        pose = placed(middle, self._heading) @ np.diag([CARD_M, CARD_M, 1, 1])
        return Actor(self._faces[kind], pose[None])


def _printed(kind: ThingKind) -> Pixels:
    marker = cv2.aruco.generateImageMarker(DICTIONARY, KINDS.index(kind), MARKER_CELLS)
    return np.pad(marker, BORDER_CELLS, constant_values=255).astype(np.uint8)
