"""Laying cards down, and carrying things about."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.pets import CardKind
from emotopet.sim import figure, gestures, moves
from emotopet.sim.cards import Cards
from emotopet.sim.figure import REACH_M, RIGHT, Arm, Stance
from emotopet.sim.floor_plan import BODY_RADIUS_M
from emotopet.sim.moves import Move
from emotopet.sim.person import Person, bearing
from emotopet.sim.script import Target
from emotopet.space.transforms import heading_of, inverted, placed, transformed

ERRAND_M_PER_S = 1.35
CROUCH_S = 0.55
WHIM_M = 0.25  # How much farther than the nearest the spot chosen for a card may be.
STAND_BACK_M = 1.2  # From a card just put down, to leave the pet room.
SHORTFALL_COST = 3.0  # Metres of walking that it is worth to stand a metre better.
# Where the owner may crouch, as angles round the card from straight behind it. None hides it.
CROUCH_ANGLES_RAD = np.radians([-75, -50, -25, 0, 25, 50, 75])
GRIP_SHARE = 0.75  # Of a load's height.
CARRY_M = (0.42, 0.98)  # How far ahead and how high the hands carry it.


def way_to_put(person: Person, cards: Cards, kind: CardKind) -> tuple[Floats, Floats] | None:
    """Choose a new spot for a card, and where to crouch to lay it there."""
    spots, plan = cards.fresh_spots(), person.stage.plan
    away = spots - person.stage.camera.at[:2]
    angles = np.add.outer(np.arctan2(away[:, 1], away[:, 0]), CROUCH_ANGLES_RAD)
    ways = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    stands = spots[:, None] + REACH_M * person.build.scale * ways
    possible = plan.reachable(stands)
    spots, stands = spots[possible.nonzero()[0]], stands[possible]
    distances = plan.distances(person.spot, stands)
    order = np.argsort(distances + person.chance.uniform(0, WHIM_M, len(distances)))
    return next(((spots[i], stands[i]) for i in order if cards.legible(kind, spots[i])), None)


def put(
    person: Person, cards: Cards, kind: CardKind, done: Callable[[], None] = lambda: None
) -> Iterator[Move]:
    """Lay a card at a new spot nearby, if there is one, and then stand back."""
    if way := way_to_put(person, cards, kind):
        spot, stand = way
        yield from person.walk(stand, bearing(stand, spot), ERRAND_M_PER_S)
        start = person.inside
        arm = gestures.arm_to(start, np.array([*spot, 0.06]), pitch=-0.6)
        yield moves.shift(
            "reach", start, start._replace(crouching=1.0).with_arm(RIGHT, arm), CROUCH_S
        )
        cards.put(kind, spot)
        person.then(lambda: _stand_back(person, spot))
    done()


def move(person: Person, name: str, to: Target | None) -> Iterator[Move]:
    """Fetch a piece, from outside if it is away, and carry it somewhere."""
    stage = person.stage
    piece = stage.room.furniture[name]
    end, now = stage.destination(name, to), stage.loose[name]
    if end is None and now is None:
        return
    grip, half = np.array([0, 0, GRIP_SHARE * piece.size[2]]), min(piece.size[:2]) / 2
    distance = BODY_RADIUS_M + max(piece.size[:2]) / 2 + 0.05
    ahead, up = person.build.scale * np.array(CARRY_M)
    carried = np.array([ahead, 0, max(up, grip[2])])

    def gripping(stance: Stance, point: Floats) -> Stance:
        x, y, z = point.tolist()
        return stance._replace(arms=(Arm(1.0, x, y + half, z), Arm(1.0, x, y - half, z)))

    def stoop_to(pose: Floats) -> Iterator[Move]:
        point = pose[:3, 3] + grip
        spot = gestures.standing_spot(person, point, distance)
        yield from person.walk(spot, bearing(spot, point))
        body = gestures.touching(person, RIGHT, point)
        yield gestures.calmly(
            person, "reach", gripping(body, transformed(inverted(body.pose), point))
        )

    if now is None:
        yield from person.leave()
        person.load = name, placed(-grip, 0)
        yield moves.hold(gripping(person.inside, carried), 0)
    else:
        yield from stoop_to(now)
        person.load = name, inverted(between_hands(person)) @ now
        stage.set_down(name, None)
        upright = person.inside._replace(crouching=0.0, bending=0.0, nod=0.0)
        yield gestures.calmly(person, "rise", gripping(upright, carried))
    if end is None:
        yield from person.leave()
    else:
        yield from stoop_to(end)
        pose = between_hands(person) @ person.load[1]
        end = placed(end[:3, 3], heading_of(pose))
    person.load = None
    stage.set_down(name, end)
    if person.stance:
        upright = person.stance._replace(crouching=0.0, bending=0.0, nod=0.0, arms=(Arm(), Arm()))
        yield gestures.calmly(person, "withdraw", upright)


def between_hands(person: Person) -> Floats:
    """Give the pose that a load is carried by."""
    middle = figure.hands(figure.skeleton(person.inside, person.build)).mean(axis=0)
    return placed(middle, person.inside.heading)


def _stand_back(person: Person, card: Floats) -> Iterator[Move]:
    """Go a little way off, behind the card but still in view, and watch."""
    if not person.inside.crouching:
        return  # Called away in the meantime, to put down another.
    plan, camera = person.stage.plan, person.stage.camera
    spots = plan.walkable
    outward = (card - camera.at[:2]) / max(math.dist(card, camera.at[:2]), BODY_RADIUS_M)
    costs = plan.distances(person.spot, spots)
    for shortfall in (
        STAND_BACK_M - np.linalg.norm(spots - card, axis=1),
        STAND_BACK_M / 2 - (spots - card) @ outward,
        person.stage.beyond_view_m(spots),
    ):
        costs += SHORTFALL_COST * np.maximum(shortfall, 0)
    if len(spots):
        spot = spots[costs.argmin()]
        yield from person.walk(spot, bearing(spot, card))
