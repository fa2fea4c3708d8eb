"""`kinect_capture`'s stage through pyrealsense2: on its software device, and on playback."""

import sys
from contextlib import closing
from dataclasses import replace
from itertools import count

import cv2
import numpy as np
import pytest
from depth_rigs import PATIENCE_S, both, troubled, watch
from realsenses import COLOR_LENS, COLOR_TO_DEPTH, DEPTH_LENS, SoftCamera, needs_realsense, plug_in
from usb import empty_bus, forbid, plug

from emotopet.devices.depth_cameras.realsense import Camera
from emotopet.devices.depth_capture import NO_COLOR, SILENT
from emotopet.lab.rigs import RigChoice
from emotopet.model.errors import InputError
from emotopet.model.settings import KinectCaptureSettings
from emotopet.space.cameras import back_projected, projected, resized
from emotopet.space.transforms import transformed

pytestmark = needs_realsense


@pytest.fixture(autouse=True)
def bus(monkeypatch, tmp_path):
    return empty_bus(monkeypatch, tmp_path)


def capture(until, **settings):
    return watch(until, **{"source": "realsense", "width": 320, "height": 240, **settings})


def film(monkeypatch, camera, until=both, **settings):
    plug_in(monkeypatch, camera)
    return capture(lambda watched: camera.show() or until(watched), **settings)


def assert_true_to(camera, watched):
    depth, color = watched.depths[0], watched.colors[0]
    assert (depth.lens, color.lens) == (DEPTH_LENS, COLOR_LENS)
    assert np.abs(depth.depth - camera.metres).max() < 1e-5
    assert np.array_equal(color.rgb, camera.rgb)
    assert np.allclose(watched.frames.between(color.frame, depth.frame), COLOR_TO_DEPTH, atol=1e-6)


@pytest.mark.parametrize("layout", [("Stereo", "RGB"), ("Stereo", "Stereo")], ids=["D435", "D405"])
def test_a_camera_gives_metres_and_colour_each_through_its_own_lens(monkeypatch, layout):
    camera = SoftCamera(layout=layout)
    assert_true_to(camera, film(monkeypatch, camera))


def test_a_recording_gives_the_same_and_starts_again_at_its_end(tmp_path):
    camera = SoftCamera()
    file = camera.record(tmp_path / "room.db3", images=3)
    watched = capture(lambda watched: len(watched.depths) > 9 and watched.colors, file=file)
    assert_true_to(camera, watched)
    assert watched.story[-1] is None


def test_playback_has_stopped_before_it_is_let_go_of(tmp_path):
    camera = SoftCamera()
    settings = KinectCaptureSettings(source="realsense", file=camera.record(tmp_path / "room.db3"))
    for _ in range(10):
        with closing(Camera(settings)) as playing:
            assert playing.read(PATIENCE_S)
        status = playing._device.current_status()  # noqa: SLF001
        assert status == camera.rs.playback_status.stopped


def test_a_real_recording_is_registered_as_the_sdk_registers_it(data):
    import pyrealsense2 as rs  # noqa: PLC0415

    file = str(data / "bag_realsense_d435/single_depth_color_640x480.bag")
    watched = capture(both, file=file)
    depth, color = watched.depths[0], watched.colors[0]
    assert (depth.lens.fx, depth.lens.cx) == pytest.approx((390.43, 331.39), abs=0.01)
    assert (color.lens.fx, color.lens.cx) == pytest.approx((613.20, 319.94), abs=0.01)

    device = rs.context().load_device(file)
    its_depth, its_color = (s.profiles[0].as_video_stream_profile() for s in device.sensors)
    rows, columns = np.nonzero(depth.depth)
    assert len(rows) > 100_000
    to_color = watched.frames.between(depth.frame, color.frame)
    for row, column in zip(rows[::5000], columns[::5000], strict=True):
        point = rs.rs2_deproject_pixel_to_point(
            its_depth.get_intrinsics(), [column, row], depth.depth[row, column]
        )
        point = rs.rs2_transform_point_to_point(its_depth.get_extrinsics_to(its_color), point)
        ours = projected(color.lens, *transformed(to_color, back_projected(depth)[row, column]))
        theirs = rs.rs2_project_point_to_pixel(its_color.get_intrinsics(), point)
        assert np.allclose(ours, theirs, atol=0.01)


@pytest.mark.parametrize("model", ["brown_conrady", "inverse_brown_conrady"])
def test_a_bent_lens_projects_as_the_sdk_does(monkeypatch, model):
    camera = SoftCamera()
    bent = replace(COLOR_LENS, distortion=(-0.055, 0.065, -0.0007, 0.0005, -0.021))
    camera.modes["color"] = mode = camera.offer("color", bent, "rgb8", rate=60, model=model)
    lens = film(monkeypatch, camera, rate=60).colors[0].lens
    corner = [0.65, -0.38, 1.0]
    theirs = camera.rs.rs2_project_point_to_pixel(mode.get_intrinsics(), corner)
    assert np.allclose(projected(lens, *np.array(corner)), theirs, atol=0.05)


