"""A `camera_info` as a YAML file, the way that ROS's `camera_calibration` saves it."""

from types import SimpleNamespace

import numpy as np
from pydantic import AliasChoices, ConfigDict, Field, ValidationInfo, field_validator

from emotopet.model.documents import Document, read_document
from emotopet.model.errors import InputError
from emotopet.model.files import user_path
from emotopet.model.sensors import Lens
from emotopet.space.cameras import camera_matrix
from emotopet.wire.images import MOST_SIDE, read_lens

ROUNDING = 0.01  # How far the printed numbers may be from a true rotation.
_COUNTS = {"camera_matrix": 9, "rectification_matrix": 9, "projection_matrix": 12}


class _Matrix(Document):
    model_config = ConfigDict(extra="ignore")

    data: tuple[float, ...]


class _Calibration(Document):
    model_config = ConfigDict(extra="ignore")

    image_width: int = Field(gt=0, le=MOST_SIDE)
    image_height: int = Field(gt=0, le=MOST_SIDE)
    camera_matrix: _Matrix
    # Old files name none. Five coefficients, or eight, leave no doubt.
    distortion_model: str = Field(
        default="unnamed", validation_alias=AliasChoices("distortion_model", "camera_model")
    )
    distortion_coefficients: _Matrix
    rectification_matrix: _Matrix
    projection_matrix: _Matrix

    @field_validator(*_COUNTS)
    @classmethod
    def _whole(cls, matrix: _Matrix, info: ValidationInfo) -> _Matrix:
        if len(matrix.data) != (count := _COUNTS[str(info.field_name)]):
            raise ValueError(f"must have {count} numbers in its data, not {len(matrix.data)}")
        return matrix

    @field_validator("camera_matrix")
    @classmethod
    def _pinhole(cls, matrix: _Matrix) -> _Matrix:
        fx, _, _, _, fy, _, *last_row = matrix.data
        if min(fx, fy) < 1 or last_row != [0, 0, 1]:
            raise ValueError("must be [fx, 0, cx, 0, fy, cy, 0, 0, 1], in pixels")
        return matrix

    @field_validator("rectification_matrix")
    @classmethod
    def _rotation(cls, matrix: _Matrix) -> _Matrix:
        turn = np.reshape(matrix.data, (3, 3))
        rigid = np.allclose(turn @ turn.T, np.eye(3), atol=ROUNDING) and np.linalg.det(turn) > 0
        if turn.any() and not rigid:
            raise ValueError("must be a rotation. Calibrate the cameras again")
        return matrix


def read_calibration(name: str) -> Lens:
    """Read one camera's file, by its path or by a `file://` URL as ROS's drivers take."""
    path = user_path(name.removeprefix("file://"))
    saved = read_document(_Calibration, path)
    info = SimpleNamespace(
        width=saved.image_width,
        height=saved.image_height,
        distortion_model=saved.distortion_model,
        k=saved.camera_matrix.data,
        d=saved.distortion_coefficients.data,
        r=saved.rectification_matrix.data,
        p=saved.projection_matrix.data,
    )
    try:
        return read_lens(info)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def calibration_text(name: str, lens: Lens, rectified: Lens) -> str:
    """Write one camera of a pair, whose rectified images both have the pinhole of `rectified`."""
    shift = (0 - rectified.fx * lens.baseline, 0, 0)
    matrices = {
        "camera_matrix": camera_matrix(lens),
        "distortion_coefficients": np.array([lens.distortion]),
        "rectification_matrix": np.reshape(lens.rectification, (3, 3)),
        "projection_matrix": np.column_stack([camera_matrix(rectified), shift]),
    }
    lines = [
        f"image_width: {lens.width}",
        f"image_height: {lens.height}",
        f"camera_name: {name}",
        f"distortion_model: {'equidistant' if lens.fisheye else 'plumb_bob'}",
    ]
    for key, matrix in matrices.items():
        (rows, columns), data = matrix.shape, ", ".join(f"{n:.8f}" for n in matrix.ravel())
        lines += [f"{key}:", f"  rows: {rows}", f"  cols: {columns}", f"  data: [{data}]"]
    return "\n".join(lines) + "\n"
