"""One person, who works through a queue of tasks and can be called away from any of them."""

import math
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from emotopet.model.arrays import Floats
from emotopet.model.individuals import Style
from emotopet.sim import figure, moves
from emotopet.sim.figure import Arm, Build, Stance
from emotopet.sim.floor_plan import gap_to
from emotopet.sim.moves import Doing, Move
from emotopet.sim.script import Held, Target
from emotopet.sim.seats import seats_of
from emotopet.sim.stage import Stage
from emotopet.space.pieces import Piece
from emotopet.space.transforms import wrapped

STROLL_M_PER_S = 0.7
SIT_S = 1.6
CLEAR_M = 0.5  # From furniture that is being moved.
CROWDED_COST_M = 9.0  # The walk that it is worth to get that clear.
RISE_M = 0.9  # Getting up from a seat or a crouch takes as long as walking this far.
SETTLE_S = 0.15  # From a walk that was cut short.
CLAP_SWING_S = 0.15  # For the hands to meet; they take twice as long to part.
BREATH_S = 4.0
GLANCE_RAD = 0.35  # An idle head turns this far to one side and then the other,
GLANCE_S = 1.0  # taking this long,
GLANCE_PERIOD_S = 11.0  # and rests in between.
ATTENTIVE_RAD = 0.1  # A head that is turned this far on purpose has stopped glancing about.

Task = Callable[[], Iterator[Move]]


@dataclass
class _Busy:
    task: Task | None
    moves: Iterator[Move]
    move: Move
    since: float


