"""One pet's mind, put together."""

from collections.abc import Callable, Mapping, Sequence

from emotopet.mind.arbiter import Arbiter
from emotopet.mind.behaviors.answer import Answer
from emotopet.mind.behaviors.approach import Approach
from emotopet.mind.behaviors.eat import Eat
from emotopet.mind.behaviors.flee import Flee
from emotopet.mind.behaviors.puzzle import Puzzle
from emotopet.mind.behaviors.sleep import Sleep
from emotopet.mind.behaviors.stay import Stay
from emotopet.mind.behaviors.wander import Wander
from emotopet.mind.emotions.model import EmotionModel, Unfeeling, active_emotion
from emotopet.mind.emotions.ushida import Ushida
from emotopet.mind.legs import Legs
from emotopet.mind.needs import Needs
from emotopet.mind.situation import Situation, Surroundings
from emotopet.mind.stimuli import Stimulus, Talk
from emotopet.mind.touch import TouchSense
from emotopet.model.arrays import as_point
from emotopet.model.pets import PetState
from emotopet.model.settings import PetSettings
from emotopet.model.timing import random_stream

BEHAVIORS = (Flee, Stay, Approach, Puzzle, Answer, Eat, Sleep, Wander)
EMOTION_MODELS: dict[str, Callable[[], EmotionModel]] = {"ushida": Ushida, "off": Unfeeling}


class Pet:
    """Appraises what happens, feels, decides and moves, in that order."""

    def __init__(self, settings: PetSettings, legs: Legs, surroundings: Surroundings) -> None:
        self.name = settings.name
        self.legs = legs
        self.touch_sense = TouchSense(legs)
        self._settings = settings
        self._now = Situation(legs, Needs(settings.hunger, settings.fatigue), surroundings)
        self._emotions = EMOTION_MODELS[settings.emotion_model]()
        self._arbiter = Arbiter(
            [kind(random_stream(settings.seed, settings.name, kind.name)) for kind in BEHAVIORS]
        )

    @property
    def eaten(self) -> Mapping[str, float]:
        """The share of each bowl that it ate in the last tick, by the bowl's id."""
        return self._now.eaten

    def live(self, dt: float, surroundings: Surroundings, stimuli: Sequence[Stimulus]) -> PetState:
        """Live through one tick."""
        now = self._now
        known = {thing.id for thing in now.surroundings.things}
        events = [stimulus.event for stimulus in stimuli if not isinstance(stimulus, Talk)]
        events += ["new_thing" for thing in surroundings.things if thing.id not in known]
        now.age_s += dt
        now.dt, now.surroundings, now.stimuli, now.eaten = dt, surroundings, stimuli, {}
        now.touch = self.touch_sense.live(dt)

        now.needs.live(dt, speed=self.legs.speed, asleep=now.posture == "sleep")
        now.appraisal.fade(dt)
        for event in events:
            now.needs.notice()
            now.appraisal.judge(event)
        if now.stroked:
            now.appraisal.judge("stroking")
        now.emotions = self._emotions.update(now.needs.levels() | now.appraisal.factors, dt)
        self._arbiter.act(now)
        self.legs.advance(dt)
        return self._state()

    def _state(self) -> PetState:
        return PetState(
            name=self.name,
            species=self._settings.species,
            position=as_point(self.legs.position),
            heading=self.legs.heading,
            speed=self.legs.speed,
            airborne=False,
            posture=self._now.posture,
            gaze=self._now.gaze,
            behavior=self._arbiter.behavior,
            cause=self._arbiter.cause,
            emotion=active_emotion(self._now.emotions),
            emotions=self._now.emotions,
            needs=self._now.needs.levels(),
            path=tuple(map(as_point, self.legs.path)),
            touch=self._now.touch,
        )
