import numpy as np
import pytest
from rooms import FLOOR, WALL, depth_of, person_at

from emotopet.model.errors import InputError
from emotopet.model.percepts import BodyIndex
from emotopet.model.sensors import NS_PER_S
from emotopet.model.settings import SegmentationSettings
from emotopet.perception.people.segmenter import Segmenter

STATUES = person_at(2.2, 0.5), person_at(2.6, -0.6)


def depth_at(t):
    return depth_of(FLOOR, WALL, *STATUES, stamp_ns=round(t * NS_PER_S))


def index_at(t, nobody=255, labels=(0, 3)):
    pixels = np.full((240, 320), nobody, np.uint8)
    for label, statue in zip(labels, STATUES, strict=True):
        pixels[depth_of(statue).depth > 0] = label
    return BodyIndex(round(t * NS_PER_S), "camera", pixels)


@pytest.mark.parametrize(("nobody", "labels"), [(255, (0, 3)), (0, (1, 2))])
@pytest.mark.parametrize("depth_first", [True, False])
def test_it_replaces_the_mask_whichever_image_comes_first(nobody, labels, depth_first):
    segmenter = Segmenter(SegmentationSettings(nobody=nobody))
    for t in (0.0, 0.1, 0.2):
        index = index_at(t, nobody, labels)
        steps = [(segmenter.see_index, index), (segmenter.see, depth_at(t))]
        first, (mask, seen) = (see(one, t) for see, one in steps[:: -1 if depth_first else 1])
        assert [person.id for person in seen.people] == [1, 2]
        assert np.array_equal(mask.pixels > 0, index.pixels != nobody)
    assert first is None


def test_our_own_mask_comes_back_when_it_stops():
    segmenter = Segmenter(SegmentationSettings())
    segmenter.see_index(index_at(0), 0)
    assert segmenter.see(depth_at(0), 0)[0].pixels.any()
    assert segmenter.see(depth_at(1), 1) is None
    assert not segmenter.see(depth_at(3), 3)[0].pixels.any()


def test_stamps_that_never_match_are_reported_and_depth_carries_on():
    segmenter = Segmenter(SegmentationSettings())
    for t in np.arange(20) / 10:
        assert segmenter.see(depth_at(t), t)
        assert segmenter.see_index(index_at(t + 50), t) is None
    assert "stamp of its depth image" in segmenter.problem


@pytest.mark.parametrize(
    ("pixels", "cause"),
    [
        (np.full((10, 20), 255, np.uint8), "is 20x10, but its depth image is 320x240"),
        (index_at(0, 0, (1, 2)).pixels, "Set body_segmentation.nobody"),
        (np.indices((240, 320), np.uint8)[0], "holds 240 people"),
    ],
)
def test_a_bad_image_is_refused_with_its_cause(pixels, cause):
    segmenter = Segmenter(SegmentationSettings())
    segmenter.see(depth_at(0), 0)
    with pytest.raises(InputError, match=cause):
        segmenter.see_index(BodyIndex(0, "camera", pixels), 0)
    assert segmenter.see(depth_at(0.1), 0.1)
