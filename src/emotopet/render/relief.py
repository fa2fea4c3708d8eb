"""A picture of the room made from depth alone, like a plaster model."""

import math

import cv2
import numpy as np

from emotopet.model.sensors import ColorFrame, DepthFrame
from emotopet.render.occlusion import mended
from emotopet.space.cameras import rays, thinned

MOST_SHADED_PIXELS = 80_000
NEAR_COLOR, FAR_COLOR, UNKNOWN_COLOR = (236, 230, 220), (120, 140, 172), (62, 72, 92)
FAR_M = 6.0
LIGHT = (-0.35, -0.8, -0.49)  # From above the camera's left shoulder, in the optical frame.
AMBIENT = 0.68
SMOOTHING_PIXELS = 1.6

_PALETTE = np.linspace(NEAR_COLOR, FAR_COLOR, 256).astype(np.uint8)[:, None]
_PALETTE[0] = UNKNOWN_COLOR


def relief(frame: DepthFrame) -> ColorFrame:
    """Light each surface by its slope, and tint it by its distance."""
    small = thinned(frame, math.ceil(math.sqrt(frame.depth.size / MOST_SHADED_PIXELS)))
    depth = mended(small.depth)
    # On a plane, inverse depth is linear in the image, and its coefficients are the normal.
    inverse = np.divide(1, depth, out=np.zeros_like(depth), where=depth > 0)
    inverse = np.asarray(cv2.GaussianBlur(inverse, (0, 0), SMOOTHING_PIXELS), np.float32)
    x = cv2.Sobel(inverse, cv2.CV_32F, 1, 0, scale=small.lens.fx / 8)
    y = cv2.Sobel(inverse, cv2.CV_32F, 0, 1, scale=small.lens.fy / 8)
    sight = rays(small.lens)
    z = inverse - x * sight[..., 0] - y * sight[..., 1]
    facing = -(x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]) / np.sqrt(x * x + y * y + z * z + 1e-9)
    light = np.where(depth > 0, AMBIENT + (1 - AMBIENT) * facing, 1)

    tint = cv2.applyColorMap(cv2.convertScaleAbs(depth, alpha=255 / FAR_M), _PALETTE)
    shade = cv2.cvtColor(cv2.convertScaleAbs(light, alpha=255), cv2.COLOR_GRAY2RGB)
    rgb = cv2.resize(cv2.multiply(tint, shade, scale=1 / 255), frame.depth.shape[::-1])
    return ColorFrame(frame.stamp_ns, frame.frame, frame.lens, np.asarray(rgb, np.uint8))
