"""The optics of a USB stereo rig, and where it sits on the head."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from emotopet.model.errors import InputError
from emotopet.model.headset import HEAD, SIDES, Side, camera_frame
from emotopet.model.sensors import Lens, Transform
from emotopet.model.settings.headset import LEAST_BASELINE_M, MOST_BASELINE_M, HmdCaptureSettings
from emotopet.space.cameras import centred_lens
from emotopet.space.transforms import OPTICAL_TO_BODY, from_numbers, rigid


def rig_lenses(settings: HmdCaptureSettings, calibrated: Sequence[Lens]) -> dict[Side, Lens]:
    """Check the lenses from the calibration files. With none, give plain pinholes."""
    if calibrated:
        _check(settings, calibrated)
        left, right = calibrated
    else:
        left = right = centred_lens(settings.width, settings.height, settings.field_of_view)
    return {"left": left, "right": replace(right, baseline=right.baseline or settings.baseline)}


def rig_mounts(settings: HmdCaptureSettings, lenses: dict[Side, Lens]) -> list[Transform]:
    """Place each optical frame in the head's. Once rectified, both look along the mount."""
    middle = from_numbers(settings.mount) @ OPTICAL_TO_BODY
    mounts = []
    for side, lens in lenses.items():
        turn = np.reshape(lens.rectification or np.eye(3), (3, 3))
        to_middle = rigid(turn, (lens.baseline - lenses["right"].baseline / 2, 0, 0))
        mounts.append(Transform(HEAD, camera_frame(side), middle @ to_middle))
    return mounts


def _check(settings: HmdCaptureSettings, lenses: Sequence[Lens]) -> None:
    files, least, most = settings.calibration, LEAST_BASELINE_M, MOST_BASELINE_M
    if len(lenses) != len(SIDES):
        raise InputError(
            "hmd_capture.calibration needs two files: the left camera's and the right's."
        )
    for file, lens in zip(files, lenses, strict=True):
        if (lens.width, lens.height) != (settings.width, settings.height):
            raise InputError(
                f"{file} is for {lens.width}x{lens.height}, but hmd_capture.width and height are "
                f"{settings.width}x{settings.height}. Set those, or calibrate at that size."
            )
    left, right = lenses
    if left.baseline:
        raise InputError(
            f"{files[0]} has a baseline in its projection_matrix, as a right camera's does. "
            "Put the left one first in hmd_capture.calibration."
        )
    if right.baseline and not least <= right.baseline <= most:
        raise InputError(
            f"{files[1]} puts its camera {right.baseline:.3g} m to the right of the other, not "
            f"{least} to {most} m. Calibrate again, with the squares' size in metres and with left "
            "and right the right way round."
        )
