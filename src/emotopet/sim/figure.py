"""A person's body: rounded limbs on a skeleton, posed from a few numbers.

The lengths here are those of a figure `HEIGHT_M` tall, and a `Build` scales them.
"""

import math
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from emotopet.model.arrays import Floats, Point
from emotopet.space.solids import UP, Solid
from emotopet.space.transforms import placed, rigid, transformed

HEIGHT_M = 1.65
THIGH_M, SHIN_M, ANKLE_M = 0.39, 0.38, 0.07
UPPER_ARM_M, FOREARM_M = 0.27, 0.23
HAND_SIZE_M = (0.175, 0.088, 0.036)
WRIST_M = 0.075  # To the middle of the hand.
SPINE_M, NECK_M = 0.47, 0.2  # From the hips to the shoulders, and on to the middle of the head.
HIP_M, SHOULDER_M = 0.085, 0.168  # To each side.
SOCKET_M = SPINE_M - 0.035  # From the hips to where the arms join.
STEP_M = 0.52
SEAT_BACK_M = 0.48  # How far behind the feet the hips come to rest on a seat.
REACH_M = 0.45  # How far ahead of the feet a crouching hand meets the floor.
BREATH_RAD, BREATH_M = 0.006, 0.003  # A full breath straightens the back, and lifts the chest.
HANGING_RAD = -1.4

SKIN, HAIR, TROUSERS, SLIPPERS, LIPS = "#f0c09c", "#5c3a28", "#52688c", "#f1e6d2", "#a8504a"
LEFT, RIGHT = 0, 1
_NEXT, _LAST = np.array([(1, 2, 0), (2, 0, 1)])


class Bone(IntEnum):
    """The parts that move. Each limb's right-hand bone follows its left-hand one."""

    CHEST = 0
    HEAD = 1
    THIGH = 2
    SHIN = 4
    FOOT = 6
    UPPER_ARM = 8
    FOREARM = 10
    HAND = 12


@dataclass(frozen=True)
class Build:
    """How tall, how stout and how brisk somebody is, each as a factor, and what they wear."""

    scale: float = 1.0
    girth: float = 1.0
    pace: float = 1.0
    jumper: str = "#c2606a"


class Arm(NamedTuple):
    """How far, 0 to 1, a hand has gone to a goal, which is in metres from between the feet.

    `pitch` is how far above level the fingers point. At 0 the palm is down.
    """

    share: float = 0.0
    ahead: float = 0.0
    aside: float = 0.0
    up: float = 0.0
    pitch: float = 0.0

    def towards(self, other: "Arm", share: float) -> "Arm":
        """Blend it with another. An idle arm has no goal of its own."""
        start = self if self.share else other._replace(share=0.0)
        end = other if other.share else self._replace(share=0.0)
        return Arm(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))


class Stance(NamedTuple):
    """Where the feet are and what the body is doing.

    `walked` is the distance that drives the legs, and `seat` a seat's height, both in metres.
    `bending` tips the trunk forward, and `glance` and `nod` turn the head left and down, in
    radians. The rest run from 0 to 1. `holding` raises the right hand before the chest.
    """

    x: float
    y: float
    heading: float
    walked: float = 0.0
    seat: float = 0.0
    striding: float = 0.0
    sitting: float = 0.0
    crouching: float = 0.0
    clapping: float = 0.0
    holding: float = 0.0
    breath: float = 0.0
    bending: float = 0.0
    glance: float = 0.0
    nod: float = 0.0
    arms: tuple[Arm, Arm] = (Arm(), Arm())

    @property
    def pose(self) -> Floats:
        """From between the feet to the room."""
        return placed((self.x, self.y, 0), self.heading)

    def towards(self, other: "Stance", share: float) -> "Stance":
        """Blend it with another."""
        left, right = (a.towards(b, share) for a, b in zip(self.arms, other.arms, strict=True))
        numbers = [a + (b - a) * share for a, b in zip(self[:-1], other[:-1], strict=True)]
        return Stance._make([*numbers, (left, right)])

    def with_arm(self, side: int, arm: Arm) -> "Stance":
        """Change one arm."""
        return self._replace(arms=(self.arms[LEFT], arm) if side else (arm, self.arms[RIGHT]))


