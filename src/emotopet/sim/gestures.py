"""What people do with their hands. Each walks within reach first, if it must."""

import itertools
import math
from collections.abc import Callable, Generator, Iterator, Sequence

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.pets import Posture
from emotopet.sim import figure, moves
from emotopet.sim.figure import HAND_SIZE_M, LEFT, RIGHT, Arm, Stance
from emotopet.sim.floor_plan import BODY_RADIUS_M
from emotopet.sim.moves import EASED_PEAK, Doing, Move
from emotopet.sim.person import Person, bearing
from emotopet.sim.script import GENTLE_M_S, PET, SPEEDS, Held, Target
from emotopet.space.solids import UP
from emotopet.space.transforms import inverted, placed, transformed

CALM_M_PER_S = (0.5, 0.9)  # The top speed of a hand that reaches.
LEAST_S = 0.4
ARM_M = 0.5  # From the shoulder to the hand, with the elbow still a little bent.
STRETCH_M = 0.04  # How much farther it goes, to save getting up.
NEARLY_M = 0.4  # Somebody seated waits for a pet that is only this far out of reach,
PATIENCE_S = 10.0  # and anybody for one that is on the move, for this long.
STILL_M_PER_S = 0.05
TRIES = 3  # At walking up to a pet.
STAND_OFF_M = 0.52
SHORTFALL_COST = 12.0  # Metres of walking that it is worth to stand a metre better.
HIDING_COST = 2.0  # And to keep out of the camera's way.
MOST_BEND_RAD, MOST_SEATED_BEND_RAD = 1.0, 0.7
MOST_GLANCE_RAD, MOST_NOD_RAD = 1.2, 1.0
LOOK_RAD_PER_S = 1.0
LYING_M = HAND_SIZE_M[2] / 2 + 0.004  # From a surface to the middle of a hand that lies on it.
HOVER_M = 0.1  # Above what a hand reaches or lunges for.
STROKE_M, STROKE_LIFT_M = 0.16, 0.03
STROKE_RAMP = 0.2  # The share of a pass spent in speeding up, and again in slowing down.
LUNGE_M, LUNGE_RAD, LUNGE_PAUSE_S = 0.55, 0.45, (0.3, 0.7)
WAVE_M, WAVE_HZ = 0.1, (1.2, 1.7)
# Where a stroke starts and ends in each posture, as metres ahead of the pet's middle and up.
UPRIGHT_BACK_M = (0.04, 0.235), (-0.12, 0.22)
BACK_M: dict[Posture, tuple[tuple[float, float], ...]] = {
    **dict.fromkeys(("sit", "groom", "aloof"), ((-0.02, 0.215), (-0.12, 0.09))),
    **dict.fromkeys(("sleep", "lie"), ((0.04, 0.12), (-0.12, 0.1))),
    **dict.fromkeys(("stretch", "bow"), ((0.02, 0.15), (-0.12, 0.22))),
    "beg": ((-0.075, 0.2), (-0.12, 0.09)),
    "stumped": ((0.0, 0.215), (-0.12, 0.135)),
    "crouch": ((0.04, 0.19), (-0.12, 0.15)),
    "squat": ((0.04, 0.22), (-0.11, 0.15)),
    "sniff": ((0.04, 0.2), (-0.12, 0.225)),
    "eat": ((0.04, 0.18), (-0.12, 0.19)),
    "cower": ((0.04, 0.145), (-0.12, 0.13)),
}

Points = Sequence[Floats] | Floats


def look(person: Person, target: Target) -> Iterator[Move]:
    """Turn the head to something, and keep it so."""
    start = person.inside
    end = _looking(person, start, _find(person, target, 0.0))
    turn = math.hypot(end.glance - start.glance, end.nod - start.nod)
    yield moves.shift("look", start, end, max(EASED_PEAK * turn / LOOK_RAD_PER_S, LEAST_S))


def reach(person: Person, side: int, target: Target, seconds: float) -> Iterator[Move]:
    """Hold a hand out over something for a while."""
    yield from _approach(person, side, target, lambda: [_find(person, target, HOVER_M)])
    before = person.inside
    yield calmly(person, "reach", touching(person, side, _find(person, target, HOVER_M)))
    yield moves.hold(person.inside, seconds)
    yield calmly(person, "withdraw", before)


