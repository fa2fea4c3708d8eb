import numpy as np
import pytest
from rooms import CAMERA

from emotopet.model.percepts import Markers
from emotopet.model.sensors import Transform
from emotopet.space.frames import Frames
from emotopet.space.transforms import OPTICAL_TO_BODY, placed


def test_nothing_is_placed_before_the_room_is_known():
    assert Frames().camera_to_world("camera") is None


def test_sensors_that_tf_does_not_place_sit_at_the_depth_camera():
    frames = Frames()
    frames.add(frames.anchoring("depth", CAMERA))
    assert np.allclose(frames.camera_to_world("colour"), CAMERA)
    assert np.allclose(frames.microphones_to_world("mics")[:3, 0], CAMERA[:3, 2])


def test_world_is_joined_to_the_top_of_a_drivers_own_tree():
    frames = Frames()
    beside = placed((0, 0.05, 0), 0) @ OPTICAL_TO_BODY
    frames.add([Transform("link", "depth", OPTICAL_TO_BODY), Transform("link", "colour", beside)])
    edges = frames.anchoring("depth", CAMERA)
    frames.add(edges)
    assert edges[0].child == "link"
    assert np.allclose(frames.camera_to_world("depth"), CAMERA)
    assert np.allclose(frames.camera_to_world("colour")[:3, 3], (0, 0.05, 1.5))


def test_a_loop_in_tf_places_nothing():
    frames = Frames()
    frames.add([Transform("a", "b", np.eye(4)), Transform("b", "a", np.eye(4))])
    assert frames.camera_to_world("a") is None


def turning(*stamps_ms):
    """Give a head that walks at 1 m/s and turns at 1 rad/s."""
    frames = Frames()
    frames.add([Transform("head", "eye", OPTICAL_TO_BODY)])
    for ms in stamps_ms:
        frames.add([Transform("world", "head", placed((ms / 1000, 0, 0), ms / 1000), ms * 10**6)])
    return frames


@pytest.mark.parametrize(
    ("stamps_ms", "asked_ms", "expected_ms"),
    [
        ((100, 200, 300), 130, 130),
        ((100, 200, 300), 100, 100),
        ((100, 200, 300), 330, 330),
        ((100, 200, 300), 9000, 300),
        ((100, 200, 300), 0, 300),
        ((100, 2000), 1500, 2000),
        ((100, 200, 900, 100, 150), 120, 120),
        ((100,), 120, 100),
    ],
    ids=[
        "between poses",
        "at the first",
        "just ahead of tf",
        "a clock ahead",
        "no stamp",
        "placed anew",
        "a looping bag",
        "one pose",
    ],
)
def test_a_moving_head_is_found_where_it_was_at_a_stamp(stamps_ms, asked_ms, expected_ms):
    expected = placed((expected_ms / 1000, 0, 0), expected_ms / 1000) @ OPTICAL_TO_BODY
    assert np.allclose(turning(*stamps_ms).camera_to_world("eye", asked_ms * 10**6), expected)


def test_a_headset_is_never_taken_to_sit_at_the_depth_camera():
    frames = Frames()
    frames.add(frames.anchoring("depth", CAMERA))
    assert np.allclose(frames.markers_to_world(Markers(0, "other", ())), CAMERA)
    assert frames.markers_to_world(Markers(0, "other", (), headset=True)) is None
