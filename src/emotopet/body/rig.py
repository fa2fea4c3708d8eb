"""From a pose and four paws to a matrix for each bone, in the animal's own frame."""

import cmath
import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from emotopet.body.anatomy import BONES, TAIL_BONES, Pose, Skeleton, mirrored
from emotopet.body.field import smooth_minimum
from emotopet.model.arrays import Floats

HIPS, BELLY, CHEST, HEAD = (BONES.index(name) for name in ("hips", "belly", "chest", "head"))
GIRDLES = [CHEST, CHEST, HIPS, HIPS]
KNEE_WAYS = np.array([[-1], [-1], [1], [1]])  # Elbows point back, and knees forward.

STRAIGHTEST = 0.995  # Of a leg's full length.
MOST_FOLDED = 0.33  # Any shorter, and the knee would whip round as the paw passes under the hip.
GIRDLE_SLIDE = 0.25  # The share of a paw's travel that its shoulder blade or hip follows.
PASTERN_LEAN_PER_M = 5.0  # Radians for each metre by which a paw is ahead of its place.
TAIL_WAVE_RAD = 2.6  # How far the tip's sway lags the root's.
TAIL_STOP_RAD = 0.3  # It eases onto the ground over about this angle.
BRISTLING_TAIL, BRISTLING_BACK = 0.6, 0.07  # How much thicker each looks.
SOLE_AHEAD_M = 0.011  # From the ball of a paw to the middle of its sole.
KNEE_LEAST_M, KNEE_GEARING = 0.006, 1.1
SOFT_STOP_M = 0.018  # A joint eases into each of its limits over this distance.

_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


