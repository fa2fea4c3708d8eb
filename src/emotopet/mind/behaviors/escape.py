"""Get out from under things and people."""

import math
from collections.abc import Iterator

import numpy as np

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.legs import RUN_M_S
from emotopet.mind.situation import Situation
from emotopet.mind.stimuli import Upset
from emotopet.model.arrays import as_point
from emotopet.model.percepts import Person
from emotopet.space.routes import elbow_room

LOOK_BACK_S = 1.2
WALKING_M_S = 0.4
FORESIGHT_S = 0.2
CLEAR_M = 0.2  # Of the person's way.
THEIR_WAY_S = np.linspace(0, 1.5, 6)[:, None]


class Escape(Behavior):
    """Lets its legs find the way out, and looks back at where it was."""

    name = "escape"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when something is put on it, or its perch is taken away."""
        if (upset := pet.noticed(Upset)) is None:
            return None
        x, y, z = pet.legs.position
        cause = f"{upset}, at ({x:.2f}, {y:.2f}) and {abs(z):.2f} m up."
        return Bid(Urgency.IN_THE_WAY, cause, self._get_out(pet), strength=1, renews=True)

    def _get_out(self, pet: Situation) -> Iterator[None]:
        was = as_point(pet.legs.position)
        yield from pet.arrive()
        yield from pet.turn_to(was)
        yield from pet.hold("sniff", LOOK_BACK_S)


class MakeWay(Behavior):
    """Darts aside."""

    name = "make_way"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid when somebody is about to tread on it."""
        for person in pet.surroundings.people:
            speed = math.hypot(*person.velocity[:2])
            if pet.touch or speed < WALKING_M_S or person.only_arms:
                continue
            if abs(person.velocity[2]) > speed / 2:
                continue  # They are bending down to it.
            feet = person.pelvis or person.position
            soon = as_point(np.add(feet, FORESIGHT_S * np.array(person.velocity)))
            if elbow_room(pet.legs.terrain, pet.legs.position, [soon]) < 0:
                cause = f"Somebody was walking into it, at {speed:.1f} m/s."
                return Bid(Urgency.IN_THE_WAY, cause, self._dart(pet, person))
        return None

    def _dart(self, pet: Situation, person: Person) -> Iterator[None]:
        terrain, routes = pet.legs.terrain, pet.legs.routes()
        their_way = list(map(as_point, person.position + THEIR_WAY_S * person.velocity))
        room = np.minimum(elbow_room(terrain, terrain.points, their_way), CLEAR_M)
        pet.legs.go(routes.to(int(np.argmax(room - 0.1 * routes.cost))), RUN_M_S)
        yield from pet.arrive()
