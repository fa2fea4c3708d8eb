"""Fall asleep if fatigued."""

from collections.abc import Iterator

from emotopet.mind.behaviors.basking import sunbathe
from emotopet.mind.behaviors.behavior import Behavior, Bid, Trick, Urgency
from emotopet.mind.behaviors.using import may_use, qualms, using
from emotopet.mind.behaviors.visiting import bed_for, can_reach, go_to_bed, is_free, nearest
from emotopet.mind.learning.objects import Usable
from emotopet.mind.legs import WALK_M_S
from emotopet.mind.needs import DIRE, DONT_CARE
from emotopet.mind.situation import Situation
from emotopet.model.pets import Thing
from emotopet.space.perches import Perch

FATIGUED = DIRE
RESTED = 0.15
NAP_S, STRETCH_S = 10.0, 1.8
EFFORT_WEIGHT = 0.03  # Of a metre to go, against the energy that a bed gives.


def naps(pet: Situation) -> bool:
    """Say whether it chooses where to sleep, and does not wait until it must."""
    return any(extra in pet.extras for extra in Nap.extras)


def _beds(pet: Situation) -> list[Thing | Perch]:
    around = pet.surroundings
    beds: list[Thing | Perch] = [*around.perches, *(t for t in around.lying if t.kind == "bed")]
    return [each for each in beds if can_reach(pet, each) and is_free(pet, each)]


def _sleep(pet: Situation, bed: Thing | Perch | None, until: float = 0.0) -> Iterator[None]:
    if bed:
        yield from go_to_bed(pet, bed, WALK_M_S)
    while pet.needs.fatigue > RESTED or pet.age_s < until:
        pet.posture = "sleep" if pet.legs.settled else "stand"
        yield
    yield from pet.hold("stretch", STRETCH_S)


class Sleep(Trick):
    """Curls up in its bed, or else where it is, until it is rested or something wakes it."""

    name = "sleep"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when fatigued. A pet that naps takes the nearest bed or perch, allowed or not."""
        fatigue = pet.needs.fatigue
        if fatigue < FATIGUED and pet.resuming != self.name:
            return None
        cause, steps = f"Fatigue reached {fatigue:.2f}.", self._in_its_bed(pet)
        if naps(pet) and (bed := nearest(pet, _beds(pet))):
            cause += f" The nearest place was {Usable.of(bed).title}.{qualms(pet, bed)}"
            steps = using(pet, bed, "sleep on", _sleep(pet, bed))
        # With further needs, it vies with the others that are dire.
        urgency = Urgency.HUNGRY if "needs" in pet.extras else Urgency.SLEEPY
        return Bid(urgency, cause, steps, fatigue, dire=True)

    def perform(self, pet: Situation) -> Iterator[None]:
        """Sleep until it is rested, and for a nap at least."""
        return self._in_its_bed(pet, until=pet.age_s + NAP_S)

    def _in_its_bed(self, pet: Situation, until: float = 0.0) -> Iterator[None]:
        yield from _sleep(pet, bed_for(pet), until)


class Nap(Behavior):
    """Sleeps on the best thing that it may use, or with none in the sun."""

    name, extras = "nap", ("needs", "choosing")

    def bid(self, pet: Situation) -> Bid | None:
        """Bid once fatigue is over the don't-care limit."""
        fatigue = pet.needs.fatigue
        if pet.resuming == self.name and fatigue < DONT_CARE:
            return Bid(Urgency.WEARY, "It was in the middle of a nap.", _sleep(pet, None), fatigue)
        if fatigue < DONT_CARE:
            return None

        def worth(bed: Thing | Perch) -> float:
            return Usable.of(bed).gives[2] - EFFORT_WEIGHT * pet.legs.distance_to(bed.position)

        cause, bed = f"Fatigue was {fatigue:.2f}.", None
        for each in sorted(_beds(pet), key=worth, reverse=True):
            if may_use(pet, "fatigue", each):
                bed = each
                break
            cause += f" It was not allowed {Usable.of(each).title}."
        if bed is None:
            return Bid(Urgency.WEARY, f"{cause} It chose the floor.", self._on_floor(pet), fatigue)
        cause += f" It chose {Usable.of(bed).title}.{qualms(pet, bed)}"
        return Bid(Urgency.WEARY, cause, using(pet, bed, "nap on", _sleep(pet, bed)), fatigue)

    def _on_floor(self, pet: Situation) -> Iterator[None]:
        terrain = pet.legs.terrain
        yield from sunbathe(pet, among=terrain.level_with(terrain.points[terrain.middle()]))
        yield from _sleep(pet, None)
