"""Chooses one behaviour at a time."""

from collections.abc import Sequence

from emotopet.mind.behaviors.behavior import Behavior, Bid
from emotopet.mind.situation import Situation
from emotopet.model.pets import Claim

COMMITMENT = 0.05  # Added to the running bid. It is more than any other of its urgency can outbid.


class Arbiter:
    """Runs the highest bid to its end, unless a more urgent one comes."""

    def __init__(self, behaviors: Sequence[Behavior]) -> None:
        self._behaviors = behaviors
        self._running: Bid | None = None
        self.behavior = ""
        self.cause = ""
        self.claims: tuple[Claim, ...] = ()

    def act(self, pet: Situation) -> None:
        """Take bids, and run the winner for one tick."""
        bids = {each.name: bid for each in self._behaviors if (bid := each.bid(pet))}
        name, best = max(bids.items(), key=lambda named: named[1].value)
        running = self._running
        if (
            running is None
            or best.value + 2 * COMMITMENT * best.renews > running.value + COMMITMENT
        ):
            running, self.behavior, self.cause = best, name, best.cause
            pet.legs.stop()
            pet.posture, pet.gaze = "stand", None
        losers = (Claim(n, bid.value, bid.cause) for n, bid in bids.items() if n != self.behavior)
        self.claims = (
            Claim(self.behavior, running.value + COMMITMENT, self.cause),
            *sorted(losers, key=lambda claim: -claim.value),
        )
        self._running = None if next(running.steps, "ended") else running
