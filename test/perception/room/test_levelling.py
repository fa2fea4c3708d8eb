from dataclasses import replace

import numpy as np
import pytest
from perception.room import mountings
from recordings import KINECT_2, TUM, cabinet, living_room, overhead_walk, raised_hands
from rooms import FLOOR, LENS, WALL, aimed, depth_of
from scipy.spatial.transform import Rotation

from emotopet.model.sensors import DepthFrame, Lens
from emotopet.perception.room.levelling import level_camera, why_unlevelled
from emotopet.space.cameras import resized
from emotopet.space.transforms import looking

TABLE = ((1.2, -0.6, 0.7), (2.2, 0.6, 0.74))
BOX = ((0.0, -0.1, 0), (0.2, 0.1, 0.15))
SENSIBLE = [
    mountings.across_the_room,
    mountings.on_a_shelf,
    mountings.on_the_desk,
    mountings.over_the_desk,
    mountings.above_the_desk,
    mountings.on_the_ceiling,
]


def tilt_error_deg(found, true):
    return np.degrees(np.arccos(np.clip(found[2, :3] @ true[2, :3], -1, 1)))


def levelled(mounting, seed):
    """Say whether a made-up room is levelled rightly, or give None if it is not levelled."""
    boxes, camera = mountings.view(mounting, seed)
    lens = resized(KINECT_2, 160 / 512) if seed % 2 else resized(TUM, 1 / 4)
    frame = depth_of(*boxes, camera=camera, lens=lens, stamp_ns=seed)
    found = level_camera(replace(frame, depth=frame.depth * (frame.depth < 5)))
    return None if found is None else bool(tilt_error_deg(found, camera) < 2.5)


@pytest.mark.parametrize("pitch", [-10, 0, 20, 45, 70, 90, 100])
@pytest.mark.parametrize("roll", [0, 12])
def test_the_floor_is_found_from_any_tilt(pitch, roll):
    camera = aimed((0, 0, 0.8), pitch=pitch, roll=roll)
    found = level_camera(depth_of(FLOOR, WALL, BOX, camera=camera))
    assert tilt_error_deg(found, camera) < 1
    assert found[:3, 3] == pytest.approx((0, 0, 0.8), abs=0.03)


def test_world_lies_on_the_floor_and_not_on_a_table_that_fills_the_view():
    camera = looking((0, 0, 1.5), (1.7, 0, 0.7))
    assert np.allclose(level_camera(depth_of(FLOOR, WALL, TABLE, camera=camera)), camera, atol=0.02)


def test_world_lies_on_the_desk_when_the_floor_is_out_of_view():
    desk, camera = ((2.8, -2, 0.7), (4, 2, 0.74)), aimed((2.8, 0, 1.3), pitch=25)
    found = level_camera(depth_of(FLOOR, WALL, desk, camera=camera))
    assert tilt_error_deg(found, camera) < 1
    assert found[2, 3] == pytest.approx(1.3 - 0.74, abs=0.01)


def test_an_overhead_camera_heads_for_the_top_of_its_image():
    camera = aimed((0, 0, 2.4), pitch=90)
    assert np.allclose(level_camera(depth_of(FLOOR, BOX, camera=camera)), camera, atol=0.02)


@pytest.mark.parametrize("mounting", SENSIBLE)
def test_a_furnished_room_is_levelled_from_where_people_put_cameras(mounting):
    assert sum(levelled(mounting, seed) is True for seed in range(1000, 1006)) >= 5


@pytest.mark.long
@pytest.mark.parametrize("mounting", SENSIBLE)
def test_few_of_many_furnished_rooms_are_levelled_wrongly(mounting):
    assert sum(levelled(mounting, seed) is True for seed in range(2000, 2100)) >= 93


@pytest.mark.long
def test_a_furnished_room_with_no_floor_in_view_is_seldom_taken_to_be_seen_from_above():
    assert sum(levelled(mountings.facing_a_wall, seed) is False for seed in range(2000, 2100)) <= 10


@pytest.mark.parametrize("distance_m", [0.6, 1.5, 3.0])
@pytest.mark.parametrize(("heading", "pitch"), [(0, 0), (25, 0), (0, 10), (10, -10)])
def test_a_bare_wall_is_not_a_floor(distance_m, heading, pitch):
    camera = aimed((4 - distance_m, 0, 0), heading=heading, pitch=pitch)
    frame = depth_of(((4, -9, -9), (5, 9, 9)), camera=camera)
    assert level_camera(frame) is None
    assert f"bare wall {distance_m} m away" in why_unlevelled(frame)


@pytest.mark.parametrize("lens", [LENS, Lens(1, 1, 1.0, 1.0, 0.0, 0.0)])
@pytest.mark.parametrize("most_m", [0, 4])
def test_nothing_is_made_of_blank_or_random_depth(lens, most_m):
    depth = most_m * np.random.default_rng(0).random((lens.height, lens.width), np.float32)
    frame = DepthFrame(0, "camera", lens, depth)
    assert level_camera(frame) is None
    assert "No level surface" in why_unlevelled(frame)


def test_real_frames_agree_with_motion_capture(data):
    truths = np.loadtxt(data / "tum_fr3_cabinet/groundtruth.txt", usecols=range(-4, 0))
    for frame, truth in zip(cabinet(data), truths, strict=True):
        assert tilt_error_deg(level_camera(frame), Rotation.from_quat(truth).as_matrix()) < 2.5


def test_a_real_overhead_camera_finds_the_floor_wherever_the_walker_is(data):
    for frame in overhead_walk(data)[::10]:
        assert level_camera(frame)[2] == pytest.approx((0, 0, -1, 3.34), abs=0.03)


@pytest.mark.parametrize(("rows", "levelled"), [(233, False), (297, True)])
def test_a_real_sofa_gives_the_level_by_its_seat_and_never_by_its_rounded_back(
    data, rows, levelled
):
    frame = living_room(data)
    frame = replace(frame, depth=frame.depth * (frame.depth < 5))
    found = level_camera(
        replace(frame, lens=replace(frame.lens, height=rows), depth=frame.depth[:rows])
    )
    assert (found is not None) == levelled
    assert found is None or tilt_error_deg(found, level_camera(frame)) < 2.5


def test_a_real_person_with_no_room_behind_them_is_not_a_floor(data):
    assert all(level_camera(frame) is None for frame in raised_hands(data))


def test_a_wall_that_a_stereo_camera_sees_as_wavy_is_still_bare():
    rows, columns = np.indices((LENS.height, LENS.width), np.float32)
    frame = DepthFrame(0, "camera", LENS, 1.8 + 0.06 * np.sin(rows / 20) * np.sin(columns / 25))
    assert level_camera(frame) is None
    assert "bare wall" in why_unlevelled(frame)
