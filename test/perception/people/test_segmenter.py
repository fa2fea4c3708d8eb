import numpy as np
import pytest
from rooms import CAMERA, FLOOR, WALL, depth_of, person_at

from emotopet.model.settings import SegmentationSettings
from emotopet.perception.people.segmenter import Segmenter
from emotopet.space.transforms import transformed


def watch(scenes, rate=10):
    segmenter = Segmenter(SegmentationSettings())
    frames = (depth_of(FLOOR, WALL, *boxes, stamp_ns=i) for i, boxes in enumerate(scenes))
    return [segmenter.see(frame, frame.stamp_ns / rate) for frame in frames]


def test_noise_in_an_empty_room_is_nobody():
    assert not any(mask.pixels.any() or seen.people for mask, seen in watch([()] * 30))


def test_somebody_who_walks_in_is_masked_placed_and_keeps_one_id():
    steps = np.linspace(1.0, -0.5, 20)
    results = watch([()] * 3 + [[person_at(2.5, y)] for y in steps])
    assert {person.id for _, seen in results[6:] for person in seen.people} == {1}
    assert all(seen.people for _, seen in results[6:])

    mask, seen = results[-1]
    truth = depth_of(person_at(2.5, -0.5)).depth > 0
    assert ((mask.pixels > 0) & truth).sum() / ((mask.pixels > 0) | truth).sum() > 0.9
    assert transformed(CAMERA, seen.people[0].position)[:2] == pytest.approx((2.4, -0.5), abs=0.1)


def test_somebody_in_the_first_frame_leaves_no_ghost():
    results = watch([[person_at(2.5, y)] for y in np.linspace(0.8, -0.8, 25)])
    mask, seen = results[-1]
    assert len(seen.people) == 1
    assert not mask.pixels[depth_of(person_at(2.5, 0.8)).depth > 0].any()


def test_two_people_have_two_ids():
    scenes = [[person_at(2.2, y), person_at(3.0, y - 1.2)] for y in np.linspace(0.8, 0.4, 6)]
    _, seen = watch([(), *scenes])[-1]
    assert sorted(person.id for person in seen.people) == [1, 2]


def test_a_box_that_is_put_down_becomes_part_of_the_room():
    box = ((2, -0.3, 0), (2.4, 0.3, 0.5))
    results = watch([()] + [[box]] * 200, rate=4)
    assert results[10][1].people
    assert not results[-1][0].pixels.any()


def test_a_blank_first_frame_does_not_make_the_room_a_person():
    segmenter = Segmenter(SegmentationSettings())
    frames = [depth_of(), *(depth_of(FLOOR, WALL, stamp_ns=i) for i in range(1, 10))]
    assert not any(segmenter.see(frame, frame.stamp_ns / 10)[1].people for frame in frames)
