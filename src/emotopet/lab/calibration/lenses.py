"""Collects views of the board all over the pictures of a USB stereo rig, or loads its lenses."""

import math
import tarfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from emotopet.devices.usb_rig import rig_lenses
from emotopet.lab.bags import Record
from emotopet.lab.calibration.optics import Pair, solved
from emotopet.lab.calibration.sightings import BoardFinder, Sighting
from emotopet.lab.calibration.sittings import Result
from emotopet.lab.rigs import Parameters
from emotopet.model.documents import MOST_FILE_BYTES, validate
from emotopet.model.errors import InputError
from emotopet.model.headset import SIDES
from emotopet.model.sensors import ColorFrame
from emotopet.model.settings import HmdCaptureSettings
from emotopet.model.timing import Throttle
from emotopet.perception.markers.stereo import Pairing
from emotopet.wire import topics
from emotopet.wire.calibration import read_calibration

LOOKS_HZ = 3.0
STILL, NEW = 0.004, 0.06  # Of the picture's width.
LEAST_VIEWS, LEAST_SHARED, LEAST_TILTED = 15, 8, 5
TILTED_COSINE = math.cos(math.radians(20))
CORNER = 0.25  # Of each side: the part of a picture that the board must reach into.
CORNERS = {
    "top left": (0, 0),
    "top right": (1, 0),
    "bottom right": (1, 1),
    "bottom left": (0, 1),
}


class LensSitting:
    """Finds both lenses, and how one sits beside the other.

    `size` is that of the board's markers, if it has been measured.
    """

    needed: tuple[topics.Channel, ...] = (topics.LEFT, topics.RIGHT)
    helpful: tuple[topics.Channel, ...] = ()
    instructions = (
        "Put the headset down, and hold the board 30 to 60 cm before its cameras, keeping still "
        "until the bell. Show it in the middle and in each corner, tilted every way."
    )

    def __init__(self, size: float | None = None) -> None:
        self._finder = BoardFinder(size)
        self._pairing, self._looking = Pairing(), Throttle(LOOKS_HZ)
        self._last: Sequence[Sighting | None] = (None, None)
        self.views: list[Pair] = []
        self.obstacle: str | None = "Waiting for left and right images with the same stamp."

    @property
    def count(self) -> int:
        """How many views it has."""
        return len(self.views)

    @property
    def lack(self) -> str | None:
        """What more it needs before there can be a result."""
        if sum(all(view.sightings) for view in self.views) < LEAST_SHARED:
            return f"It takes {LEAST_VIEWS}. Show the board to both cameras, in other places."
        for index, side in enumerate(SIDES):
            seen = [each for view in self.views if (each := view.sightings[index])]
            lens = seen[0].frame.lens
            shares = np.concatenate([s.pixels[s.seen] for s in seen]) / (lens.width, lens.height)
            for name, corner in CORNERS.items():
                if np.abs(shares - corner).max(axis=1).min() > CORNER:
                    return f"Show the board at the {name} of the {side} camera's picture."
            if sum(abs(each.pose[2, 2]) < TILTED_COSINE for each in seen) < LEAST_TILTED:
                return "Tilt the board by 30° or so, in several directions."
        return f"It takes {LEAST_VIEWS}. Move the board on." if self.count < LEAST_VIEWS else None

    def take(self, record: Record) -> None:
        """Take in one image, and perhaps a view."""
        if record.channel in self.needed:
            pair = self._pairing.add(SIDES[self.needed.index(record.channel)], record.value)
            if len(pair) == len(SIDES) and self._looking.due(record.t):
                self.obstacle = self._look(pair)

    def result(self) -> Result:
        """Fit all the views."""
        return solved(self.views, self._finder)

    def _look(self, frames: tuple[ColorFrame, ...]) -> str | None:
        last, seen = self._last, [self._finder.find(frame) for frame in frames]
        self._last, width = seen, frames[0].lens.width
        if not any(seen):
            return "The cameras cannot read the board. Hold all of it in their view."
        if _moved_px(seen, last) > STILL * width:
            return "Keep the board still."
        if any(_moved_px(seen, view.sightings) < NEW * width for view in self.views):
            return "Move the board, or tilt it."
        self.views.append(Pair(frames, seen))
        return None


def load_lenses(names: Sequence[Path]) -> tuple[str, Parameters, list[bytes]]:
    """Check ROS's two files, or its archive. Give what they say, parameters and both files."""
    with TemporaryDirectory() as folder:
        paths = _unpacked(names[0], Path(folder)) if len(names) == 1 else names
        if len(paths) != len(SIDES):
            raise InputError("--load takes two files, the left camera's and then the right's.")
        lenses = [read_calibration(str(path)) for path in paths]
        size = {"width": lenses[0].width, "height": lenses[0].height}
        given = size | {"calibration": list(map(str, paths))}
        rig_lenses(validate(HmdCaptureSettings, given, where=f"{names[0]}: its "), lenses)
        baseline = f"{1000 * lenses[1].baseline:.1f} mm" if lenses[1].baseline else "not given"
        finding = "The lenses are for {width}x{height}".format(**size)
        files = [path.read_bytes() for path in paths]
    return f"{finding}, and the baseline is {baseline}.", {"hmd_capture": size}, files


def _unpacked(archive: Path, folder: Path) -> list[Path]:
    paths = [folder / f"{side}.yaml" for side in SIDES]
    try:
        with tarfile.open(archive) as files:
            for path in paths:
                member = files.extractfile(path.name)
                path.write_bytes(member.read(MOST_FILE_BYTES + 1) if member else b"")
    except (tarfile.TarError, KeyError, EOFError, zlib.error) as error:
        raise InputError(
            f"{archive} is not an archive that holds left.yaml and right.yaml. Give the "
            "calibrationdata.tar.gz of a stereo pair, or --load LEFT --load RIGHT."
        ) from error
    return paths


def _moved_px(these: Sequence[Sighting | None], those: Sequence[Sighting | None]) -> float:
    pairs = zip(these, those, strict=True)
    return max((this.moved_px(that) for this, that in pairs if this and that), default=math.inf)
