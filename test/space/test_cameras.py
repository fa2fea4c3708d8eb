from dataclasses import replace

import cv2
import numpy as np
import pytest

from emotopet.model.sensors import DepthFrame, Lens
from emotopet.space.cameras import camera_matrix, projected, rays, resized, thinned

PLAIN = Lens(160, 144, 126.0, 127.0, 83.0, 87.0)
BARREL = replace(PLAIN, distortion=(-0.28, 0.07, 0.002, -0.001, 0.0))
RATIONAL = replace(PLAIN, distortion=(0.55, -0.02, 2e-5, -7e-5, -0.003, 0.89, 0.086, -0.014))
FISHEYE = replace(PLAIN, distortion=(0.03, -0.01, 0.004, 0.0), fisheye=True)


@pytest.mark.parametrize("lens", [PLAIN, BARREL, RATIONAL, FISHEYE])
def test_each_line_of_sight_leads_back_to_its_pixel_here_and_in_opencv(lens):
    pixels = np.indices((lens.height, lens.width))[::-1]
    assert np.abs(projected(lens, *np.moveaxis(2 * rays(lens), -1, 0)) - pixels).max() < 0.01

    project = cv2.fisheye.projectPoints if lens.fisheye else cv2.projectPoints
    points, still = rays(lens).reshape(-1, 1, 3).astype(float), np.zeros(3)
    theirs = project(points, still, still, camera_matrix(lens), np.array(lens.distortion))[0]
    assert np.abs(theirs.T.reshape(pixels.shape) - pixels).max() < 0.01


def test_what_is_behind_or_far_aside_is_not_folded_into_the_image():
    lens = replace(PLAIN, distortion=(-0.1, 0.0, 0.0, 0.0, 0.0))
    points = np.array([(0, 0, -1), (0.1, 0, 0), (3.1, 0, 1)])
    assert np.array_equal(projected(lens, *points.T), np.full((2, 3), -1))


def test_a_smaller_image_keeps_its_kind_of_lens():
    frame = DepthFrame(0, "camera", FISHEYE, np.ones((144, 160), np.float32))
    assert np.allclose(rays(thinned(frame, 2).lens), rays(FISHEYE)[::2, ::2])
    assert resized(FISHEYE, 0.5).fisheye