def solids(build: Build) -> list[Solid]:
    """Give the body's parts, each in its bone's frame.

    That has z along the bone and x forward, but a hand has x along its fingers and z at its back.
    """
    jumper, girth = build.jumper, build.girth
    wide = math.sqrt(girth)
    parts = {
        Bone.CHEST.value: [
            Solid("drum", (0.23 * girth, 0.33 * wide, 0.24), TROUSERS, rounding=0.1).at(0, 0, 0.02),
            Solid("drum", (0.255 * girth, 0.35 * wide, 0.54), jumper, rounding=0.12, taper=0.96).at(
                0, 0, 0.26
            ),
            _capsule(0.062, 2 * SHOULDER_M - 0.04, jumper)
            .turned("x", 90)
            .at(0, SHOULDER_M - 0.02, SOCKET_M),
            Solid("drum", (0.13, 0.13, 0.05), jumper, rounding=0.02).at(0, 0, SPINE_M + 0.07),
            _capsule(0.045, 0.1, SKIN).at(0, 0, SPINE_M),
        ],
        Bone.HEAD.value: [
            Solid("ball", (0.215, 0.205, 0.235), SKIN, facet_error=0.0006),
            Solid("ball", (0.225, 0.232, 0.225), HAIR, facet_error=0.0006).at(-0.03, 0, 0.028),
            Solid("ball", (0.11, 0.11, 0.1), HAIR).at(-0.14, 0, 0.06),
            Solid("ball", (0.03, 0.026, 0.03), SKIN).at(0.103, 0, -0.018),
            # A smile: a dark oval with its top half covered.
            Solid("ball", (0.016, 0.06, 0.034), LIPS).at(0.092, 0, -0.047),
            Solid("ball", (0.026, 0.076, 0.032), SKIN).at(0.092, 0, -0.037),
            *(
                Solid("ball", (0.014, 0.02, 0.026), HAIR).at(0.097, y, 0.01)
                for y in (-0.037, 0.037)
            ),
        ],
    }
    for side, left in enumerate((1, -1)):
        thumb = Solid("ball", (0.08, 0.026, 0.024), SKIN).turned("z", -35 * left)
        parts |= {
            Bone.THIGH + side: [_capsule(0.083 * wide, THIGH_M, TROUSERS, taper=0.74)],
            Bone.SHIN + side: [_capsule(0.064 * wide, SHIN_M - 0.03, TROUSERS, taper=0.75)],
            Bone.FOOT + side: [
                Solid("box", (0.23, 0.09, 0.075), SLIPPERS, rounding=0.037).on(0.045, 0, -ANKLE_M)
            ],
            Bone.UPPER_ARM + side: [_capsule(0.054 * wide, UPPER_ARM_M, jumper, taper=0.82)],
            Bone.FOREARM + side: [_capsule(0.045 * wide, FOREARM_M - 0.02, jumper, taper=0.68)],
            Bone.HAND + side: [Solid("ball", HAND_SIZE_M, SKIN), thumb.at(-0.015, -0.04 * left, 0)],
        }
    return [
        replace(solid.scaled(build.scale), bone=bone)
        for bone, group in parts.items()
        for solid in group
    ]


