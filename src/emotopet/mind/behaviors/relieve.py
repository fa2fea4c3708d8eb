"""Relieve itself: where it is, or in a litter tray."""

from collections.abc import Iterator

import numpy as np

from emotopet.mind.behaviors.behavior import Behavior, Bid, Trick, Urgency
from emotopet.mind.behaviors.visiting import can_reach, get_away, go_to_bed, is_free, nearest
from emotopet.mind.learning.bias import state_of
from emotopet.mind.legs import TROT_M_S, WALK_M_S
from emotopet.mind.needs import DIRE, DONT_CARE
from emotopet.mind.situation import Situation
from emotopet.model.arrays import as_point
from emotopet.model.pets import Thing

SNIFF_S, SQUAT_S = 1.2, 3.0
INSTINCT = 0.2  # The share of the times that an untrained pet thinks of the tray first.
TRAINED = 0.3  # One that expects this much more of the tray holds on for it, even in dire need.
IN_TRAY_M = 0.25
LEAVING_M = 0.5


def trays(pet: Situation) -> list[Thing]:
    """Give the litter trays that it can get into."""
    return [t for t in pet.surroundings.lying if t.kind == "litter" and can_reach(pet, t)]


def _squat(pet: Situation) -> Iterator[None]:
    pet.gaze = None
    yield from pet.hold("sniff", SNIFF_S)
    pet.needs.toileting = 0.0
    in_tray = any(pet.legs.distance_to(tray.position) < IN_TRAY_M for tray in trays(pet))
    pet.soiled = not (in_tray or pet.surroundings.place.outdoors)
    yield from pet.hold("squat", SQUAT_S)
    yield from get_away(pet, as_point(pet.legs.position), LEAVING_M, WALK_M_S)


class Relieve(Trick):
    """Sniffs, and squats on the spot. Indoors that leaves a puddle."""

    name, extras = "relieve", ("needs",)

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when it needs to."""
        if (need := pet.needs.level("toileting")) < DONT_CARE:
            return None
        urgency = Urgency.HUNGRY if need >= DIRE else Urgency.WANTING
        return Bid(urgency, f"Toileting was {need:.2f}.", _squat(pet), need, dire=need >= DIRE)

    def perform(self, pet: Situation) -> Iterator[None]:
        """Squat."""
        return _squat(pet)


class UseLitter(Behavior):
    """Goes to the nearest tray first. That is more trouble, so it has to be taught."""

    name, extras = "use_litter", ("needs",)

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__(random)
        self._inclined: bool | None = None

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when it needs to, and has a tray. A pet that cannot learn always prefers that."""
        if (need := pet.needs.level("toileting")) < DONT_CARE:
            self._inclined = None
            return None
        if not (tray := nearest(pet, (each for each in trays(pet) if is_free(pet, each)))):
            return None
        if self._inclined is None:  # Once for each urge.
            self._inclined = not pet.schooling.habits or self.random.random() < INSTINCT
        gap = pet.legs.distance_to(tray.position)
        cause = f"Toileting was {need:.2f}, and the litter tray was {gap:.1f} m away."
        if need >= DIRE and (self._inclined or self._is_trained(pet)):
            return Bid(Urgency.HUNGRY, cause, self._go(pet, tray), need, dire=True)
        urgency = Urgency.WANTING if self._inclined else Urgency.CURIOUS
        return Bid(urgency, cause, self._go(pet, tray), need)

    def _is_trained(self, pet: Situation) -> bool:
        habits, state = pet.schooling.habits, state_of(pet)
        tray, floor = (
            habits.preference(n, state) if habits else 0 for n in (self.name, Relieve.name)
        )
        return tray > floor + TRAINED

    def _go(self, pet: Situation, tray: Thing) -> Iterator[None]:
        yield from go_to_bed(pet, tray, TROT_M_S)
        yield from _squat(pet)
