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
from emotopet.sim.floor_plan import FloorPlan
from emotopet.sim.moves import Move
from emotopet.sim.room import Room

STROLL_M_PER_S = 0.7
ERRAND_M_PER_S = 1.25
SIT_S = 1.2
RISE_S = 0.55  # From a seat or a crouch, on an errand.
CROUCH_S = 0.6
SETTLE_S = 0.15  # From a walk that was cut short.
CARD_GAP_M = 0.4  # From every other card, and from where this one lay before.
NEAR_ENOUGH_M = 0.25  # Spots that are no more than this farther than the nearest are as good.
STAND_BACK_M = 1.2  # From a card just put down, to leave the pet room.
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

    def can_put(self) -> bool:
        """Say whether there is a new spot for a card."""
        return len(self._ways_to_put()[0]) > 0

    def put(self, kind: ThingKind, done: Callable[[], None] = lambda: None) -> Iterator[Move]:
        """Lay a card at a new spot nearby, if there is one, and then stand back."""
        spots, stands = self._ways_to_put()
        if len(spots):
            distances = np.linalg.norm(stands - self._spot(), axis=1)
            way = self._chance.choice(np.flatnonzero(distances <= distances.min() + NEAR_ENOUGH_M))
            spot, stand = spots[way], stands[way]
            yield from self._walk(stand, _bearing(stand, spot), ERRAND_M_PER_S)
            yield moves.shift(self._inside(), replace(self._inside(), crouching=1.0), CROUCH_S)
            self._cards.put(kind, spot)
            self._queue.appendleft(lambda: self._stand_back(spot))
        done()

    def _stand_back(self, card: Floats) -> Iterator[Move]:
        """Go a little way off, no nearer to the camera than the card is, and watch."""
        spots = self._plan.cells[self._plan.reachable(self._plan.cells)]
        eye = self._cards.eye
        outward = (card - eye) / np.linalg.norm(card - eye)
        costs = np.linalg.norm(spots - self._spot(), axis=1)
        costs += 3 * np.maximum(STAND_BACK_M - np.linalg.norm(spots - card, axis=1), 0)
        costs += 3 * np.maximum(STAND_BACK_M / 2 - (spots - card) @ outward, 0)
        spot = spots[costs.argmin()]
        yield from self._walk(spot, _bearing(spot, card), STROLL_M_PER_S)

    def _ways_to_put(self) -> tuple[Floats, Floats]:
        """Pair each new spot for a card with each spot from which it can be laid there."""
        spots = self._cards.spots
        for other in self._cards.lying.values():
            spots = spots[np.linalg.norm(spots - other[:2], axis=1) >= CARD_GAP_M]
        away = spots - self._cards.eye
        angles = np.add.outer(np.arctan2(away[:, 1], away[:, 0]), CROUCH_ANGLES_RAD)
        stands = spots[:, None] + REACH_M * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        possible = self._plan.reachable(stands)
        return spots[possible.nonzero()[0]], stands[possible]

    def _walk(self, goal: Floats, heading: float, speed: float) -> Iterator[Move]:
        start = self._inside()
        upright = moves.standing(start)
        if start != upright:
            rising = max(start.sitting, start.crouching) * RISE_S * ERRAND_M_PER_S / speed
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
