"""Settings of the nodes that make sense of images."""

from typing import Literal

from pydantic import ValidationInfo, field_validator

from emotopet.model.settings.base import Settings, setting


class SegmentationSettings(Settings):
    """Settings of `body_segmentation`."""

    min_area: float = setting(
        0.06,
        "The least visible area that counts as a person. At the image's edge, a quarter will do.",
        unit="m²",
        ge=0.001,
        le=1.0,
    )
    nobody: int = setting(
        255, "The value in `camera/body_index` that stands for nobody.", ge=0, le=255
    )


class ReconstructionSettings(Settings):
    """Settings of `reconstruction`."""

    rate: float = setting(4.0, "How often the room is updated.", unit="Hz", ge=0.1, le=10.0)
    max_range: float = setting(5.0, "Depth beyond this is ignored.", unit="m", ge=0.5, le=10.0)
    voxel_size: float = setting(0.03, "The mesh's resolution.", unit="m", ge=0.01, le=0.1)
    anchor_marker: int = setting(
        -1, "The id of a marker to put `world` on, or -1 for none.", ge=-1, le=100_000
    )
    anchor_frame: str = setting("", "A tf frame of yours for `world` to coincide with.")
    save: bool = setting(
        True,  # noqa: FBT003
        "Whether to keep the room for the next run. A simulator or a bag needs `file` too.",
    )
    file: str = setting("", "Where the room is kept. If empty, in your data folder.")

    @field_validator("anchor_frame")
    @classmethod
    def _one_anchor(cls, frame: str, info: ValidationInfo) -> str:
        if frame and info.data.get("anchor_marker", -1) >= 0:
            raise ValueError("cannot be set along with anchor_marker. Choose one")
        return frame.lstrip("/")


class MarkerSettings(Settings):
    """Settings of `marker_tracking`."""

    dictionary: str = setting("DICT_4X4_50", "An ArUco or AprilTag dictionary of OpenCV's.")
    size: float = setting(0.10, "The side of a marker's black square.", unit="m", ge=0.005, le=2.0)
    rate: float = setting(5.0, "How often markers are looked for.", unit="Hz", ge=0.1, le=90.0)
    camera: Literal["auto", "headset", "room"] = setting(
        "auto", "Where to look. `auto` takes the headset's cameras while they send images."
    )
