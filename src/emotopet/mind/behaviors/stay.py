"""Stop when told to, when scolded, or to be stroked."""

from collections.abc import Iterator

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.situation import Situation

STAY_S = 2.5


class Stay(Behavior):
    """Sits where it is, and looks at its owner."""

    name = "stay"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid on "stay", "sit" or "no", and on a hand's touch."""
        if command := pet.heard("stay", "sit", "scold"):
            return Bid(Urgency.SPOKEN_TO, f"It was told {command}.", self._sit(pet), renews=True)
        if pet.touch and pet.touch.kind != "lunge":
            return Bid(Urgency.CURIOUS, "A hand touched it gently.", self._sit(pet))
        return None

    def _sit(self, pet: Situation) -> Iterator[None]:
        pet.posture, pet.gaze = "sit", pet.owner
        yield from pet.wait(STAY_S)
        while pet.stroked:
            yield
