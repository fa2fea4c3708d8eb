"""Who is a person, in the simulator's rooms."""

import math

import numpy as np
import pytest
from rooms import FLOOR, WALL, depth_of
from watching import gap, ids, iou, watch

from emotopet.model.settings import SegmentationSettings
from emotopet.perception.people.segmenter import Segmenter

MUSEUM = {"script": [], "start": None, "repeat": False}


def after(seconds, sightings):
    return [sighting for sighting in sightings if sighting.t > seconds]


def median_hand_error(sightings):
    return np.median([error for sighting in sightings for error in sighting.hand_errors])


@pytest.mark.parametrize("scenario", ["desk", "calm"])
def test_an_empty_room_is_nobody(scenario):
    assert not any(one.people or one.mask.any() for one in watch(scenario, 4, **MUSEUM))


def test_a_blank_first_frame_does_not_make_the_room_a_person():
    segmenter = Segmenter(SegmentationSettings())
    frames = [depth_of(), *(depth_of(FLOOR, WALL, stamp_ns=i) for i in range(1, 10))]
    assert not any(segmenter.see(frame, frame.stamp_ns / 10)[1].people for frame in frames)


def test_a_bumped_camera_does_not_make_the_room_a_person():
    bump = {"at": 1, "bump": {"heading": 6, "tilt": -3}}
    assert not ids(watch("calm", 4, events=[bump], **MUSEUM))


def test_a_box_that_appears_is_never_a_person():
    parcel = {"kind": "box", "at": [2.4, 1.9], "size": [0.3, 0.4, 0.4], "away": True}
    events = [{"at": 1, "move": "parcel"}]
    sightings = list(watch("calm", 3, furniture={"parcel": parcel}, events=events, **MUSEUM))
    assert not ids(sightings)
    assert not sightings[-1].mask.any()


def test_a_chair_that_was_carried_does_not_stay_a_person():
    chair = {"kind": "chair", "at": [1.6, 1.6], "size": [0.45, 0.45, 0.9]}
    script = [{"move": "spare", "to": [2.6, 1.8]}, {"leave": True}]
    sightings = list(watch("calm", 24, furniture={"spare": chair}, **MUSEUM | {"script": script}))
    assert ids(sightings)
    assert not any(one.truth.people or one.people or one.mask.any() for one in after(22, sightings))


@pytest.mark.parametrize("camera", [{}, {"camera": "overhead"}], ids=["facing", "overhead"])
def test_somebody_at_a_desk_from_the_first_frame_is_found_with_their_parts(camera):
    sightings = after(2, watch("desk", 10, **camera))
    assert len(ids(sightings)) == 1
    assert iou(sightings) > 0.9
    assert median_hand_error(sightings) < 0.04
    for part, metres in (("head", 0.08), ("pelvis", 0.25)):
        pairs = [(getattr(s.people[0], part), getattr(s.owner, part).position) for s in sightings]
        assert np.median([math.dist(*pair) if pair[0] else math.inf for pair in pairs]) < metres


def test_a_pelvis_behind_a_desk_is_less_sure_than_a_walker_s():
    hidden, shown = (
        np.median([person.pelvis_confidence for one in watch(name, 4) for person in one.people])
        for name in ("desk", "crossing")
    )
    assert hidden < 0.5 < shown


def test_a_hand_that_lies_on_the_desk_is_a_hand():
    script = [{"at": 1, "rest": [2.2, 2.05], "hand": "left"}]
    sightings = after(5, watch("desk", 7, script=script))
    misses = [gap(one.owner.hands[0].position, one.people[0].hands) for one in sightings]
    assert np.median(misses) < 0.04


@pytest.mark.parametrize(("thing", "metres"), [("wand", 0.04), ("mug", 0.08), ("book", 0.2)])
def test_a_hand_that_holds_something_is_found_to_within_the_size_of_that(thing, metres):
    sightings = after(4, watch("desk", 6, script=[{"at": 1, "hold": thing}]))
    assert {one.owner.held for one in sightings} == {thing}
    misses = [gap(one.owner.hands[1].position, one.people[0].hands) for one in sightings]
    assert np.median(misses) < metres


def test_a_waving_hand_has_its_velocity():
    errors = []
    for one in after(3.5, watch("desk", 6, script=[{"at": 1, "wave": 3}])):
        true = one.owner.hands[1]
        hand = min(one.people[0].hands, key=lambda hand: math.dist(hand.position, true.position))
        if (speed := math.hypot(*true.velocity)) > 0.4:
            errors.append(math.dist(hand.velocity, true.velocity) / speed)
    assert np.median(errors) < 0.5


def test_arms_alone_are_a_person_with_hands_and_no_head():
    sightings = after(4, watch("desk", 6, camera="arms"))
    assert len(ids(sightings)) == 1
    assert all(one.people[0].hands and one.people[0].head is None for one in sightings)
    assert median_hand_error(sightings) < 0.04


@pytest.mark.parametrize("seconds", [12, pytest.param(300, marks=pytest.mark.long)])
def test_somebody_who_never_stirs_is_known_by_their_breathing_and_stays_a_person(seconds):
    seen = [(ids([one]), iou([one])) for one in watch("desk", seconds, script=[]) if one.t > 8]
    assert all(numbers == {1} and overlap > 0.9 for numbers, overlap in seen)


def test_somebody_who_walks_off_leaves_no_ghost():
    sightings = list(watch("calm", 12, script=[{"at": 1, "leave": True}], repeat=False))
    assert ids(sightings)
    assert not any(one.truth.people or one.people or one.mask.any() for one in after(11, sightings))


def crossing_ids(seed, seconds):
    """Give the ids that each of two people had, whenever most of both was in view."""
    numbers, most = {"owner": set(), "friend": set()}, {"owner": 0, "friend": 0}
    for one in watch("crossing", seconds, seed=seed):
        areas = {name: np.count_nonzero(person.mask) for name, person in one.truth.people.items()}
        most = {name: max(most[name] * 0.97, areas[name]) for name in most}
        if one.t > 2 and all(areas[name] > 0.7 * most[name] for name in most):
            for name, seen in numbers.items():
                seen.add(one.match(name).id)
    return sorted(map(sorted, numbers.values()))


def test_two_people_keep_their_ids_as_they_cross():
    assert crossing_ids(0, 6) == [[1], [2]]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(20))
def test_two_people_keep_their_ids_through_four_crossings(seed):
    assert crossing_ids(seed, 28) == [[1], [2]]
