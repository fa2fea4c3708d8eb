"""Photographs of printed markers, with a lens's distortion and blur, gamma and noise."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from emotopet.model.sensors import ColorFrame, Lens
from emotopet.space.cameras import camera_matrix, undistorted
from emotopet.space.transforms import inverted, rigid, transformed

LENS = Lens(640, 480, 525.0, 525.0, 319.5, 239.5)
BARREL = Lens(640, 480, 400.0, 400.0, 325.0, 235.0, (-0.3, 0.1, 0.001, -0.002, -0.01))
FISHEYE = Lens(848, 800, 285.0, 285.0, 423.5, 399.5, (-0.007, 0.04, -0.04, 0.007), fisheye=True)
FINE = 4  # Samples each way in a pixel.
INK, TABLE, PAPER = 0.04, 0.3, 0.8  # In linear light.


@dataclass(frozen=True)
class Card:
    id: int
    pose: np.ndarray
    size: float = 0.1
    dictionary: int = cv2.aruco.DICT_4X4_50


def facing(position, yaw=0.0, pitch=0.0, roll=0.0):
    """Give the pose of a card that faces along the optical axis, and is then turned in degrees."""
    turn = Rotation.from_euler("XYZ", (180 + pitch, yaw, roll), degrees=True)
    return rigid(turn.as_matrix(), position)


def aside(degrees, pose):
    """Swing a card to the right, round the camera."""
    return rigid(Rotation.from_euler("y", degrees, degrees=True).as_matrix()) @ pose


def error_m(marker, pose):
    return np.linalg.norm(marker.position - pose[:3, 3])


def pose_of(marker):
    return rigid(Rotation.from_quat(marker.orientation).as_matrix(), marker.position)


def degrees_between(pose, other):
    return np.degrees(Rotation.from_matrix(pose[:3, :3].T @ other[:3, :3]).magnitude())


def photo(*cards, lens=LENS, camera=None, frame="camera", t=0.0, seed=0, blur=0.7, noise=2.0):  # noqa: PLR0913
    """Photograph cards from `camera`, the pose of an optical frame among them."""
    to_camera = np.eye(4) if camera is None else inverted(camera)
    light = np.full((lens.height, lens.width), TABLE, np.float32)
    for card in cards:
        _draw(light, lens, card, to_camera @ card.pose)
    shades = 255 * cv2.GaussianBlur(light, (0, 0), blur) ** (1 / 2.2)
    shades += noise * np.random.default_rng(seed).standard_normal(shades.shape, np.float32)
    rgb = cv2.cvtColor(shades.clip(0, 255).round().astype(np.uint8), cv2.COLOR_GRAY2RGB)
    return ColorFrame(round((1 + t) * 1e9), frame, lens, rgb)


def _draw(light, lens, card, pose):
    codes = cv2.aruco.getPredefinedDictionary(card.dictionary)
    cells = codes.markerSize + 2
    printed = np.pad(
        np.where(codes.generateImageMarker(card.id, cells), PAPER, INK), 1, constant_values=PAPER
    )
    half = card.size * (cells + 2) / cells / 2
    grid = np.mgrid[-half:half:3j, -half:half:3j, 0:1].reshape(3, -1).T
    project = cv2.fisheye.projectPoints if lens.fisheye else cv2.projectPoints
    optics = camera_matrix(lens), np.array(lens.distortion or [0.0] * 4)
    points = transformed(pose, grid)
    spots = project(points[None], np.zeros(3), np.zeros(3), *optics)[0].reshape(-1, 2)
    corners = spots.min(axis=0) - 2, spots.max(axis=0) + 3
    (left, top), (right, bottom) = np.clip(corners, 0, (lens.width, lens.height)).astype(int)
    if left == right or top == bottom or points[:, 2].min() <= 0:
        return
    fine = np.mgrid[top * FINE : bottom * FINE, left * FINE : right * FINE][::-1]
    sight = undistorted(lens, (np.moveaxis(fine, 0, -1) + 0.5) / FINE - 0.5)
    hits = np.dstack([sight, np.ones(fine.shape[1:])]) @ np.linalg.inv(pose[:3, [0, 1, 3]]).T
    # Each sample is a small box, so that an edge between samples is not moved to one of them.
    place = (hits[..., :2] / hits[..., 2:] * (1, -1) + half) * cells / card.size
    step = np.hypot(*np.gradient(place, axis=(0, 1)))
    nearest = place.round()
    soft = (nearest + np.clip((place - nearest) / step, -0.5, 0.5) - 0.5).astype(np.float32)
    drawn = cv2.remap(
        printed.astype(np.float32) - TABLE,
        soft,
        None,
        cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_CONSTANT,
    )
    light[top:bottom, left:right] += cv2.resize(
        drawn, (right - left, bottom - top), interpolation=cv2.INTER_AREA
    )
