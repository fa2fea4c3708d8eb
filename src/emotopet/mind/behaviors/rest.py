"""Move to a bright location for rest when fatigue is moderate."""

import math
from collections.abc import Iterator

import numpy as np

from emotopet.mind.behaviors.basking import sunbathe
from emotopet.mind.behaviors.behavior import Bid, Trick, Urgency
from emotopet.mind.behaviors.sleep import STRETCH_S, naps
from emotopet.mind.behaviors.visiting import bed_for, go_to_bed
from emotopet.mind.legs import WALK_M_S
from emotopet.mind.situation import Situation

MODERATE_FATIGUE = 0.5
REST_S = 25.0
AGAIN_S = 30.0


class Rest(Trick):
    """Lies for a while in its bed, or with none in the brightest place that it can reach."""

    name = "rest"

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__(random)
        self._ended_at = -math.inf

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when moderately fatigued, unless it has just rested."""
        fatigue = pet.needs.fatigue
        if fatigue < MODERATE_FATIGUE or pet.age_s - self._ended_at < AGAIN_S or naps(pet):
            return None
        terrain = pet.legs.terrain
        known = terrain.brightness[terrain.realm == terrain.realm[pet.legs.place]]
        known = known[np.isfinite(known)]
        light = f"the brightest place was at {known.max():.2f}" if len(known) else "it saw no light"
        if bed := bed_for(pet):
            light = f"its bed was {pet.legs.distance_to(bed.position):.1f} m away"
        return Bid(
            Urgency.WEARY, f"Fatigue was {fatigue:.2f}, and {light}.", self.perform(pet), fatigue
        )

    def perform(self, pet: Situation) -> Iterator[None]:
        """Rest once."""
        if bed := bed_for(pet):
            yield from go_to_bed(pet, bed, WALK_M_S)
        else:
            yield from sunbathe(pet)
        yield from pet.turn_to(pet.owner)
        pet.gaze = None
        for _ in pet.wait(REST_S * pet.manner.dwelling):
            pet.posture = "lie" if pet.legs.settled else "stand"
            self._ended_at = pet.age_s
            yield
        yield from pet.hold("stretch", STRETCH_S)