class Rig:
    """A species' skeleton. `joints` holds each bone's pivot at rest, in the order of `BONES`."""

    def __init__(self, skeleton: Skeleton) -> None:
        self._skeleton = skeleton
        pairs = [(leg, [mirrored(at) for at in leg]) for leg in (skeleton.fore, skeleton.hind)]
        self._legs = np.array([leg for pair in pairs for leg in pair]).swapaxes(0, 1)
        self._lengths = np.linalg.norm(np.diff(self._legs, axis=0), axis=-1, keepdims=True)
        self._tail = np.linspace(*skeleton.tail, TAIL_BONES + 1)
        belly = np.add(skeleton.hips, skeleton.chest) / 2
        self._trunk = np.array([skeleton.hips, belly, skeleton.chest, skeleton.head])
        self._ears = np.array([skeleton.ear, mirrored(skeleton.ear)])
        self.joints: Floats = np.vstack(
            [self._trunk, self._ears, skeleton.jaw, skeleton.neck, *self._legs, self._tail[:-1]]
        )
        ways = _limb_ways(self._trunk[HEAD] - skeleton.neck, self._legs, self._tail)
        self._from_rest = _frames(ways, 0 * ways + (0, 1, 0)).swapaxes(1, 2)
        self._tail_bone = math.dist(*skeleton.tail) / TAIL_BONES
        self._ear_arms = np.array([skeleton.ear_tip, mirrored(skeleton.ear_tip)]) - self._ears
        self._on_head = np.vstack([self._ears, skeleton.jaw]) - skeleton.head

    def homes(self, pose: Pose) -> list[complex]:
        """Give where each sole would like to stand, as x + iy."""
        fore, hind = self._skeleton.fore[-1], self._skeleton.hind[-1]
        return [
            self._on_ground(pose, girdle, complex(paw[0] + SOLE_AHEAD_M + x, side * (paw[1] + y)))
            for girdle, paw, x, y in (
                (CHEST, fore, pose.fore_x, pose.fore_y),
                (HIPS, hind, pose.hind_x, pose.hind_y),
            )
            for side in (1, -1)
        ]

    def anchors(self, pose: Pose) -> list[tuple[complex, float]]:
        """Give roughly where the ears' tips, then the tail's root and tip, would be if stiff."""
        hips, _, head = self._plan(pose)
        rest, facing = self._skeleton, cmath.rect(1, pose.head_yaw + pose.bend)
        _, out, up = rest.ear_tip
        ear_z, behind = up + pose.head_z, cmath.rect(1, -pose.bend)
        root, root_z = hips + (rest.tail[0][0] - rest.hips[0]) * behind, pose.hips_z
        half, rise = self._tail_bone * TAIL_BONES / 2, pose.tail_lift + pose.tail_curl / 2
        return [
            (head + 1j * out * facing, ear_z + out * pose.head_roll),
            (head - 1j * out * facing, ear_z - out * pose.head_roll),
            (root, root_z),
            (root - half * math.cos(rise) * behind, root_z + half * math.sin(rise)),
        ]

    def bones(
        self, pose: Pose, paws: Floats, floors: Floats, lags: Floats, tail_phase: float
    ) -> Floats:
        """Give 4x4 matrices from rest.

        `paws` are the soles' positions and angles, `floors` the ground's height under each leg,
        and `lags` how far each of the `anchors` has been left behind.
        """
        places, turns = self._posed_trunk(pose)

        def carried(bones: int | list[int], points: ArrayLike) -> Floats:
            moved: Floats = places[bones] + _turned(turns[bones], points - self._trunk[bones])
            return moved

        neck = carried(CHEST, self._skeleton.neck)
        legs, leg_sides = self._posed_legs(pose, carried(GIRDLES, self._legs[0]), paws, floors)
        tail, tail_sides = self._posed_tail(
            pose, carried(HIPS, self._tail[0]), float(floors[-1]), lags[2:], tail_phase
        )
        neck_side = turns[CHEST, None, :, 1] + turns[HEAD, :, 1]
        sides = np.concatenate([neck_side, leg_sides, leg_sides, leg_sides, tail_sides])
        limbs = _frames(_limb_ways(places[HEAD] - neck, legs, tail), sides) @ self._from_rest
        hinged = turns[HEAD] @ self._hinges(pose, lags[:2] @ turns[HEAD])
        hinges = places[HEAD] + self._on_head @ turns[HEAD].T
        soles = _rotations(paws[:, 3:].tolist())

        axes = np.concatenate([turns, hinged, limbs[:-TAIL_BONES], soles, limbs[-TAIL_BONES:]])
        axes[: CHEST + 1, :, 1:] *= 1 + BRISTLING_BACK * pose.bristle
        axes[BELLY : CHEST + 1, :, 1:] *= 1 + pose.swell
        axes[1 - TAIL_BONES :, :, 1:] *= 1 + BRISTLING_TAIL * pose.bristle
        pivots = np.concatenate([places, hinges, neck[None], legs.reshape(-1, 3), tail[:-1]])
        matrices = np.zeros((len(BONES), 4, 4))
        matrices[:, :3, :3], matrices[:, 3, 3] = axes, 1.0
        matrices[:, :3, 3] = pivots - _turned(axes, self.joints)
        return matrices

    def _hinges(self, pose: Pose, lags: Floats) -> Floats:
        """Give the turns of the ears and the jaw on the head."""
        flat_droop, flat_back = self._skeleton.flat_ears
        droop = pose.ear_droop + (flat_droop - pose.ear_droop) * pose.ears_flat
        back = pose.ear_back + (flat_back - pose.ear_back) * pose.ears_flat
        swings = _cross(self._ear_arms, lags) / (self._ear_arms[0] @ self._ear_arms[0])
        ears = [
            (roll - side * droop, pitch - back / 2, yaw + side * (back / 2 + max(swivel, 0)))
            for (roll, pitch, yaw), side, swivel in zip(
                swings.tolist(), (1, -1), (pose.ear_left, -pose.ear_left), strict=True
            )
        ]
        shut, wide = self._skeleton.gape
        return _rotations([*ears, (0.0, shut + (wide - shut) * min(max(pose.mouth, 0), 1), 0.0)])

    def _plan(self, pose: Pose) -> tuple[complex, complex, complex]:
        """Give the hips, the chest and the head, as seen from above."""
        rest = self._skeleton
        head = complex(rest.head[0] + pose.head_x - pose.chest_x, pose.head_y)
        return (
            self._on_ground(pose, HIPS, complex(rest.hips[0], pose.hips_y)),
            self._on_ground(pose, CHEST, complex(rest.chest[0], pose.chest_y)),
            self._on_ground(pose, CHEST, head),
        )

    def _on_ground(self, pose: Pose, girdle: int, point: complex) -> complex:
        """Carry a point of the ground plan along with the chest or the hips."""
        if girdle == CHEST:
            rest, shift, yaw = self._skeleton.chest[0], pose.chest_x, pose.bend
        else:
            rest, shift, yaw = self._skeleton.hips[0], pose.hips_x, -pose.bend
        return (rest + shift) * cmath.rect(1, yaw / 2) + (point - rest) * cmath.rect(1, yaw)

    def _posed_trunk(self, pose: Pose) -> tuple[Floats, Floats]:
        hips, chest, head = self._plan(pose)
        span = abs(chest - hips)
        pitch = math.atan2(pose.hips_z - pose.chest_z, span)
        arch = math.atan2(2 * pose.belly_z, span / 2)
        belly_x = (hips + chest).real / 2 + pose.belly_z * math.sin(pitch)
        belly_z = (pose.hips_z + pose.chest_z) / 2 + pose.belly_z * math.cos(pitch)
        places = np.array(
            [
                (hips.real, hips.imag, pose.hips_z),
                (belly_x, (pose.hips_y + pose.chest_y) / 2, belly_z),
                (chest.real, chest.imag, pose.chest_z),
                (head.real, head.imag, pose.head_z),
            ]
        )
        places[:, 2] += self._trunk[:, 2]
        slew = math.atan2(pose.chest_y - pose.hips_y, span)
        angles = [
            (pose.roll, pitch - arch, slew - pose.bend),
            (pose.roll, pitch, slew),
            (pose.roll, pitch + arch, slew + pose.bend),
            (pose.head_roll, pose.head_pitch, pose.head_yaw + pose.bend),
        ]
        return places, _rotations(angles)

    def _posed_legs(
        self, pose: Pose, tops: Floats, paws: Floats, floors: Floats
    ) -> tuple[Floats, Floats]:
        """Solve the legs. A paw out of reach drags its top joint along, and so never slides."""
        upper, lower, _ = self._lengths
        folds = (pose.fore_fold, pose.fore_fold, pose.hind_fold, pose.hind_fold)
        yaws = (pose.bend, pose.bend, -pose.bend, -pose.bend)
        turns, slides = [], []
        for (x, y, _, roll, pitch, yaw), home, fold, girdle_yaw in zip(
            paws.tolist(), self.homes(pose), folds, yaws, strict=True
        ):
            forward = cmath.rect(1, girdle_yaw)
            ahead = ((complex(x, y) - home) / forward).real
            lean = fold + math.tanh(ahead * PASTERN_LEAN_PER_M) / (1 + 2 * fold**4)
            turns += [(roll, pitch, yaw), (0.0, pitch - lean, (yaw + girdle_yaw) / 2)]
            slide = forward * ahead * GIRDLE_SLIDE
            slides.append((slide.real, slide.imag, 0.0))
        rotations = _rotations(turns)
        soles, pasterns = rotations[::2], rotations[1::2]
        balls = paws[:, :3] + soles[..., 2] * self._legs[-1, :, 2:] - soles[..., 0] * SOLE_AHEAD_M
        ankles = balls + _turned(pasterns, self._legs[2] - self._legs[3])
        sides = pasterns[..., 1]

        reach = ankles - tops - slides
        reach[:, 2:] = _at_most(reach[:, 2:], -(upper + lower) * MOST_FOLDED)
        distance = _lengths(reach)
        way = reach / distance
        distance = _at_most(distance, (upper + lower) * STRAIGHTEST)
        tops = ankles - way * distance
        along = (distance**2 + upper**2 - lower**2) / (2 * distance)
        out = _cross(way, sides) * KNEE_WAYS  # Less as the leg splays, so the knee cannot flip.
        # A true knee would snap through the last of its travel, so there the bones give a little.
        gentle = KNEE_LEAST_M + KNEE_GEARING * (upper + lower - distance)
        knees = tops + way * along + out * _at_most(np.sqrt(upper**2 - along**2), gentle)
        knees[:, 2] = -_at_most(-knees[:, 2], -floors - self._legs[-1, :, 2] * 1.4)
        return np.array([tops, knees, ankles, balls]), sides

    def _posed_tail(
        self, pose: Pose, root: Floats, floor: float, lags: Floats, phase: float
    ) -> tuple[Floats, Floats]:
        """Lay out the tail from its root. Where it meets the ground, it lies along it."""
        length, lowest = self._tail_bone, floor + self._skeleton.tail_radius
        (x, y, z), swings = root.tolist(), (lags / (length * TAIL_BONES / 2)).tolist()
        points, sides = [(x, y, z)], []
        for index in range(TAIL_BONES):
            along = index / (TAIL_BONES - 1)
            lag_x, lag_y, lag_z = (a + (b - a) * along for a, b in zip(*swings, strict=True))
            yaw = -pose.bend * (1 + along) - pose.tail_wrap * (index + 1) / TAIL_BONES
            cos, sin = math.cos(yaw), math.sin(yaw)
            rise = pose.tail_lift + pose.tail_curl * along**0.6 + pose.tail_hook * along**4
            rise += (lag_x * cos + lag_y * sin) * math.sin(rise) + lag_z * math.cos(rise)
            # The tail settles over a few bones, as one that met the floor in one would snap flat.
            least = -math.pi * math.tanh((z - lowest) / (4 * length))
            rise = (rise + least + math.hypot(rise - least, TAIL_STOP_RAD)) / 2
            sway = pose.tail_sway * (0.4 + along) * math.sin(phase - TAIL_WAVE_RAD * along)
            sway += lag_y * cos - lag_x * sin
            way = (-math.cos(rise) * cos, -math.cos(rise) * sin, math.sin(rise))
            on, aside = math.cos(sway), math.sin(sway)
            x += length * (way[0] * on - sin * aside)
            y += length * (way[1] * on + cos * aside)
            z += length * way[2] * on
            points.append((x, y, z))
            sides.append((-sin * on - way[0] * aside, cos * on - way[1] * aside, -way[2] * aside))
        return np.array(points), np.array(sides)


