"""Real depth recordings, as frames. Each set's SOURCE.md gives its lens and scale."""

import cv2
import numpy as np

from emotopet.model.sensors import NS_PER_S, DepthFrame, Lens

RATE_HZ = 30


def _frames(folder, lens, metres_per_unit):
    images = (cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in sorted(folder.glob("*.png")))
    return [
        DepthFrame(i * NS_PER_S // RATE_HZ, "camera", lens, image * np.float32(metres_per_unit))
        for i, image in enumerate(images)
    ]


def walker(data):
    return _frames(data / "urfd_walker/depth", Lens(640, 480, 578.0, 578.0, 320, 240), 6 / 65535)


def overhead_walk(data):
    lens = Lens(512, 424, 365.0, 365.0, 256, 212)
    return _frames(data / "gotpd_overhead_walk/depth", lens, 0.001)


def overhead_heads(data):
    """Give the labelled column and row of the head in each frame, or None."""
    paths = sorted((data / "gotpd_overhead_walk/head_gt").glob("*.png"))
    maps = (cv2.imread(str(path), cv2.IMREAD_GRAYSCALE) for path in paths)
    return [cv2.minMaxLoc(image)[3] if image.any() else None for image in maps]


def raised_hands(data):
    lens = Lens(640, 480, 476.007, 476.007, 313.683, 242.755)
    folders = sorted(path for path in (data / "sr305_hands").iterdir() if path.is_dir())
    return [frame for folder in folders for frame in _frames(folder, lens, 1 / 8000)]
