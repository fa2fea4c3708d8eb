"""Real depth recordings, as frames. Each set's SOURCE.md gives its lens and scale."""

import cv2
import numpy as np

from emotopet.model.sensors import NS_PER_S, DepthFrame, Lens

RATE_HZ = 30
TUM = Lens(640, 480, 535.4, 539.2, 320.1, 247.6)
KINECT_2 = Lens(512, 424, 365.0, 365.0, 256.0, 212.0)


def _frame(path, lens, per_metre, index=0):
    depth = cv2.imread(str(path), cv2.IMREAD_UNCHANGED) / np.float32(per_metre)
    return DepthFrame(index * NS_PER_S // RATE_HZ, "camera", lens, depth)


def _frames(folder, lens, per_metre):
    return [_frame(path, lens, per_metre, i) for i, path in enumerate(sorted(folder.glob("*.png")))]


def cabinet(data):
    return _frames(data / "tum_fr3_cabinet/depth", TUM, 5000)


def office(data):
    return _frame(data / "tum_office_frame/depth.png", TUM, 5000)


def living_room(data):
    return _frame(data / "kinect2_living_room/depth_512x424.png", KINECT_2, 8000)


def walker(data):
    return _frames(data / "urfd_walker/depth", Lens(640, 480, 578.0, 578.0, 320, 240), 65535 / 6)


def overhead_walk(data):
    return _frames(data / "gotpd_overhead_walk/depth", KINECT_2, 1000)


def overhead_heads(data):
    """Give the labelled column and row of the head in each frame, or None."""
    paths = sorted((data / "gotpd_overhead_walk/head_gt").glob("*.png"))
    maps = (cv2.imread(str(path), cv2.IMREAD_GRAYSCALE) for path in paths)
    return [cv2.minMaxLoc(image)[3] if image.any() else None for image in maps]


def raised_hands(data):
    lens = Lens(640, 480, 476.007, 476.007, 313.683, 242.755)
    folders = sorted(path for path in (data / "sr305_hands").iterdir() if path.is_dir())
    return [frame for folder in folders for frame in _frames(folder, lens, 8000)]


def real_rooms(data):
    """Give one frame of each room that has nobody in it."""
    first, *_, last = cabinet(data)
    return {
        "cabinet": last,
        "cabinet's far side": first,
        "office": office(data),
        "living room": living_room(data),
    }
