"""Wander the environment if no actions are pending."""

import math
from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist

from emotopet.mind.behaviors.behavior import Bid, Trick, Urgency
from emotopet.mind.behaviors.eat import MODERATE_HUNGER
from emotopet.mind.behaviors.rest import MODERATE_FATIGUE
from emotopet.mind.behaviors.visiting import can_reach, fondness, is_at, lifted, visit
from emotopet.mind.legs import WALK_M_S
from emotopet.mind.situation import Situation
from emotopet.model.arrays import Floats
from emotopet.model.pets import Posture, Thing
from emotopet.space.routes import Routes

STROLL_M = 1.2
COMPANY_M = 1.0  # A place this much further from the room camera is 37% as likely.
OUTDOORS = 4.0  # There it is this many times as far.
PERSONAL_SPACE_M = 0.5
SHYNESS_PER_M, NOTICED_M = 4.0, 2.5
CROWDED = 0.01  # How likely a place is within that of a person or a thing.
PAUSES_S: dict[Posture, tuple[float, float]] = {
    "sniff": (0.8, 2.2),
    "sit": (2.2, 4.0),
    "stand": (0.8, 1.8),
    "stretch": (1.6, 2.0),
}
PASTIMES: tuple[Posture, ...] = ("sniff", "sniff", "sniff", "sit", "sit", "sit", "stand", "stretch")
SNIFF_S = 2.0
GREETING_M, GREETING_S = 3.0, 8.0
BESIDE_M, HELD_OUT_M = 1.2, 0.75  # Nearer than these, any walker or hand may be meant for it.
COMING_M_S, HEAD_ON = 0.45, 0.8  # Somebody's speed, and the least share of it that is towards it.


class Wander(Trick):
    """Strolls from place to place, and has a look at each new thing."""

    name = "wander"

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__(random)
        self._known: set[str] = set()
        self._ignored_at = -math.inf

    def bid(self, pet: Situation) -> Bid:
        """Bid always, so that the pet is never without a behaviour."""
        things = pet.surroundings.things
        self._known = {t.id for t in things if t.id in self._known or t.amount < 1}
        hunger = f"Hunger was {pet.needs.hunger:.2f}"
        ready = "greeting" in pet.extras and pet.age_s - self._ignored_at > GREETING_S
        if ready and (caller := _caller(pet)):
            return Bid(Urgency.WEARY, caller, self._greet(pet), strength=0)
        for thing in pet.surroundings.lying:
            if thing.id not in self._known and can_reach(pet, thing):
                distance = pet.legs.distance_to(thing.position)
                cause = f"It had yet to sniff at the {thing.kind} {distance:.1f} m away."
                if thing.kind == "food" and pet.needs.hunger < MODERATE_HUNGER:
                    cause += f" {hunger}, too low to eat."
                return Bid(Urgency.CURIOUS, cause, self._sniff(pet, thing))
        if pet.needs.hunger >= MODERATE_HUNGER:
            cause = f"{hunger}, but it saw no food that it could reach."
        elif pet.needs.fatigue >= MODERATE_FATIGUE:
            cause = f"Fatigue was {pet.needs.fatigue:.2f}, but it had just rested."
        else:
            cause = f"Nothing was pending. {hunger}, and fatigue {pet.needs.fatigue:.2f}."
        return Bid(Urgency.IDLE, cause, self.perform(pet))

    def perform(self, pet: Situation) -> Iterator[None]:
        """Take one stroll."""
        routes = pet.legs.routes()
        appeal = _appeal(pet, routes)
        goal = self.random.choice(len(appeal), p=appeal / appeal.sum())
        posture = PASTIMES[self.random.integers(len(PASTIMES))]
        pause = self.random.uniform(*PAUSES_S[posture])
        yield from pet.walk(routes.to(goal), WALK_M_S)
        if posture == "sit":
            yield from pet.turn_to(pet.owner)
            pet.gaze = None
        yield from pet.hold(posture, pause * pet.manner.dwelling)

    def _greet(self, pet: Situation) -> Iterator[None]:
        yield from pet.attend("stand", GREETING_S)
        self._ignored_at = -math.inf if pet.touch else pet.age_s

    def _sniff(self, pet: Situation, thing: Thing) -> Iterator[None]:
        self._known.add(thing.id)
        yield from visit(pet, thing, WALK_M_S)
        if not lifted(pet, thing):
            yield from pet.hold("sniff" if is_at(pet, thing) else "stand", SNIFF_S)


def _caller(pet: Situation) -> str | None:
    """Give the cause, if somebody seems to want it."""
    for person in pet.surroundings.people:
        way, velocity = (pet.legs.position - person.position)[:2], person.velocity[:2]
        gap, speed = math.hypot(*way), math.hypot(*velocity)
        towards = gap < GREETING_M and way @ velocity > HEAD_ON * gap * speed
        if speed > COMING_M_S and (towards or gap < BESIDE_M):
            return f"Somebody was coming to it from {gap:.1f} m away, so it waited."
        reach = min((pet.legs.distance_to(hand.position) for hand in person.hands), default=gap + 1)
        if reach < HELD_OUT_M:
            return f"A hand was held out {reach:.1f} m away, so it waited."
    return None


def _appeal(pet: Situation, routes: Routes) -> Floats:
    """Favour open, well-remembered places, a stroll away, near company and under nobody's feet."""
    terrain, around = pet.legs.terrain, pet.surroundings
    reachable = np.isfinite(routes.cost)
    stroll_m = STROLL_M * terrain.physique.size * (1 + pet.needs.interest / 2)
    stroll_m *= pet.character.roaming * pet.manner.size * pet.weather.roaming
    spacious = OUTDOORS if around.place.outdoors else 1
    stroll_m *= spacious**0.5
    # It peaks at a stroll away, and never quite vanishes for the only place that there is.
    strolls = np.where(reachable, routes.cost, 0) / stroll_m + 0.01
    appeal: Floats = strolls**3 * np.exp(-3 * strolls) * reachable
    appeal *= terrain.clearance**2 * (1.01 + fondness(pet))
    remoteness = np.linalg.norm(terrain.points - around.viewer, axis=1)
    appeal *= np.exp(-pet.manner.sociable * remoteness / (COMPANY_M * spacious))
    if person := pet.person:  # An outgoing pet is drawn to them, and a reserved one keeps away.
        gaps = np.hypot(*(terrain.points[:, :2] - person.position[:2]).T)
        appeal *= pet.character.reserve ** (SHYNESS_PER_M * np.minimum(gaps, NOTICED_M))
    taken = np.reshape((*pet.obstacles, *(thing.position for thing in around.lying)), (-1, 3))
    appeal *= CROWDED ** (cdist(taken[:, :2], terrain.points[:, :2]) < PERSONAL_SPACE_M).sum(axis=0)
    return appeal
