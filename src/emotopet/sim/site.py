"""One place, with a scenario being acted in it."""

import math
from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path

import numpy as np

from emotopet.model.errors import InputError
from emotopet.model.figures import PosedFigure
from emotopet.model.interventions import EVERYTHING, Intervention
from emotopet.model.settings import SimulatorSettings
from emotopet.model.sky import Sky
from emotopet.sim import sounds
from emotopet.sim.avatar import Avatar
from emotopet.sim.cards import NOWHERE_ADVICE, Cards
from emotopet.sim.decorator import Decorator
from emotopet.sim.markers import Marker
from emotopet.sim.performance import Performance
from emotopet.sim.readings import Reading
from emotopet.sim.room import Room
from emotopet.sim.scenario import OWNER, Scenario
from emotopet.sim.stage import Stage

SETTLE_S = 0.1


def frame_at(t: float, rate_hz: float) -> int:
    """Give the number of the newest frame at a time."""
    # A caller that adds up frame periods can fall short of one by a rounding error.
    return math.floor(t * rate_hz + 1e-6)


class Site(ABC):
    """Its furniture is kept in any `file`. A kind of site adds the way in which it is sensed.

    Others set the `sky` under which it may be filmed.
    """

    cards: Cards
    performance: Performance

    def __init__(
        self, scenario: Scenario, room: Room, settings: SimulatorSettings, file: Path | None
    ) -> None:
        self.scenario, self.stage = scenario, Stage(scenario, room)
        self.sky: Sky | None = None
        self.decorator = Decorator(self.stage, file)
        self._settings, self._to_world = settings, room.to_world
        self._pieces = set(self.stage.pieces.values())
        self._rearranged_at: float | None = None
        self._next_frame = 0

    @abstractmethod
    def advance(self, t: float) -> list[Reading]:
        """Give all that has become available by time `t`, in order."""

    @abstractmethod
    def pass_unseen(self, t: float) -> None:
        """Go on to time `t`, with nobody there to sense it."""

    @abstractmethod
    def arrive(self) -> None:
        """Take it that the pets have just come."""

    def figures(self) -> list[PosedFigure]:
        """Give those who are here, for those who draw it."""
        return [
            PosedFigure(name, b.scale, b.girth, b.jumper, person.doing, self._to_world @ bones)
            for name, person in self.performance.people.items()
            if (b := person.build) and (bones := person.bones()) is not None
        ]

    def intervene(self, intervention: Intervention) -> bool:
        """Act on an intervention, and say whether that leaves nothing for the core to do."""
        performance, action = self.performance, intervention.action
        if self.decorator.arrange(intervention):
            self._rearranged_at = math.inf  # Until the next `advance`, which may be much later.
            return intervention.what != EVERYTHING
        if action == "feed" and not intervention.what:
            return performance.feed()
        if action == "call":  # A name that the owner cannot say goes straight to the pet.
            return (
                sounds.pronounceable(intervention.name) and performance.say(intervention.name) > 0
            )
        if action == "say":
            return performance.say(intervention.what) > 0
        if action == "clap":
            performance.clap()
        elif action == "stroke" and self.stage.pet:
            self._avatar.stroke(intervention.duration)
        elif action == "swipe" and self.stage.pet:
            self._avatar.swipe()
        else:
            return False
        return True

    def _begin(self, cards: Cards, performance: Performance) -> None:
        """Lay the first cards, and raise the curtain."""
        self.cards, self.performance = cards, performance
        self._avatar = Avatar(performance.people[OWNER])
        where = f"{self._settings.scenario}: "
        steps = (step for role in self.scenario.roles.values() for step in role.script)
        if any(step.put for step in steps) and not len(cards.spots):
            raise InputError(
                f"{where}the camera could read a card nowhere on the floor. {NOWHERE_ADVICE}"
            )
        for kind, at in self.scenario.cards.items():
            cards.put_checked(kind, np.array(at), where=where)

    def _due_frame(self, t: float) -> int | None:
        """Give the newest frame that has fallen due, if any has."""
        if self._rearranged_at is not None:
            self._rearranged_at = min(self._rearranged_at, t)
        frame = frame_at(t, self._settings.rate)
        if frame < self._next_frame:
            return None
        self._next_frame = frame + 1
        return frame

    def _settles(self, t: float) -> bool:
        """Take in a player's changes to the furniture, once they stop, and say if that is now."""
        # Several often come together, as when a layout is loaded.
        if self._rearranged_at is None or t - self._rearranged_at <= SETTLE_S:
            return False
        self._rearranged_at = None
        self.decorator.save()
        before, self._pieces = self._pieces, set(self.stage.pieces.values())
        for person in self.performance.people.values():
            person.interrupt(partial(person.make_room, before ^ self._pieces))
        return True

    def _markers(self) -> dict[str, Marker]:
        here = {name: marker for name, marker in self.stage.markers.items() if not marker.away}
        return here | {str(kind): card for kind, card in self.cards.lying.items()}
