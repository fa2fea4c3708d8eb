"""Tells hands from a figure's other limbs, and follows them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from emotopet.model.arrays import Floats, as_point
from emotopet.model.percepts import Hand
from emotopet.perception.people.limbs import ARM_RADIUS_M, Limb, find_limbs
from emotopet.perception.people.net import Net
from emotopet.perception.people.patches import Patch
from emotopet.perception.people.trunk import TRUNK_RADIUS_M, Head, behind

LEAST_ARM_M = 0.11  # Of thin limb that must show.
HELD_M = 0.3  # A thick end of up to this length is something held.
ARM_SPAN_M = 1.1  # From the head, in a straight line.
LEAST_REACH_M = 0.35  # From the head, over the surface.
LEG_REACH_M = 1.35
FOOT_HEIGHT_M = 0.14
HAND_LENGTH_M = 0.16
HAND_DEPTH_M = 0.015
APART_M = 0.12

FASTEST_M_S = 6.0
JITTER_M = 0.07
SMOOTHING_S = 0.05


@dataclass(frozen=True, eq=False)
class Fingertip:
    """The end of an arm, and the middle of its hand."""

    tip: Floats
    middle: Floats


def find_hands(figure: Patch, net: Net, head: Head | None, up: Floats, floor: float) -> list[Fingertip]:
    """Find up to two hands. `floor` is the floor's height along `up`, or minus infinity."""
    if head:
        roots = np.array([head.knot])
    elif net.radii.max() < TRUNK_RADIUS_M and net.at_edge.any():
        roots = np.flatnonzero(net.at_edge)
    else:
        thick = np.flatnonzero(net.radii >= min(TRUNK_RADIUS_M, net.radii.max()))
        roots = thick[[np.argmax(net.points[thick] @ up)]]

    arms = []
    for limb in find_limbs(net, roots):
        wrist, length = _thin_part(limb)
        if limb.cut_off or length < LEAST_ARM_M or limb.reach_m > LEG_REACH_M:
            continue
        if head and (
            limb.reach_m < LEAST_REACH_M or np.linalg.norm(wrist - head.position) > ARM_SPAN_M
        ):
            continue
        if limb.tip @ up - floor < FOOT_HEIGHT_M and limb.path[-1] @ up - floor < 0.55 and limb.radii.max() > 0.06:
            continue
        arms.append((min(length, 0.4) + 0.3 * wrist @ up, wrist))

    hands: list[Fingertip] = []
    for _, tip in sorted(arms, key=lambda arm: -arm[0]):
        middle = _middle(figure, tip)
        if all(np.linalg.norm(middle - hand.middle) > APART_M for hand in hands):
            hands.append(Fingertip(tip, middle))
        if len(hands) == 2:  # noqa: PLR2004
            break
    return hands


def _thin_part(limb: Limb) -> tuple[Floats, float]:
    """Give the outer end of a limb's arm-thin part, and that part's length."""
    thin = limb.radii < ARM_RADIUS_M
    path = np.vstack([limb.tip, limb.path])
    along = np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))
    thick_end = np.flatnonzero(~thin & (along < HELD_M))
    if len(thick_end):
        first = thick_end[-1] + 1
        count = np.argmin(np.r_[thin[first:], False])
        if count and along[first + count - 1] - along[first] > 2 * LEAST_ARM_M:
            return limb.path[first - 1], along[first + count - 1] - along[first]
    count = np.argmin(np.r_[thin, False])
    return limb.tip, along[count - 1] if count else 0.0


def _middle(figure: Patch, tip: Floats) -> Floats:
    offsets = figure.points - tip.astype(np.float32)
    hand = np.einsum("ij,ij->i", offsets, offsets) < HAND_LENGTH_M**2
    return behind(tip + offsets[hand].mean(axis=0), HAND_DEPTH_M)


class HandTracker:
    """Gives one person's hands their velocities."""

    def __init__(self) -> None:
        self._before: list[tuple[Fingertip, Floats]] = []
        self._surface: Floats = np.empty((0, 3))

    def follow(self, hands: Sequence[Fingertip], surface: Floats, dt: float) -> tuple[Hand, ...]:
        """Take in the hands in a new frame, with all of the person's surface."""
        velocities = np.zeros((len(hands), 3))
        if hands and self._before and dt > 0:
            expected = [old.middle + velocity * dt for old, velocity in self._before]
            misses = cdist([hand.middle for hand in hands], expected)
            for new, old in zip(*linear_sum_assignment(misses), strict=True):
                before, velocity = self._before[old]
                if self._travelled(before, hands[new], surface, dt):
                    measured = (hands[new].middle - before.middle) / dt
                    velocities[new] = measured + (velocity - measured) * np.exp(-dt / SMOOTHING_S)
        self._before, self._surface = list(zip(hands, velocities, strict=True)), surface
        return tuple(Hand(as_point(h.middle), as_point(v)) for h, v in self._before)

    def _travelled(self, old: Fingertip, new: Fingertip, surface: Floats, dt: float) -> bool:
        """Tell a hand that moved from a guess that jumped to another part of a still body.

        A hand that really moves is where no part of the body was, or leaves a place empty.
        """
        distance = np.linalg.norm(new.middle - old.middle)
        if not JITTER_M < distance < FASTEST_M_S * dt:
            return bool(distance <= JITTER_M)
        entered = cdist([new.tip], self._surface).min()
        left = cdist([old.tip], surface).min()
        return bool(max(entered, left) > 0.4 * distance)
