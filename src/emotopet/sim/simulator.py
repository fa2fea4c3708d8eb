"""A furnished room with an owner, as a Kinect would see and hear it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from emotopet.model.arrays import Floats, Point, as_point
from emotopet.model.errors import InputError
from emotopet.model.interventions import Intervention
from emotopet.model.pets import ThingKind
from emotopet.model.sensors import NS_PER_S, AudioChunk, ColorFrame, DepthFrame, Source
from emotopet.model.settings import SimulatorSettings
from emotopet.model.timing import random_stream
from emotopet.render.scenery import Drawable
from emotopet.render.scenery_views import Actor
from emotopet.sim import building, figure
from emotopet.sim.cards import Cards
from emotopet.sim.floor_plan import FloorPlan
from emotopet.sim.kinect import Kinect
from emotopet.sim.performance import Performance
from emotopet.sim.scenario import read_scenario
from emotopet.sim.solids import Solid, model
from emotopet.space.transforms import inverted, placed, transformed


class Reading(NamedTuple):
    """One sensor's data, and when it became available."""

    t: float
    source: Source
    value: DepthFrame | ColorFrame | AudioChunk


@dataclass(frozen=True)
class TrueOwner:
    """The middle of the owner's pelvis, head, left hand and right hand."""

    pelvis: Point
    head: Point
    hands: tuple[Point, ...]


@dataclass(frozen=True, eq=False)
class Truth:
    """What perception ought to find. `owner` is None while out of the room.

    All is in `world`: on the floor under the camera, with x along its heading.
    """

    camera_to_world: Floats
    room_to_world: Floats
    owner: TrueOwner | None
    cards: Mapping[ThingKind, Point]
    solids: tuple[Solid, ...]


class Simulator:
    """Turns simulated time into raw sensor data."""

    def __init__(self, settings: SimulatorSettings) -> None:
        self._settings = settings
        self.scenario, room = read_scenario(settings.scenario)
        camera, plan = room.camera, FloorPlan(room)
        self._kinect = Kinect(camera, building.scenery(room))
        self._cards = Cards(plan, self._kinect)
        self._performance = Performance(self.scenario, room, plan, self._cards, settings.seed)
        self._lay_cards()

        self._body = Drawable(model(figure.solids()))
        self._to_world = inverted(placed((*camera.at[:2], 0), math.radians(camera.heading)))
        self._camera_to_world = self._to_world @ camera.pose
        self._solids = tuple(solid.moved(self._to_world) for solid in building.solids(room))
        self._now = 0.0
        self._next_frame = 0

    @property
    def problem(self) -> str | None:
        """Why the owner cannot speak, with the cure."""
        return self._performance.problem

    def advance(self, t: float) -> list[Reading]:
        """Give all that has become available by time `t`, in order.

        Audio is gapless. Of the frames that have fallen due, only the newest pair is drawn.
        """
        t = self._now = max(t, self._now)
        readings: list[Reading] = []
        rate = self._settings.rate
        # A caller that adds up frame periods can fall short of one by a rounding error.
        frame = math.floor(t * rate + 1e-6)
        if frame >= self._next_frame:
            self._next_frame = frame + 1
            when = min(frame / rate, t)
            self._performance.advance(when)
            chance = random_stream(self._settings.seed, "simulator", "depth", str(frame))
            pair = self._kinect.capture(round(frame / rate * NS_PER_S), self._actors(), chance)
            readings += [Reading(when, "depth", pair[0]), Reading(when, "color", pair[1])]
        self._performance.advance(t)
        heard = self._performance.microphones.record(t)
        readings += [Reading(when, "audio", chunk) for when, chunk in heard]
        return sorted(readings, key=lambda reading: reading.t)

    def intervene(self, intervention: Intervention) -> bool:
        """Have the owner act on an intervention, and say whether that is possible."""
        match intervention.action:
            case "feed":
                return self._performance.feed()
            case "call":
                return self._performance.say(intervention.name) > 0
            case "clap":
                self._performance.clap()
                return True
        return False  # A message can carry any word.

    def truth(self) -> Truth:
        """Give the true state at the time last advanced to. Only tests may look."""
        owner = None
        if (bones := self._performance.bones()) is not None:
            bones = self._to_world @ bones
            owner = TrueOwner(
                as_point(bones[figure.Bone.CHEST, :3, 3]),
                as_point(figure.head(bones)),
                tuple(map(as_point, figure.hands(bones))),
            )
        lying = self._cards.lying.items()
        laid = {kind: as_point(transformed(self._to_world, at)) for kind, at in lying}
        return Truth(self._camera_to_world, self._to_world, owner, laid, self._solids)

    def _lay_cards(self) -> None:
        name, cards = self._settings.scenario, self._cards
        advice = "Bring the camera nearer to open floor, or tilt it down."
        if any(step.put for step in self.scenario.script) and not len(cards.spots):
            raise InputError(f"{name}: the camera could read a card nowhere on the floor. {advice}")
        for kind, at in self.scenario.cards.items():
            spot = np.array(at)
            if not (cards.suits(spot[None])[0] and cards.legible(kind, spot)):
                nearby = cards.spots[np.linalg.norm(cards.spots - spot, axis=1).argsort()]
                if (good := next((s for s in nearby if cards.legible(kind, s)), None)) is not None:
                    advice = f"The nearest good spot is {good.round(3).tolist()}."
                raise InputError(
                    f"{name}: cards.{kind} is too near furniture, or where the camera cannot read "
                    f"it. {advice}"
                )
            cards.put(kind, spot)

    def _actors(self) -> list[Actor]:
        actors = self._cards.actors()
        if (bones := self._performance.bones()) is not None:
            actors.append(Actor(self._body, bones, figure.capsules(bones)))
        return actors
