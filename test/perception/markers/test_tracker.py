import cv2
import numpy as np
import pytest

from emotopet.model.errors import InputError
from emotopet.model.sensors import ColorFrame, Lens
from emotopet.model.settings import MarkerSettings
from emotopet.perception.markers.tracker import MarkerTracker

LENS = Lens(640, 480, 600.0, 600.0, 319.5, 239.5)


def sheet(*numbers, dictionary=cv2.aruco.DICT_4X4_50):
    """Show 10 cm markers in a row, 1 m away and 15 cm apart."""
    image = np.full((480, 640, 3), 255, np.uint8)
    for place, number in enumerate(numbers):
        marker = cv2.aruco.getPredefinedDictionary(dictionary).generateImageMarker(number, 60)
        image[210:270, 290 + 90 * place : 350 + 90 * place] = marker[..., None]
    return ColorFrame(0, "camera", LENS, image)


def test_markers_stand_for_food_water_a_toy_or_nothing():
    seen = MarkerTracker(MarkerSettings()).see("color", sheet(0, 1, 2, 7), 0).markers
    items = {marker.id: marker.item for marker in seen}
    assert items == {0: "food", 1: "water", 2: "toy", 7: None}
    for place, marker in enumerate(sorted(seen, key=lambda marker: marker.id)):
        assert marker.position == pytest.approx((0.15 * place, 0, 1), abs=0.02)


def test_the_dictionary_and_size_are_settings():
    finder = MarkerTracker(MarkerSettings(dictionary="DICT_APRILTAG_36h11", size=0.2))
    (marker,) = finder.see("color", sheet(0, dictionary=cv2.aruco.DICT_APRILTAG_36h11), 0).markers
    assert marker.position[2] == pytest.approx(2, abs=0.04)


def test_an_image_with_no_marker_says_so():
    assert MarkerTracker(MarkerSettings()).see("color", sheet(), 0).markers == ()


def test_a_misspelt_dictionary_is_refused_with_the_nearest():
    with pytest.raises(InputError, match="Did you mean DICT_4X4_50"):
        MarkerTracker(MarkerSettings(dictionary="4x4_5"))
