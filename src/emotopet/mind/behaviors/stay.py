"""Keep still when told to, when scolded, or for a hand."""

from collections.abc import Iterator

from emotopet.mind.behaviors.behavior import Bid, Urgency
from emotopet.mind.behaviors.commands import Command
from emotopet.mind.situation import Situation
from emotopet.mind.stimuli import Words

STAY_S, ASHAMED_S, LINGER_S = 5.0, 2.5, 1.5


class Stay(Command):
    """Sits where it is, and looks at its owner."""

    name = "stay"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid on the command, on a scolding, and on a gentle touch."""
        if words := pet.heard("scold"):
            cause = f"It was scolded with {words}."
            return Bid(Urgency.SPOKEN_TO, cause, pet.attend("sit", ASHAMED_S), 1, renews=True)
        if told := super().bid(pet):
            return told
        if pet.touch and pet.caressed:
            cause = f"A hand touched it gently, at {pet.touch.speed:.2f} m/s, and {pet.mood}."
            return Bid(Urgency.CURIOUS, cause, self._be_touched(pet), 1)
        return None

    def obey(self, pet: Situation, words: Words) -> Iterator[None]:  # noqa: ARG002
        """Stay for a few seconds."""
        yield from pet.attend("sit", STAY_S)
        pet.appraisal.judge("succeeded")

    def _be_touched(self, pet: Situation) -> Iterator[None]:
        pet.posture, pet.gaze = "sit", pet.owner
        while pet.touch:
            yield
        yield from pet.wait(LINGER_S)
