"""Runs segmentation on the simulator's depth, and holds each result beside the truth."""

import math
from dataclasses import dataclass

import numpy as np
from pet_states import cat

from emotopet.mind.legs import Legs
from emotopet.mind.touch import TouchSense
from emotopet.model.percepts import Person
from emotopet.model.sensors import DepthFrame
from emotopet.model.settings import SegmentationSettings, SimulatorSettings
from emotopet.perception.people.segmenter import Segmenter
from emotopet.sim.simulator import Simulator
from emotopet.sim.truth import Truth
from emotopet.space.frames import Frames
from emotopet.space.people import moved

RATE_HZ = 10  # The demo's. A faster camera makes everything here easier.
ON_DESK, ON_FLOOR = (1.75, 0.0, 0.73), (2.0, 0.0, 0.0)


@dataclass
class Sighting:
    t: float
    frame: DepthFrame
    mask: np.ndarray
    people: list[Person]  # In `world`.
    truth: Truth

    @property
    def owner(self):
        return self.truth.people["owner"]

    @property
    def overlap(self):
        """The pixels in both our mask and the true one, and those in either."""
        true = np.zeros_like(self.mask)
        for person in self.truth.people.values():
            true |= person.mask
        return np.count_nonzero(self.mask & true), np.count_nonzero(self.mask | true)

    @property
    def hand_errors(self):
        """From each hand that was reported to the nearest true one."""
        true = [hand for person in self.truth.people.values() for hand in person.hands]
        return [gap(hand.position, true) for person in self.people for hand in person.hands]

    @property
    def hand_misses(self):
        """From each true hand in view to the nearest that was reported."""
        found = [hand for person in self.people for hand in person.hands]
        true = [hand for person in self.truth.people.values() for hand in person.hands]
        return [gap(hand.position, found) for hand in true if hand.visible]

    def match(self, name):
        """Give the reported person nearest to a true one."""
        at = self.truth.people[name].pelvis.position
        return min(self.people, key=lambda one: math.dist(one.position, at), default=None)


def gap(point, parts):
    return min((math.dist(point, part.position) for part in parts), default=math.inf)


def iou(sightings):
    both, either = np.sum([sighting.overlap for sighting in sightings], axis=0)
    return both / either


def ids(sightings):
    return {person.id for sighting in sightings for person in sighting.people}


def watch(scenario, seconds, *, seed=0, rate=RATE_HZ, pet=None, **changes):
    """Yield a sighting for each frame. The camera's pose is given, as `reconstruction` would."""
    settings = SimulatorSettings(scenario=scenario, seed=seed, rate=rate)
    simulator = Simulator(settings, sensors={"depth"}, changes=changes)
    simulator.see_pets([pet or cat(position=ON_DESK if scenario == "desk" else ON_FLOOR)])
    segmenter = Segmenter(SegmentationSettings())
    for t, source, frame in simulator.play(seconds):
        if source == "depth":
            truth = simulator.truth()
            mask, seen = segmenter.see(frame, t)
            segmenter.place(Frames().anchoring(frame.frame, truth.camera_to_world))
            people = [moved(person, truth.camera_to_world) for person in seen.people]
            yield Sighting(t, frame, mask.pixels > 0, people, truth)


class Statue:
    """The sense of touch of a pet that stays where it is, whatever it feels."""

    def __init__(self, pet):
        self._sense = TouchSense(Legs(None, np.array(pet.position), pet.heading))
        self._t = 0.0

    def feel(self, sighting):
        self._sense.feel(sighting.people)
        touch, self._t = self._sense.live(sighting.t - self._t), sighting.t
        return touch and touch.kind
