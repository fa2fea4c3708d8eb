from dataclasses import replace

import numpy as np
import pytest

from emotopet.lab.bags import Bag, Record, make
from emotopet.lab.recording import BagWriter
from emotopet.model.errors import InputError
from emotopet.model.sensors import DepthFrame, Lens
from emotopet.wire import topics
from emotopet.wire.fields import write_header
from emotopet.wire.images import read_color, read_depth, read_lens, write_lens

LENS = Lens(3, 2, 100.0, 100.0, 1.0, 0.5)
MILLIMETRES = np.array([[0, 500, 1000], [1500, 2000, 0]])
RGB = np.arange(18, dtype=np.uint8).reshape(2, 3, 3)
RGBA = np.dstack([RGB, RGB[..., 0]])


def image(pixels, encoding, padding=0):
    rows = np.pad(
        np.ascontiguousarray(pixels).view(np.uint8).reshape(2, -1), ((0, 0), (0, padding))
    )
    return make(
        "sensor_msgs/Image",
        header=write_header(make, 0, ""),
        height=2,
        width=3,
        encoding=encoding,
        is_bigendian=pixels.dtype.byteorder == ">",
        step=rows.shape[1],
        data=rows.ravel(),
    )


@pytest.mark.parametrize(
    "message",
    [
        image(MILLIMETRES.astype("<u2"), "16UC1"),
        image(MILLIMETRES.astype(">u2"), "mono16"),
        image(MILLIMETRES.astype("<u2"), "16UC1", padding=3),
        image(np.array([[np.nan, 0.5, 1], [1.5, 2, np.inf]], "<f4"), "32FC1"),
    ],
)
def test_every_form_of_depth_gives_metres(message):
    frame = read_depth(message, LENS)
    assert np.allclose(frame.depth, MILLIMETRES / 1000)
    assert frame.frame


@pytest.mark.parametrize(
    "message",
    [
        image(RGB, "rgb8", padding=2),
        image(RGB[..., ::-1], "bgr8"),
        image(RGBA, "rgba8"),
        image(RGBA[..., [2, 1, 0, 3]], "bgra8"),
    ],
)
def test_every_form_of_colour_gives_rgb(message):
    assert np.array_equal(read_color(message, LENS).rgb, RGB)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"encoding": "rgb8"}, "must be one of 16UC1"),
        ({"width": 2}, "camera_info is for 3x2"),
        ({"step": 400}, "too few"),
    ],
)
def test_a_faulty_image_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        read_depth(replace(image(MILLIMETRES.astype("<u2"), "16UC1"), **change), LENS)


def test_an_uncalibrated_camera_is_refused():
    info = write_lens(make, DepthFrame(0, "", replace(LENS, fx=0.0), MILLIMETRES))
    with pytest.raises(InputError, match="no focal length"):
        read_lens(info)


def info(**changes):
    return replace(write_lens(make, DepthFrame(0, "", LENS, MILLIMETRES)), **changes)


@pytest.mark.parametrize(
    "lens",
    [
        replace(LENS, distortion=(0.1, -0.2, 0.0, 0.0, 0.3)),
        replace(LENS, distortion=(0.1,) * 8),
        replace(LENS, distortion=(0.0,) * 4, fisheye=True),
        replace(LENS, baseline=0.0625, rectification=(0, -1, 0, 1, 0, 0, 0, 0, 1)),
    ],
)
def test_a_lens_survives_camera_info(lens):
    assert read_lens(write_lens(make, DepthFrame(0, "", lens, MILLIMETRES))) == lens


@pytest.mark.parametrize(
    ("model", "given", "distortion", "fisheye"),
    [
        ("", [], (), False),
        ("radtan", [0.1, 0.2, 0.3, 0.4], (0.1, 0.2, 0.3, 0.4, 0), False),
        ("Brown Conrady", [0.1] * 5, (0.1,) * 5, False),
        ("rational_polynomial", [0.1] * 8 + [0] * 6, (0.1,) * 8, False),
        ("Kannala Brandt4", [0.1, 0.2, 0.3, 0.4, 0], (0.1, 0.2, 0.3, 0.4), True),
    ],
)
def test_distortion_is_read_as_drivers_write_it(model, given, distortion, fisheye):
    blank = {"r": np.zeros(9), "p": np.zeros(12)}
    lens = read_lens(info(distortion_model=model, d=np.array(given, float), **blank))
    assert lens == replace(LENS, distortion=distortion, fisheye=fisheye)


@pytest.mark.parametrize(
    ("topic", "rectified"),
    [
        ("/kinect2/sd/image_depth_rect", True),
        ("/depth/image_rect", True),
        ("/depth/image_rect_raw", False),
        ("/rect/direct_image", False),
    ],
)
def test_a_rectified_topic_is_not_undistorted_again(topic, rectified, tmp_path):
    bent = replace(LENS, distortion=(0.1, -0.2, 0.0, 0.0, 0.3))
    names = {topics.DEPTH.name: topic}
    with BagWriter(tmp_path / "bag", names) as writer:
        writer.write(Record(0, topics.DEPTH, DepthFrame(0, "", bent, MILLIMETRES / 1000)))
    with Bag(tmp_path / "bag", names) as bag:
        assert [record.value.lens for record in bag.records()] == [LENS if rectified else bent]


def test_a_rectified_image_has_the_lens_in_p_whatever_its_distortion_was():
    projection = np.array([80, 0, 1.5, -4, 0, 90, 0.25, 0, 0, 0, 1, 0])
    message = info(distortion_model="double_sphere", d=np.array([0.1, 0.5]), p=projection)
    assert read_lens(message, rectified=True) == Lens(3, 2, 80, 90, 1.5, 0.25, baseline=0.05)


def test_an_unknown_distortion_is_refused_with_those_that_are_known():
    with pytest.raises(InputError, match=r"'double_sphere'.*plumb_bob"):
        read_lens(info(distortion_model="double_sphere", d=np.array([0.1, 0.5])))


@pytest.mark.parametrize(
    ("value", "cause"), [(np.nan, "it is NaN"), (np.inf, "it is infinite"), (1500, "millimetres")]
)
def test_depth_with_no_distance_in_it_is_refused_with_what_it_has(value, cause):
    with pytest.raises(InputError, match=cause):
        read_depth(image(np.full((2, 3), value, "<f4"), "32FC1"), LENS)
