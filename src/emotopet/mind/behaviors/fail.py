"""Give up on what it meant to do."""

from collections.abc import Iterator

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.situation import Situation
from emotopet.mind.stimuli import Setback

STUMPED_S = 2.0


class Fail(Behavior):
    """Faces what it could not reach, paws at the air and cries."""

    name = "fail"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when another behaviour has met with a setback."""
        if (setback := pet.noticed(Setback)) is None:
            return None
        return Bid(Urgency.SPOKEN_TO, setback.cause, self._cry(pet, setback), 0.0)

    def _cry(self, pet: Situation, setback: Setback) -> Iterator[None]:
        pet.appraisal.judge("failed")
        yield from pet.turn_to(setback.goal)
        yield from pet.hold("stumped", STUMPED_S)
