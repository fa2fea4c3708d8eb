"""A RealSense, or a recording of one, through pyrealsense2."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Any

import cv2
import numpy as np

from emotopet.devices.depth_camera import BODY_FRAME, COLOR_FRAME, DEPTH_FRAME, DepthCamera, Image
from emotopet.devices.usb_bus import REALSENSE, usb_problem
from emotopet.model.errors import InputError
from emotopet.model.files import user_path
from emotopet.model.sensors import ColorFrame, DepthFrame, Lens, Transform
from emotopet.model.settings import KinectCaptureSettings
from emotopet.space.transforms import OPTICAL_TO_BODY, rigid

MOST_WAITING = 8  # Images of both kinds. The SDK drops new ones if it is owed too many.
FARTHEST_M = 65.0  # What millimetres in 16 bits can hold.
# A camera offers all of these, and a recording one. The first is preferred.
_TO_RGB = {
    "rgb8": None,
    "bgr8": cv2.COLOR_BGR2RGB,
    "rgba8": cv2.COLOR_RGBA2RGB,
    "bgra8": cv2.COLOR_BGRA2RGB,
    "yuyv": cv2.COLOR_YUV2RGB_YUYV,
}
_FORMATS = {"depth": ["z16"], "color": list(_TO_RGB)}


class Camera(DepthCamera):
    """Depth and colour each come through their own lens, as the camera was calibrated.

    The sensors are opened directly: the SDK's pipeline blocks for 15 s when there is no camera.
    """

    def __init__(self, settings: KinectCaptureSettings) -> None:
        self._rs = rs = _library()
        self._settings = settings
        self._context = rs.context()
        self._queue = rs.frame_queue(MOST_WAITING)
        self._waiting: dict[object, Any] = {}
        # The SDK frees a stream's pool at a recording's end, unless a frame is held. It crashes
        # if the last one is let go of just then, so each is kept until there is a newer one.
        self._newest: dict[object, Any] = {}
        self._streaming = ExitStack()
        with self._explained():
            self._device = self._recording() if settings.file else self._camera()
            depth = self._mode("depth")
            if depth is None:
                raise InputError(
                    f"{settings.file or 'This RealSense'} has no depth. Choose one that has."
                )
            color = self._mode("color") if settings.color else None
            self.has_color = color is not None
            self._modes = [depth, color] if color else [depth]
            self._lenses = {mode.stream_type(): _lens(mode) for _, mode in self._modes}
            self.mounts = [Transform(BODY_FRAME, DEPTH_FRAME, OPTICAL_TO_BODY)]
            if color:
                to_depth = color[1].get_extrinsics_to(depth[1])
                pose = rigid(np.reshape(to_depth.rotation, (3, 3), "F"), to_depth.translation)
                self.mounts.append(Transform(BODY_FRAME, COLOR_FRAME, OPTICAL_TO_BODY @ pose))
            self._start()

    def read(self, timeout_s: float) -> Image | None:
        """Wait for the newest image of the kind that has waited longest."""
        with self._explained():
            patience_ms = 0 if self._waiting else round(timeout_s * 1000)
            _, frame = self._queue.try_wait_for_frame(patience_ms)
            while frame:
                kind = frame.profile.stream_type()
                self._waiting[kind] = self._newest[kind] = frame
                frame = self._queue.poll_for_frame()
            if self._waiting:
                return self._image(self._waiting.pop(next(iter(self._waiting))))
            if not self._settings.file:
                if not self._device.is_connected():
                    raise InputError("The RealSense has been unplugged. Plug it in again.")
            elif self._device.current_status() == self._rs.playback_status.stopped:
                self.close()
                self._start()
        return None

    def close(self) -> None:
        """Let go of the device."""
        with suppress(RuntimeError):  # One that has been unplugged cannot be stopped.
            self._streaming.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Give a cure with the SDK's errors, which are all of one type."""
        try:
            yield
        except RuntimeError as error:
            reason = str(error).strip().partition("\n")[0].rstrip(".!")
            if self._settings.file:
                raise InputError(
                    f"{self._settings.file} cannot be played: {reason}. kinect_capture.file takes "
                    "what the RealSense Viewer records. For any other bag, use --bag."
                ) from error
            raise InputError(
                usb_problem(REALSENSE)
                or f"The RealSense cannot be opened: {reason}. Close any other program that is "
                "using it, or plug it in again."
            ) from error

    def _recording(self) -> Any:  # noqa: ANN401
        path = user_path(self._settings.file)
        if not path.is_file():
            raise InputError(f"There is no recording at {path}. Check kinect_capture.file.")
        return self._context.load_device(str(path))

    def _camera(self) -> Any:  # noqa: ANN401
        number, wanted = self._rs.camera_info.serial_number, self._settings.serial
        found = {
            device.get_info(number): device
            for device in self._context.query_devices()
            if device.supports(number)
        }
        if not found:
            raise InputError(
                usb_problem(REALSENSE) or "There is no RealSense. Plug it into a USB 3 port."
            )
        if wanted and wanted not in found:
            raise InputError(
                f"No RealSense has the serial number {wanted}. Plug it in, or set "
                f"kinect_capture.serial to one of {', '.join(found)}."
            )
        return found[wanted or min(found)]

    def _mode(self, stream: str) -> tuple[Any, Any] | None:
        """Give a sensor and its mode: the nearest size, at the least rate that is fast enough."""
        settings, formats = self._settings, _FORMATS[stream]

        def misfit(offer: tuple[Any, Any]) -> tuple[float, ...]:
            _, mode = offer
            size = abs(mode.width() - settings.width) + abs(mode.height() - settings.height)
            spare = mode.fps() - settings.rate
            return size, spare < 0, abs(spare), formats.index(mode.format().name)

        offers = (
            (sensor, mode.as_video_stream_profile())
            for sensor in self._device.sensors
            for mode in sensor.profiles
            if mode.stream_type().name == stream and mode.format().name in formats
        )
        return min(offers, key=misfit, default=None)

    def _start(self) -> None:
        # A D405 has one sensor for both streams, which can be opened only once.
        sensors: dict[str, tuple[Any, list[Any]]] = {}
        for sensor, mode in self._modes:
            sensors.setdefault(sensor.name, (sensor, []))[1].append(mode)
        with ExitStack() as undo:
            undo.callback(self._catch_up)
            for sensor, modes in sensors.values():
                sensor.open(modes)
                undo.callback(sensor.close)
            for sensor, _ in sensors.values():
                sensor.start(self._queue)
                undo.callback(sensor.stop)
            self._catch_up()
            self._streaming = undo.pop_all()

    def _catch_up(self) -> None:
        """Wait for a recording's own thread, which starts and stops it later than it is asked.

        The SDK crashes if the device is freed while that thread has work left.
        """
        if self._settings.file:
            self._device.resume()  # As it is never paused, this only waits.

    def _image(self, frame: Any) -> Image:  # noqa: ANN401
        lens = self._lenses[frame.profile.stream_type()]
        data = np.asarray(frame.get_data())
        if frame.is_depth_frame():
            metres = data * np.float32(frame.as_depth_frame().get_units())
            metres[metres > FARTHEST_M] = 0
            return DepthFrame(0, DEPTH_FRAME, lens, metres)
        pixels = data.view(np.uint8).reshape(lens.height, lens.width, -1)
        conversion = _TO_RGB[frame.profile.format().name]
        rgb = pixels.copy() if conversion is None else cv2.cvtColor(pixels, conversion)
        return ColorFrame(0, COLOR_FRAME, lens, np.asarray(rgb, np.uint8))


def _lens(mode: Any) -> Lens:  # noqa: ANN401
    """Read the intrinsics. The SDK's three Brown-Conrady models all bend the way OpenCV's does."""
    given = mode.get_intrinsics()
    bent = "brown_conrady" in given.model.name and any(given.coeffs)
    distortion = tuple(given.coeffs) if bent else ()
    return Lens(given.width, given.height, given.fx, given.fy, given.ppx, given.ppy, distortion)


def _library() -> Any:  # noqa: ANN401
    try:
        return import_module("pyrealsense2")
    except ImportError as error:
        raise InputError(
            "kinect_capture needs pyrealsense2 for a RealSense: pip install pyrealsense2."
        ) from error
