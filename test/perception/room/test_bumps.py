import cv2
import numpy as np
import pytest
from recordings import overhead_walk, walker
from rooms import CAMERA, FLOOR, aimed, heights_at, person_at
from scipy.spatial.transform import Rotation
from visits import LOUNGE, SHELL, SOFA, TABLE, Visit, chest_at, near

from emotopet.model.sensors import DepthFrame, Lens
from emotopet.space.transforms import blended, inverted, rigid

EYE, PITCH = (0, 0, 1.5), np.degrees(np.arctan2(1.5, 2.2))
KNOCKED = aimed((0.05, -0.04, 1.5), heading=9, pitch=PITCH - 4, roll=2)
BUMPS = {
    "knocked": KNOCKED,
    "panned": aimed(EYE, heading=2, pitch=PITCH),
    "swung": aimed(EYE, heading=20, pitch=PITCH),
    "tipped": aimed(EYE, pitch=PITCH + 1.5),
    "slid": aimed((0.1, 0.1, 1.5), pitch=PITCH),
    "carried": aimed((0.6, -1.0, 1.2), heading=25, pitch=22),
}
STUDY = (FLOOR, ((2.5, -9, 0), (3, 9, 3)), ((1.9, -0.3, 0), (2.5, 0.6, 1.1)))


@pytest.mark.parametrize("bump", BUMPS)
def test_a_bumped_camera_is_noticed_and_the_room_stays_put(bump):
    visit = Visit().see().see(camera=BUMPS[bump])
    assert "The camera has moved" in visit.problems[0]
    assert visit.stage.problem is None
    assert near(visit.pose, BUMPS[bump])
    assert heights_at(visit.rooms[-1].surfaces, 2.2, 0.6) == pytest.approx([0.35], abs=0.02)


def test_a_camera_that_is_turned_slowly_by_hand_is_followed():
    visit = Visit().see()
    for share in np.linspace(0, 1, 25):
        visit.see(camera=blended(CAMERA, KNOCKED, share), seconds=0.1)
    assert near(visit.see(camera=KNOCKED).pose, KNOCKED, metres=0.05, degrees=1.2)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (LOUNGE, (*SHELL, *SOFA, *TABLE, chest_at(2.35, 0.4))),
        (LOUNGE, SHELL),
        (LOUNGE, (*LOUNGE, person_at(0.9, 0))),
        (SHELL, (*SHELL, ((3.4, -1.5, 0), (4, 0.3, 2.2)))),
        ((FLOOR, chest_at(1.8, 0)), (FLOOR, chest_at(1.9, 0.15))),
        ((FLOOR, chest_at(1.8, 0)), (FLOOR,)),
    ],
    ids=["moved", "emptied", "blocked", "wardrobe", "only thing moved", "only thing taken"],
)
def test_a_change_in_the_room_is_no_bump(before, after):
    visit = Visit().see(before).see(after)
    assert visit.problems == []
    assert len(visit.rooms) > 1
    assert np.array_equal(visit.pose, visit.rooms[0].camera_to_world)


def test_a_covered_camera_leaves_world_exactly_where_it_was():
    visit = Visit().see().see((((0.3, -9, -9), (0.4, 9, 9)),)).see()
    assert "covered" in visit.problems[0]
    assert visit.stage.problem is None
    assert np.array_equal(visit.pose, visit.rooms[0].camera_to_world)


def test_another_room_gets_a_world_of_its_own_and_the_first_is_not_forgotten():
    visit = Visit().see()
    furniture, elsewhere = visit.furniture, aimed((0, 0, 1.2), pitch=25)
    visit.see(STUDY, elsewhere, seconds=6)
    assert "not recognised" in visit.stage.problem
    assert near(visit.pose, elsewhere)
    assert [piece.id for piece in visit.furniture] == [4]
    assert near(visit.see(camera=KNOCKED).pose, KNOCKED)
    assert [piece.id for piece in visit.furniture] == [piece.id for piece in furniture]


def test_after_a_restart_world_is_the_same_though_the_camera_has_moved():
    memory = Visit().see().stage.memory
    assert near(Visit(memory).see(camera=KNOCKED).rooms[0].camera_to_world, KNOCKED)
    assert not near(Visit().see(camera=KNOCKED).pose, KNOCKED)


def test_after_a_restart_world_is_exactly_the_same_though_the_furniture_has_gone():
    first = Visit().see().see(camera=KNOCKED)
    second = Visit(first.stage.memory).see((*SHELL, chest_at(3, -0.5)), KNOCKED)
    assert np.array_equal(second.pose, first.pose)
    assert second.problems == []


@pytest.mark.parametrize("first", [2, 9, 18, 24])
def test_a_real_camera_is_found_where_motion_capture_has_it(data, first):
    folder, lens = data / "tum_fr3_cabinet", Lens(640, 480, 535.4, 539.2, 320.1, 247.6)
    rows = np.loadtxt(folder / "groundtruth.txt", usecols=range(-7, 0))[first : first + 2]
    before, after = (rigid(Rotation.from_quat(row[3:]).as_matrix(), row[:3]) for row in rows)
    visit = Visit()
    for path in sorted((folder / "depth").iterdir())[first : first + 2]:
        depth = cv2.imread(str(path), cv2.IMREAD_UNCHANGED) / np.float32(5000)
        for _ in range(12):
            visit.ticks += 1
            visit.show(DepthFrame(visit.ticks, "camera", lens, depth))
    expected = visit.rooms[0].camera_to_world @ inverted(before) @ after
    assert near(visit.pose, expected, metres=0.08, degrees=3)


@pytest.mark.parametrize("recording", [walker, overhead_walk])
def test_a_real_walker_is_no_bump_even_with_no_mask(data, recording):
    visit = Visit()
    for frame in recording(data)[::3]:
        visit.ticks += 1
        visit.show(frame)
    assert len(visit.rooms) > 3
    assert visit.problems == []
