"""Finds the pieces of furniture in one view of a room."""

import math

import cv2
import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from emotopet.model.arrays import Floats, Integers
from emotopet.model.furniture import Piece
from emotopet.perception.room.keyframes import Keyframe
from emotopet.perception.room.sight import Sight
from emotopet.space.cameras import depth_tolerance

TALLEST_M = 2.2
LEAST_PART_POINTS = 4
LEAST_POINTS = 40
LEAST_LENGTH_M = 0.2
LEAST_HEIGHT_M = 0.15
CREASE_TOLERANCES = 0.6  # A sharper kink in depth than this is one thing passing before another.
BESIDE_M = 0.14  # In plan. A part that is mostly this near a larger one belongs to it.
BESIDE_SHARE = 0.6
TOUCHING_M = 0.06
CHAIR_M = 0.85  # Across its corners, in plan. Things that touch within this are one.
HEIGHT_WEIGHT = 0.2  # A leg or a pole belongs to what is above it, more than to what is beside it.
STRAY_PERCENT = 1
_HEADINGS = np.radians(np.arange(0, 90, 2))


def find_pieces(view: Keyframe) -> list[Floats]:
    """Give the points of each piece, with whatever stands on it."""
    measured, heights = view.frame.depth > 0, view.points[:, 2]
    trusted = Sight(view.frame, view.pose).trusted[measured.ravel()]
    kept = view.loose & trusted & (heights > 0) & (heights < TALLEST_M)
    image = np.zeros_like(view.frame.depth)
    image[measured] = view.ranges * kept
    points, parts = view.points[kept], _parts(image)[image > 0]
    labels = _gathered(points[:, :2], parts)
    if not labels.any():
        return []

    # Rims and thin things are in no part, and go to the nearest.
    squashed, sure = points * (1, 1, HEIGHT_WEIGHT), labels > 0
    gaps, nearest = KDTree(squashed[sure]).query(squashed[~sure])
    labels[~sure] = labels[sure][nearest] * (gaps < 2 * BESIDE_M)
    found = _assembled([points[labels == label] for label in np.unique(labels[labels > 0])])
    return list(filter(is_piece, found))


def boxed(points: Floats, number: int) -> Piece:
    """Give the upright box on the floor whose sides hug some points, with its length ahead."""
    plan = points[:: 1 + len(points) // 500, :2] @ (1, 1j)
    turned = plan * np.exp(-1j * _HEADINGS)[:, None]
    flat = np.array([turned.real, turned.imag])
    low, high = np.percentile(flat, (STRAY_PERCENT, 100 - STRAY_PERCENT), axis=2, keepdims=True)
    # The least area would do for a whole outline, but only two sides of a piece show.
    best = np.abs(np.minimum(flat - low, high - flat).min(axis=0)).mean(axis=1).argmin()
    (length, width), heading = (high - low)[:, best, 0].tolist(), float(_HEADINGS[best])
    centre = complex(*(low + high)[:, best, 0] / 2) * complex(math.cos(heading), math.sin(heading))
    if width > length:
        length, width, heading = width, length, heading - math.pi / 2
    height = float(np.percentile(points[:, 2], 100 - STRAY_PERCENT))
    return Piece(number, "", (centre.real, centre.imag, 0.0), (length, width, height), heading)


def is_piece(points: Floats) -> bool:
    """Say whether some points are enough, and spread far enough, to be furniture."""
    if len(points) < LEAST_POINTS:
        return False
    length, _, height = boxed(points, 0).size
    return length >= LEAST_LENGTH_M and height >= LEAST_HEIGHT_M


def _parts(depth: Floats) -> Integers:
    """Label the insides of unbroken surfaces, so that things which only brush are kept apart."""
    padded = np.pad(depth, 1)
    inside = depth > 0
    for before, after in (
        (padded[:-2, 1:-1], padded[2:, 1:-1]),
        (padded[1:-1, :-2], padded[1:-1, 2:]),
    ):
        inside &= np.abs(before + after - 2 * depth) < CREASE_TOLERANCES * depth_tolerance(depth)
    labels: Integers = ndimage.label(inside)[0]
    return labels


def _gathered(plan: Floats, parts: Integers) -> Integers:
    """Join each part to a larger one that it is over, under or close beside. 0 stands for none."""
    sizes = np.bincount(parts, minlength=1)
    sizes[0] = 0
    labels = np.zeros_like(parts)
    trees: dict[int, KDTree] = {}
    for part in np.argsort(-sizes, kind="stable")[: np.sum(sizes >= LEAST_PART_POINTS)]:
        own = parts == part
        some = plan[own][:: 1 + sizes[part] // LEAST_POINTS]
        shares = {
            label: np.mean(tree.query(some, distance_upper_bound=BESIDE_M)[0] < BESIDE_M)
            for label, tree in trees.items()
        }
        hosts = [label for label, share in shares.items() if share > BESIDE_SHARE]
        labels[own] = label = max(hosts, key=shares.__getitem__, default=int(part))
        trees[label] = KDTree(plan[labels == label])
    return labels


def _assembled(groups: list[Floats]) -> list[Floats]:
    """Join a chair's back to its seat, and a plant's leaves to each other."""
    pieces: list[Floats] = []
    for group in sorted(groups, key=len, reverse=True):
        host = next((n for n, piece in enumerate(pieces) if _one_thing(piece, group)), None)
        if host is None:
            pieces.append(group)
        else:
            pieces[host] = np.vstack([pieces[host], group])
    return pieces


def _one_thing(points: Floats, others: Floats) -> bool:
    plan = np.vstack([points, others])[:, :2].astype(np.float32)
    if 2 * cv2.minEnclosingCircle(plan)[1] > CHAIR_M:
        return False
    return bool(KDTree(points[:, :2]).query(others[:, :2])[0].min() < TOUCHING_M)
