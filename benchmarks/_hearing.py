"""What the benchmarks of hearing share."""

import os
import sys
from pathlib import Path

import numpy as np
import pyroomacoustics as pra

sys.path.append(str(Path(__file__).resolve().parents[1] / "test"))

from perception import acoustics as ac

from emotopet.model.arrays import Floats

AZIMUTHS_DEG = range(-70, 71, 20)
RT60_S = 0.4


def recordings() -> Path:
    """Give the folder of real recordings."""
    if "EMOTOPET_TEST_DATA" not in os.environ:
        sys.exit("Set EMOTOPET_TEST_DATA to the folder of real recordings.")
    return Path(os.environ["EMOTOPET_TEST_DATA"])


def report(what: str, figure: str) -> None:
    """Print one row of the results."""
    print(f"{what:52} {figure}", flush=True)


def clean(mono: Floats, peak_dbfs: float = -20) -> Floats:
    """Play a sound to a Kinect with no echoes, over faint noise."""
    return ac.amid_noise(ac.plane_wave(ac.at_peak(mono, peak_dbfs), ac.towards(30)))


def rooms() -> dict[str, list[Floats]]:
    """Give a response for each azimuth, in our room and in pyroomacoustics' model of it."""
    return {
        "room": [ac.room_response(azimuth, rt60=RT60_S) for azimuth in AZIMUTHS_DEG],
        "peer's room": [_peers_response(azimuth) for azimuth in AZIMUTHS_DEG],
    }


def _peers_response(azimuth: float) -> Floats:
    absorption, order = pra.inverse_sabine(RT60_S, ac.ROOM)
    room = pra.ShoeBox(ac.ROOM, fs=ac.RATE, materials=pra.Material(absorption), max_order=order)
    room.add_source(ac.ARRAY_AT + 2 * ac.towards(azimuth))
    room.add_microphone_array((ac.ARRAY_AT + ac.KINECT).T)
    room.compute_rir()
    length = min(len(heard) for (heard,) in room.rir)
    return np.column_stack([heard[:length] for (heard,) in room.rir])
