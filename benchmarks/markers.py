"""Measures markers: on the simulator, in drawn photographs, and in those of EMOTOPET_TEST_DATA."""

import os
import sys
import time
from pathlib import Path

import cv2
import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1] / "test"))

from perception.markers import desk, photos, recordings

from emotopet.model.percepts import Marker
from emotopet.model.sensors import ColorFrame
from emotopet.model.settings import MarkerSettings
from emotopet.perception.markers.tracker import MarkerTracker

SEEDS = 10
SECONDS = 3.0
PHOTOS = 50


def found(frame: ColorFrame, settings: MarkerSettings) -> tuple[Marker, ...]:
    """Look at one image, with no memory of others."""
    return MarkerTracker(settings).see("color", frame, 0).markers


cv2.setNumThreads(1)
for name, changes in {
    "headset": desk.HEADSET,
    "headset with distortion": desk.BENT_HEADSET,
    "room camera": desk.ROOM_CAMERA,
}.items():
    runs = [desk.sightings(changes, seed, SECONDS) for seed in range(SEEDS)]
    range_m, error_m, error_deg = np.concatenate(runs).T
    print(
        f"Simulated {name}: {len(range_m)} sightings at {range_m.min():.2f} to {range_m.max():.2f} "
        f"m. Median {1000 * np.median(error_m):.1f} mm, worst {1000 * error_m.max():.1f} mm and "
        f"{error_deg.max():.1f} degrees"
    )

for name, lens, widest_deg, distance in [
    ("pinhole", photos.LENS, 20, 1.0),
    ("pinhole", photos.LENS, 20, 2.0),
    ("fisheye", photos.FISHEYE, 55, 1.0),
]:
    random, errors, biases, costs = np.random.default_rng(0), [], [], []
    for seed in range(PHOTOS):
        turned = photos.facing(
            (0, 0, distance), *random.uniform(-45, 45, 2), random.uniform(0, 360)
        )
        pose = photos.aside(random.uniform(-widest_deg, widest_deg), turned)
        frame = photos.photo(photos.Card(seed % 3, pose), lens=lens, seed=seed)
        began = time.process_time()
        for marker in found(frame, MarkerSettings()):
            errors.append(1000 * photos.error_m(marker, pose))
            biases.append(np.linalg.norm(marker.position) / distance - 1)
        costs.append(1000 * (time.process_time() - began))
    print(
        f"One {name} photograph at {distance} m: {len(errors)} of {PHOTOS} found. Median "
        f"{np.median(errors):.1f} mm, worst {max(errors):.1f} mm, bias in range "
        f"{np.mean(biases):.2%}, {np.median(costs):.0f} ms of CPU"
    )

if "EMOTOPET_TEST_DATA" not in os.environ:
    print("Set EMOTOPET_TEST_DATA to measure real photographs too.")
    sys.exit()
data = Path(os.environ["EMOTOPET_TEST_DATA"])
print("markers_opencv:", *(m.id for m in found(recordings.tutorial(data), recordings.TUTORIAL)))
print("markers_duckietown, true and measured yaw in degrees:")
for degrees in range(-70, 71, 10):
    frame = recordings.duckietown(data, "rotation", f"rotation_{degrees}")
    yaws = [f"{recordings.yaw_deg(tag):.1f}" for tag in found(frame, recordings.DUCKIETOWN)]
    print(f"{degrees:5}", *yaws or ["not found"])
