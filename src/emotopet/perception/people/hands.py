"""Tells hands from a figure's other limbs."""

from dataclasses import dataclass

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.perception.people.limbs import Limb, find_limbs
from emotopet.perception.people.moments import Moment
from emotopet.perception.people.net import Net
from emotopet.perception.people.patches import Patch
from emotopet.perception.people.trunk import TRUNK_RADIUS_M, Head, behind
from emotopet.space.cameras import projected

HANDS = 2
ARM_WIDTH_M = 0.135  # With a sleeve, and the blur of a camera's outline.
LEAST_ARM_M = 0.12  # Of thin limb that must show.
HELD_M = 0.3  # A wide end of up to this length is spread fingers, or something held.
FOREARM_M = 0.4
ARM_SPAN_M = 1.1  # From the head, in a straight line.
REACH_M = (0.55, 1.35)  # From the head, over the surface. An elbow is nearer, and a foot farther.
FOOT_HEIGHT_M = 0.12
HEIGHT_WORTH = 0.3  # Of a metre's height, against a metre of thin limb.
APART_M = 0.2

HIDING_M = 0.15  # Something this much nearer, and beside a tip, may hide the rest of the limb.
AROUND_M = 0.05
HIDDEN_SHARE = 0.15

HAND_LENGTH_M = 0.16
HAND_DEPTH_M = 0.015


@dataclass(frozen=True, eq=False)
class Fingertip:
    """The end of an arm, and the middle of its hand."""

    tip: Floats
    middle: Floats


def only_arms(net: Net) -> bool:
    """Say whether a figure is nothing but thin limbs that come in from the image's edge."""
    return bool(net.radii.max() < TRUNK_RADIUS_M and net.at_edge.any())


def find_hands(figure: Patch, net: Net, head: Head | None, moment: Moment) -> list[Fingertip]:
    """Find up to two hands."""
    if head:
        roots = np.array([head.knot])
    elif only_arms(net):
        roots = np.flatnonzero(net.at_edge)
    else:
        thick = np.flatnonzero(net.radii >= min(TRUNK_RADIUS_M, net.radii.max()))
        roots = thick[[np.argmax(net.points[thick] @ moment.up)]]

    arms = []
    for limb in find_limbs(net, roots):
        tip, length = _thin_part(limb)
        height = tip @ moment.up
        if limb.cut_off or length < LEAST_ARM_M or height < moment.floor + FOOT_HEIGHT_M:
            continue
        if limb.reach_m > REACH_M[1] or _hidden(limb.tip, moment):
            continue
        if head and (limb.reach_m < REACH_M[0] or np.linalg.norm(tip - head.position) > ARM_SPAN_M):
            continue
        arms.append((min(length, FOREARM_M) + HEIGHT_WORTH * height, tip))

    hands: list[Fingertip] = []
    for _, tip in sorted(arms, key=lambda arm: -arm[0]):
        if len(hands) < HANDS and all(np.linalg.norm(tip - one.tip) > APART_M for one in hands):
            hands.append(Fingertip(tip, _middle(figure, tip)))
    return hands


def _thin_part(limb: Limb) -> tuple[Floats, float]:
    """Give the outer end of a limb's arm-thin part, and that part's length."""
    thin = limb.widths < ARM_WIDTH_M
    wide_end = np.flatnonzero(~thin & (limb.along < HELD_M))
    if len(wide_end):
        first = wide_end[-1] + 1
        count = np.argmin(np.r_[thin[first:], False])
        length = limb.along[first + count - 1] - limb.along[first - 1]
        if length > LEAST_ARM_M:
            return limb.tip, length
    count = np.argmin(np.r_[thin, False])
    return limb.tip, limb.along[count - 1] if count else 0.0


def _hidden(tip: Floats, moment: Moment) -> bool:
    """Say whether a limb only seems to end, because it goes behind something."""
    lens = moment.frame.lens
    column, row = (round(float(place)) for place in projected(lens, *tip))
    span = max(2, round(AROUND_M * lens.fx / tip[2]))
    window = np.s_[max(row - span, 0) : row + span + 1, max(column - span, 0) : column + span + 1]
    around = moment.frame.depth[window]
    return np.count_nonzero((around > 0) & (around < tip[2] - HIDING_M)) > HIDDEN_SHARE * around.size


def _middle(figure: Patch, tip: Floats) -> Floats:
    offsets = figure.points - tip.astype(np.float32)
    hand = np.einsum("ij,ij->i", offsets, offsets) < HAND_LENGTH_M**2
    return behind(tip + offsets[hand].mean(axis=0), HAND_DEPTH_M)
