from dataclasses import replace

import numpy as np
import pytest
from perception.markers.photos import FISHEYE, LENS, Card, aside, error_m, facing, photo
from rooms import CAMERA

from emotopet.model.sensors import Transform
from emotopet.model.settings import MarkerSettings
from emotopet.perception.markers.tracker import LASTING_LOOKS, MarkerTracker
from emotopet.space.frames import Frames
from emotopet.space.transforms import looking, placed, rigid, transformed

BASELINE_M = 0.064
RIGHT = rigid(np.eye(3), (BASELINE_M, 0, 0))
RIGHT_LENS = replace(LENS, baseline=BASELINE_M)
AHEAD = facing((0.05, 0, 1), yaw=30, pitch=-20, roll=15)
FOOD = Card(0, AHEAD)


def pair(*cards, lenses=(LENS, RIGHT_LENS), right=RIGHT, **options):
    return (
        photo(*cards, lens=lenses[0], frame="left", **options),
        photo(*cards, lens=lenses[1], frame="right", camera=right, **options),
    )


def shown(tracker, left, right, times=1, late_ns=0):
    """Show a pair five times a second, and give the last look."""
    looks = []
    for n in range(times):
        stamp_ns = left.stamp_ns + n * 200_000_000
        looks.append(tracker.see("left", replace(left, stamp_ns=stamp_ns), n / 5))
        looks.append(tracker.see("right", replace(right, stamp_ns=stamp_ns + late_ns), n / 5))
    return [look for look in looks if look][-1]


@pytest.fixture
def tracker():
    return MarkerTracker(MarkerSettings())


def test_two_views_judge_the_range_better_than_one():
    pose, both, one = facing((0, 0, 2), yaw=20), [], []
    for seed in range(12):
        left = photo(Card(0, pose), frame="left", seed=seed, noise=5)
        right = photo(Card(0, pose), lens=RIGHT_LENS, camera=RIGHT, seed=100 + seed, noise=5)
        tracker = MarkerTracker(MarkerSettings())
        one.append(error_m(*tracker.see("left", left, 0).markers, pose))
        both.append(error_m(*tracker.see("right", right, 0).markers, pose))
    assert np.mean(both) < 0.7 * np.mean(one)


@pytest.mark.parametrize("known_by", ["tf", "camera_info"])
def test_a_marker_hidden_from_the_left_eye_is_placed_by_the_right(tracker, known_by):
    right = RIGHT @ aside(5, np.eye(4))
    if known_by == "tf":
        lens = FISHEYE
        tracker.place([Transform("left", "right", right)])
    else:
        lens = replace(FISHEYE, baseline=BASELINE_M, rectification=tuple(right[:3, :3].ravel()))
    _, right_image = pair(FOOD, lenses=(FISHEYE, lens), right=right)
    look = shown(tracker, photo(lens=FISHEYE, frame="left"), right_image)
    assert (look.frame, look.headset) == ("left", True)
    assert error_m(*look.markers, AHEAD) < 0.005


def test_two_copies_of_a_marker_are_each_matched_with_their_own_other_view(tracker):
    poses = [facing((x, 0, 1), yaw=20) for x in (-0.07, 0.07)]
    look = shown(tracker, *pair(*(Card(0, pose) for pose in poses)), times=LASTING_LOOKS)
    seen = sorted(look.markers, key=lambda marker: marker.position)
    assert max(error_m(*each) for each in zip(seen, poses, strict=True)) < 0.003
    assert tracker.problem is None


def test_the_right_image_may_come_first(tracker):
    left, right = pair(FOOD)
    assert tracker.see("right", right, 0) is None
    assert error_m(*tracker.see("left", left, 0).markers, AHEAD) < 0.003


def test_the_right_camera_carries_on_when_the_left_fails_though_it_bears_its_name(tracker):
    left, right = pair(FOOD)
    right = replace(right, frame="left")
    shown(tracker, left, right)
    looks = [tracker.see("right", replace(right, stamp_ns=n), n / 5) for n in range(1, 6)]
    assert error_m(*looks[-1].markers, AHEAD) < 0.003


def test_a_marker_stays_put_in_the_room_while_the_head_turns(tracker):
    def head(t):
        return placed((0, 0, 0), 0.6 * t - 0.25) @ looking((0, 0, 1.3), (0.7, 0, 0.7))

    card, frames = Card(0, placed((0.7, 0, 0.7), 1.0)), Frames()
    # tf runs on ahead of the images, and never has a pose for an image's own stamp.
    edges = [Transform("world", "left", head(n / 30), round((1 + n / 30) * 1e9)) for n in range(30)]
    frames.add(edges)
    tracker.place(edges)
    for t in np.arange(0.01, 0.9, 0.2):
        tracker.see("left", photo(card, camera=head(t), frame="left", t=t), t)
        right = photo(card, lens=RIGHT_LENS, camera=head(t) @ RIGHT, frame="right", t=t)
        look = tracker.see("right", right, t)
        seen = transformed(frames.markers_to_world(look), look.markers[0].position)
        assert np.linalg.norm(seen - card.pose[:3, 3]) < 0.003


@pytest.mark.parametrize(
    ("camera", "expected"),
    [("auto", ["room", "left", "room"]), ("room", ["room"] * 3), ("headset", [None, "left", None])],
)
def test_the_room_camera_is_searched_only_while_there_is_no_headset(camera, expected):
    tracker = MarkerTracker(MarkerSettings(camera=camera))
    tracker.place([Transform("world", "left", CAMERA), Transform("left", "right", RIGHT)])
    room, (left, right) = photo(frame="room"), pair()
    used = []
    for now, worn in ((0, False), (2, True), (4, False)):
        images = [("left", left), ("right", right)] * worn + [("color", room)]
        looks = [tracker.see(source, image, now) for source, image in images]
        used.append({look.frame for look in looks if look})
    assert used == [{frame} - {None} for frame in expected]


def test_both_are_searched_until_the_room_is_known(tracker):
    assert shown(tracker, *pair(FOOD), times=LASTING_LOOKS).markers
    assert tracker.see("color", photo(FOOD, frame="room"), 2).markers
    assert tracker.problem is None


def test_a_headset_that_tf_does_not_place_is_reported_and_the_room_camera_goes_on(tracker):
    tracker.place(Frames().anchoring("room", CAMERA))
    shown(tracker, *pair(), times=LASTING_LOOKS)
    assert "tf does not place the headset's left" in tracker.problem
    assert tracker.see("color", photo(FOOD, frame="room"), 2).markers
    tracker.place([Transform("room", "left", np.eye(4)), Transform("left", "right", RIGHT)])
    shown(tracker, *pair())
    assert tracker.problem is None


@pytest.mark.parametrize(
    ("options", "late_ns", "cause"),
    [
        ({"lenses": (LENS, LENS)}, 0, "how far apart"),
        ({"right": np.linalg.inv(RIGHT)}, 0, "not swapped"),
        ({}, 16_000_000, "never stamped within 5 ms"),
    ],
)
def test_a_faulty_pair_is_reported_and_its_left_view_stands(tracker, options, late_ns, cause):
    look = shown(tracker, *pair(FOOD, **options), times=45 if late_ns else 12, late_ns=late_ns)
    assert error_m(*look.markers, AHEAD) < 0.003
    assert cause in tracker.problem


def test_two_views_notice_a_marker_printed_at_the_wrong_size(tracker):
    shown(tracker, *pair(Card(0, AHEAD, size=0.08)), times=LASTING_LOOKS)
    assert "marker_tracking.size" in tracker.problem
