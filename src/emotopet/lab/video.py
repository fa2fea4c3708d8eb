"""Writes `view.mp4`."""

from contextlib import AbstractContextManager
from fractions import Fraction
from pathlib import Path

import av

from emotopet.model.arrays import Pixels


class Video(AbstractContextManager["Video"]):
    """H.264 at the size of the first frame. With no frame there is no file."""

    def __init__(self, path: Path, rate_hz: float) -> None:
        self.frames = 0
        self._rate = Fraction(rate_hz).limit_denominator(1000)
        self._container = av.open(str(path.absolute()), "w", options={"movflags": "faststart"})
        self._stream: av.VideoStream | None = None

    def __exit__(self, *_: object) -> None:
        if self._stream:
            self._container.mux(self._stream.encode())
        self._container.close()

    def add(self, t: float, rgb: Pixels) -> None:
        """Show an image up to a time. The first is shown from 0, so video time is trace time."""
        if self._stream is None:
            options = {"crf": "20", "preset": "veryfast"}
            self._stream = self._container.add_stream("libx264", self._rate, options)
            # Players want 4:2:0 colour, which wants even sides.
            self._stream.height, self._stream.width = (side + side % 2 for side in rgb.shape[:2])
            self._stream.pix_fmt = "yuv420p"
        while self.frames <= round(t * self._rate):
            frame = av.VideoFrame.from_ndarray(rgb, format="rgb24")
            frame.pts = self.frames
            self._container.mux(self._stream.encode(frame))
            self.frames += 1
