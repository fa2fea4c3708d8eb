"""What a structured-light camera, the Kinect v1, does to true depth."""

import cv2
import numpy as np

from emotopet.model.arrays import Flags, Floats
from emotopet.model.sensors import Lens
from emotopet.render.scenery_views import Depths
from emotopet.space.cameras import rays

RANGE_M = (0.5, 5.0)
PROJECTOR_M = 0.075  # To the right of the camera.
FOCUS_PX = 580.0  # The real camera's, whose pixels the sizes here are in.
DISPARITY_STEP_PER_M = 1 / (8 * PROJECTOR_M * FOCUS_PX)  # It measures in eighths of a pixel.
# Together with the steps, these follow Nguyen, Izadi and Lovell (2012): 6 mm at 2 m.
GRAIN_STEPS, BLOTCH_STEPS = 0.32, 0.32
BLOTCH_PX = 9.0  # The window that it matches its pattern over, within which errors agree.
WOBBLE_PX = 0.8  # Of an edge, from the same paper.
FAINTEST_ECHO, ECHO_NOISE = 0.15, 0.04  # A surface is lost at about 81 degrees from face on.
LOST_SIGMAS = 2.9  # Blotches this far out are lost on any surface: about one pixel in 400.
_LINEAR_GAIN = 1.5  # Makes up for the spread that blending between random values takes away.


def measured(true: Depths, lens: Lens, chance: np.random.Generator) -> tuple[Floats, Floats]:
    """Give depth as the camera reports it, and the label of what each pixel truly measured."""
    shape, zoom = true.metres.shape, lens.fx / FOCUS_PX
    coarse = [max(round(side / max(BLOTCH_PX * zoom, 1)), 1) for side in shape]
    right, down, blotch, fading = (
        _LINEAR_GAIN * cv2.resize(noise, shape[::-1])
        for noise in chance.standard_normal((4, *coarse), np.float32)
    )
    right *= WOBBLE_PX * zoom
    right += np.arange(shape[1], dtype=np.float32)
    down *= WOBBLE_PX * zoom
    down += np.arange(shape[0], dtype=np.float32)[:, None]
    lit = true.echo * ~_shadowed(true.metres, lens)
    depth, labels, echo = (
        cv2.remap(layer, right, down, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        for layer in (true.metres, true.labels, lit)
    )

    # Noise and steps are even in disparity, and so grow as the square of range.
    steps = 1 / (np.maximum(depth, RANGE_M[0] / 2) * DISPARITY_STEP_PER_M)
    steps += GRAIN_STEPS * chance.standard_normal(shape, np.float32) + BLOTCH_STEPS * blotch
    metres = 1 / (np.maximum(np.rint(steps), 1) * DISPARITY_STEP_PER_M)
    kept = (metres >= RANGE_M[0]) & (metres <= RANGE_M[1]) & (fading < LOST_SIGMAS)
    kept &= (echo > 0) & (echo > FAINTEST_ECHO + ECHO_NOISE * fading)
    return np.rint(metres * kept * 1000) * np.float32(0.001), labels * kept


def _shadowed(depth: Floats, lens: Lens) -> Flags:
    """Find what the projector cannot light, as something to its right is in the way."""
    from_projector = rays(lens)[..., 0] - PROJECTOR_M / np.where(depth > 0, depth, np.inf)
    lit_so_far = np.minimum.accumulate(from_projector[:, ::-1], axis=1)[:, ::-1]
    shadowed: Flags = from_projector > lit_so_far
    return shadowed
