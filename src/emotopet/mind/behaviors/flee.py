"""Run from loud noises, or from gestures that are too sudden."""

from collections.abc import Iterator

import numpy as np

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.legs import RUN_M_S
from emotopet.mind.situation import Situation
from emotopet.mind.stimuli import Fright

FAR_ENOUGH_M = 1.2
EFFORT_WEIGHT = 0.15  # Of a metre's run, against a metre more from the danger.
REMOTENESS_WEIGHT = 0.2  # Of a metre from the room camera.
COWER_S = 2.5


class Flee(Behavior):
    """The reflex. It asks no emotion, so it works with the model off."""

    name = "flee"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid on any bang or lunge."""
        for fright in pet.stimuli:
            if isinstance(fright, Fright):
                cause = f"Startled by {fright}."
                return Bid(Urgency.REFLEX, cause, self._run(pet, fright), renews=True)
        return None

    def _run(self, pet: Situation, fright: Fright) -> Iterator[None]:
        # A noise with no direction might be anywhere, so it just gets away from where it was.
        danger = pet.legs.position if fright.source is None else np.array(fright.source)
        routes, places = pet.legs.routes(), pet.legs.terrain.points
        gain = np.linalg.norm(places - danger, axis=1) - pet.legs.distance_to(danger)
        safety = np.minimum(gain, FAR_ENOUGH_M) + pet.legs.terrain.clearance
        # It hides, but not so far from company that nobody could see it.
        remoteness = np.linalg.norm(places - pet.surroundings.viewer, axis=1)
        safety -= REMOTENESS_WEIGHT * remoteness
        refuge = np.argmax(safety - EFFORT_WEIGHT * routes.cost)
        pet.legs.go(routes.to(int(refuge)), RUN_M_S)
        yield from pet.arrive()

        pet.legs.stop()
        pet.legs.face(danger)
        pet.posture, pet.gaze = "cower", fright.source
        yield from pet.wait(COWER_S)
