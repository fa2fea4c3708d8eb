"""Look puzzled when it is spoken to and does not understand."""

import math
from collections.abc import Iterator

import numpy as np

from emotopet.mind.behaviors.behavior import Bid, Trick, Urgency
from emotopet.mind.situation import Situation
from emotopet.mind.stimuli import Talk

EXPECTANT_S = 5.0  # From the end of its name to the end of the talk.
PUZZLED_S = 2.0


class Puzzle(Trick):
    """Tilts its head at the speaker. Talk that does not follow its name is not meant for it."""

    name = "puzzle"

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__(random)
        self._called_at = -math.inf

    def bid(self, pet: Situation) -> Bid | None:
        """Bid on the first talk after its name."""
        if pet.heard("name"):
            self._called_at = pet.age_s
        since = pet.age_s - self._called_at
        if since > EXPECTANT_S or not pet.noticed(Talk):
            return None
        self._called_at = -math.inf
        cause = f"It did not understand what was said {since:.0f} s after its name."
        return Bid(Urgency.SPOKEN_TO, cause, self.perform(pet), 0.4, renews=True)

    def perform(self, pet: Situation) -> Iterator[None]:
        """Tilt its head."""
        pet.appraisal.judge("puzzled")
        yield from pet.turn_to(pet.owner)
        yield from pet.hold("puzzled", PUZZLED_S)
