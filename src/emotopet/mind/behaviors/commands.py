"""Do as it is told, if it is willing."""

from abc import abstractmethod
from collections.abc import Iterator

from emotopet.mind.behaviors.amuse import playing
from emotopet.mind.behaviors.behavior import Bid, Trick, Urgency
from emotopet.mind.behaviors.refuse import objection
from emotopet.mind.behaviors.stroked import frolic
from emotopet.mind.behaviors.visiting import is_at, lifted, nearest, visit
from emotopet.mind.legs import RUN_M_S
from emotopet.mind.situation import Situation
from emotopet.mind.stimuli import Setback, Words

SIT_S, LIE_S, PROUD_S = 4.0, 6.0, 1.5
JUMP_M = 0.35  # Of a grown cat.
ROMPS = 2


class Command(Trick):
    """A behaviour that is named after the intent that asks for it."""

    def bid(self, pet: Situation) -> Bid | None:
        """Bid on the command."""
        words = pet.heard(self.name)
        if words is None or objection(pet, self.name):
            return None
        cause = f"It was told {words}, and {pet.mood}."
        return Bid(Urgency.SPOKEN_TO, cause, self.obey(pet, words), 0.8, renews=True)

    def perform(self, pet: Situation) -> Iterator[None]:
        """Obey, as if it had been told."""
        return self.obey(pet, Words(self.name, self.name))

    @abstractmethod
    def obey(self, pet: Situation, words: Words) -> Iterator[None]:
        """Carry it out, and judge how that went."""


class Sit(Command):
    """Sits, facing its owner."""

    name = "sit"

    def obey(self, pet: Situation, words: Words) -> Iterator[None]:  # noqa: ARG002
        """Sit for a few seconds."""
        yield from pet.turn_to(pet.owner)
        pet.appraisal.judge("succeeded")
        yield from pet.attend("sit", SIT_S)


class LieDown(Command):
    """Lies down where it is."""

    name = "lie_down"

    def obey(self, pet: Situation, words: Words) -> Iterator[None]:  # noqa: ARG002
        """Lie for a few seconds."""
        yield from pet.arrive()
        pet.appraisal.judge("succeeded")
        yield from pet.attend("lie", LIE_S)


class Jump(Command):
    """Jumps on the spot."""

    name = "jump"

    def obey(self, pet: Situation, words: Words) -> Iterator[None]:
        """Jump once, if there is room."""
        yield from pet.turn_to(pet.owner)
        height = JUMP_M * pet.legs.terrain.physique.size * pet.spring
        if not pet.legs.hop(height):
            cause = f"It was told {words}, but had no room overhead to jump {height:.2f} m."
            pet.setback = Setback(cause, pet.owner)
            return
        yield from pet.arrive()
        pet.appraisal.judge("succeeded")
        yield from pet.attend("sit", PROUD_S)


class Play(Command):
    """Pounces at the nearest toy, or with none at its owner."""

    name = "play"

    def obey(self, pet: Situation, words: Words) -> Iterator[None]:
        """Romp for a few seconds, if it can get to the toy."""
        if toy := nearest(pet, (each for each in pet.surroundings.lying if each.kind == "toy")):
            yield from visit(pet, toy, RUN_M_S / 1.5)
            if lifted(pet, toy):
                return
            if not is_at(pet, toy):
                gap = pet.legs.distance_to(toy.position)
                cause = f"It was told {words}, but found no way to the toy {gap:.1f} m away."
                pet.setback = Setback(cause, toy.position)
                return
        else:
            yield from pet.turn_to(pet.owner)
        pet.appraisal.judge("succeeded")
        for _ in range(ROMPS):
            yield from playing(pet, frolic(pet))
