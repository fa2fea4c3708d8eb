"""The real photographs of markers, with their cameras."""

import cv2
import numpy as np
from perception.markers.photos import pose_of

from emotopet.model.documents import parse_yaml
from emotopet.model.sensors import ColorFrame, Lens
from emotopet.model.settings import MarkerSettings

DUCKIETOWN = MarkerSettings(dictionary="DICT_APRILTAG_36h11", size=0.065)
TUTORIAL = MarkerSettings(dictionary="DICT_6X6_250")


def tutorial(data):
    folder = data / "markers_opencv"
    camera = cv2.FileStorage(str(folder / "tutorial_camera_params.yml"), cv2.FILE_STORAGE_READ)
    matrix, bend = (camera.getNode(n).mat() for n in ("camera_matrix", "distortion_coefficients"))
    return _frame(folder / "singlemarkersoriginal.jpg", matrix, tuple(bend.ravel()))


def duckietown(data, group, name):
    folder = data / "markers_duckietown"
    groups = parse_yaml((folder / "test_info.yaml").read_text(), where="test_info.yaml")
    return _frame(folder / f"test_image_{name}.png", groups[f"{group}_test"]["K"])


def yaw_deg(marker):
    """Give how far a marker is turned about the camera's vertical."""
    x, _, z = pose_of(marker)[:3, 2]
    return np.degrees(np.arctan2(x, -z))


def _frame(path, matrix, distortion=()):
    rgb = cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2RGB)
    fx, _, cx, _, fy, cy, *_ = np.ravel(matrix)
    return ColorFrame(0, "camera", Lens(*rgb.shape[1::-1], fx, fy, cx, cy, distortion), rgb)