def skeleton(stance: Stance, build: Build) -> Floats:
    """Give each bone's pose in the room."""
    stride, crouch = stance.striding, stance.crouching
    phase = math.pi * stance.walked / (STEP_M * build.scale)
    bones = np.empty((Bone.HAND + 2, 4, 4))
    hips, lean = _trunk(stance, build)
    chest = bones[Bone.CHEST] = _leaning(hips + UP * BREATH_M * stance.breath, lean)
    head = transformed(chest, (0, 0, SPINE_M + NECK_M))
    nod = _leaning(np.zeros(3), 0.05 + 0.4 * lean + stance.nod)
    bones[Bone.HEAD] = placed(head, stance.glance) @ nod
    for side, left in enumerate((1, -1)):
        swing = left * stride * math.sin(phase)
        raised = 0.07 * stride * max(left * math.cos(phase), 0)
        ankle = np.array([swing * STEP_M / 2, left * (HIP_M + 0.03 * crouch), ANKLE_M + raised])
        hip, knee_way = hips + np.array([0, left * HIP_M, 0]), (1, 0.35 * left * crouch, 0.3)
        leg = _limb(hip, ankle, (THIGH_M, SHIN_M), np.array(knee_way))
        bones[[Bone.THIGH + side, Bone.SHIN + side]] = leg
        bones[Bone.FOOT + side] = placed(ankle, 0.12 * left)

        root = transformed(chest, (0, left * SHOULDER_M, SOCKET_M))
        hanging = root + np.array([0.05 - 0.15 * swing, 0.08 * left, -0.545])
        hand = _hand(stance, build, side, chest, hanging)
        wrist = transformed(hand, (-WRIST_M, 0, 0))
        out = stance.arms[side].share
        elbow_way = np.array([0.6 * out - 1, (0.4 + 0.5 * out) * left, -0.2 - 0.4 * out])
        arm = _limb(root, wrist, (UPPER_ARM_M, FOREARM_M), elbow_way)
        # A goal that is out of reach must not pull the hand off.
        hand[:3, 3] += transformed(arm[1], (0, 0, FOREARM_M)) - wrist
        bones[[Bone.UPPER_ARM + side, Bone.FOREARM + side, Bone.HAND + side]] = *arm, hand
    bones[:, :3, 3] *= build.scale
    return stance.pose @ bones


def landmarks(stance: Stance, build: Build) -> list[Point]:
    """Give the pelvis, the head and any hand that is in use, in metres from between the feet.

    This is far quicker than `skeleton`, and takes every goal to be within reach.
    """
    (back, up, lean), scale = _hips(stance, build), build.scale
    ahead, above = math.sin(lean), math.cos(lean)
    points = [
        (scale * (length * ahead - back), 0.0, scale * (up + length * above))
        for length in (0.0, SPINE_M + NECK_M)
    ]
    for left, arm in zip((1, -1), stance.arms, strict=True):
        if share := arm.share:
            rest = scale * (1 - share)
            x = rest * (SPINE_M * ahead - back + 0.05) + share * arm.ahead
            y = rest * left * (SHOULDER_M + 0.08) + share * arm.aside
            z = rest * max(up + SPINE_M * above - 0.58, 0.44) + share * arm.up
            points.append((x, y, z + share * scale * 0.14 * math.sin(math.pi * share)))
    return points


def shoulder(stance: Stance, build: Build, side: int) -> Floats:
    """Give a shoulder's place, in metres from between the feet."""
    hips, lean = _trunk(stance, build)
    up = SOCKET_M * math.sin(lean), SHOULDER_M * (1 - 2 * side), SOCKET_M * math.cos(lean)
    joint: Floats = build.scale * (hips + up)
    return joint


def head(bones: Floats) -> Floats:
    """Give the middle of the head."""
    return bones[Bone.HEAD, :3, 3]


def hands(bones: Floats) -> Floats:
    """Give the middle of the left hand and of the right."""
    return bones[Bone.HAND :, :3, 3]


def capsules(bones: Floats) -> Floats:
    """Give the few capsules that cast the body's shadow, as rows of two ends and a radius."""
    joints = bones[:, :3, 3]
    shoulders = joints[Bone.UPPER_ARM : Bone.FOREARM].mean(axis=0)
    rows = [(joints[Bone.CHEST], shoulders, 0.17), (shoulders, head(bones), 0.1)]
    for side in (LEFT, RIGHT):
        hip, knee, ankle = joints[[Bone.THIGH + side, Bone.SHIN + side, Bone.FOOT + side]]
        rows += [(hip, knee, 0.075), (knee, ankle, 0.06)]
    return np.array([[*start, *end, radius] for start, end, radius in rows])


def _trunk(stance: Stance, build: Build) -> tuple[Floats, float]:
    """Give the middle of the hips, and how far the trunk leans forward."""
    back, up, lean = _hips(stance, build)
    return np.array([-back, 0, up]), lean


