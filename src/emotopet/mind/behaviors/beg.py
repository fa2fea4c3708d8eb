"""Beg for food if very hungry and if no food is present."""

import math
from collections.abc import Iterator

import numpy as np

from emotopet.mind.behaviors.behavior import Bid, Trick, Urgency
from emotopet.mind.behaviors.eat import bowls_of
from emotopet.mind.behaviors.visiting import can_reach, go_to_owner
from emotopet.mind.legs import TROT_M_S
from emotopet.mind.needs import DIRE
from emotopet.mind.situation import Situation

VERY_HUNGRY = DIRE
PLEAS = 5
PLEA_S, PAUSE_S = 3.0, 2.0
AGAIN_S = 25.0  # After a whole bout of pleas.


class Beg(Trick):
    """Goes to its owner, and sits up before them. Food that it cannot reach does not count."""

    name = "beg"

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__(random)
        self._ended_at = -math.inf

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when very hungry, unless it has just tried."""
        if (hunger := pet.needs.hunger) < VERY_HUNGRY or pet.age_s - self._ended_at < AGAIN_S:
            return None
        bowls = bowls_of(pet, "food")
        if any(can_reach(pet, bowl) for bowl in bowls):
            return None
        cause = (
            f"Hunger was {hunger:.2f}, and it saw no food{' that it could reach' * bool(bowls)}."
        )
        return Bid(Urgency.WANTING, cause, self.perform(pet), hunger, dire=True)

    def perform(self, pet: Situation) -> Iterator[None]:
        """Beg for one bout."""
        for _ in range(PLEAS):
            yield from go_to_owner(pet, TROT_M_S)
            yield from pet.turn_to(pet.owner)
            yield from pet.attend("beg", PLEA_S)
            yield from pet.attend("sit", PAUSE_S * pet.manner.dwelling)
        self._ended_at = pet.age_s
