"""Settings of the nodes that show the pet or stand in for its sensors."""

from pydantic import field_validator

from emotopet.model.individuals import AnyExtents
from emotopet.model.settings.base import SeededSettings, Settings, setting
from emotopet.model.settings.hearing import MOST_PHRASES, Phrase


class RvizSettings(Settings):
    """Settings of `rviz_markers`."""

    rate: float = setting(10.0, "How often the pet is redrawn.", unit="Hz", ge=0.1, le=60.0)


class SimulatorSettings(SeededSettings):
    """Settings of `simulator`."""

    scenario: str = setting("home", "A scenario's name or file.")
    rate: float = setting(10.0, "Frames of depth and of colour.", unit="Hz", ge=1.0, le=30.0)
    save: bool = setting(False, "Whether a live run keeps the furniture where it is put.")  # noqa: FBT003
    style: AnyExtents = setting(
        (), "The spatial and temporal extent of the owner's gestures. If empty, the scenario's."
    )
    style_from: str = setting("", "A run's folder, whose last estimate of a style is used instead.")
    vocabulary: str = setting("", "As `speech_recognition.vocabulary`, where there are no sensors.")
    phrases: tuple[Phrase, ...] = setting(
        (), "As `speech_recognition.phrases`, likewise.", max_length=MOST_PHRASES
    )


class DashboardSettings(Settings):
    """Settings of `dashboard`."""

    port: int = setting(8080, "The page's port.", ge=1, le=65535)
    address: str = setting(
        "127.0.0.1", "The address to serve on. On any but loopback, the page needs a token."
    )
    browser: bool = setting(False, "Whether to open the page in a browser.")  # noqa: FBT003
    simulated: bool = setting(
        False,  # noqa: FBT003
        "Whether the simulated owner acts for the player. A rig that has a simulator sets this.",
    )
    scenario: str = setting("", "The scenario whose room is shown. If empty, the camera's view.")
    folder: str = setting("", "Where pets are saved, and so their albums. As `pet_core.folder`.")
    vocabulary: str = setting("", "What typed words mean. As `speech_recognition.vocabulary`.")


class PlayerSettings(Settings):
    """Settings of `bag_player`."""

    live = ("start", "rate", "paused")

    bag: str = setting("", "The bag that is played.")
    start: float = setting(0.0, "Where in it to start, or to go to.", unit="s", ge=0.0, le=1e7)
    end: float = setting(0.0, "Where to stop. If 0, at its end.", unit="s", ge=0.0, le=1e7)
    rate: float = setting(1.0, "How fast a live run plays it.", ge=0.01, le=100.0)
    paused: bool = setting(False, "Whether it stands still.")  # noqa: FBT003
    from_bag: tuple[str, ...] = setting(
        (), "Nodes whose output is played and not recomputed, or `percepts`, or `all`."
    )
    loop: bool = setting(False, "Whether to start again at the end.")  # noqa: FBT003
    remap: tuple[str, ...] = setting(
        (), "`OURS:=THEIRS` for each topic named otherwise in the bag."
    )
    depth_lens: tuple[float, ...] = setting(
        (), "fx, fy, cx and cy of the depth camera, in place of its `camera_info`.", unit="px"
    )
    color_lens: tuple[float, ...] = setting((), "The same for the colour camera.", unit="px")
    audio_rate: int = setting(
        16_000, "Of `audio_common_msgs` audio with no `AudioInfo`.", unit="Hz", ge=8000, le=192_000
    )
    audio_channels: int = setting(1, "Of the same audio.", ge=1, le=64)
    wait_for: tuple[str, ...] = setting((), "Nodes that must be up before the bag starts.")

    @field_validator("depth_lens", "color_lens")
    @classmethod
    def _pinhole(cls, numbers: tuple[float, ...]) -> tuple[float, ...]:
        if len(numbers) not in {0, 4} or min(numbers[:2], default=1) < 1:
            raise ValueError("needs fx, fy, cx and cy in pixels, such as [525, 525, 319.5, 239.5]")
        return numbers
