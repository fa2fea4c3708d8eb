"""The owner's body: rounded limbs on a skeleton, posed from a few numbers."""

import math
from dataclasses import astuple, dataclass, replace
from enum import IntEnum

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.sim.solids import Solid
from emotopet.space.transforms import placed, rigid, transformed

THIGH_M, SHIN_M, ANKLE_M = 0.39, 0.38, 0.07
UPPER_ARM_M, FOREARM_M = 0.27, 0.29  # The forearm ends in the middle of the hand.
SPINE_M, NECK_M = 0.47, 0.2  # From the hips to the shoulders, and on to the middle of the head.
HIP_M, SHOULDER_M = 0.085, 0.168  # To each side.
STEP_M = 0.52
SEAT_BACK_M = 0.48  # How far behind the feet the hips come to rest on a seat.
REACH_M = 0.45  # How far ahead of the feet a crouching hand meets the floor.

SKIN, HAIR, JUMPER, TROUSERS, SLIPPERS = "#f0c09c", "#5c3a28", "#c2606a", "#52688c", "#f1e6d2"
LIPS = "#a8504a"


class Bone(IntEnum):
    """The parts that move. Each limb's right-hand bone follows its left-hand one."""

    CHEST = 0
    HEAD = 1
    THIGH = 2
    SHIN = 4
    FOOT = 6
    UPPER_ARM = 8
    FOREARM = 10


@dataclass(frozen=True)
class Stance:
    """Where the feet are and what the body is doing.

    `walked` is the distance that drives the legs, and `seat` a seat's height, both in metres.
    `striding`, `sitting`, `crouching` and `clapping` run from 0 to 1. `glance` turns the head.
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
    glance: float = 0.0

    def towards(self, other: "Stance", share: float) -> "Stance":
        """Blend it with another."""
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Stance(*(mine + (theirs - mine) * share for mine, theirs in pairs))


def solids() -> list[Solid]:
    """Give the body's parts, each in its bone's frame, which has z along it and x forward."""
    parts = {
        Bone.CHEST.value: [
            Solid("drum", (0.23, 0.33, 0.24), TROUSERS, rounding=0.1).at(0, 0, 0.02),
            Solid("drum", (0.255, 0.35, 0.54), JUMPER, rounding=0.12, taper=0.96).at(0, 0, 0.26),
            _capsule(0.062, 2 * SHOULDER_M - 0.04, JUMPER)
            .turned("x", 90)
            .at(0, SHOULDER_M - 0.02, SPINE_M - 0.035),
            Solid("drum", (0.13, 0.13, 0.05), JUMPER, rounding=0.02).at(0, 0, SPINE_M + 0.07),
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
    for side in (0, 1):
        parts |= {
            Bone.THIGH + side: [_capsule(0.083, THIGH_M, TROUSERS, taper=0.74)],
            Bone.SHIN + side: [_capsule(0.064, SHIN_M - 0.03, TROUSERS, taper=0.75)],
            Bone.FOOT + side: [
                Solid("box", (0.23, 0.09, 0.075), SLIPPERS, rounding=0.037).on(0.045, 0, -ANKLE_M)
            ],
            Bone.UPPER_ARM + side: [_capsule(0.056, UPPER_ARM_M, JUMPER, taper=0.82)],
            Bone.FOREARM + side: [
                _capsule(0.047, FOREARM_M - 0.09, JUMPER, taper=0.8),
                Solid("ball", (0.075, 0.05, 0.13), SKIN).at(0, 0, FOREARM_M),
            ],
        }
    return [replace(solid, bone=bone) for bone, group in parts.items() for solid in group]


def skeleton(stance: Stance) -> Floats:
    """Give each bone's pose in the room."""
    stride, sit, crouch = stance.striding, stance.sitting, stance.crouching
    phase = math.pi * stance.walked / STEP_M
    upright = THIGH_M + SHIN_M + ANKLE_M - 0.004 - 0.04 * stride * math.sin(phase) ** 2
    # The hips go back before they go down, and so clear the front of the seat.
    hips = np.array([-SEAT_BACK_M * sit - 0.12 * crouch, 0, upright])
    hips[2] += (stance.seat + 0.08 - upright) * sit**2 + (0.34 - upright) * crouch
    lean = 0.05 * stride + 0.6 * math.sin(math.pi * sit) - 0.1 * sit + 1.05 * crouch

    bones = np.empty((Bone.FOREARM + 2, 4, 4))
    chest = bones[Bone.CHEST] = _leaning(hips, lean)
    head = transformed(chest, (0, 0, SPINE_M + NECK_M))
    bones[Bone.HEAD] = placed(head, stance.glance) @ _leaning(np.zeros(3), 0.05 + 0.4 * lean)
    for side, left in enumerate((1, -1)):
        swing = left * stride * math.sin(phase)
        raised = 0.07 * stride * max(left * math.cos(phase), 0)
        ankle = np.array([swing * STEP_M / 2, left * (HIP_M + 0.03 * crouch), ANKLE_M + raised])
        hip, knee_way = hips + np.array([0, left * HIP_M, 0]), (1, 0.35 * left * crouch, 0.3)
        leg = _limb(hip, ankle, (THIGH_M, SHIN_M), np.array(knee_way))
        bones[[Bone.THIGH + side, Bone.SHIN + side]] = leg
        bones[Bone.FOOT + side] = placed(ankle, 0.12 * left)

        shoulder = transformed(chest, (0, left * SHOULDER_M, SPINE_M - 0.035))
        hand = shoulder + np.array([0.05 - 0.15 * swing, 0.07 * left, -0.535])
        for share, goal in (
            (sit, hips + np.array([0.27, 0.11 * left, 0.1])),
            (crouch, (REACH_M, -0.03, 0.06) if side else (0.24, 0.17, 0.44)),
            (stance.clapping, transformed(chest, (0.32, 0.025 * left, 0.3))),
        ):
            hand += share * (np.asarray(goal) - hand)
        arm = _limb(shoulder, hand, (UPPER_ARM_M, FOREARM_M), np.array([-1, 0.4 * left, -0.2]))
        bones[[Bone.UPPER_ARM + side, Bone.FOREARM + side]] = arm
    return placed((stance.x, stance.y, 0), stance.heading) @ bones


def head(bones: Floats) -> Floats:
    """Give the middle of the head."""
    return bones[Bone.HEAD, :3, 3]


def hands(bones: Floats) -> Floats:
    """Give the middle of the left hand and of the right."""
    middles: Floats = bones[Bone.FOREARM :, :3] @ np.array([0, 0, FOREARM_M, 1])
    return middles


def capsules(bones: Floats) -> Floats:
    """Give the few capsules that cast the body's shadow, as rows of two ends and a radius."""
    joints = bones[:, :3, 3]
    shoulders = joints[Bone.UPPER_ARM : Bone.FOREARM].mean(axis=0)
    rows = [(joints[Bone.CHEST], shoulders, 0.17), (shoulders, head(bones), 0.1)]
    for side in (0, 1):
        hip, knee, ankle = joints[[Bone.THIGH + side, Bone.SHIN + side, Bone.FOOT + side]]
        rows += [(hip, knee, 0.075), (knee, ankle, 0.06)]
    return np.array([[*start, *end, radius] for start, end, radius in rows])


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
    along, reach = (goal - root) / distance, min(distance, upper + lower)
    out = bend - along * (bend @ along)
    out /= math.hypot(*out)
    hinge = np.cross(along, out)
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
