"""Gives pieces of furniture ids that last."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial import KDTree

from emotopet.model.arrays import Flags, Floats
from emotopet.model.furniture import Piece
from emotopet.model.sensors import DepthFrame
from emotopet.model.timing import Throttle
from emotopet.perception.room.bumps import CHANGED_SHARE, news
from emotopet.perception.room.furniture import boxed, find_pieces, is_piece
from emotopet.perception.room.keyframes import Keyframe
from emotopet.perception.room.memory import KnownPiece, Memory

LOOKS_HZ = 1.0
KEPT_POINTS = 100
NEAR_M = 0.08
GONE_SHARE = 0.5  # Of its points that are not hidden.
LEAST_GONE_SHARE = 0.15  # Of all its points.
ALIVE_M = 0.06  # A body is further than this in front of what it sits on.
HELD_SHARE = 0.25  # Of a known piece's points, for what is found there to be that piece.
ALTERED_SHARE = 0.08  # Of its points, gone or outside its box.
RESHAPED_M = 0.06  # A smaller change is noise.
STAYED_M = 0.15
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

    def look(self, memory: Memory, backdrop: DepthFrame, people: DepthFrame, now: float) -> Memory:
        """Bring the newest room's pieces up to date. One that is only hidden stays as it was.

        `people` is their depth alone, since somebody who sat still may have passed for a piece.
        """
        room, ids = memory.rooms[0], count(memory.next_id)
        if not self._looking.due(now):
            return memory
        view, bodies = (Keyframe(frame, room.camera_to_room) for frame in (backdrop, people))
        left = [k for k in room.pieces if not k.gone and _left(k, view, bodies)]
        changed = self._seen is None or news(view.frame, self._seen) > CHANGED_SHARE
        if not (left or changed or self._strangers):
            return memory
        self._seen = view.frame
        known = {k.piece.id: replace(k, gone=True) if k in left else k for k in room.pieces}
        unclaimed = [_unclaimed(points, known, view) for points in find_pieces(view)]
        strangers = [points for points in unclaimed if points is not None]

        # Somebody who has not yet been taken for a person is elsewhere at the next look.
        boxes = [boxed(points, 0) for points in strangers]
        stayed = [any(_change_m(box, old) < STAYED_M for old in self._strangers) for box in boxes]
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


def _left(known: KnownPiece, view: Keyframe, bodies: Keyframe) -> bool:
    if np.mean(np.abs(bodies.look_at(known.points).gaps) < ALIVE_M) > GONE_SHARE:
        return True
    sighting = view.look_at(known.points)
    gone, same = sighting.gone.mean(), sighting.same.mean()
    return bool(gone > max(GONE_SHARE * (gone + same), LEAST_GONE_SHARE))


def _unclaimed(points: Floats, known: dict[int, KnownPiece], view: Keyframe) -> Floats | None:
    """Give those of some points that are of no standing piece. One that has changed is redrawn."""
    standing = [k for k in known.values() if not k.gone]
    tree = KDTree(points)
    held = [k for k in standing if np.mean(tree.query(k.points)[0] < NEAR_M) > HELD_SHARE]
    beyond = np.ones(len(points), bool)
    for k in held or standing:
        beyond &= ~_inside(points, k.piece)
    if not held:
        return points if beyond.mean() > 1 - HELD_SHARE else None
    # A piece that has been pushed against another is found as a part of it.
    missing = [k.piece for k in known.values() if k.gone]
    if is_piece(points[beyond]) and _matched([boxed(points[beyond], 0)], missing):
        return points[beyond]
    if len(held) == 1:
        old, new = held[0], _noted(points, held[0].piece.id)
        # Less of a piece shows when something is in front of it, which is no reason to shrink it.
        changed = max(view.look_at(old.points).gone.mean(), beyond.mean()) > ALTERED_SHARE
        if changed and _change_m(new.piece, old.piece) > RESHAPED_M:
            known[old.piece.id] = new
    return None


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


def _change_m(new: Piece, old: Piece) -> float:
    return float(np.abs(np.subtract((*new.position, *new.size), (*old.position, *old.size))).max())


def _inside(points: Floats, piece: Piece) -> Flags:
    plan = (points - piece.position)[:, :2] @ (1, 1j) * np.exp(-1j * piece.heading)
    reach = np.abs([2 * plan.real, 2 * plan.imag, points[:, 2]]).T
    return np.asarray((reach < np.add(piece.size, 2 * RESHAPED_M)).all(axis=1))