@pytest.mark.parametrize(
    ("form", "code"),
    [("bgr8", cv2.COLOR_RGB2BGR), ("bgra8", cv2.COLOR_RGB2BGRA), ("yuyv", cv2.COLOR_RGB2YUV_YUYV)],
)
def test_colour_in_another_format_is_made_rgb(monkeypatch, form, code):
    camera = SoftCamera(color_format=form)
    camera.pixels["color"] = cv2.cvtColor(camera.rgb, code)
    assert np.abs(film(monkeypatch, camera).colors[0].rgb - camera.rgb.astype(int)).mean() < 1.5


def test_it_takes_the_nearest_size_at_the_least_rate_that_is_fast_enough(monkeypatch):
    camera = SoftCamera(layout=["Stereo"])
    for rate in (6, 60, 15):
        camera.offer("depth", resized(DEPTH_LENS, 2), "z16", rate)
    camera.offer("depth", resized(DEPTH_LENS, 4), "z16", 10)
    plug_in(monkeypatch, camera)
    opened = []

    def note(_):
        opened.extend(camera.sensors["depth"].get_active_streams())
        return True

    capture(note, width=600, height=500, rate=10)
    assert [(mode.as_video_stream_profile().width(), mode.fps()) for mode in opened] == [(640, 15)]


def test_a_camera_with_no_colour_gives_depth_and_no_warning(monkeypatch):
    camera, seconds = SoftCamera(layout=["Stereo"]), count(0, 0.2)
    watched = film(monkeypatch, camera, lambda w: len(w.depths) > 30, clock=seconds.__next__)
    assert watched.story == [None]


def test_colour_that_stops_is_reported_while_depth_goes_on(monkeypatch):
    camera, seconds = SoftCamera(), count(0, 0.2)
    plug_in(monkeypatch, camera)
    watched = capture(lambda w: camera.show("depth") or troubled(w), clock=seconds.__next__)
    assert watched.story == [None, NO_COLOR]


def test_a_camera_that_falls_silent_and_goes_is_taken_up_when_it_is_back(monkeypatch):
    camera, again, seconds = SoftCamera(), SoftCamera(), count(0, 0.2)
    plug_in(monkeypatch, camera)
    gone = "There is no RealSense. Plug it into a USB 3 port."

    def act(watched):
        if not watched.story:
            camera.show()
        elif watched.problem == SILENT:
            plug_in(monkeypatch)
        elif watched.problem == gone:
            plug_in(monkeypatch, again)
            again.show()
        return len(watched.story) == 4

    assert capture(act, clock=seconds.__next__).story == [None, SILENT, gone, None]


def test_unplugging_is_noticed_before_the_silence_is(monkeypatch):
    camera = SoftCamera()
    plug_in(monkeypatch, camera)
    monkeypatch.setattr("pyrealsense2.device.is_connected", lambda _: False)
    watched = capture(lambda w: troubled(w) if w.depths else camera.show(), clock=lambda: 0)
    assert watched.story == [None, "The RealSense has been unplugged. Plug it in again."]


def test_one_of_several_is_chosen_by_its_serial_number(monkeypatch):
    first, second = SoftCamera("001"), SoftCamera("002")
    plug_in(monkeypatch, first, second)
    assert_true_to(second, capture(lambda w: second.show() or both(w), serial="002"))
    assert "serial to one of 001, 002." in capture(troubled, serial="003").problem


def test_a_busy_camera_is_named_and_left_as_it_was(monkeypatch):
    camera = SoftCamera()
    camera.sensors["color"].open(camera.modes["color"])
    plug_in(monkeypatch, camera)
    assert "Close any other program that is using it" in capture(troubled).problem
    assert not camera.sensors["depth"].get_active_streams()


def test_a_camera_that_the_user_may_not_open_names_the_udev_rules(monkeypatch, bus):
    nodes = plug(bus, "2-1", "8086:0b07", product="Intel RealSense D435", videos=["video2"])
    forbid(monkeypatch, nodes[1])
    plug_in(monkeypatch)
    assert "99-realsense-libusb.rules to /etc/udev/rules.d" in capture(troubled).problem


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyrealsense2", None)
    assert "pip install pyrealsense2" in capture(troubled).problem


@pytest.mark.parametrize("name", ["notes.bag", "notes.db3"])
def test_a_file_that_is_missing_or_is_no_recording_is_named(tmp_path, name):
    file = tmp_path / name
    assert f"There is no recording at {file}" in capture(troubled, file=str(file)).problem
    file.write_text("Not a recording.")
    assert "For any other bag, use --bag" in capture(troubled, file=str(file)).problem


@pytest.mark.parametrize(
    ("rig", "assignment", "cure"),
    [
        ("kinect_v1", "file=room.bag", "first set source to realsense"),
        ("realsense", "index=1", "by its serial"),
        ("realsense", "serial=728612070259", "Put it in quotes"),
    ],
)
def test_a_setting_that_would_be_ignored_or_misread_is_refused(rig, assignment, cure):
    with pytest.raises(InputError, match=cure):
        RigChoice(rig, assignments=[f"kinect_capture.{assignment}"]).resolve()
