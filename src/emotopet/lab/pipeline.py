"""The graph's stages joined directly, with no network and no clock."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from emotopet.lab.rigs import Rig, S
from emotopet.lab.trace import Trace
from emotopet.life.household import Household
from emotopet.model import settings
from emotopet.model.percepts import Utterance
from emotopet.model.sensors import AudioChunk, ColorFrame, DepthFrame, Transform
from emotopet.perception.markers import MarkerFinder
from emotopet.perception.people.segmenter import Segmenter
from emotopet.perception.room.reconstructor import Reconstructor, Room
from emotopet.perception.sound.localizer import SoundLocalizer
from emotopet.perception.speech.recognizer import SpeechRecognizer
from emotopet.render.view import View
from emotopet.space.frames import Frames

T = TypeVar("T")


class Pipeline:
    """The stages that a rig has. Each result goes where its topic would take it, and to a trace."""

    def __init__(self, rig: Rig, *, drawing: bool) -> None:
        def stage(kind: type[S], build: Callable[[S], T]) -> T | None:
            chosen = rig.settings(kind)
            return build(chosen) if chosen else None

        self._segmenter = stage(settings.SegmentationSettings, Segmenter)
        self._reconstructor = stage(settings.ReconstructionSettings, Reconstructor)
        self._marker_finder = stage(settings.MarkerSettings, MarkerFinder)
        self._localizer = stage(settings.SoundSettings, SoundLocalizer)
        self._recognizer = stage(settings.SpeechSettings, lambda s: SpeechRecognizer(s, lazy=True))
        self._household = stage(settings.PetSettings, Household)
        self._view = stage(settings.RendererSettings, View) if drawing else None
        self._frames = Frames()

    @property
    def problems(self) -> list[str]:
        """What now keeps any stage from its work."""
        stages = (self._reconstructor, self._recognizer, self._household)
        return [stage.problem for stage in stages if stage and stage.problem]

    def place(self, transforms: Sequence[Transform]) -> None:
        """Take in a tf message."""
        self._frames.add(transforms)
        for stage in (self._reconstructor, self._household, self._view):
            if stage:
                stage.place(transforms)

    def see_depth(self, t: float, frame: DepthFrame, trace: Trace) -> None:
        """Take in a depth frame."""
        if self._view:
            self._view.see_depth(frame)
        if self._reconstructor:
            self._see_room(t, self._reconstructor.see_depth(frame, t), trace)
        if self._segmenter:
            mask, people = self._segmenter.see(frame, t)
            if self._reconstructor:
                self._see_room(t, self._reconstructor.see_mask(mask, t), trace)
            trace.people(t, people, self._frames.camera_to_world(people.frame))
            if self._household:
                self._household.see_people(people)

    def see_color(self, t: float, frame: ColorFrame, trace: Trace) -> None:
        """Take in a colour frame."""
        if self._view:
            self._view.see_color(frame)
        if self._marker_finder and (markers := self._marker_finder.see(frame, t)):
            trace.markers(t, markers, self._frames.camera_to_world(markers.frame))
            if self._household:
                self._household.see_markers(markers)

    def hear(self, t: float, chunk: AudioChunk, trace: Trace) -> None:
        """Take in audio."""
        if self._recognizer:
            self._understand(t, self._recognizer.hear(chunk), trace)
        for sound in self._localizer.hear(chunk) if self._localizer else ():
            trace.sound(t, sound)
            if self._household:
                self._household.hear_sound(sound)
        if self._household and self._household.startled:
            self.think(t, trace)

    def think(self, t: float, trace: Trace) -> None:
        """Tick the core."""
        if not self._household:
            return
        scene = self._household.step(t)
        trace.pets(t, scene.pets)
        if self._recognizer:
            self._recognizer.know_names([pet.name for pet in scene.pets])
        if self._view:
            self._view.see_pets(scene.pets, t)
            self._view.see_things(scene.things)

    def draw(self, t: float) -> ColorFrame | None:
        """Draw the view, if there is an image to draw over."""
        return self._view.draw(t) if self._view else None

    def finish(self, t: float, trace: Trace) -> None:
        """Take in what was still being said at the end."""
        if self._recognizer:
            self._understand(t, self._recognizer.finish(), trace)

    def _see_room(self, t: float, room: Room | None, trace: Trace) -> None:
        if room:
            self.place(room.transforms)
            trace.room(t, room.camera_to_world, room.surfaces)
            if self._household:
                self._household.see_surfaces(room.surfaces)

    def _understand(self, t: float, utterances: list[Utterance], trace: Trace) -> None:
        for utterance in utterances:
            trace.speech(t, utterance)
            if self._household:
                self._household.hear_speech(utterance)
