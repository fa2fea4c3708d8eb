"""A scenario as it is acted out: the owner follows the script and answers interventions."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from emotopet.model.arrays import Floats
from emotopet.model.errors import InputError
from emotopet.model.timing import random_stream
from emotopet.sim import figure, sounds
from emotopet.sim.cards import Cards
from emotopet.sim.figure import Stance
from emotopet.sim.floor_plan import FloorPlan
from emotopet.sim.microphones import SAMPLE_RATE, Microphones
from emotopet.sim.owner import Owner, Task
from emotopet.sim.room import Room
from emotopet.sim.scenario import Scenario, Step

LEAST_ROUND_S = 1.0  # Of a repeating script.
CLAP_SWING_S = 0.15  # For the hands to meet; they take twice as long to part.
CLAP_GAP_S = 0.45
BANG_HEIGHT_M = 1.0
GLANCE_RAD = 0.35  # The head turns this far to one side and then the other,
GLANCE_S = 1.0  # taking this long,
GLANCE_PERIOD_S = 11.0  # and rests in between.


class Performance:
    """What the owner does and what is heard. `problem` is why the last words went unsaid."""

    def __init__(
        self, scenario: Scenario, room: Room, plan: FloorPlan, cards: Cards, seed: int
    ) -> None:
        self._scenario, self._room = scenario, room
        self._chance = random_stream(seed, "simulator", "sounds")
        self.microphones = Microphones(room.camera.pose, random_stream(seed, "simulator", "hiss"))
        chance = random_stream(seed, "simulator", "owner")
        self._owner = Owner(room, plan, cards, chance, self._script().__next__)
        self._clapped = -math.inf
        self._feeding = False
        self.problem: str | None = None
        # Finds out at the start, and not at the first call, whether the owner has a voice.
        self._speech("hello")

    def advance(self, t: float) -> None:
        """Act until time `t`."""
        self._owner.advance(t)

    def bones(self) -> Floats | None:
        """Give the owner's pose, or None if out of the room."""
        stance, now = self._owner.stance, self._owner.now
        if stance is None:
            return None
        since = (now - self._clapped) / CLAP_SWING_S
        clapping = max(1 + since if since < 0 else 1 - since / 2, 0)
        sway = math.sin(math.tau * now / GLANCE_PERIOD_S) * GLANCE_PERIOD_S / math.pi / GLANCE_S
        glance = GLANCE_RAD * math.sin(math.pi / 2 * min(max(sway, -1), 1))
        return figure.skeleton(replace(stance, clapping=clapping, glance=glance))

    def feed(self) -> bool:
        """Send the owner to put down food, unless already on the way."""
        if not self._feeding and self._owner.can_put("food"):
            self._feeding = True
            self._owner.interrupt(partial(self._owner.put, "food", self._fed))
        return self._feeding

    def say(self, text: str) -> float:
        """Speak at once, and give how many seconds it takes: 0 if it cannot be said."""
        wave = self._speech(text)
        if wave is None:
            return 0.0
        self.microphones.play(self._owner.now, wave, figure.head(self._body()), source="voice")
        return len(wave) / SAMPLE_RATE

    def clap(self) -> None:
        """Clap once, as soon as the hands can meet."""
        self._clapped = self._owner.now + CLAP_SWING_S
        hands = figure.hands(self._body(clapping=1.0)).mean(axis=0)
        self.microphones.play(self._clapped, sounds.clap(self._chance), hands)

    def _fed(self) -> None:
        self._feeding = False

    def _speech(self, text: str) -> Floats | None:
        try:
            wave = sounds.speech(text, self._scenario.voice)
        except InputError as error:
            self.problem = str(error)
            return None
        self.problem = None
        return wave

    def _body(self, clapping: float = 0.0) -> Floats:
        """Pose the owner, who is heard from the door when out of the room."""
        stance = self._owner.stance or Stance(*self._room.door, heading=0.0)
        return figure.skeleton(replace(stance, clapping=clapping))

    def _script(self) -> Iterator[Task]:
        owner = self._owner
        while True:
            began = owner.now
            for step in self._scenario.script:
                yield partial(owner.wait_until, began + step.at)
                yield from self._tasks(step)
            rest = LEAST_ROUND_S if self._scenario.repeat else math.inf
            yield partial(owner.wait_until, began + rest)

    def _tasks(self, step: Step) -> Iterator[Task]:
        """Sounds are made here and not in a task, so that an interruption never repeats one."""
        owner = self._owner
        if step.walk:
            yield partial(owner.walk_to, step.walk)
        elif step.sit:
            yield partial(owner.sit_on, step.sit)
        elif step.put:
            yield partial(owner.put, step.put)
        elif step.leave:
            yield owner.leave
        elif step.wait:
            yield partial(owner.wait_until, owner.now + step.wait)
        elif step.say:
            yield partial(owner.wait_until, owner.now + self.say(step.say))
        elif step.bang:
            named = self._room.places.get(step.bang) or self._room.furniture.get(step.bang)
            source = np.array([*(named.at if named else self._room.door), BANG_HEIGHT_M])
            self.microphones.play(owner.now, sounds.bang(self._chance), source)
        for _ in range(step.clap or 0):
            self.clap()
            yield partial(owner.wait_until, owner.now + CLAP_GAP_S)
