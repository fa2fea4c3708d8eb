"""Respond to its name."""

from collections.abc import Iterator

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.emotions.model import active_emotion
from emotopet.mind.situation import Situation

MEOW_S = 0.9
LISTEN_S = 2.0
TOO_UPSET = ("afraid", "angry")


class Answer(Behavior):
    """Turns to its owner and meows, unless it is too upset."""

    name = "answer"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when called."""
        call = pet.heard("name")
        if call is None or active_emotion(pet.emotions) in TOO_UPSET:
            return None
        return Bid(Urgency.SPOKEN_TO, f"It heard its name, {call}.", self._meow(pet), renews=True)

    def _meow(self, pet: Situation) -> Iterator[None]:
        pet.gaze = pet.owner
        pet.legs.face(pet.owner)
        yield from pet.arrive()
        pet.posture = "meow"
        yield from pet.wait(MEOW_S)
        pet.posture = "sit"
        yield from pet.wait(LISTEN_S)
