"""One figure over time, and whether it is a person."""

import numpy as np

from emotopet.model.arrays import Floats, as_point
from emotopet.model.percepts import Hand, Person
from emotopet.perception.people.hands import HandTracker, find_hands
from emotopet.perception.people.moments import MOTION_S, Moment
from emotopet.perception.people.net import cast_net
from emotopet.perception.people.patches import Patch
from emotopet.perception.people.trunk import find_head, find_pelvis

MOVING_M2 = 0.0015
CLEAR_HEAD_S = 0.15
ARM_S = 0.5

# How long a figure may keep still before it is taken for part of the room.
NEVER_MOVED_S = 0.3
MOVED_S = 2.0
BODY_S = 1800.0

LOST_AFTER_S = 2.0
WHOLE_M2 = 0.2
SMOOTHING_S = 0.15
FADING_S = 1.0
CLOUD_POINTS = 200


class Track:
    """A figure is a person once it moves by itself or shows a head on shoulders."""

    def __init__(self, figure: Patch, number: int | None = None) -> None:
        self.id = number
        self.figure = figure
        self.head: Floats | None = None
        self._unseen_s = 0.0
        self.usual_m2 = figure.area_m2
        self._cloud = figure.samples[:CLOUD_POINTS]
        self._velocity: Floats = np.zeros(3)
        self._pelvis: tuple[Floats, float] | None = None
        self._hands: tuple[Hand, ...] = ()
        self._hand_tracker = HandTracker()
        self._age_s = self._still_s = self._head_s = self._arm_s = 0.0
        self._moved = self._bodily = False

    @property
    def personal(self) -> bool:
        """Whether it has shown itself to be a person."""
        return self._moved or self._bodily

    @property
    def whole(self) -> bool:
        """Whether it is too much of a person to be a part of another."""
        return self.id is not None and (self.head is not None or self.usual_m2 > WHOLE_M2)

    @property
    def furniture(self) -> bool:
        """Whether it has kept still for longer than such a figure would if it were a person."""
        patience = BODY_S if self._bodily else MOVED_S if self._moved else NEVER_MOVED_S
        return self._still_s >= patience

    def expected(self, dt: float) -> Floats:
        """Give points on its surface, where they should be after some time."""
        return self._cloud + self._velocity * (self._unseen_s + dt)

    def miss(self, dt: float) -> bool:
        """Pass a frame in which it is not seen, and say whether it may yet come back."""
        self._unseen_s += dt
        return self._unseen_s < LOST_AFTER_S

    def follow(self, figure: Patch, moment: Moment) -> None:
        """Take in the newest sighting."""
        dt = moment.dt + self._unseen_s
        self._move(figure, dt)
        self._age_s += dt
        moving = self._age_s > MOTION_S + moment.dt and figure.area_within(moment.arrived) > MOVING_M2
        self._moved |= moving
        self._still_s = 0.0 if moving else self._still_s + dt

        net = cast_net(figure)
        head = find_head(net, moment.up)
        hands = find_hands(figure, net, head, moment.up, moment.floor)
        self.head = head.position if head else None
        self._pelvis = find_pelvis(net, head.position, moment.up) if head else None
        self._hands = self._hand_tracker.follow(hands, net.points, dt)

        # A body is known by its head, or by an arm that moves while the rest of it does not.
        self._head_s = self._head_s + dt if head and head.clear else max(self._head_s - dt, 0.0)
        reaching = hands and figure.at_edge and self._moved
        self._arm_s += dt * bool(reaching)
        self._bodily |= self._head_s >= CLEAR_HEAD_S or self._arm_s >= ARM_S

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
        steady = 0.75 < figure.area_m2 / self.figure.area_m2 < 1.33  # noqa: PLR2004
        if dt > 0 and steady and share > 0.75:  # noqa: PLR2004
            measured = (figure.centre - self.figure.centre) / dt
            self._velocity = measured + (self._velocity - measured) * np.exp(-dt / SMOOTHING_S)
        self._cloud = figure.samples[:CLOUD_POINTS]
        self.usual_m2 = max(figure.area_m2, self.usual_m2 * np.exp(-dt / FADING_S))
        self.figure, self._unseen_s = figure, 0.0
