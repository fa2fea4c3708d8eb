"""One figure over time."""

import numpy as np

from emotopet.model.arrays import Flags, Floats, as_point
from emotopet.model.percepts import Hand, Person
from emotopet.perception.people.hand_tracker import HandTracker
from emotopet.perception.people.hands import find_dart, find_hands, only_arms
from emotopet.perception.people.liveliness import Liveliness
from emotopet.perception.people.moments import MOTION_S, Moment
from emotopet.perception.people.net import cast_net
from emotopet.perception.people.patches import ARM_RANGE_M, Patch
from emotopet.perception.people.trunk import find_head, find_pelvis

MOVING_M2 = 0.0015
TOP_M = 0.1
STEADY_SHARE = 0.75  # Of its area, from one frame to the next.
LOST_AFTER_S = 2.0
WHOLE_M2 = 0.2
SMOOTHING_S = 0.15
FADING_S = 1.0
CLOUD_POINTS = 200


class Track:
    """A figure, and its parts. It has an id once it is known to be a person."""

    def __init__(self, figure: Patch, number: int | None = None) -> None:
        self.id = number
        self.figure = figure
        self.life = Liveliness()
        self.stirring = self.overshadowed = False
        self.head: Floats | None = None
        self._unseen_s = 0.0
        self.usual_m2 = figure.area_m2
        self._cloud = figure.samples[:CLOUD_POINTS]
        self._velocity: Floats = np.zeros(3)
        self._pelvis: tuple[Floats, float] | None = None
        self._hands: tuple[Hand, ...] = ()
        self._hand_tracker = HandTracker()
        self._age_s = 0.0
        self._partial_s = LOST_AFTER_S

    @property
    def whole(self) -> bool:
        """Whether it is too much of a person to be a part of another."""
        return self.id is not None and not self.overshadowed and self._partial_s < LOST_AFTER_S

    def expected(self, dt: float) -> Floats:
        """Give points on its surface, where they should be after some time."""
        return self._cloud + self._velocity * (self._unseen_s + dt)

    def miss(self, dt: float) -> bool:
        """Pass a frame in which it is not seen, and say whether it may yet come back."""
        self._unseen_s += dt
        return self._unseen_s < LOST_AFTER_S

    def follow(self, figure: Patch, moment: Moment, doubtful: Flags | None = None) -> None:
        """Take in the newest sighting. `doubtful` pixels may be furniture for all we know."""
        dt = moment.dt + self._unseen_s
        self._move(figure, dt)
        self._age_s += dt

        net = cast_net(figure)
        head = None if only_arms(net) else find_head(net, moment.up)
        hands = find_hands(figure, net, head, moment, self._hand_tracker.expected(dt))
        self.head = head.position if head else None
        self._pelvis = find_pelvis(net, head.position, moment.up) if head else None
        dart = find_dart(figure, net, head, moment, self._velocity) if self.id else None
        self._hands = self._hand_tracker.follow(hands, dart, moment, dt)

        # What has just appeared has "arrived" everywhere, though it may never move.
        established = self._age_s > MOTION_S + moment.dt
        self.stirring = figure.area_within(moment.arrived) > MOVING_M2
        # The end of a sofa that was taken in with its sitter must move before its shape counts.
        shapely = (
            self.life.personal
            or doubtful is None
            or 2 * figure.area_within(doubtful) < figure.area_m2
        )
        heights = net.points @ moment.up
        self.life.weigh(
            dt,
            head if shapely else None,
            moving=established and self.stirring,
            arm=bool(hands) and only_arms(net) and shapely and figure.centre[2] < ARM_RANGE_M,
            cut_off=bool(net.at_edge[heights > heights.max() - TOP_M].any()),
        )
        whole = figure.area_m2 > WHOLE_M2 or (head and self.life.bodily)
        self._partial_s = 0.0 if whole else self._partial_s + dt

    def person(self, number: int, step: int) -> Person:
        """Describe it. Its pixels are every `step`-th of the depth image's."""
        left, top, right, bottom = self.figure.box
        pelvis, confidence = self._pelvis or (None, 0.0)
        return Person(
            id=number,
            box=(left * step, top * step, (right - 1) * step + 1, (bottom - 1) * step + 1),
            position=as_point(self.figure.centre),
            velocity=as_point(self._velocity),
            head=None if self.head is None else as_point(self.head),
            pelvis=None if pelvis is None else as_point(pelvis),
            pelvis_confidence=confidence,
            hands=self._hands,
        )

    def _move(self, figure: Patch, dt: float) -> None:
        """Follow its centre, but coast while much of it is hidden, since that shifts the centre."""
        share = figure.area_m2 / self.usual_m2
        steady = STEADY_SHARE < figure.area_m2 / self.figure.area_m2 < 1 / STEADY_SHARE
        if dt > 0 and steady and share > STEADY_SHARE:
            measured = (figure.centre - self.figure.centre) / dt
            self._velocity = measured + (self._velocity - measured) * np.exp(-dt / SMOOTHING_S)
        self._cloud = figure.samples[:CLOUD_POINTS]
        self.usual_m2 = max(figure.area_m2, self.usual_m2 * np.exp(-dt / FADING_S))
        self.figure, self._unseen_s = figure, 0.0