def _limb_ways(neck: Floats, legs: Floats, tail: Floats) -> Floats:
    return np.concatenate([neck[None], (legs[1:] - legs[:-1]).reshape(-1, 3), tail[1:] - tail[:-1]])


def _frames(ways: Floats, sides: Floats) -> Floats:
    """Give rotations whose x axes follow `ways`, with y axes as near to `sides` as they can be."""
    x = _unit(ways)
    z = _unit(_cross(x, sides))
    return np.array([x, _cross(z, x), z]).transpose(1, 2, 0)


def _at_most(values: Floats, limits: Floats) -> Floats:
    return smooth_minimum(values, limits, SOFT_STOP_M)


# For a few rows, SciPy's rotations and NumPy's cross and norm cost several times as much as these.
def _rotations(roll_pitch_yaw: Iterable[Iterable[float]]) -> Floats:
    numbers: list[float] = []
    for roll, pitch, yaw in roll_pitch_yaw:
        cr, cp, cy = math.cos(roll), math.cos(pitch), math.cos(yaw)
        sr, sp, sy = math.sin(roll), math.sin(pitch), math.sin(yaw)
        numbers += (cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr)
        numbers += (sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr)
        numbers += (-sp, cp * sr, cp * cr)
    return np.array(numbers).reshape(-1, 3, 3)


def _cross(a: Floats, b: Floats) -> Floats:
    return a.take(_NEXT, 1) * b.take(_LAST, 1) - a.take(_LAST, 1) * b.take(_NEXT, 1)


def _lengths(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt((vectors * vectors).sum(axis=1, keepdims=True))
    return lengths


def _turned(rotations: Floats, vectors: Floats) -> Floats:
    return (rotations @ vectors[..., None])[..., 0]


def _unit(vectors: Floats) -> Floats:
    return vectors / _lengths(vectors)
