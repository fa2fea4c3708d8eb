"""Approach if called again, or told to come."""

import math
from collections.abc import Iterator

import numpy as np

from emotopet.mind.behaviors.answer import TOO_UPSET
from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.emotions.model import active_emotion
from emotopet.mind.legs import TROT_M_S
from emotopet.mind.situation import Situation

AGAIN_WITHIN_S = 10.0
POLITE_M = 0.55
SIT_S = 3.0


class Approach(Behavior):
    """Trots to its owner, and sits before them."""

    name = "approach"

    def __init__(self, random: np.random.Generator) -> None:
        super().__init__(random)
        self._called_at = -math.inf

    def bid(self, pet: Situation) -> Bid | None:
        """Bid on a second call, or on the command."""
        since = pet.age_s - self._called_at
        if call := pet.heard("name"):
            self._called_at = pet.age_s
        if command := pet.heard("come"):
            cause = f"It was told {command}."
        elif call and since < AGAIN_WITHIN_S:
            cause = f"It heard {call} again, {since:.0f} s after the last call."
        else:
            return None
        if active_emotion(pet.emotions) in TOO_UPSET:
            return None
        return Bid(Urgency.SPOKEN_TO, cause, self._come(pet), renews=True)

    def _come(self, pet: Situation) -> Iterator[None]:
        x, y, _ = pet.gaze = pet.owner
        routes = pet.legs.routes()
        pet.legs.go(routes.to(routes.near((x, y, pet.legs.position[2]), POLITE_M)), TROT_M_S)
        yield from pet.arrive()
        pet.appraisal.judge("succeeded")
        pet.legs.face(pet.owner)
        pet.posture, pet.gaze = "sit", pet.owner
        yield from pet.wait(SIT_S)
