"""Stop when told to, or when scolded."""

from collections.abc import Iterator

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.situation import Situation

STAY_S = 2.5


class Stay(Behavior):
    """Sits where it is, and looks at its owner."""

    name = "stay"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid on "stop" and on "no"."""
        command = pet.heard("stop", "scold")
        if command is None:
            return None
        return Bid(Urgency.SPOKEN_TO, f"It was told {command}.", self._sit(pet), renews=True)

    def _sit(self, pet: Situation) -> Iterator[None]:
        pet.posture, pet.gaze = "sit", pet.owner
        yield from pet.wait(STAY_S)
