"""Real depth images of rooms with nobody in them. Each set's SOURCE.md gives its lens and scale."""

import cv2
import numpy as np

from emotopet.model.sensors import DepthFrame, Lens

TUM = Lens(640, 480, 535.4, 539.2, 320.1, 247.6)
KINECT_2 = Lens(512, 424, 365.0, 365.0, 256.0, 212.0)


def _frame(path, lens, per_metre):
    depth = cv2.imread(str(path), cv2.IMREAD_UNCHANGED) / np.float32(per_metre)
    return DepthFrame(0, "camera", lens, depth)


def cabinet(data):
    return [_frame(path, TUM, 5000) for path in sorted(data.glob("tum_fr3_cabinet/depth/*.png"))]


def office(data):
    return _frame(data / "tum_office_frame/depth.png", TUM, 5000)


def living_room(data):
    return _frame(data / "kinect2_living_room/depth_512x424.png", KINECT_2, 8000)