def rest(person: Person, side: int, target: Target) -> Iterator[Move]:
    """Lay a hand on something, and leave it there."""
    yield from _approach(person, side, target, lambda: [_find(person, target, LYING_M)])
    yield calmly(person, "reach", touching(person, side, _find(person, target, LYING_M)))


def stroke(  # noqa: PLR0913
    person: Person,
    side: int,
    target: Target,
    seconds: float,
    speed: float | None,
    *,
    longer: Callable[[], bool] = bool,
) -> Iterator[Move]:
    """Stroke from head to tail and lift back, following a pet that moves.

    `speed` is that of each pass, and `seconds` counts from the first touch. It goes on past them
    while it is wanted for `longer`.
    """
    speed = speed or float(person.chance.uniform(*GENTLE_M_S))
    yield from _approach(person, side, target, lambda: _stroke_line(person, target))
    before, until = person.inside, math.inf
    least_s = LEAST_S * min(GENTLE_M_S[1] / speed, 1)  # A rough hand is as quick going back.
    while person.now < until or longer():
        line = _stroke_line(person, target)
        if (
            target == PET
            and until < math.inf
            and _shortfall(person, before, side, line) > STRETCH_M
        ):
            yield calmly(person, "withdraw", before)
            yield from _approach(person, side, target, lambda: _stroke_line(person, target))
            before, line = person.inside, _stroke_line(person, target)
        body = _looking(person, _bent(person, before, side, line), line.mean(axis=0))
        start, end = (body.with_arm(side, arm_to(body, point)) for point in line)
        if (gap := math.dist(_hands(person, person.inside)[side], line[0])) < 2 * STROKE_M:
            yield _pass(
                person.inside, start, max((gap + STROKE_LIFT_M) / speed, least_s), STROKE_LIFT_M
            )
        else:
            yield calmly(person, "reach", start)
        until = min(until, person.now + seconds)
        yield _pass(start, end, math.dist(*line) / speed, 0.0)
    yield calmly(person, "withdraw", before)


def lunge(person: Person, side: int, target: Target, speed: float | None) -> Iterator[Move]:
    """Draw a hand back, wait, and throw it at something. `speed` is the hand's highest."""
    speed = speed or float(person.chance.uniform(*SPEEDS["lunge"]))
    yield from _approach(person, side, target, lambda: [_find(person, target, HOVER_M)])
    before, goal = person.inside, _find(person, target, HOVER_M)
    thrown = touching(person, side, goal)
    drawn = thrown._replace(bending=max(thrown.bending - LUNGE_RAD, -thrown.crouching * LUNGE_RAD))
    beside = figure.shoulder(drawn, person.build, side) + np.array([0.12, 0.16 * (1 - 2 * side), 0])
    way = transformed(drawn.pose, beside) - goal
    start = goal + way * min(LUNGE_M / np.linalg.norm(way), 1.2)
    drawn = drawn.with_arm(side, arm_to(drawn, start, pitch=0.6))
    yield calmly(person, "reach", drawn)
    yield moves.hold(drawn, person.chance.uniform(*LUNGE_PAUSE_S))
    thrown = touching(person, side, _find(person, target, HOVER_M))
    gap = math.dist(_hands(person, drawn)[side], _hands(person, thrown)[side])
    yield moves.shift("lunge", drawn, thrown, EASED_PEAK * gap / speed)
    yield moves.hold(thrown, person.chance.uniform(*LUNGE_PAUSE_S))
    yield calmly(person, "withdraw", before)


def wave(person: Person, side: int, seconds: float) -> Iterator[Move]:
    """Wave a hand beside the head, a whole number of times."""
    before, rate = person.inside, person.chance.uniform(*WAVE_HZ)
    beside = person.build.scale * np.array([0.2, 0.22 * (1 - 2 * side), 0.22])
    ahead, aside, up = (figure.shoulder(before, person.build, side) + beside).tolist()
    count = max(round(seconds * rate), 1)

    def stance(share: float) -> Stance:
        swing = WAVE_M * math.cos(math.tau * count * share)
        return before.with_arm(side, Arm(1.0, ahead, aside + swing, up, pitch=1.4))

    yield calmly(person, "reach", stance(0))
    yield Move("wave", count / rate, stance)
    yield calmly(person, "withdraw", before)


