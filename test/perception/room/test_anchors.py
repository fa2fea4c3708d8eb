import numpy as np
import pytest
from rooms import CAMERA, aimed, heights_at
from scipy.spatial.transform import Rotation
from visits import Visit, near

from emotopet.model.arrays import as_point
from emotopet.model.percepts import Marker, Markers
from emotopet.model.sensors import Transform
from emotopet.space.frames import Frames
from emotopet.space.transforms import OPTICAL_TO_BODY, inverted, placed

KNOCKED = aimed((0.05, -0.04, 1.5), heading=7, pitch=30, roll=2)
ON_THE_CHEST = placed((2.2, 0.6, 0.35), 1.0)
ROOM_TO_MAP = placed((5, -3, 0.2), 2.0)


def marker_shown(visit, pose=ON_THE_CHEST, number=7, *, headset=False):
    """Give a function that shows a marker, which the tracker takes to be 8% too far away."""
    own = inverted(CAMERA) @ pose
    turn = tuple(Rotation.from_matrix(own[:3, :3]).as_quat())
    markers = Markers(
        0, "color", (Marker(number, None, as_point(1.08 * own[:3, 3]), turn),), headset
    )
    return lambda: visit.stage.see_markers(markers)


def tf(camera, parent="map"):
    body = ROOM_TO_MAP @ camera @ inverted(OPTICAL_TO_BODY)
    return [Transform(parent, "link", body), Transform("link", "camera", OPTICAL_TO_BODY)]


def test_world_waits_for_its_marker_and_then_lies_on_it():
    visit = Visit(anchor_marker=7)
    visit.see(each_tick=marker_shown(visit, number=3))
    visit.see(each_tick=marker_shown(visit, headset=True))
    assert visit.rooms == []
    assert "Waiting for marker 7" in visit.stage.problem

    visit.see(each_tick=marker_shown(visit), seconds=2.5)
    assert visit.stage.problem is None
    assert near(visit.pose, inverted(ON_THE_CHEST) @ CAMERA)
    assert heights_at(visit.rooms[-1].surfaces, 0, 0) == pytest.approx([0], abs=0.02)
    assert visit.piece_at(0, 0).position[2] == pytest.approx(-0.35, abs=0.02)


def test_once_seen_the_marker_may_be_taken_away_and_if_it_is_moved_world_follows():
    first = Visit(anchor_marker=7)
    first.see(each_tick=marker_shown(first))
    second = Visit(first.stage.memory, anchor_marker=7).see(camera=KNOCKED)
    assert near(second.pose, inverted(ON_THE_CHEST) @ KNOCKED)

    on_the_floor = placed((1.5, 0, 0), 0)
    first.see(each_tick=marker_shown(first, on_the_floor))
    assert near(first.pose, inverted(on_the_floor) @ CAMERA)
    assert near(Visit(first.stage.memory).see().pose, CAMERA)


def test_world_coincides_with_the_users_frame_and_every_frame_keeps_one_parent():
    visit = Visit(anchor_frame="/map").see()
    assert visit.rooms == []
    assert "tf does not join camera to map" in visit.stage.problem

    visit.stage.place(tf(CAMERA))
    assert np.allclose(visit.see().pose, ROOM_TO_MAP @ CAMERA)
    assert [edge.child for edge in visit.rooms[-1].transforms] == ["map", "room_camera"]
    frames = Frames()
    frames.add([*tf(CAMERA), *visit.rooms[-1].transforms])
    assert np.allclose(frames.between("map", "world"), np.eye(4))


@pytest.mark.parametrize(("frame", "settings"), [("map", {"anchor_frame": "map"}), ("world", {})])
def test_a_bump_that_tf_misses_is_reported_until_tf_is_put_right(frame, settings):
    visit = Visit(**settings)
    visit.stage.place(tf(CAMERA, frame))
    assert near(visit.see().see(camera=KNOCKED).pose, ROOM_TO_MAP @ KNOCKED)
    assert f"its pose in {frame} on tf has not" in visit.stage.problem
    visit.stage.place(tf(KNOCKED, frame))
    assert np.allclose(visit.see(camera=KNOCKED).pose, ROOM_TO_MAP @ KNOCKED)
    assert visit.stage.problem is None


def test_a_camera_that_tf_follows_is_where_tf_says():
    visit = Visit(anchor_frame="map")
    visit.stage.place(tf(CAMERA))
    visit.see().stage.place(tf(KNOCKED))
    assert np.allclose(visit.see(camera=KNOCKED).pose, ROOM_TO_MAP @ KNOCKED)
    assert visit.stage.problem is None


def test_a_frame_whose_z_is_not_up_is_reported():
    visit = Visit(anchor_frame="link")
    visit.stage.place(tf(CAMERA))
    assert "needs z up" in visit.see().stage.problem


def test_a_drivers_tf_that_comes_late_is_joined_at_its_top():
    visit = Visit().see()
    visit.stage.place(tf(CAMERA)[1:])
    assert [room.transforms[0].child for room in visit.see().rooms] == ["camera", "link"]
