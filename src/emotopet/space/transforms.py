"""Rigid transforms as 4x4 matrices. `a_to_b` takes points from frame a to frame b."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from emotopet.model.arrays import Floats


def rigid(rotation: ArrayLike, translation: ArrayLike = (0, 0, 0)) -> Floats:
    """Join a 3x3 rotation and a translation."""
    matrix = np.eye(4)
    matrix[:3, :3] = rotation
    matrix[:3, 3] = translation
    return matrix


# REP-103: a body has x forward, y left and z up; an optical frame x right, y down and z forward.
OPTICAL_TO_BODY = rigid([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])


def placed(position: ArrayLike, heading: float) -> Floats:
    """Give the pose of something upright at a position, turned anticlockwise by `heading`."""
    cos, sin = math.cos(heading), math.sin(heading)
    return rigid(np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]), position)


def from_numbers(numbers: Sequence[float]) -> Floats:
    """Read x, y and z, and then any roll, pitch and yaw in degrees, about the fixed axes."""
    turn = Rotation.from_euler("xyz", tuple(numbers[3:]) or (0, 0, 0), degrees=True)
    return rigid(turn.as_matrix(), numbers[:3])


def to_numbers(pose: Floats) -> tuple[float, ...]:
    """Give x, y and z to 0.1 mm, then roll, pitch and yaw to a thousandth of a degree."""
    yaw = heading_of(pose)
    # The rest is found from the yaw, which for a camera that looks straight down is arbitrary.
    rest = placed((0, 0, 0), -yaw) @ pose
    turns = math.atan2(-rest[1, 2], rest[1, 1]), math.atan2(-rest[2, 0], rest[0, 0]), yaw
    return tuple((np.append(pose[:3, 3].round(4), np.degrees(turns).round(3)) + 0.0).tolist())


def distance(pose: Floats, other: Floats) -> tuple[float, float]:
    """Give the metres and the radians between two poses."""
    step = inverted(pose) @ other
    return float(np.linalg.norm(step[:3, 3])), float(Rotation.from_matrix(step[:3, :3]).magnitude())


def heading_of(pose: Floats) -> float:
    """Give the direction of a pose's x axis, anticlockwise as seen from above."""
    return math.atan2(pose[1, 0], pose[0, 0])


def looking(eye: ArrayLike, target: ArrayLike) -> Floats:
    """Give the pose of an upright camera's optical frame at `eye`, aimed at `target`."""
    forward = np.subtract(target, eye, dtype=float)
    forward /= np.linalg.norm(forward)
    bearing = math.atan2(forward[1], forward[0])
    right = np.array([math.sin(bearing), -math.cos(bearing), 0])
    return rigid(np.column_stack([right, np.cross(forward, right), forward]), eye)


def inverted(matrix: Floats) -> Floats:
    """Invert a rigid transform."""
    rotation = matrix[:3, :3].T
    return rigid(rotation, -rotation @ matrix[:3, 3])


def transformed(matrix: Floats, points: ArrayLike) -> Floats:
    """Move points of shape (..., 3)."""
    moved: Floats = np.asarray(points) @ matrix[:3, :3].T + matrix[:3, 3]
    return moved


def blended(start: Floats, end: Floats, fraction: float) -> Floats:
    """Go a fraction of the way from one pose to another, or past it, turning at a steady rate."""
    turn = Rotation.from_matrix(start[:3, :3].T @ end[:3, :3]).as_rotvec()
    return rigid(
        start[:3, :3] @ Rotation.from_rotvec(fraction * turn).as_matrix(),
        start[:3, 3] + fraction * (end[:3, 3] - start[:3, 3]),
    )


def wrapped(angle: float) -> float:
    """Bring an angle in radians to between -pi and pi."""
    return math.remainder(angle, math.tau)