def hold(person: Person, thing: Held) -> Iterator[Move]:
    """Put away what the right hand has, and take something from a pocket."""
    yield calmly(person, "withdraw", person.inside.with_arm(RIGHT, Arm())._replace(holding=0.0))
    person.held = thing
    if thing != "nothing":
        yield calmly(person, "reach", person.inside._replace(holding=1.0))


def come_to_pet(person: Person) -> Generator[Move, None, int]:
    """Get within reach of the pet, and give the side whose hand the camera would see better."""
    yield from _approach(person, RIGHT, PET, lambda: _stroke_line(person, PET))
    camera = transformed(inverted(person.inside.pose), person.stage.camera.at)
    return LEFT if camera[1] > 0 else RIGHT


def _approach(
    person: Person, side: int, target: Target, find: Callable[[], Points]
) -> Iterator[Move]:
    """Get within reach of some points. A pet is first given time to stop, or to come nearer."""
    for _ in range(TRIES if target == PET else 1):
        given_up = person.now + PATIENCE_S
        while target == PET and person.now < given_up and _worth_waiting(person, side, find()):
            yield moves.hold(person.stance, LEAST_S)
        if person.stance and _shortfall(person, person.stance, side, find()) <= STRETCH_M:
            return
        middle = np.mean(find(), axis=0)
        spot = standing_spot(person, middle, STAND_OFF_M * person.build.scale)
        yield from person.walk(spot, bearing(spot, middle))


def _worth_waiting(person: Person, side: int, points: Points) -> bool:
    pet, stance = person.stage.pet, person.inside
    if person.hurry:
        return False
    if pet and pet.speed > STILL_M_PER_S:
        return True
    return stance.sitting > 0 and STRETCH_M < _shortfall(person, stance, side, points) < NEARLY_M


def standing_spot(person: Person, point: Floats, distance: float) -> Floats:
    """Choose somewhere near at hand that is about a distance from a point, and does not hide it."""
    plan = person.stage.plan
    spots = plan.walkable
    if not len(spots):  # Something has been put in the doorway.
        return person.spot
    offsets, to_camera = spots - point[:2], person.stage.camera.at[:2] - point[:2]
    ranges = np.linalg.norm(offsets, axis=1)
    hiding = offsets @ to_camera / (np.linalg.norm(to_camera) + BODY_RADIUS_M) / distance
    costs = plan.distances(person.spot, spots) + SHORTFALL_COST * np.abs(ranges - distance)
    if person.hurry:  # A player's gesture is lost unless the camera sees it.
        costs += SHORTFALL_COST * np.maximum(person.stage.beyond_view_m(spots), 0)
    best: Floats = spots[(costs + HIDING_COST * np.clip(hiding, 0, 1)).argmin()]
    return best


def touching(person: Person, side: int, point: Floats) -> Stance:
    """Give the stance that has a hand at a point, without moving the feet."""
    body = _looking(person, _bent(person, person.inside, side, [point]), point)
    return body.with_arm(side, arm_to(body, point))


def arm_to(stance: Stance, point: Floats, pitch: float = 0.0) -> Arm:
    """Give the arm whose hand is at a point in the room."""
    ahead, aside, up = transformed(inverted(stance.pose), point).tolist()
    return Arm(1.0, ahead, aside, up, pitch)


def calmly(person: Person, doing: Doing, end: Stance) -> Move:
    """Change stance with no part of the body hurrying."""
    start = person.inside
    poses = [figure.skeleton(start.towards(end, n / 4), person.build) for n in range(5)]
    farthest = 4 * np.linalg.norm(np.diff(np.array(poses)[..., :3, 3], axis=0), axis=-1).max()
    speed = person.chance.uniform(*CALM_M_PER_S) * person.build.pace
    speed = CALM_M_PER_S[1] if person.hurry else speed
    seconds = max(EASED_PEAK * farthest / speed, LEAST_S)
    path = _arc(start, end, min(farthest / 5, HOVER_M))
    return Move(doing, seconds, lambda share: path(moves.eased(share)))


