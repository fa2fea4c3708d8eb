"""Fall asleep if fatigued."""

from collections.abc import Iterator

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.situation import Situation

FATIGUED = 0.8
RESTED = 0.15


class Sleep(Behavior):
    """Lies down where it is, until it is rested or something wakes it."""

    name = "sleep"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when fatigued."""
        if pet.needs.fatigue < FATIGUED:
            return None
        return Bid(Urgency.TIRED, f"Fatigue reached {pet.needs.fatigue:.2f}.", self._sleep(pet))

    def _sleep(self, pet: Situation) -> Iterator[None]:
        pet.posture = "sleep"
        while pet.needs.fatigue > RESTED:
            yield
