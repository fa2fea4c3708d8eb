"""A USB stereo rig through OpenCV: one device with both views, or one for each."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing

import cv2
import numpy as np

from emotopet.devices.shots import Shot, halves
from emotopet.model.arrays import Pixels
from emotopet.model.errors import InputError
from emotopet.model.files import user_path
from emotopet.model.headset import SIDES, Side
from emotopet.model.sensors import Lens
from emotopet.model.settings import HmdCaptureSettings

FIRST_DEVICE = "/dev/video0"
BUFFERS = 2  # More would only hold old images, and one halves the rate.
# How many views one device's image is across and down.
_TILES = {"side_by_side": (2, 1), "stacked": (1, 2), "ovrvision": (1, 1), None: (1, 1)}


class UsbCameras:
    """A read waits for the devices. A video file may stand in for one, and plays at `rate`."""

    def __init__(
        self, settings: HmdCaptureSettings, lenses: dict[Side, Lens], clock: Callable[[], float]
    ) -> None:
        self._settings, self._lenses, self._clock = settings, lenses, clock
        names = settings.devices or (FIRST_DEVICE,)
        self._layout = settings.layout if len(names) == 1 else None
        with ExitStack() as stack:
            self._videos = [
                stack.enter_context(closing(_Video(name, settings, self._layout))) for name in names
            ]
            self._opened = stack.pop_all()
        self._due = clock()

    def read(self) -> Shot | None:
        """Give the next pair, unless a device has only repeated its last image."""
        if not any(video.is_device for video in self._videos):
            if self._clock() < self._due:
                return None
            self._due = max(self._due + 1 / self._settings.rate, self._clock())
        # Both are taken before either is decoded, to keep them close in time.
        stamps = [video.grab() for video in self._videos]
        now = self._clock()
        arrived = min(stamp if 0 < stamp < now else now for stamp in stamps)
        decoded = [video.retrieve() for video in self._videos]
        images = [image for image in decoded if image is not None]
        if len(images) < len(decoded):
            return None
        views = dict(zip(SIDES, self._views(images), strict=True))
        return Shot(arrived - self._settings.latency, self._lenses, views, {})

    def close(self) -> None:
        """Let go of the devices."""
        self._opened.close()

    def _views(self, images: list[Pixels]) -> list[Pixels]:
        conversion = cv2.COLOR_BGR2RGB
        if self._layout == "ovrvision":
            # Each pixel is one byte of the left camera's mosaic, and then one of the right's.
            images, conversion = [images[0][..., 0], images[0][..., 1]], cv2.COLOR_BayerGRBG2RGB
        elif self._layout:
            images = halves(images[0], self._layout)
        return [np.asarray(cv2.cvtColor(image, conversion), np.uint8) for image in images]


class _Video:
    """One device or file, with the size of image that a layout needs."""

    def __init__(self, name: str, settings: HmdCaptureSettings, layout: str | None) -> None:
        path = user_path(name).absolute()
        if not os.access(path, os.F_OK):
            raise InputError(
                f"There is no camera at {name}. Plug it in, or set hmd_capture.devices."
            )
        if not os.access(path, os.R_OK):
            raise InputError(f"You may not read {name}. For a camera, join the group `video`.")
        self._name, self._raw, self.is_device = name, layout == "ovrvision", path.is_char_device()
        across, down = _TILES[layout]
        self._size = width, height = settings.width * across, settings.height * down
        self._last: Pixels | None = None
        self._capture = cv2.VideoCapture(
            str(path), cv2.CAP_V4L2 if self.is_device else cv2.CAP_FFMPEG
        )
        if not self._capture.isOpened():
            raise InputError(
                f"{name} cannot be opened as a camera or a video. Close any program that is using "
                "it, or check hmd_capture.devices."
            )
        if self._raw:
            self._capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        if self.is_device:
            # Few rigs can send two views at full rate uncompressed. One without MJPG refuses it.
            code = cv2.VideoWriter.fourcc(*("YUYV" if self._raw else "MJPG"))
            self._capture.set(cv2.CAP_PROP_FOURCC, code)
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
            self._capture.set(cv2.CAP_PROP_FPS, settings.rate)
            self._capture.set(cv2.CAP_PROP_BUFFERSIZE, BUFFERS)

    def grab(self) -> float:
        """Wait for an image. Give when the kernel had it, on the monotonic clock, or else 0."""
        if not self._capture.grab():
            ended = "has stopped. Plug it in again" if self.is_device else "has ended"
            raise InputError(f"{self._name} {ended}.")
        return self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 if self.is_device else 0.0

    def retrieve(self) -> Pixels | None:
        """Decode that image, if it is whole and differs from the last, as a live one does.

        The first is never given, since a frozen device offers its last image to a newcomer.
        """
        try:
            found, decoded = self._capture.retrieve()
        except cv2.error:
            return None
        if not found:
            return None
        image = self._shaped(decoded.view(np.uint8))
        last, self._last = self._last, image
        return None if last is None or np.array_equal(image, last) else image

    def close(self) -> None:
        self._capture.release()

    def _shaped(self, data: Pixels) -> Pixels:
        """Check the size. A raw image may come as 16 bits, as two channels or as one long row."""
        sides = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT
        width, height = (round(self._capture.get(side)) for side in sides)
        if (width, height) != self._size:
            raise InputError(
                f"{self._name} gives {width}x{height}, not {self._size[0]}x{self._size[1]}. Check "
                "hmd_capture.layout, and that hmd_capture.width and height are those of one view."
            )
        if data.size != width * height * (2 if self._raw else 3):
            raise InputError(f"{self._name} gives another kind of image. Check hmd_capture.layout.")
        return data.reshape(height, width, -1)
