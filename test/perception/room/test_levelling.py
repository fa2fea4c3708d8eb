import cv2
import numpy as np
import pytest
from rooms import FLOOR, WALL, depth_of
from scipy.spatial.transform import Rotation

from emotopet.model.sensors import DepthFrame, Lens
from emotopet.perception.room.levelling import level_camera
from emotopet.space.transforms import looking, rigid

TABLE = ((1.2, -0.6, 0.7), (2.2, 0.6, 0.74))


def tilt_error_deg(found, true):
    return np.degrees(np.arccos(np.clip(found[2, :3] @ true[2, :3], -1, 1)))


@pytest.mark.parametrize("pitch_deg", [0, 20, 45, 70, 89])
@pytest.mark.parametrize("roll_deg", [0, 12])
def test_the_floor_is_found_from_any_tilt(pitch_deg, roll_deg):
    pitch = np.radians(pitch_deg)
    roll = rigid(Rotation.from_euler("z", roll_deg, degrees=True).as_matrix())
    camera = looking((0, 0, 1.2), (np.cos(pitch), 0, 1.2 - np.sin(pitch))) @ roll
    found = level_camera(depth_of(FLOOR, WALL, camera=camera))
    assert tilt_error_deg(found, camera) < 1
    assert found[:3, 3] == pytest.approx((0, 0, 1.2), abs=0.03)


def test_world_lies_on_the_floor_and_not_on_a_table_that_fills_the_view():
    camera = looking((0, 0, 1.5), (1.7, 0, 0.7))
    assert np.allclose(level_camera(depth_of(FLOOR, WALL, TABLE, camera=camera)), camera, atol=0.02)


def test_a_slanting_wall_alone_is_not_level():
    camera = looking((2, 0, 1.5), (4, 0, 0.5))
    assert level_camera(depth_of(WALL, camera=camera)) is None


def test_real_frames_agree_with_motion_capture(data):
    folder = data / "tum_fr3_cabinet"
    lens = Lens(640, 480, 535.4, 539.2, 320.1, 247.6)
    truths = np.loadtxt(folder / "groundtruth.txt", usecols=range(-7, 0))
    for path, truth in zip(sorted((folder / "depth").iterdir()), truths, strict=True):
        depth = cv2.imread(str(path), cv2.IMREAD_UNCHANGED) / np.float32(5000)
        found = level_camera(DepthFrame(0, "camera", lens, depth))
        assert tilt_error_deg(found, Rotation.from_quat(truth[3:]).as_matrix()) < 2.5, path.name