def _hips(stance: Stance, build: Build) -> tuple[float, float, float]:
    stride, sit, crouch = stance.striding, stance.sitting, stance.crouching
    phase = math.pi * stance.walked / (STEP_M * build.scale)
    upright = THIGH_M + SHIN_M + ANKLE_M - 0.004 - 0.04 * stride * math.sin(phase) ** 2
    # The hips go back before they go down, and so clear the front of the seat.
    back = SEAT_BACK_M / build.scale * sit + 0.12 * crouch
    up = upright + (stance.seat / build.scale + 0.08 - upright) * sit**2 + (0.34 - upright) * crouch
    lean = 0.05 * stride + 0.6 * math.sin(math.pi * sit) - 0.1 * sit + 1.05 * crouch
    return back, up, lean + stance.bending - BREATH_RAD * stance.breath


def _hand(stance: Stance, build: Build, side: int, chest: Floats, hanging: Floats) -> Floats:
    """Pose a hand by letting each thing that the body is doing draw it away from hanging."""
    left, arm = 1 - 2 * side, stance.arms[side]
    goal = np.array([arm.ahead, arm.aside, arm.up]) / build.scale
    goal[2] += 0.14 * math.sin(math.pi * arm.share)  # Over the edge of a desk, and not through it.
    sight = goal - chest[:3, 3] - (0, left * SHOULDER_M, 0)
    yaw = math.atan2(sight[1], max(sight[0], 0.1))
    pulls: tuple[tuple[float, ArrayLike, ArrayLike], ...] = (
        (stance.sitting, chest[:3, 3] + (0.27, 0.11 * left, 0.1), (0, 0, 0)),
        (stance.crouching, (0.3, 0.17 * left, 0.44), (0, -0.3, 0)),
        (stance.holding * side, transformed(chest, (0.36, -0.13, 0.28)), (0.3, 0.3, 1.4)),
        (arm.share, goal, (yaw, arm.pitch, 0)),
        (stance.clapping, transformed(chest, (0.32, 0.02 * left, 0.3)), (0, 0.5, -1.5 * left)),
    )
    middle, angles = hanging, np.array([0, HANGING_RAD, -1.4 * left])
    for share, there, turned in pulls:
        if share:
            middle = middle + share * (np.asarray(there) - middle)
            angles = angles + share * (np.asarray(turned) - angles)
    cos, sin = math.cos(angles[2]), math.sin(angles[2])
    roll = rigid(np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]]))
    return placed(middle, angles[0]) @ _leaning(np.zeros(3), -angles[1]) @ roll


def _capsule(radius: float, length: float, color: str, taper: float = 1.0) -> Solid:
    size = 2 * radius, 2 * radius, length + 2 * radius
    return Solid("drum", size, color, rounding=radius, taper=taper).at(0, 0, length / 2)


def _leaning(origin: Floats, angle: float) -> Floats:
    cos, sin = math.cos(angle), math.sin(angle)
    return rigid(np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]), origin)


def _limb(root: Floats, goal: Floats, lengths: tuple[float, float], bend: Floats) -> Floats:
    """Pose two bones to reach for a goal, with the joint between them pushed towards `bend`."""
    upper, lower = lengths
    distance = math.dist(root, goal)
    along, reach = (goal - root) / distance, min(max(distance, upper - lower), upper + lower)
    out = bend - along * (bend @ along)
    out /= math.hypot(*out)
    hinge = along[_NEXT] * out[_LAST] - along[_LAST] * out[_NEXT]  # np.cross is ten times slower.
    ahead = (reach**2 + upper**2 - lower**2) / (2 * reach)
    aside = math.sqrt(max(upper**2 - ahead**2, 0))
    poses = []
    for origin, (cos, sin) in (
        (root, (ahead / upper, aside / upper)),
        (root + along * ahead + out * aside, ((reach - ahead) / lower, -aside / lower)),
    ):
        axes = np.array([out * cos - along * sin, hinge, along * cos + out * sin])
        poses.append(rigid(axes.T, origin))
    return np.array(poses)
