"""The owner, who works through a queue of tasks and can be called away from any of them."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.pets import ThingKind
from emotopet.sim import moves
from emotopet.sim.cards import Cards
from emotopet.sim.figure import REACH_M, Stance
from emotopet.sim.floor_plan import BODY_RADIUS_M, FloorPlan
from emotopet.sim.moves import Move
from emotopet.sim.room import Room
from emotopet.space.transforms import inverted, placed

STROLL_M_PER_S = 0.7
ERRAND_M_PER_S = 1.35
SIT_S = 1.6
RISE_M = 0.9  # Getting up from a seat or a crouch takes as long as walking this far.
CROUCH_S = 0.55
SETTLE_S = 0.15  # From a walk that was cut short.
WHIM_M = 0.25  # How much farther than the nearest the spot chosen for a card may be.
STAND_BACK_M = 1.2  # From a card just put down, to leave the pet room.
SHORTFALL_COST = 3.0  # Metres of walking that it is worth to stand a metre better.
# Where the owner may crouch, as angles round the card from straight behind it. None hides it.
CROUCH_ANGLES_RAD = np.radians([-75, -50, -25, 0, 25, 50, 75])

Task = Callable[[], Iterator[Move]]


@dataclass
class _Doing:
    task: Task
    moves: Iterator[Move]
    move: Move
    since: float


class Owner:
    """Acts out tasks. Each is a generator of moves that can start again from any stance.

    `stance` is None while the owner is out of the room. `next_task` is asked whenever the queue is
    empty.
    """

    def __init__(
        self,
        room: Room,
        plan: FloorPlan,
        cards: Cards,
        chance: np.random.Generator,
        next_task: Callable[[], Task],
    ) -> None:
        self._room, self._plan, self._cards, self._chance = room, plan, cards, chance
        self._next_task = next_task
        self._queue: deque[Task] = deque()
        self._doing: _Doing | None = None
        self.now = 0.0
        self.stance: Stance | None = None

    def advance(self, t: float) -> None:
        """Act until time `t`."""
        while True:
            if self._doing is None:
                task = self._queue.popleft() if self._queue else self._next_task()
                self._doing = _Doing(task, task(), moves.hold(self.stance, 0), self.now)
            doing = self._doing
            end = doing.since + doing.move.seconds
            if t < end:
                self.now, self.stance = t, doing.move.stance((t - doing.since) / doing.move.seconds)
                return
            self.now, self.stance = end, doing.move.stance(1)
            if move := next(doing.moves, None):
                doing.move, doing.since = move, end
            else:
                self._doing = None

    def interrupt(self, task: Task) -> None:
        """Do a task at once, and then start again on the present one."""
        if self._doing:
            self._queue.appendleft(self._doing.task)
        self._queue.appendleft(task)
        self._doing = None

    def wait_until(self, t: float) -> Iterator[Move]:
        """Stay put."""
        if t > self.now:
            yield moves.hold(self.stance, t - self.now)

    def walk_to(self, place: str) -> Iterator[Move]:
        """Stroll to one of the room's places."""
        goal = self._room.places[place]
        yield from self._walk(np.array(goal.at), math.radians(goal.heading), STROLL_M_PER_S)

    def sit_on(self, sofa: str) -> Iterator[Move]:
        """Take the nearest seat of a sofa."""
        seats = moves.seat_stances(self._room.furniture[sofa], self._plan)
        seat = min(seats, key=lambda seat: math.dist((seat.x, seat.y), self._spot()))
        yield from self._walk(np.array([seat.x, seat.y]), seat.heading, STROLL_M_PER_S)
        before = replace(self._inside(), seat=seat.seat)
        yield moves.shift(before, replace(before, sitting=1.0), SIT_S)

    def leave(self) -> Iterator[Move]:
        """Go out by the door."""
        if self.stance:
            yield from self._walk(np.array(self._room.door), self.stance.heading, STROLL_M_PER_S)
            yield moves.hold(None, 0)

    def can_put(self, kind: ThingKind) -> bool:
        """Say whether there is a new spot for a card."""
        return self._way_to_put(kind) is not None

    def put(self, kind: ThingKind, done: Callable[[], None] = lambda: None) -> Iterator[Move]:
        """Lay a card at a new spot nearby, if there is one, and then stand back."""
        if way := self._way_to_put(kind):
            spot, stand = way
            yield from self._walk(stand, _bearing(stand, spot), ERRAND_M_PER_S)
            yield moves.shift(self._inside(), replace(self._inside(), crouching=1.0), CROUCH_S)
            self._cards.put(kind, spot)
            self._queue.appendleft(lambda: self._stand_back(spot))
        done()

    def _stand_back(self, card: Floats) -> Iterator[Move]:
        """Go a little way off, behind the card but still in view, and watch."""
        if not self._inside().crouching:
            return  # Called away in the meantime, to put down another.
        spots = self._plan.cells[self._plan.reachable(self._plan.cells)]
        camera = self._room.camera
        outward = (card - camera.at[:2]) / math.dist(card, camera.at[:2])
        to_camera = inverted(placed(camera.at, math.radians(camera.heading)))
        ahead, aside = (spots @ to_camera[:2, :2].T + to_camera[:2, 3]).T
        in_view = ahead * math.tan(math.radians(camera.field_of_view) / 2) - 2 * BODY_RADIUS_M
        costs = self._plan.distances(self._spot(), spots)
        for shortfall in (
            STAND_BACK_M - np.linalg.norm(spots - card, axis=1),
            STAND_BACK_M / 2 - (spots - card) @ outward,
            np.abs(aside) - in_view,
        ):
            costs += SHORTFALL_COST * np.maximum(shortfall, 0)
        spot = spots[costs.argmin()]
        yield from self._walk(spot, _bearing(spot, card), STROLL_M_PER_S)

    def _way_to_put(self, kind: ThingKind) -> tuple[Floats, Floats] | None:
        """Choose a new spot for a card, and where to crouch to lay it there."""
        spots = self._cards.fresh_spots()
        away = spots - self._room.camera.at[:2]
        angles = np.add.outer(np.arctan2(away[:, 1], away[:, 0]), CROUCH_ANGLES_RAD)
        stands = spots[:, None] + REACH_M * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        possible = self._plan.reachable(stands)
        spots, stands = spots[possible.nonzero()[0]], stands[possible]
        distances = self._plan.distances(self._spot(), stands)
        order = np.argsort(distances + self._chance.uniform(0, WHIM_M, len(distances)))
        return next(
            ((spots[i], stands[i]) for i in order if self._cards.legible(kind, spots[i])), None
        )

    def _walk(self, goal: Floats, heading: float, speed: float) -> Iterator[Move]:
        start = self._inside()
        upright = moves.standing(start)
        if start != upright:
            rising = max(start.sitting, start.crouching) * RISE_M / speed
            yield moves.shift(start, upright, max(rising, SETTLE_S))
        cards = [card[:2] for card in self._cards.lying.values()]
        yield moves.walk(upright, self._plan.route(self._spot(), goal, cards), heading, speed)

    def _inside(self) -> Stance:
        """Give the stance, or that of someone just come in."""
        door, middle = np.array(self._room.door), np.array(self._room.size[:2]) / 2
        return self.stance or Stance(*self._room.door, _bearing(door, middle))

    def _spot(self) -> Floats:
        return np.array([self._inside().x, self._inside().y])


def _bearing(origin: Floats, target: Floats) -> float:
    return math.atan2(target[1] - origin[1], target[0] - origin[0])
