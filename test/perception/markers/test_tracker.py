import cv2
import numpy as np
import pytest
from perception.markers.photos import (
    BARREL,
    FISHEYE,
    LENS,
    Card,
    aside,
    degrees_between,
    error_m,
    facing,
    photo,
    pose_of,
)

from emotopet.model.errors import InputError
from emotopet.model.sensors import Lens
from emotopet.model.settings import MarkerSettings
from emotopet.perception.markers.tracker import MarkerTracker

AHEAD = facing((0, 0, 1), yaw=30, pitch=-20, roll=15)
DICTIONARIES = {getattr(cv2.aruco, name): name for name in dir(cv2.aruco) if "DICT_" in name}


def found(frame, **settings):
    return MarkerTracker(MarkerSettings(**settings)).see("color", frame, 0).markers


def followed(frames):
    tracker = MarkerTracker(MarkerSettings())
    return [m for n, frame in enumerate(frames) for m in tracker.see("color", frame, n / 5).markers]


def test_markers_stand_for_food_water_a_toy_or_nothing():
    cards = [Card(n, facing((0.2 * place - 0.4, 0, 1))) for place, n in enumerate((7, 2, 1, 0, 0))]
    seen = found(photo(*cards))
    assert [(marker.id, marker.item) for marker in seen] == [
        (0, "food"), (0, "food"), (1, "water"), (2, "toy"), (7, None),
    ]  # fmt: skip


@pytest.mark.parametrize(("code", "name"), DICTIONARIES.items())
def test_every_dictionary_gives_the_whole_pose(code, name):
    (marker,) = found(photo(Card(3, AHEAD, 0.15, code)), dictionary=name, size=0.15)
    assert marker.id == 3
    assert error_m(marker, AHEAD) < 0.003
    assert degrees_between(pose_of(marker), AHEAD) < 1


@pytest.mark.parametrize("name", ["tag36h11", "AprilTag 36h11", "cv2.aruco.DICT_APRILTAG_36H11"])
def test_a_dictionary_may_be_named_as_other_tools_name_it(name):
    assert found(photo(Card(3, AHEAD, dictionary=cv2.aruco.DICT_APRILTAG_36h11)), dictionary=name)


def test_a_misspelt_dictionary_is_refused_with_the_nearest():
    with pytest.raises(InputError, match=r"marker_tracking\.dictionary .* mean DICT_4X4_50\?"):
        MarkerTracker(MarkerSettings(dictionary="4x4_55"))


@pytest.mark.parametrize(
    ("lens", "degrees", "range_m"),
    [(BARREL, 35, 1), (FISHEYE, 55, 1), (FISHEYE, 45, 0.17)],
    ids=["barrel", "fisheye", "bent by a fisheye"],
)
def test_a_marker_far_to_the_side_of_a_wide_lens_is_placed_truly(lens, degrees, range_m):
    pose = aside(degrees, facing((0, 0, range_m), yaw=40, pitch=20, roll=100))
    (marker,) = found(photo(Card(1, pose), lens=lens))
    assert error_m(marker, pose) < 0.005
    assert degrees_between(pose_of(marker), pose) < 1


@pytest.mark.parametrize("blur", [0.5, 1.5])
def test_blur_does_not_push_a_marker_further_away(blur):
    poses = [facing((0, 0, 1), yaw=10 * n, roll=37 * n) for n in range(5)]
    ranges = [found(photo(Card(0, pose), blur=blur))[0].position[2] for pose in poses]
    assert np.mean(ranges) == pytest.approx(1, abs=0.002)


def test_a_small_marker_is_read_out_to_the_range_that_is_claimed():
    reach = MarkerTracker(MarkerSettings()).see("color", photo(), 0).view.range_m
    for n in range(6):
        assert found(photo(Card(n % 3, facing((0.1 * n, 0, reach), roll=17 * n)), seed=n))


def test_the_edge_of_a_sunbeam_does_not_tilt_a_marker():
    frame = photo(Card(0, AHEAD))
    frame.rgb[:, 326:] = 0.65 * frame.rgb[:, 326:]
    (marker,) = found(frame)
    assert error_m(marker, AHEAD) < 0.005
    assert degrees_between(pose_of(marker), AHEAD) < 1.5


def test_a_passing_finger_hides_a_marker_or_leaves_it_be():
    frames = [photo(Card(0, AHEAD), seed=n) for n in range(20)]
    for n, frame in enumerate(frames):
        frame.rgb[:235, 270 + 5 * n : 279 + 5 * n] = (200, 160, 140)
    seen = followed(frames)
    assert 5 < len(seen) < len(frames)
    assert all(marker.id == 0 and error_m(marker, AHEAD) < 0.005 for marker in seen)


def test_a_still_marker_trembles_less_than_single_sightings_of_it():
    frames = [photo(Card(0, facing((0, 0, 2), yaw=10)), seed=n, noise=5) for n in range(20)]
    steadied = [marker.position[2] for marker in followed(frames)]
    single = [found(frame)[0].position[2] for frame in frames]
    assert np.std(steadied[5:]) < 0.6 * np.std(single[5:])


def test_a_carried_marker_is_followed_without_lag():
    poses = [facing((0.03 * n, 0, 1 - 0.02 * n), yaw=8 * n - 30) for n in range(8)]
    seen = followed(photo(Card(0, pose), seed=n) for n, pose in enumerate(poses))
    assert max(error_m(*each) for each in zip(seen, poses, strict=True)) < 0.005


@pytest.mark.parametrize("lens", [LENS, FISHEYE, Lens(1, 1, 500.0, 500.0, 0.0, 0.0)])
def test_an_image_with_no_marker_says_so(lens):
    assert found(photo(lens=lens)) == ()


def test_it_looks_no_more_often_than_its_rate():
    tracker, frame = MarkerTracker(MarkerSettings(rate=5)), photo()
    assert sum(tracker.see("color", frame, n / 30) is not None for n in range(30)) == 5
