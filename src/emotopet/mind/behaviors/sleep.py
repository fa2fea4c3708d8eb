"""Fall asleep if fatigued."""

from collections.abc import Iterator

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.situation import Situation

FATIGUED = 0.8
RESTED = 0.15
STRETCH_S = 1.8


class Sleep(Behavior):
    """Curls up where it is, until it is rested or something wakes it."""

    name = "sleep"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when fatigued."""
        fatigue = pet.needs.fatigue
        if fatigue < FATIGUED:
            return None
        return Bid(Urgency.SLEEPY, f"Fatigue reached {fatigue:.2f}.", self._sleep(pet), fatigue)

    def _sleep(self, pet: Situation) -> Iterator[None]:
        while pet.needs.fatigue > RESTED:
            pet.posture = "sleep" if pet.legs.settled else "stand"
            yield
        yield from pet.hold("stretch", STRETCH_S)
