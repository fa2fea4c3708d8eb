"""Gives pieces of furniture ids that last."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial import KDTree

from emotopet.model.arrays import Floats
from emotopet.model.furniture import Piece
from emotopet.model.sensors import DepthFrame
from emotopet.model.timing import Throttle
from emotopet.perception.room.bumps import TELLING_SHARE, news
from emotopet.perception.room.furniture import boxed, find_pieces
from emotopet.perception.room.keyframes import Keyframe
from emotopet.perception.room.memory import KnownPiece, Memory

LOOKS_HZ = 1.0
KEPT_POINTS = 100
NEAR_M = 0.08
GONE_SHARE = 0.5  # Of its points that are not hidden.
LEAST_GONE_SHARE = 0.15  # Of all its points.
HELD_SHARE = 0.25  # Of a known piece's points, for what is found there to be that piece.
RESHAPED_M = 0.06  # A smaller change is noise.
HEIGHT_SLACK_M = 0.08
LENGTH_RATIO = 1.7  # Another side of it shows once it has been moved.
NEARER_PER_M = 0.05  # Of two pieces alike, the nearer is the one that was moved.
MOST_GONE = 30


class Inventory:
    """Matches what is found to what is known: by its place, or else by its size."""

    def __init__(self) -> None:
        self._strangers: list[Piece] = []
        self._looking = Throttle(LOOKS_HZ)
        self._seen: DepthFrame | None = None

    def look(self, memory: Memory, backdrop: DepthFrame, now: float) -> Memory:
        """Bring the newest room's pieces up to date. One that is only hidden stays as it was."""
        room, ids = memory.rooms[0], count(memory.next_id)
        if not self._looking.due(now):
            return memory
        view = Keyframe(backdrop, room.camera_to_room)
        if self._seen and not self._strangers and news(view.frame, self._seen) < TELLING_SHARE:
            return memory
        self._seen = view.frame
        known = {k.piece.id: replace(k, gone=True) if _left(k, view) else k for k in room.pieces}
        strangers = [points for points in find_pieces(view) if not _claim(points, known, view)]

        # Somebody who has not yet been taken for a person is elsewhere at the next look.
        boxes = [boxed(points, 0) for points in strangers]
        stayed = [any(_unchanged(box, old, 2) for old in self._strangers) for box in boxes]
        self._strangers = [box for box, still in zip(boxes, stayed, strict=True) if not still]
        settled = [points for points, still in zip(strangers, stayed, strict=True) if still]
        missing = [k.piece for k in known.values() if k.gone]
        matches = _matched([boxed(points, 0) for points in settled], missing)
        for index, points in enumerate(settled):
            number = matches.get(index) or next(ids)
            known[number] = _noted(points, number)

        forgotten = [n for n, k in known.items() if k.gone and n not in memory.names][:-MOST_GONE]
        pieces = tuple(k for number, k in known.items() if number not in forgotten)
        if pieces == room.pieces:
            return memory
        return replace(memory.in_room(replace(room, pieces=pieces), room), next_id=next(ids))


def _left(known: KnownPiece, view: Keyframe) -> bool:
    sighting = view.look_at(known.points)
    gone, same = sighting.gone.mean(), sighting.same.mean()
    return not known.gone and gone > max(GONE_SHARE * (gone + same), LEAST_GONE_SHARE)


def _claim(points: Floats, known: dict[int, KnownPiece], view: Keyframe) -> bool:
    """Say whether some points are of known pieces, and redraw the piece if there is just one."""
    standing = [k for k in known.values() if not k.gone]
    tree = KDTree(points)
    held = [k for k in standing if np.mean(tree.query(k.points)[0] < NEAR_M) > HELD_SHARE]
    if len(held) != 1:
        return bool(held) or any(_inside(points, k.piece) for k in standing)
    (old,) = held
    new = _noted(points, old.piece.id)
    # Less of a piece shows when something is in front of it, which is no reason to shrink it.
    changed = view.look_at(old.points).gone.mean() > LEAST_GONE_SHARE / 2
    if (changed or not _inside(points, old.piece)) and not _unchanged(new.piece, old.piece, 1):
        known[old.piece.id] = new
    return True


def _matched(found: Sequence[Piece], missing: Sequence[Piece]) -> dict[int, int]:
    """Give the id of the missing piece that each found one is, by the found one's index."""
    costs = np.array([[_unlikeness(new, old) for old in missing] for new in found], ndmin=2)
    pairs = zip(*linear_sum_assignment(np.minimum(costs, 1e3)), strict=True)
    return {int(new): missing[old].id for new, old in pairs if math.isfinite(costs[new, old])}


def _unlikeness(new: Piece, old: Piece) -> float:
    height = abs(new.size[2] - old.size[2]) / HEIGHT_SLACK_M
    length = abs(math.log(new.size[0] / old.size[0], LENGTH_RATIO))
    if max(height, length) > 1:
        return math.inf
    return height + length + NEARER_PER_M * math.dist(new.position, old.position)


def _noted(points: Floats, number: int) -> KnownPiece:
    some = points[np.linspace(0, len(points) - 1, KEPT_POINTS).astype(int)]
    return KnownPiece(boxed(points, number), some)


def _unchanged(new: Piece, old: Piece, slack: float) -> bool:
    changes = np.subtract((*new.position, *new.size), (*old.position, *old.size))
    return bool(np.abs(changes).max() < slack * RESHAPED_M)


def _inside(points: Floats, piece: Piece) -> bool:
    """Say whether nearly all of some points are in a piece's box."""
    plan = (points - piece.position)[:, :2] @ (1, 1j) * np.exp(-1j * piece.heading)
    reach = np.abs([2 * plan.real, 2 * plan.imag, points[:, 2]]).T
    return bool(
        (reach < np.add(piece.size, 2 * RESHAPED_M)).all(axis=1).mean() > 1 - LEAST_GONE_SHARE
    )
