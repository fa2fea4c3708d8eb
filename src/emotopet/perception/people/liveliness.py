"""Tells a person who keeps still from a thing that has been put down."""

import math

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.perception.people.trunk import Head

CLEAR_HEAD_S = 0.15
SAME_HEAD_M = 0.3  # From one sighting to the next.
ARM_S = 0.3
SIGN_S = 3.0  # How long a head or an arm is remembered.

# How long a figure may keep still before it is taken for part of the room.
NEVER_MOVED_S = 0.6
MOVED_S = 2.0
HEADLESS_S = 30.0  # One who has moved, and whose head is out of the image, or lost.
BODY_S = 1800.0


class Liveliness:
    """Weighs one figure's signs of life: movement, a head on shoulders, and an arm reaching in."""

    def __init__(self) -> None:
        self._head: Floats | None = None
        self._still_s = self._head_s = self._arm_s = 0.0
        self._signless_s = math.inf
        self._moved = self._cut_off = False

    @property
    def bodily(self) -> bool:
        """Whether it has lately shown a head or an arm."""
        return self._signless_s < SIGN_S

    @property
    def personal(self) -> bool:
        """Whether it has shown itself to be a person."""
        return self._moved or self.bodily

    @property
    def furniture(self) -> bool:
        """Whether it has kept still for longer than such a figure would if it were a person."""
        if self.bodily:
            return self._still_s >= BODY_S
        if self._moved:
            headless = self._cut_off or self._head is not None
            return self._still_s >= (HEADLESS_S if headless else MOVED_S)
        return self._still_s >= NEVER_MOVED_S

    def weigh(
        self, dt: float, head: Head | None, *, moving: bool, arm: bool, cut_off: bool
    ) -> None:
        """Take in one sighting."""
        self._moved |= moving
        self._cut_off = cut_off
        self._still_s = 0.0 if moving else self._still_s + dt
        self._head_s = self._head_s + dt if head and head.clear else 0.0
        self._arm_s = self._arm_s + dt if arm else 0.0
        self._signless_s = 0.0 if self._arm_s >= ARM_S else self._signless_s + dt
        # A head that was once clear is still a head when it nods, but a knob elsewhere is not.
        if head and (self._head_s >= CLEAR_HEAD_S or self._same(head)):
            self._head, self._signless_s = head.position, 0.0

    def _same(self, head: Head) -> bool:
        return self._head is not None and bool(
            np.linalg.norm(head.position - self._head) < SAME_HEAD_M
        )
