"""Raw sensor data, in SI units, whichever device, bag or simulator it came from."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from emotopet.model.arrays import Floats, Pixels, Samples

NS_PER_S = 1_000_000_000
SOUND_M_PER_S = 343.0
SAMPLE_RATES = range(8000, 192_001)  # Hz
FULL_SCALE = 32_768  # Of a sample of sound.

# Where a reading comes from. `left` and `right` are the headset's cameras.
Source = Literal["depth", "color", "audio", "left", "right", "tf", "tf_static"]


@dataclass(frozen=True)
class Lens:
    """A camera in pixels, with OpenCV's distortion coefficients if it has any.

    A `fisheye` has the four of `cv2.fisheye`, and is no pinhole even if they are zero. One of a
    stereo pair is `baseline` metres to the right of the first, once both are turned by their
    `rectification`: a 3x3 matrix row by row, or nothing for no turn.
    """

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    distortion: tuple[float, ...] = ()
    fisheye: bool = False
    baseline: float = 0.0
    rectification: tuple[float, ...] = ()


@dataclass(frozen=True)
class FieldOfView:
    """What an image takes in: whole angles in radians, and how far off it can read a marker."""

    horizontal: float
    vertical: float
    range_m: float


@dataclass(frozen=True, eq=False)
class DepthFrame:
    """Metres along the optical axis as float32 rows, with 0 where nothing was measured."""

    stamp_ns: int
    frame: str
    lens: Lens
    depth: Floats


@dataclass(frozen=True, eq=False)
class ColorFrame:
    """An RGB image of shape (height, width, 3), top row first."""

    stamp_ns: int
    frame: str
    lens: Lens
    rgb: Pixels


@dataclass(frozen=True, eq=False)
class AudioChunk:
    """Samples of shape (count, channels), stamped with the time of the first."""

    stamp_ns: int
    frame: str
    sample_rate: int
    first_sample: int
    samples: Samples


def mixed(one: Samples, other: Samples) -> Samples:
    """Add two sounds together."""
    return (one.astype(np.int32) + other).clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16)


@dataclass(frozen=True, eq=False)
class Transform:
    """One edge of the tf tree: a 4x4 matrix that takes points from `child` to `parent`.

    A stamp of 0 stands for now.
    """

    parent: str
    child: str
    matrix: Floats
    stamp_ns: int = 0


def as_samples(sound: Floats) -> Samples:
    """Turn a sound that runs from -1 to 1 into samples. What is louder is clipped."""
    return np.rint(sound * FULL_SCALE).clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16)
