"""From a pose and four paws to a matrix for each bone, in the animal's own frame."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from emotopet.body.anatomy import BONES, LEGS, TAIL_BONES, Pose, Skeleton, mirrored
from emotopet.model.arrays import Floats

HIPS, BELLY, CHEST, HEAD = (BONES.index(name) for name in ("hips", "belly", "chest", "head"))
GIRDLES = [CHEST, CHEST, HIPS, HIPS]
KNEE_WAYS = np.array([[-1], [-1], [1], [1]])  # Elbows point back, and knees forward.

STRAIGHTEST = 0.985  # Of a leg's full length.
MOST_FOLDED = 0.33  # Any shorter, and the knee would whip round as the paw passes under the hip.
GIRDLE_SLIDE = 0.25  # The share of a paw's travel that its shoulder blade or hip follows.
PASTERN_LEAN_PER_M = 5.0  # Radians for each metre by which a paw is ahead of its place.
TAIL_WAVE_RAD = 2.6  # How far the tip's sway lags the root's.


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
        self._from_rest = _frames(ways, np.array([0.0, 1.0, 0.0])).swapaxes(1, 2)

    def homes(self, pose: Pose) -> list[complex]:
        """Give where each paw would like to stand, as x + iy."""
        fore, hind = self._skeleton.fore[-1], self._skeleton.hind[-1]
        return [
            self._on_ground(pose, girdle, complex(paw[0] + x, side * (paw[1] + y)))
            for girdle, paw, x, y in (
                (CHEST, fore, pose.fore_x, pose.fore_y),
                (HIPS, hind, pose.hind_x, pose.hind_y),
            )
            for side in (1, -1)
        ]

    def bones(self, pose: Pose, paws: Floats, curls: Sequence[float], tail_phase: float) -> Floats:
        """Give 4x4 matrices from rest. `paws` are the soles' positions, and `curls` their pitch."""
        places, turns = self._posed_trunk(pose)

        def carried(bones: list[int], points: ArrayLike) -> Floats:
            moved: Floats = places[bones] + _turned(turns[bones], points - self._trunk[bones])
            return moved

        neck = carried([CHEST], self._skeleton.neck)[0]
        yaws = pose.bend * np.array([1, 1, -1, -1])
        legs, leg_sides = self._posed_legs(pose, carried(GIRDLES, self._legs[0]), paws, curls, yaws)
        tail, tail_sides = self._posed_tail(pose, carried([HIPS], self._tail[0])[0], tail_phase)
        neck_side = turns[CHEST, :, 1] + turns[HEAD, :, 1]
        sides = np.vstack([neck_side, leg_sides, leg_sides, leg_sides, tail_sides])
        limbs = _frames(_limb_ways(places[HEAD] - neck, legs, tail), sides) @ self._from_rest
        ear_angles = [
            (-side * pose.ear_droop, -pose.ear_back / 2, side * (pose.ear_back / 2 + swivel))
            for side, swivel in ((1, max(pose.ear_left, 0)), (-1, max(-pose.ear_left, 0)))
        ]
        gape = (0.0, float(np.interp(pose.mouth, (0, 1), self._skeleton.gape)), 0.0)
        hinged = turns[HEAD] @ _rotations([*ear_angles, gape])
        hinges = carried([HEAD] * 3, np.vstack([self._ears, self._skeleton.jaw]))
        soles = _rotations(np.column_stack([np.zeros(len(LEGS)), curls, yaws]))

        rotations = np.vstack([turns, hinged, limbs[:-TAIL_BONES], soles, limbs[-TAIL_BONES:]])
        pivots = np.vstack([places, hinges, neck, *legs, tail[:-1]])
        matrices = np.tile(np.eye(4), (len(BONES), 1, 1))
        matrices[:, :3, :3] = rotations
        matrices[:, :3, 3] = pivots - _turned(rotations, self.joints)
        return matrices

    def _on_ground(self, pose: Pose, girdle: int, point: complex) -> complex:
        """Carry a point of the ground plan along with the chest or the hips."""
        if girdle == CHEST:
            rest, shift, yaw = self._skeleton.chest[0], pose.chest_x, pose.bend
        else:
            rest, shift, yaw = self._skeleton.hips[0], pose.hips_x, -pose.bend
        return (rest + shift) * cmath.rect(1, yaw / 2) + (point - rest) * cmath.rect(1, yaw)

    def _posed_trunk(self, pose: Pose) -> tuple[Floats, Floats]:
        rest = self._skeleton
        hips = self._on_ground(pose, HIPS, rest.hips[0])
        chest = self._on_ground(pose, CHEST, rest.chest[0])
        head = self._on_ground(
            pose, CHEST, complex(rest.head[0] + pose.head_x - pose.chest_x, pose.head_y)
        )
        span = abs(chest - hips)
        pitch = math.atan2(pose.hips_z - pose.chest_z, span)
        arch = math.atan2(2 * pose.belly_z, span / 2)
        belly_x = (hips + chest).real / 2 + pose.belly_z * math.sin(pitch)
        belly_z = (pose.hips_z + pose.chest_z) / 2 + pose.belly_z * math.cos(pitch)
        places = np.array(
            [
                (hips.real, hips.imag, pose.hips_z),
                (belly_x, 0.0, belly_z),
                (chest.real, chest.imag, pose.chest_z),
                (head.real, head.imag, pose.head_z),
            ]
        )
        places[:, 2] += self._trunk[:, 2]
        angles = [
            (0.0, pitch - arch, -pose.bend),
            (0.0, pitch, 0.0),
            (0.0, pitch + arch, pose.bend),
            (pose.head_roll, pose.head_pitch, pose.head_yaw + pose.bend),
        ]
        return places, _rotations(angles)

    def _posed_legs(
        self, pose: Pose, tops: Floats, paws: Floats, curls: Sequence[float], yaws: Floats
    ) -> tuple[Floats, Floats]:
        """Solve the legs. A paw out of reach drags its top joint along, and so never slides."""
        upper, lower, _ = self._lengths
        forward = np.column_stack([np.cos(yaws), np.sin(yaws), np.zeros(len(LEGS))])
        sides = forward[:, [1, 0, 2]] * (-1, 1, 0)
        balls = paws + self._legs[-1] * (0, 0, 1)
        homes = np.array([(home.real, home.imag, 0.0) for home in self.homes(pose)])
        ahead = np.sum((balls - homes) * forward, axis=1)
        folds = np.repeat([pose.fore_fold, pose.hind_fold], 2)
        leans = np.minimum(folds + ahead * PASTERN_LEAN_PER_M, folds.clip(1.0)) - np.array(curls)
        pasterns = _rotations(np.column_stack([np.zeros(len(LEGS)), -leans, yaws]))
        ankles = balls + _turned(pasterns, self._legs[2] - self._legs[3])

        reach = ankles - tops - forward * ahead[:, None] * GIRDLE_SLIDE
        reach[:, 2:] = np.minimum(reach[:, 2:], -(upper + lower) * MOST_FOLDED)
        distance = np.linalg.norm(reach, axis=1, keepdims=True)
        way = reach / distance
        distance = np.minimum(distance, (upper + lower) * STRAIGHTEST)
        tops = ankles - way * distance
        along = (distance**2 + upper**2 - lower**2) / (2 * distance)
        out = _unit(np.cross(way, sides)) * KNEE_WAYS
        knees = tops + way * along + out * np.sqrt(upper**2 - along**2)
        knees[:, 2] = np.maximum(knees[:, 2], self._legs[-1, :, 2] * 1.4)
        return np.array([tops, knees, ankles, balls]), sides

    def _posed_tail(self, pose: Pose, root: Floats, phase: float) -> tuple[Floats, Floats]:
        """Lay out the tail from its root. Where it meets the ground, it lies along it."""
        length = float(np.linalg.norm(self._tail[1] - self._tail[0]))
        points, sides = [root], []
        for index in range(TAIL_BONES):
            along = index / (TAIL_BONES - 1)
            rise = pose.tail_lift + pose.tail_curl * along**0.6 + pose.tail_hook * along**4
            room = (self._skeleton.tail_radius - points[-1][2]) / length
            rise = max(rise, math.asin(min(max(room, -1.0), 1.0)))
            yaw = -pose.bend - pose.tail_wrap * (index + 1) / TAIL_BONES
            sway = pose.tail_sway * (0.4 + along) * math.sin(phase - TAIL_WAVE_RAD * along)
            side = np.array([-math.sin(yaw), math.cos(yaw), 0.0])
            level = -math.cos(rise)
            way = np.array([level * math.cos(yaw), level * math.sin(yaw), math.sin(rise)])
            points.append(points[-1] + length * (way * math.cos(sway) + side * math.sin(sway)))
            sides.append(side * math.cos(sway) - way * math.sin(sway))
        return np.array(points), np.array(sides)


def _limb_ways(neck: Floats, legs: Floats, tail: Floats) -> Floats:
    return np.vstack([neck, *np.diff(legs, axis=0), np.diff(tail, axis=0)])


def _frames(ways: Floats, sides: Floats) -> Floats:
    """Give rotations whose x axes follow `ways`, with y axes as near to `sides` as they can be."""
    x = _unit(ways)
    z = _unit(np.cross(x, sides))
    return np.stack([x, np.cross(z, x), z], axis=-1)


def _rotations(roll_pitch_yaw: ArrayLike) -> Floats:
    matrices: Floats = Rotation.from_euler("xyz", roll_pitch_yaw).as_matrix()
    return matrices


def _turned(rotations: Floats, vectors: Floats) -> Floats:
    return (rotations @ vectors[..., None])[..., 0]


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return units
