"""Chooses one behaviour at a time."""

from collections.abc import Sequence

from emotopet.mind.behaviors.behavior import Behavior, Bid
from emotopet.mind.situation import Situation


class Arbiter:
    """Runs the most urgent bid to its end, unless a more urgent one comes. Earlier wins a tie."""

    def __init__(self, behaviors: Sequence[Behavior]) -> None:
        self._behaviors = behaviors
        self._running: Bid | None = None
        self.behavior = ""
        self.cause = ""

    def act(self, pet: Situation) -> None:
        """Take bids, and run the winner for one tick."""
        bids = [(behavior.name, bid) for behavior in self._behaviors if (bid := behavior.bid(pet))]
        name, best = max(bids, key=lambda named: named[1].urgency)
        if self._running is None or best.urgency + best.renews > self._running.urgency:
            self._running, self.behavior, self.cause = best, name, best.cause
            pet.legs.stop()
            pet.posture, pet.gaze = "stand", None
        try:
            next(self._running.steps)
        except StopIteration:
            self._running = None
