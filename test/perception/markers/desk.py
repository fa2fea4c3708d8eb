"""A card on the simulated desk, about a metre from whichever camera reads it."""

import numpy as np
from perception.markers.photos import degrees_between, pose_of

from emotopet.model.settings import MarkerSettings, SimulatorSettings
from emotopet.perception.markers.tracker import MarkerTracker
from emotopet.sim import kinect
from emotopet.sim.simulator import Simulator
from emotopet.space.frames import Frames

HEADSET = {"headset": {}, "script": [{"look": "card"}]}
BENT_HEADSET = HEADSET | {"headset": {"distortion": [-0.2, 0.05, 0.001, -0.001, 0]}}
ROOM_CAMERA = {"camera": "arms", "script": []}


def sightings(changes, seed, seconds):
    """Give the range, and the errors in `world` in metres and degrees, of each sighting.

    The depth camera is given its true place, so that the errors are the markers' alone.
    """
    random = np.random.default_rng(seed)
    at = [random.uniform(1.68, 1.85), random.uniform(1.5, 1.56), 0.73]
    card = {"id": seed % 3, "at": at, "heading": random.uniform(-180, 180)}
    sim = Simulator(
        SimulatorSettings(scenario="desk", seed=seed, rate=5),
        sensors={"left", "right", "tf", "tf_static"} if "headset" in changes else {"color"},
        changes=changes | {"markers": {"card": card}},
    )
    tracker, frames, found = MarkerTracker(MarkerSettings()), Frames(), []
    frames.add(frames.anchoring(kinect.FRAME, sim.truth().camera_to_world))
    truth = sim.truth().markers["card"]
    for t, source, value in sim.play(seconds):
        if source in {"tf", "tf_static"}:
            tracker.place(value)
            frames.add(value)
        elif look := tracker.see(source, value, t):
            for marker in look.markers:
                pose = frames.markers_to_world(look) @ pose_of(marker)
                error_m = np.linalg.norm(pose[:3, 3] - truth[:3, 3])
                found.append(
                    (np.linalg.norm(marker.position), error_m, degrees_between(pose, truth))
                )
    return np.array(found)
