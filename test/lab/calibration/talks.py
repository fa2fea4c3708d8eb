"""The simulator's owner, who speaks from several places before a turned microphone array."""

import math

import numpy as np

from emotopet.lab.calibration.microphones import MicrophoneSitting
from emotopet.lab.calibration.playing import with_people
from emotopet.lab.calibration.sittings import conduct
from emotopet.lab.rigs import Rig
from emotopet.lab.simulation import Simulation
from emotopet.model.microphones import PRESETS
from emotopet.model.settings import SimulatorSettings
from emotopet.perception.sound.geometry import wrapped
from emotopet.sim.simulator import Simulator
from emotopet.space.transforms import placed, transformed
from emotopet.wire import topics

KINECT = np.reshape(PRESETS["kinect_v1"].microphones, (-1, 3))
RING = np.reshape(PRESETS["respeaker"].microphones, (-1, 3))
CAMERA = {"heading": 85, "tilt": 8, "field_of_view": 70}
WORDS = "sixty, sixty one, sixty two, sixty three, sixty four"
EACH_S, STEP_M = 8.5, 0.3


def uneven(seed):
    """Give a line that is up to 15 mm from a Kinect's at each microphone, with the same middle."""
    shifts = np.random.default_rng([seed, 2]).uniform(-0.015, 0.015, len(KINECT))
    return KINECT + np.outer(shifts - shifts.mean(), (0, 1, 0))


def talk(seed, microphones, heading_deg, places=10, from_wall_m=0.15):
    """Give raw depth and audio, in the living room with its echoes."""
    chance, script = np.random.default_rng(seed), []
    at = [3.0, from_wall_m, 1.4]
    for number, aside in enumerate(np.linspace(-25, 25, places)):
        way = math.radians(CAMERA["heading"] + aside + chance.normal(0, 1))
        range_m = (1.25, 1.6)[number % 2] + chance.normal(0, 0.05)
        # A last step towards the camera leaves them facing it, as they are asked to.
        ranges = np.outer((range_m + STEP_M, range_m), (math.cos(way), math.sin(way)))
        script += [{"walk": spot} for spot in (ranges + at[:2]).tolist()]
        script += [{"say": WORDS}]
    array = transformed(placed((0, 0, 0), math.radians(heading_deg)), microphones)
    changes = {
        "room": "living_room",
        "camera": CAMERA | {"at": at},
        "seconds": 3 + EACH_S * places,
        "script": [{"wait": 1.5}, *script],
        "voice": ("rms", "slt", "awb")[seed % 3],
        "microphones": array.ravel().tolist(),
    }
    settings = SimulatorSettings(scenario="alone", seed=seed, rate=4)
    return Simulation(Simulator(settings, sensors=("depth", "audio"), changes=changes)).records()


def hearing(microphones):
    given = {"microphones": microphones.ravel().tolist()}
    return Rig({}, {}).with_nodes({"sound_localization": given})


def heard(*talked, **changes):
    """Give the audio, and the people that are found in the depth."""
    records = with_people(talk(*talked, **changes), hearing(KINECT))
    return [record for record in records if record.channel is not topics.DEPTH]


def errors(result, microphones, heading_deg):
    """Give the millimetres of the worst microphone along the array, and the heading's degrees."""
    found = result.parameters["sound_localization"]
    places = np.reshape(found.get("microphones", microphones), (-1, 3))
    worst_m = np.linalg.norm(places - microphones, axis=1).max()
    return 1000 * worst_m, abs(wrapped(found["heading"] - heading_deg))


def trial(seed, shape, **changes):
    """Calibrate a line that is turned by up to 25°, or a ring that is turned any way."""
    true, given, most_deg = (RING, RING, 180) if shape == "ring" else (uneven(seed), KINECT, 25)
    heading_deg = np.random.default_rng([seed, 3]).uniform(-most_deg, most_deg)
    records = heard(seed, true, heading_deg, **changes)
    result = conduct(MicrophoneSitting(hearing(given)), records, print, live=False)
    return result, errors(result, true, heading_deg)
