import cv2
import numpy as np
import pytest
from perception.markers.photos import LENS, pose_of
from perception.markers.recordings import DUCKIETOWN, TUTORIAL, duckietown, tutorial, yaw_deg

from emotopet.model.sensors import ColorFrame
from emotopet.model.settings import MarkerSettings
from emotopet.perception.markers.tracker import MarkerTracker


def found(settings, frame):
    return MarkerTracker(settings).see("color", frame, 0).markers


def test_six_markers_on_one_sheet_are_all_found_facing_one_way(data):
    seen = found(TUTORIAL, tutorial(data))
    assert [marker.id for marker in seen] == [23, 40, 62, 98, 124, 203]
    normals = np.array([pose_of(marker)[:3, 2] for marker in seen])
    assert (normals @ normals.T).min() > np.cos(np.radians(8))


@pytest.mark.parametrize("degrees", [-60, -50, -40, -30, 30, 40, 50, 60])
def test_a_tag_on_a_turntable_gives_its_yaw(data, degrees):
    (tag,) = found(DUCKIETOWN, duckietown(data, "rotation", f"rotation_{degrees}"))
    assert tag.id == 76
    assert yaw_deg(tag) == pytest.approx(degrees, abs=5)


def test_six_road_signs_near_and_far_are_all_read(data):
    seen = found(DUCKIETOWN, duckietown(data, "multiple_tags", "multiple_07"))
    assert [tag.id for tag in seen] == [22, 24, 58, 85, 144, 198]


def test_an_office_has_no_food_in_it(data):
    images = sorted((data / "tum_fr3_cabinet/rgb").iterdir())[::5]
    assert images
    for path in images:
        assert not found(MarkerSettings(), ColorFrame(0, "camera", LENS, cv2.imread(str(path))))
