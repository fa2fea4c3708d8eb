import numpy as np
from rooms import CAMERA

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
