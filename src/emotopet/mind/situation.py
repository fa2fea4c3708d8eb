"""Everything that a behaviour may look at and act on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from emotopet.mind.appraisal import Appraisal
from emotopet.mind.legs import Legs
from emotopet.mind.needs import Needs
from emotopet.mind.stimuli import Stimulus, Words
from emotopet.model.arrays import Point
from emotopet.model.pets import Posture, Thing, Touch


@dataclass(frozen=True)
class Surroundings:
    """What is in the room now. `viewer` is the room camera, which stands in for an unseen owner.

    `speaker` is whichever of the people last spoke to the pet.
    """

    viewer: Point
    people: Sequence[Point] = ()
    things: Sequence[Thing] = ()
    speaker: Point | None = None


@dataclass
class Situation:
    """One pet in one tick. `age_s` counts lived time, so it never jumps."""

    legs: Legs
    needs: Needs
    surroundings: Surroundings
    appraisal: Appraisal = field(default_factory=Appraisal)
    emotions: Mapping[str, float] = field(default_factory=dict)
    age_s: float = 0.0
    dt: float = 0.0
    stimuli: Sequence[Stimulus] = ()
    touch: Touch | None = None

    # What the running behaviour makes of the tick.
    posture: Posture = "stand"
    gaze: Point | None = None
    eaten: dict[str, float] = field(default_factory=dict)  # Share of a bowl, by its id

    @property
    def owner(self) -> Point:
        """Whoever has just spoken to it, or else the nearest person."""
        around = self.surroundings
        nearest = min(around.people, key=self.legs.distance_to, default=around.viewer)
        return around.speaker or nearest

    @property
    def stroked(self) -> bool:
        """Whether a hand is stroking it."""
        return self.touch is not None and self.touch.kind == "stroke"

    def heard(self, *intents: str) -> Words | None:
        """Give what was said in this tick with one of these meanings."""
        said = (s for s in self.stimuli if isinstance(s, Words) and s.intent in intents)
        return next(said, None)

    def wait(self, seconds: float) -> Iterator[None]:
        """Pass ticks until some time has gone by."""
        until = self.age_s + seconds
        while self.age_s < until:
            yield

    def arrive(self) -> Iterator[None]:
        """Pass ticks until the legs have finished walking and turning."""
        while not self.legs.settled:
            yield