class Person:
    """Acts out tasks. Each is a generator of moves that can start again from any stance.

    `stance` is None while they are out of the room. `script` gives a task whenever the queue is
    empty. `load` is the piece that they carry, and its pose from between their hands. `obstacles`
    gives the spots to walk round. While there is a `hurry`, that is their speed.
    """

    def __init__(self, build: Build, stage: Stage, chance: np.random.Generator) -> None:
        self.build, self.stage, self.chance = build, stage, chance
        self.script: Iterator[Task] = iter(())
        self.obstacles: Callable[[], Sequence[ArrayLike]] = list
        self.now = 0.0
        self.stance: Stance | None = None
        self.held: Held = "nothing"
        self.load: tuple[str, Floats] | None = None
        self.clapped = -math.inf
        self.hurry: float | None = None
        self.style = Style()
        self._queue: deque[Task] = deque()
        self._busy = _Busy(None, iter(()), moves.hold(None, 0), 0.0)
        self._way_out = (0.0, 0.0)
        self._rhythm_s = float(chance.uniform(0, GLANCE_PERIOD_S))

    @property
    def doing(self) -> Doing:
        """The present move."""
        return self._busy.move.doing

    @property
    def busy_until(self) -> float:
        """When the present move ends."""
        return self._busy.since + self._busy.move.seconds

    @property
    def inside(self) -> Stance:
        """The stance, or that of someone just come in."""
        room = self.stage.room
        return self.stance or Stance(*room.door, bearing(room.door, np.array(room.size[:2]) / 2))

    @property
    def spot(self) -> Floats:
        """Where any walk would start from."""
        stance = self.inside
        return np.array(self._way_out if stance.sitting else (stance.x, stance.y))

    def appear(self, start: Target) -> None:
        """Be at a place or on a seat from the outset."""
        room = self.stage.room
        if not isinstance(start, str):
            stance = Stance(start[0], start[1], bearing(start, room.camera.at))
        elif place := room.places.get(start):
            stance = Stance(*place.at, math.radians(place.heading))
        else:
            stance, self._way_out = self._free_seat(start) or (self.inside, room.door)
        self.stance, self._busy.move = stance, moves.hold(stance, 0)

    def advance(self, t: float) -> None:
        """Go on with the present move until time `t`."""
        self.now, self.stance = t, self.stance_at(t)

    def begin_at(self, t: float) -> None:
        """Start their clock at some time."""
        self.now = self._busy.since = t

    def carry_on(self) -> None:
        """Begin the next move."""
        busy = self._busy
        while (move := next(busy.moves, None)) is None:
            busy.task = self._queue.popleft() if self._queue else next(self.script)
            busy.moves = busy.task()
        busy.move, busy.since = move, self.now

    def interrupt(self, task: Task) -> None:
        """Do a task at once, and then start again on the present one. A load is delivered first."""
        self.start_again()
        self.then(task)

    def start_again(self) -> None:
        """Think again about the present task, unless carrying a load."""
        if not self.load:
            if self._busy.task:
                self.then(self._busy.task)
            self._busy = _Busy(None, iter(()), moves.hold(self.stance, 0), self.now)

    def make_room(self, changed: Collection[Piece]) -> Iterator[Move]:
        """Step clear of where some pieces have just been put, or taken from."""
        stance, plan = self.stance, self.stage.plan
        if stance and gap_to(changed, np.array(stance[:2])) < CLEAR_M:
            spots = plan.walkable
            crowded = gap_to(changed, spots) < CLEAR_M
            costs = np.linalg.norm(spots - self.spot, axis=1) + CROWDED_COST_M * crowded
            yield from self.walk(spots[costs.argmin()] if len(spots) else self.spot, stance.heading)

    def then(self, task: Task) -> None:
        """Do a task straight after the present one."""
        self._queue.appendleft(task)

    def bones(self, later_s: float = 0.0) -> Floats | None:
        """Give the pose, with the breath and glances that never stop, or None if out."""
        t = self.now + later_s
        if (stance := self.stance_at(t)) is None:
            return None
        since = (t - self.clapped) / CLAP_SWING_S
        own = (t + self._rhythm_s) * self.build.pace
        sway = math.sin(math.tau * own / GLANCE_PERIOD_S) * GLANCE_PERIOD_S / math.pi / GLANCE_S
        idle = max(1 - math.hypot(stance.glance, stance.nod) / ATTENTIVE_RAD, 0)
        glance = idle * GLANCE_RAD * math.sin(math.pi / 2 * min(max(sway, -1), 1))
        alive = stance._replace(
            clapping=max(1 + since if since < 0 else 1 - since / 2, 0),
            glance=stance.glance + glance,
            breath=math.sin(math.tau * own / BREATH_S),
        )
        return figure.skeleton(alive, self.build)

    def wait_until(self, t: float) -> Iterator[Move]:
        """Stay put."""
        if t > self.now:
            yield moves.hold(self.stance, t - self.now)

    def walk_to(self, target: Target, speed: float | None = None) -> Iterator[Move]:
        """Stroll to one of the room's places, or to a spot."""
        if isinstance(target, str):
            place = self.stage.room.places[target]
            yield from self.walk(place.at, math.radians(place.heading), speed)
        else:
            yield from self.walk(target[:2], bearing(self.spot, target), speed)

    def sit_on(self, name: str) -> Iterator[Move]:
        """Take the nearest free seat of a sofa or chair, if there is one."""
        if seat := self._free_seat(name):
            stance, way_in = seat
            if self.inside.sitting == 1 and self.inside[:2] == stance[:2]:
                return
            yield from self.walk(way_in, stance.heading)
            self._way_out, before = way_in, self.inside._replace(seat=stance.seat)
            seated = before._replace(x=stance.x, y=stance.y, sitting=1.0)
            yield moves.shift("sit", before, seated, SIT_S / self.build.pace)

    def leave(self) -> Iterator[Move]:
        """Go out by the door."""
        if self.stance:
            yield from self.walk(self.stage.room.door, self.stance.heading)
            yield moves.hold(None, 0)

    def walk(self, goal: ArrayLike, heading: float, speed: float | None = None) -> Iterator[Move]:
        """Get up, and walk to a spot."""
        speed = speed or self.hurry or STROLL_M_PER_S * self.build.pace
        start, (x, y) = self.inside, self.spot.tolist()
        arms = start.arms if self.load else (Arm(), Arm())
        upright = Stance(x, y, start.heading, start.walked, start.seat)
        upright = upright._replace(holding=float(self.held != "nothing"), arms=arms)
        if start != upright:
            lowering = 0 if self.load else max(arm.share for arm in start.arms)
            unbending = min(max(start.bending, abs(start.glance), abs(start.nod)), 1)
            effort = max(start.sitting, start.crouching, unbending, lowering)
            yield moves.shift("rise", start, upright, max(effort * RISE_M / speed, SETTLE_S))
        plan = self.stage.plan
        route = plan.route((x, y), plan.nearest_reachable(goal), self.obstacles())
        yield moves.walk(upright, route, wrapped(heading), speed)

    def _free_seat(self, name: str) -> tuple[Stance, tuple[float, float]] | None:
        piece = self.stage.pieces.get(name)
        seats = seats_of(piece, self.stage.plan) if piece else []
        taken = [tuple(np.ravel(spot)) for spot in self.obstacles()]
        free = [seat for seat in seats if seat.stance[:2] not in taken]
        return min(free, key=lambda seat: math.dist(seat.way_in, self.spot), default=None)

    def stance_at(self, t: float) -> Stance | None:
        """Give the stance at a time within the present move."""
        move = self._busy.move
        return move.stance(1 if t >= self.busy_until else (t - self._busy.since) / move.seconds)


def bearing(origin: ArrayLike, target: ArrayLike) -> float:
    """Give the heading from one spot to another."""
    east, north = np.asarray(target)[:2] - np.asarray(origin)[:2]
    return math.atan2(north, east)
