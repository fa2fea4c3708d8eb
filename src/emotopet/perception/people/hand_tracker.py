"""Gives one person's hands their velocities."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from emotopet.model.arrays import Floats, as_point
from emotopet.model.percepts import Hand
from emotopet.perception.people.free_space import way_in
from emotopet.perception.people.hands import APART_M, HANDS, Fingertip
from emotopet.perception.people.moments import Moment

FASTEST_M_S = 5.0
JITTER_M = 0.03
SURE_M_S = 0.6  # Any faster, and the frames must bear a movement out.
PROVEN_SHARES = (0.25, 0.55)  # Of a seeming speed: for it to be believed at all, and in full.
STEADY_M_S = 1.0  # A change in velocity from one frame to the next.
RECEDING_COSINE = 0.85  # Between a hand's way and the line of sight.
FOREARM_SHARE = 0.5  # Of the space that such a hand leaves. Its forearm follows into the rest.
SMOOTHING_S = 0.04
LOST_S = 0.25


@dataclass(frozen=True, eq=False)
class _Followed:
    hand: Fingertip
    velocity: Floats
    unseen_s: float = 0.0


class HandTracker:
    """Pairs each frame's hands with the last's, and remembers a lost one for a moment."""

    def __init__(self) -> None:
        self._followed: list[_Followed] = []

    def expected(self, dt: float) -> list[Floats]:
        """Give where the fingertips should be after some time."""
        return [one.hand.tip + one.velocity * (one.unseen_s + dt) for one in self._followed]

    def follow(
        self,
        hands: Sequence[Fingertip],
        dart: tuple[Fingertip, Floats] | None,
        moment: Moment,
        dt: float,
    ) -> tuple[Hand, ...]:
        """Take in the hands in a new frame, and any limb that darts, with its least velocity."""
        found = [_Followed(hand, np.zeros(3)) for hand in hands]
        before = [replace(one, unseen_s=one.unseen_s + dt) for one in self._followed]
        lost = [one for one in before if one.unseen_s < LOST_S]
        if hands and before and dt > 0:
            misses = cdist([hand.tip for hand in hands], self.expected(dt))
            for new, old in zip(*linear_sum_assignment(misses), strict=True):
                velocity = _velocity(before[old], hands[new], moment)
                if velocity is not None:
                    found[new] = _Followed(hands[new], velocity)
                    lost = [one for one in lost if one is not before[old]]
        if dart:
            found = _with_dart(found, _Followed(*dart))
        self._followed = found + lost
        return tuple(Hand(as_point(one.hand.middle), as_point(one.velocity)) for one in found)


def _velocity(old: _Followed, new: Fingertip, moment: Moment) -> Floats | None:
    """Give a hand's velocity, or nothing if a guess has only jumped to another part of the body."""
    measured = (new.middle - old.hand.middle) / old.unseen_s
    speed = float(np.linalg.norm(measured))
    if speed > FASTEST_M_S:
        return None
    if speed > max(SURE_M_S, JITTER_M / old.unseen_s):
        proven = float(np.linalg.norm(way_in(moment.earlier, new.tip[None]))) / moment.earlier_s
        # One that is drawn back enters no empty space, but leaves some. So does a lost reading.
        # One that is thrown away from the camera can only go where it hid the view itself.
        receding = measured @ new.tip > RECEDING_COSINE * speed * np.linalg.norm(new.tip)
        if receding or np.linalg.norm(measured - old.velocity) < STEADY_M_S:
            left = float(np.linalg.norm(way_in(moment.frame, old.hand.tip[None]))) / old.unseen_s
            proven = max(proven, left / FOREARM_SHARE if receding else left)
        if proven < PROVEN_SHARES[0] * speed:
            return None
        measured *= min(proven / (PROVEN_SHARES[1] * speed), 1.0)
    return np.asarray(measured + (old.velocity - measured) * np.exp(-old.unseen_s / SMOOTHING_S))


def _with_dart(found: list[_Followed], dart: _Followed) -> list[_Followed]:
    """Add a darting limb as a hand, or let it correct the hand that it is."""
    for place, one in enumerate(found):
        if np.linalg.norm(one.hand.middle - dart.hand.middle) < APART_M:
            velocity = max(one.velocity, dart.velocity, key=lambda v: float(v @ v))
            return [*found[:place], replace(one, velocity=velocity), *found[place + 1 :]]
    return [dart, *found][:HANDS]
