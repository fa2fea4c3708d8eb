"""Move towards food if hunger is moderate or greater."""

from collections.abc import Iterator

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.behaviors.visiting import can_reach, is_at, visit
from emotopet.mind.legs import TROT_M_S
from emotopet.mind.situation import Situation
from emotopet.model.pets import Thing

MODERATE_HUNGER = 0.4
SATED = 0.05
BOWL_S = 8.0  # To eat a full one.
BOWL_NOURISHMENT = 0.8


class Eat(Behavior):
    """Goes to the nearest bowl that it can reach, and eats until it is full or the bowl is not."""

    name = "eat"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when hungry, with food about."""
        if pet.needs.hunger < MODERATE_HUNGER:
            return None
        bowls = [bowl for bowl in _food(pet) if can_reach(pet, bowl)]
        if not bowls:
            return None
        bowl = min(bowls, key=lambda bowl: pet.legs.distance_to(bowl.position))
        distance = pet.legs.distance_to(bowl.position)
        cause = f"Hunger was {pet.needs.hunger:.2f}, and it saw food {distance:.1f} m away."
        return Bid(Urgency.HUNGRY, cause, self._eat(pet, bowl))

    def _eat(self, pet: Situation, bowl: Thing) -> Iterator[None]:
        for _ in visit(pet, bowl, TROT_M_S):
            if not _is_there(pet, bowl):
                return
            yield
        if not is_at(pet, bowl):
            pet.appraisal.judge("failed")
            return
        pet.posture, pet.gaze = "eat", None
        while pet.needs.hunger > SATED and _is_there(pet, bowl):
            pet.eaten[bowl.id] = pet.dt / BOWL_S
            pet.needs.feed(BOWL_NOURISHMENT * pet.dt / BOWL_S)
            pet.appraisal.judge("eating")
            yield


def _food(pet: Situation) -> list[Thing]:
    return [thing for thing in pet.surroundings.things if thing.kind == "food" and thing.amount > 0]


def _is_there(pet: Situation, bowl: Thing) -> bool:
    return any(food.id == bowl.id for food in _food(pet))
