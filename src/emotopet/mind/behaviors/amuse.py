"""Ask to play when bored, and failing that amuse itself."""

import math
from collections.abc import Iterator

import numpy as np

from emotopet.mind.behaviors.behavior import Bid, Trick, Urgency
from emotopet.mind.behaviors.stroked import frolic
from emotopet.mind.behaviors.using import may_use, qualms, using
from emotopet.mind.behaviors.visiting import can_reach, go_to_owner, is_at, nearest, visit
from emotopet.mind.legs import TROT_M_S
from emotopet.mind.needs import DIRE, DONT_CARE
from emotopet.mind.situation import Situation, at_rest
from emotopet.model.pets import Thing

AMUSED = 0.1
RESTLESS = 0.5  # It gives its owner, or another pet, until then to play with it.
ASK_AGAIN_S, WAIT_S = 60.0, 4.0
LEAST_S, LONGEST_S = 2.0, 25.0
TURNS = 2


def playing(pet: Situation, steps: Iterator[None]) -> Iterator[None]:
    """Take some steps as play."""
    for _ in steps:
        pet.appraisal.judge("playing")
        yield


def spin(pet: Situation) -> Iterator[None]:
    """Chase its tail."""
    pet.gaze = None
    for _ in range(3 * TURNS):
        (x, y, z), heading = pet.legs.position, pet.legs.heading + math.tau / 3
        pet.legs.go([], 2 * TROT_M_S)
        pet.legs.face((x + math.cos(heading), y + math.sin(heading), z))
        yield from pet.arrive()


class AskToPlay(Trick):
    """Goes to its owner, bows, and waits for a game."""

    name, extras = "ask_to_play", ("needs",)

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__(random)
        self._asked_at = -math.inf

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when bored with somebody about, unless it has just asked."""
        boredom = pet.needs.level("boredom")
        if boredom < DONT_CARE or pet.age_s - self._asked_at < ASK_AGAIN_S or not pet.person:
            return None
        cause = f"Boredom was {boredom:.2f}, and somebody was there to play with."
        return Bid(Urgency.WEARY, cause, self.perform(pet), boredom)

    def perform(self, pet: Situation) -> Iterator[None]:
        """Ask once."""
        self._asked_at = pet.age_s
        yield from go_to_owner(pet, TROT_M_S)
        pet.intent = "Play with me!"
        yield from pet.turn_to(pet.owner)
        yield from pet.attend("bow", 1.2)
        yield from pet.hold("meow", 0.9)
        yield from pet.attend("sit", WAIT_S)


class Amuse(Trick):
    """Pounces on a toy until it is no longer bored, or with none chases its tail."""

    name, extras = "amuse", ("needs",)

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when nobody has played with it."""
        if (boredom := pet.needs.level("boredom")) < RESTLESS:
            return None
        toys = (each for each in pet.surroundings.lying if each.kind == "toy")
        usable = (toy for toy in toys if can_reach(pet, toy) and may_use(pet, "boredom", toy))
        toy = nearest(pet, usable)
        cause, steps = f"Boredom was {boredom:.2f}, and it had no toy to use.", self._play(pet, toy)
        if toy:
            gap = pet.legs.distance_to(toy.position)
            cause = (
                f"Boredom was {boredom:.2f}, and it saw a toy {gap:.1f} m away.{qualms(pet, toy)}"
            )
            steps = using(pet, toy, "play with", steps)
        dire = boredom >= DIRE
        return Bid(Urgency.HUNGRY if dire else Urgency.WEARY, cause, steps, boredom, dire=dire)

    def perform(self, pet: Situation) -> Iterator[None]:
        """Chase its tail."""
        return self._play(pet, None)

    def _play(self, pet: Situation, toy: Thing | None) -> Iterator[None]:
        began = pet.age_s
        while pet.age_s - began < (LONGEST_S if pet.needs.level("boredom") > AMUSED else LEAST_S):
            toy = toy and pet.surroundings.thing(toy.id)
            if toy and not at_rest(toy):
                pet.gaze = toy.position
                yield from playing(pet, pet.hold("crouch", 0.4))
                continue
            if toy:
                yield from visit(pet, toy, TROT_M_S)
            if not (toy and is_at(pet, toy)):
                toy = None
                yield from playing(pet, spin(pet))
            yield from playing(pet, frolic(pet))
