"""Furnished places with people in them, as raw sensor data or as percepts."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from emotopet.model.arrays import Floats
from emotopet.model.errors import InputError
from emotopet.model.figures import PosedFigure
from emotopet.model.furniture import Piece
from emotopet.model.interventions import Intervention
from emotopet.model.pets import PetState, Thing
from emotopet.model.room import Surfaces
from emotopet.model.sensors import AudioChunk, Source
from emotopet.model.settings import SimulatorSettings
from emotopet.model.sky import Sky
from emotopet.sim import kinect, sounds
from emotopet.sim.known import KnownSite
from emotopet.sim.reactions import Watching
from emotopet.sim.readings import Reading
from emotopet.sim.scenario import read_scenario
from emotopet.sim.script import HOME, place_named, unmovable
from emotopet.sim.sensed import SensedSite
from emotopet.sim.site import Site, frame_at
from emotopet.sim.stand_in import estimated_style
from emotopet.sim.truth import Truth
from emotopet.space.frames import Frames
from emotopet.space.transforms import inverted

ALL_SENSORS: tuple[Source, ...] = get_args(Source)


class Simulator:
    """Turns simulated time into readings, of the scenario's own place or of one that is visited.

    `sources` are those of the chosen `sensors` that the scenario has. `changes` take the place of
    its own keys. A `live` one lights its room more plainly, so as not to keep the graph waiting.
    Its furniture is kept in any `file`. If it is `filmed`, it also gives pictures for a video.
    """

    def __init__(  # noqa: PLR0913
        self,
        settings: SimulatorSettings,
        *,
        sensors: Collection[Source] = ALL_SENSORS,
        changes: Mapping[str, object] | None = None,
        live: bool = False,
        file: Path | None = None,
        filmed: bool = False,
    ) -> None:
        self.settings, self._live, self._filmed = settings, live, filmed
        style = (
            estimated_style(Path(settings.style_from)) if settings.style_from else settings.style
        )
        changes = {**(changes or {}), **({"style": style} if style else {})}
        scenario, room = read_scenario(settings.scenario, changes)
        self.scenario = scenario
        self._own: Site = (
            KnownSite(scenario, room, settings, file, filmed=filmed)
            if scenario.percepts
            else SensedSite(
                scenario, room, settings, file, sensors=sensors, live=live, filmed=filmed
            )
        )
        self._here: Site = self._own
        self.watching = Watching(scenario.reactions)
        self.sources = self._own.sources if isinstance(self._own, SensedSite) else []
        self._perceived: dict[str, Reading] = {}  # The newest map of a room that has sensors.
        self._visited_ids: set[int] = set()
        self._pets: Sequence[PetState] = ()
        self._attended = ""  # The pet that the owner was last asked to touch.
        self._awake = self._restating = False
        self._now = 0.0
        self._next_frame = 0

    @property
    def place(self) -> str:
        """Where the owner and the pets are."""
        return self._here.stage.room.name or HOME

    @property
    def visiting(self) -> bool:
        """Whether that is not the scenario's own place."""
        return self._here is not self._own

    @property
    def problem(self) -> str | None:
        """Why the last step could not be acted, or the furniture kept."""
        return self._here.performance.problem or self._own.decorator.problem

    @property
    def furniture(self) -> tuple[Thing, ...]:
        """The pieces that stand in the scenario's own room, for those who draw it."""
        return self._own.decorator.things

    def figures(self) -> list[PosedFigure]:
        """Give those who are with the pets, for those who draw them."""
        return self._here.figures()

    def play(self, seconds: float | None = None) -> Iterator[Reading]:
        """Go on to some time, or to the scenario's end, with no frame skipped."""
        rate = self.settings.rate
        last = frame_at(self.scenario.seconds if seconds is None else seconds, rate)
        while self._next_frame <= last:
            yield from self.advance(self._next_frame / rate)

    def advance(self, t: float) -> list[Reading]:
        """Give all that has become available by time `t`, in order.

        Audio is gapless. Of the frames that have fallen due, only the newest are drawn.
        """
        t = self._now = max(t, self._now)
        self._next_frame = frame_at(t, self.settings.rate) + 1
        own, here = self._own, self._here
        if self.scenario.reactions:
            for words in self.watching.words(t, self._pets, here.stage):
                here.performance.say(words)
        readings = here.advance(t)
        if here is not own:
            own.pass_unseen(t)
        if self._restating and all(each.source != "surfaces" for each in readings):
            readings += self._restated()
        self._restating = False
        # The core refuses most requests until it has a pet.
        while own.performance.asked and self._awake:
            asked = own.performance.asked.popleft()
            if asked.action == "travel":
                self.travel(asked.what)
            readings.append(Reading(t, "travel" if asked.action == "travel" else "ask", asked))
        return readings

    def see_pets(self, pets: Sequence[PetState], frames: Frames | None = None) -> None:
        """Show people the pets, as a headset would.

        `frames` says where perception has put the pets' `world`. Without it, that is the true one.
        """
        self._pets, here = pets, self._here
        if pets:
            self._awake = True
            found = frames and isinstance(here, SensedSite) and partial(_to_room, here, frames)
            here.stage.see_pet(min(pets, key=lambda pet: pet.name != self._attended), found or None)

    def see_sky(self, sky: Sky | None) -> None:
        """Take in the light and the weather in which to film."""
        self._here.sky = sky

    def see_surfaces(self, surfaces: Surfaces) -> None:
        """Keep the map that perception makes of home, for the return."""
        if not surfaces.place.name:
            self._keep(Reading(0.0, "surfaces", surfaces))

    def see_furniture(self, pieces: Sequence[Piece]) -> None:
        """Keep the furniture that perception finds at home, likewise."""
        if self._visited_ids.isdisjoint(piece.id for piece in pieces):
            self._keep(Reading(0.0, "furniture", list(pieces)))

    def restate(self) -> None:
        """Give the present map again, for a listener that may have been handed an older one."""
        self._restating = bool(self._visited_ids)

    def travel(self, place: str) -> None:
        """Take the owner and the pets somewhere. The scenario's own script goes on without them."""
        own, scenario = self._own, self.scenario
        if place == self.place:
            return
        if place == (own.stage.room.name or HOME):
            self._here, self._restating = own, isinstance(own, SensedSite)
            own.arrive()
            return
        owner: dict[str, object] = {
            "percepts": True,
            "height": scenario.height,
            "style": scenario.style,
        }
        if self._live and not (scenario.start or scenario.script):  # The owner is in a headset.
            owner |= {"start": None, "script": ()}
        self._here = site = KnownSite(
            *read_scenario(place_named(place), owner),
            self.settings,
            began_s=self._now,
            mounted=own.mountings if isinstance(own, SensedSite) else None,
            filmed=self._filmed,
        )
        self._visited_ids |= {piece.id for piece in site.map[1]}

    def intervene(self, intervention: Intervention) -> bool:
        """Act on an intervention, and say whether that leaves nothing for the core to do."""
        if intervention.action == "travel":
            self.travel(intervention.what)
            return True
        if self.visiting and self._here.decorator.concerns(intervention):
            raise InputError(unmovable(self._own.stage.room.name))
        if intervention.action in {"stroke", "swipe"}:
            self._attended = intervention.name
        return self._here.intervene(intervention)

    def speak(self, audio: AudioChunk) -> None:
        """Have the owner say what a player has recorded."""
        if not isinstance(self._here, SensedSite):
            raise InputError(sounds.NO_MICROPHONES)
        self._here.performance.speak(sounds.recorded(audio))

    def truth(self) -> Truth:
        """Give the true state at the time last advanced to. Only tests and benchmarks may look."""
        if not isinstance(self._own, SensedSite):
            raise TypeError("A scenario of percepts gives the truth already.")
        return self._own.truth()

    def _keep(self, reading: Reading) -> None:
        if isinstance(self._own, SensedSite):
            self._perceived[reading.source] = reading
            # Perception may finish a map after the pets have left.
            self._restating |= self.visiting

    def _restated(self) -> list[Reading]:
        t = self._now
        if isinstance(self._here, KnownSite):
            surfaces, pieces = self._here.map
            return [Reading(t, "surfaces", surfaces), Reading(t, "furniture", pieces)]
        kept = {"furniture": Reading(t, "furniture", []), **self._perceived}
        return [reading._replace(t=t) for reading in kept.values()]


def _to_room(site: SensedSite, frames: Frames) -> Floats | None:
    found = frames.camera_to_world(kinect.FRAME)
    return None if found is None else site.kinect.pose @ inverted(found)