def _pass(start: Stance, end: Stance, cruise_s: float, lift: float) -> Move:
    path, seconds = _arc(start, end, lift), cruise_s / (1 - STROKE_RAMP)
    return Move("stroke", seconds, lambda share: path(moves.cruising(share, STROKE_RAMP)))


def _arc(start: Stance, end: Stance, lift: float) -> Callable[[float], Stance]:
    """Give the way to a stance. A hand that goes from one goal to another lifts on the way."""
    ends = zip((LEFT, RIGHT), start.arms, end.arms, strict=True)
    lifted = [side for side, old, new in ends if old.share and new.share and old != new]

    def stance(share: float) -> Stance:
        between = start.towards(end, share)
        for side in lifted:
            arm, rise = between.arms[side], lift * math.sin(math.pi * share)
            between = between.with_arm(side, arm._replace(up=arm.up + rise))
        return between

    return stance


def _hands(person: Person, stance: Stance) -> Floats:
    return figure.hands(figure.skeleton(stance, person.build))


def _find(person: Person, target: Target, above: float) -> Floats:
    """Give a point that is stated in full, or else one above the top of the target."""
    if target == PET:
        withers, rump = _pet_back(person)
        return np.asarray((withers + rump) / 2 + UP * above)
    stated = not isinstance(target, str) and len(target) == len("xyz")
    return np.asarray(person.stage.point(target) + UP * (0 if stated else above))


def _pet_back(person: Person) -> Floats:
    """Give two points on the pet's back, or on the floor ahead if there is no pet."""
    pet = person.stage.pet
    if pet is None:
        return transformed(person.inside.pose, [(STAND_OFF_M, 0, 0)] * 2)
    back = [(ahead, 0, up) for ahead, up in BACK_M.get(pet.posture, UPRIGHT_BACK_M)]
    return transformed(placed(pet.position, pet.heading), np.multiply(back, pet.size))


def _stroke_line(person: Person, target: Target) -> Floats:
    if target == PET:
        return np.asarray(_pet_back(person) + UP * LYING_M)
    across = placed(_find(person, target, LYING_M), person.inside.heading)
    return transformed(across, [(0, STROKE_M / 2, 0), (0, -STROKE_M / 2, 0)])


def _bent(person: Person, stance: Stance, side: int, points: Points) -> Stance:
    """Bend and crouch as little as will bring some points within reach."""
    most = MOST_SEATED_BEND_RAD if stance.sitting else MOST_BEND_RAD
    crouches = [0.0] if stance.sitting else np.linspace(0, 1, 9).tolist()
    goals = transformed(inverted(stance.pose), points)

    def cost(choice: Stance) -> float:
        lacking = _lacking(person, choice, side, goals)
        return 100 * max(lacking, 0) + 1.3 * choice.crouching + choice.bending

    return min(
        (
            stance._replace(crouching=crouch, bending=share * most * (1 - 0.75 * crouch))
            for crouch, share in itertools.product(crouches, np.linspace(0, 1, 9).tolist())
        ),
        key=cost,
    )


def _lacking(person: Person, stance: Stance, side: int, goals: Floats) -> float:
    joint = figure.shoulder(stance, person.build, side)
    return max(math.dist(joint, goal) for goal in goals) - ARM_M * person.build.scale


def _shortfall(person: Person, stance: Stance, side: int, points: Points) -> float:
    """Give how far out of reach some points are. Nobody reaches behind their own hips."""
    goals = transformed(inverted(stance.pose), points)
    if goals[:, 0].min() < BODY_RADIUS_M - figure.SEAT_BACK_M * stance.sitting - 0.1:
        return math.inf
    return _lacking(person, _bent(person, stance, side, points), side, goals)


def _looking(person: Person, stance: Stance, point: Floats) -> Stance:
    level = figure.skeleton(stance._replace(glance=0.0, nod=0.0), person.build)[figure.Bone.HEAD]
    ahead, aside, up = transformed(inverted(placed(level[:3, 3], stance.heading)), point)
    nod = math.atan2(-up, math.hypot(ahead, aside)) + math.asin(level[2, 0])
    return stance._replace(
        glance=float(np.clip(math.atan2(aside, ahead), -MOST_GLANCE_RAD, MOST_GLANCE_RAD)),
        nod=float(np.clip(nod, -MOST_NOD_RAD, MOST_NOD_RAD)),
    )
