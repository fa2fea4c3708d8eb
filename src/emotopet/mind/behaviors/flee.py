"""Run from loud noises."""

from collections.abc import Iterator

import numpy as np

from emotopet.mind.behaviors.behavior import Behavior, Bid, Urgency
from emotopet.mind.legs import RUN_M_S
from emotopet.mind.situation import Situation
from emotopet.mind.stimuli import Bang

FAR_ENOUGH_M = 1.2
EFFORT_WEIGHT = 0.15  # Of a metre's run, against a metre more from the noise.
REMOTENESS_WEIGHT = 0.2  # Of a metre from the room camera.
COWER_S = 2.5


class Flee(Behavior):
    """The reflex. It asks no emotion, so it works with the model off."""

    name = "flee"

    def bid(self, pet: Situation) -> Bid | None:
        """Bid on any bang."""
        for bang in pet.stimuli:
            if isinstance(bang, Bang):
                cause = f"Startled by {bang}."
                return Bid(Urgency.REFLEX, cause, self._run(pet, bang), renews=True)
        return None

    def _run(self, pet: Situation, bang: Bang) -> Iterator[None]:
        # A noise with no direction might be anywhere, so it just gets away from where it was.
        danger = pet.legs.position if bang.source is None else np.array(bang.source)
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
        pet.posture, pet.gaze = "cower", bang.source
        yield from pet.wait(COWER_S)
