from dataclasses import replace

import numpy as np
import pytest
import recordings
from perception.room.scoring import terrain_of
from recordings import overhead_walk
from rooms import CAMERA, FLOOR, LENS, WALL, aimed, depth_of, heights_at, person_at, table

from emotopet.model.sensors import ColorFrame
from emotopet.perception.room.levelling import level_camera
from emotopet.perception.room.mapper import Mapper
from emotopet.space.cameras import rays
from emotopet.space.routes import Routes
from emotopet.space.transforms import rigid

BOX = ((2.0, -0.2, 0), (2.4, 0.2, 0.3))
ROOM = (FLOOR, WALL)


class Watch:
    """A mapper that is shown ten frames a second."""

    def __init__(self, camera=CAMERA, lens=LENS):
        self.mapper, self._camera, self._lens, self._count = Mapper(5.0), camera, lens, 0

    def show(self, *boxes, seconds=0.5, person=None, masked=True, spoil=None, survey=True):
        for _ in range(round(seconds * 10)):
            view = {"camera": self._camera, "lens": self._lens, "stamp_ns": self._count}
            frame = bare = depth_of(*boxes, **view)
            if person:
                frame = depth_of(*boxes, person, **view)
            mask = (frame.depth != bare.depth) & masked
            if spoil:
                frame = replace(frame, depth=spoil(frame.depth).astype(np.float32))
            self.mapper.add(frame, mask.view(np.uint8), self._count / 10)
            self._count += 1
        return self.mapper.survey(self._camera, 0.0, None) if survey else None


def surveyed(frame):
    mapper = Mapper(5.0)
    for index in range(3):
        mapper.add(frame, np.zeros(frame.depth.shape, np.uint8), index / 10)
    return mapper.survey(level_camera(mapper.backdrop()), 0.0, None)


def area_between_m2(points, low, high):
    return np.count_nonzero((points[:, 2] > low) & (points[:, 2] < high)) * 0.04**2


def stands(surfaces, *point):
    return terrain_of(surfaces).under(point)[0] >= 0


def blanked(rows, columns):
    def spoil(depth):
        depth[rows, columns] = 0
        return depth

    return spoil


def test_the_floor_runs_on_under_a_table_but_not_through_its_legs():
    surfaces = Watch().show(*ROOM, *table(1.6, -0.5, 2.6, 0.5, 0.74))
    assert heights_at(surfaces, 2.0, 0) == pytest.approx([0, 0.74], abs=0.01)
    assert heights_at(surfaces, 2.0, 0, "headroom") == pytest.approx([0.7, np.inf], abs=0.04)
    assert heights_at(surfaces, 1.62, 0.47) == pytest.approx([0.74], abs=0.01)
    assert stands(surfaces, 2.0, 0, 0)


def test_a_table_ends_within_a_cell_of_its_edges():
    cells = Watch().show(*ROOM, *table(1.61, -0.51, 2.59, 0.49, 0.74)).centres()
    top = cells[cells[:, 2] > 0.1, :2]
    assert top.min(axis=0) == pytest.approx((1.63, -0.49), abs=0.035)
    assert top.max(axis=0) == pytest.approx((2.57, 0.47), abs=0.035)


@pytest.mark.parametrize("height_m", [0.02, 0.04, 0.05])
def test_a_cat_steps_onto_low_clutter_and_off_its_far_side(height_m):
    surfaces = Watch().show(*ROOM, ((1.81, -3, 0), (2.11, 3, height_m)))
    assert heights_at(surfaces, 1.95, 0) == pytest.approx([height_m], abs=0.01)
    terrain = terrain_of(surfaces)
    assert Routes(terrain, np.array([1.4, 0, 0])).cost[terrain.nearest((2.6, 0, 0))] < 1.4


@pytest.mark.parametrize("size", [(0.08, 0.08, 0.1), (0.03, 0.03, 0.4), (0.3, 0.3, 0.12)])
def test_a_cat_does_not_stand_in_a_mug_a_pole_or_a_low_box(size):
    low = np.array([1.81, 0.01, 0])
    surfaces = Watch().show(*ROOM, (low, low + size))
    assert not stands(surfaces, *(low + np.multiply(size, (0.5, 0.5, 0))))
    assert stands(surfaces, 1.6, 0, 0)


@pytest.mark.parametrize(("size", "filled"), [(6, True), (50, False)])
def test_a_small_hole_is_filled_and_a_large_one_is_not_free(size, filled):
    spoil = blanked(slice(120 - size // 2, 120 + size // 2), slice(160 - size, 160 + size))
    assert stands(Watch().show(*ROOM, spoil=spoil), 2.2, 0, 0) == filled


def test_a_narrow_gap_between_two_tables_is_not_filled():
    tops = [((1.5, y, 0.7), (2.5, y + 0.6, 0.74)) for y in (-0.64, 0.04)]
    surfaces = Watch().show(*ROOM, *tops)
    assert heights_at(surfaces, 2.0, 0.02) == pytest.approx([0], abs=0.01)


def test_a_slope_too_steep_to_stand_on_is_no_surface():
    frame, mapper = depth_of(FLOOR), Mapper(5.0)
    for index in range(3):
        mapper.add(frame, np.zeros(frame.depth.shape, np.uint8), index / 10)
    ramp, bank = (mapper.survey(aimed((0, 0, 1.5), pitch=34 - tilt), 0.0, None) for tilt in (8, 40))
    assert ramp.area_m2 > 5
    assert bank.area_m2 < 0.05


@pytest.mark.parametrize(
    "lens",
    [replace(LENS, distortion=(-0.3, 0.09, 0.002, -0.001, 0.0)), replace(LENS, fisheye=True)],
)
def test_a_bent_lens_sees_the_same_flat_floor(lens):
    surfaces = Watch(lens=lens).show(*ROOM, BOX)
    heights = surfaces.centres()[:, 2]
    assert np.minimum(np.abs(heights), np.abs(heights - 0.3)).max() < 0.04
    assert stands(surfaces, 2.2, 0, 0.3)
    assert stands(surfaces, 2.2, 1.0, 0)


def test_a_box_blocks_and_frees_the_floor_in_a_few_frames():
    watch = Watch()
    watch.show(*ROOM, seconds=1)
    surfaces = watch.show(*ROOM, BOX, seconds=0.3)
    assert heights_at(surfaces, 2.2, 0) == pytest.approx([0.3], abs=0.01)
    assert stands(watch.show(*ROOM, seconds=0.3), 2.2, 0, 0)


def test_the_last_specks_of_a_box_that_has_gone_leave_the_map_too():
    watch, speck = Watch(), ((2.0, 0, 0.2), (2.015, 0.015, 0.215))
    watch.show(*ROOM, BOX)
    watch.show(*ROOM, speck, survey=False)
    assert not stands(watch.mapper.map(CAMERA, 0.0, None), 2.0, 0, 0)
    watch.show(*ROOM, survey=False)
    assert stands(watch.mapper.map(CAMERA, 0.0, None), 2.0, 0, 0)


def test_something_too_dark_to_measure_blocks_the_floor_as_well():
    watch = Watch()
    assert stands(watch.show(*ROOM), 2.2, 0, 0)
    assert not stands(watch.show(*ROOM, spoil=blanked(slice(90, 140), slice(130, 190))), 2.2, 0, 0)


def test_a_still_room_is_not_mapped_again_even_after_one_stray_frame():
    watch = Watch()
    watch.show(*ROOM, seconds=1)
    before = watch.show(*ROOM, spoil=blanked(slice(140), slice(None)), seconds=0.1)
    after = watch.show(*ROOM, BOX, seconds=0.1)
    assert after.area_m2 == pytest.approx(before.area_m2, abs=0.02)
    assert watch.mapper.map(CAMERA, 0.0, None) is None


def test_the_floor_is_remembered_behind_somebody_who_stands_still():
    watch = Watch()
    empty = watch.show(*ROOM)
    surfaces = watch.show(*ROOM, person=person_at(2.2, 0), seconds=3)
    assert surfaces.area_m2 == pytest.approx(empty.area_m2, abs=0.05)
    assert stands(surfaces, 3.0, 0, 0)


def test_somebody_who_is_found_late_is_taken_back_out_of_the_room():
    watch = Watch()
    watch.show(*ROOM, seconds=1.5)
    assert not stands(watch.show(*ROOM, person=person_at(2.2, 0), masked=False), 3.0, 0, 0)
    assert stands(watch.show(*ROOM, person=person_at(2.2, 0), seconds=0.1), 3.0, 0, 0)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (np.zeros_like, "all zeros or NaN"),
        (lambda depth: depth * np.nan, "all zeros or NaN"),
        (lambda depth: depth / 1000, "16UC1 depth is in mm"),
        (lambda depth: depth + 6, "Raise reconstruction.max_range"),
    ],
)
def test_blank_depth_is_named_and_the_room_comes_back_after_it(spoil, cause):
    watch = Watch()
    for _ in range(2):
        assert watch.show(*ROOM, spoil=spoil, seconds=0.7) is None
        assert cause in watch.mapper.problem
        assert stands(watch.show(*ROOM), 2.2, 0, 0)
        assert watch.mapper.problem is None


def test_scattered_nan_is_only_missing_depth():
    lost = np.random.default_rng(0).random((LENS.height, LENS.width)) < 0.3
    assert stands(Watch().show(*ROOM, spoil=lambda depth: np.where(lost, np.nan, depth)), 2.2, 0, 0)


def test_a_camera_may_change_its_resolution():
    watch = Watch()
    watch.show(*ROOM)
    other = Watch(lens=replace(LENS, width=200, cx=99.5))
    other.mapper = watch.mapper
    assert stands(other.show(*ROOM, BOX), 2.2, 0, 0.3)


def lit_on_the_left(pose, lens):
    """Picture a floor that is bright where y is over 0.3 m."""
    sight = rays(lens) @ pose[:3, :3].T
    y = pose[1, 3] - sight[..., 1] * pose[2, 3] / sight[..., 2]
    rgb = np.repeat(np.where(y > 0.3, 230, 50).astype(np.uint8)[..., None], 3, axis=2)
    return ColorFrame(0, "color", lens, rgb), pose


def test_brightness_is_read_through_a_colour_camera_that_is_elsewhere_and_sees_less():
    watch = Watch()
    watch.show(*ROOM, seconds=1)
    lens = replace(LENS, fx=400.0, fy=400.0, distortion=(0.1, -0.05, 0.0, 0.0, 0.0))
    color = lit_on_the_left(CAMERA @ rigid(np.eye(3), (0.2, 0, 0)), lens)
    surfaces = watch.mapper.map(CAMERA, 0.0, color)
    assert np.array_equal(np.isfinite(surfaces.brightness), np.isfinite(surfaces.heights))
    assert heights_at(surfaces, 2.2, 0.38, "brightness") == pytest.approx([0.9], abs=0.01)
    assert heights_at(surfaces, 2.2, 0.22, "brightness") == pytest.approx([0.2], abs=0.01)


def test_new_light_alone_keeps_the_same_heights():
    watch = Watch()
    watch.show(*ROOM, seconds=1)
    image, pose = lit_on_the_left(CAMERA, LENS)
    bright = watch.mapper.map(CAMERA, 0.0, (image, pose))
    assert watch.mapper.map(CAMERA, 0.0, (image, pose)) is None
    dim = watch.mapper.map(CAMERA, 0.0, (replace(image, rgb=image.rgb // 2), pose))
    assert dim.heights is bright.heights
    assert np.nanmax(dim.brightness) == pytest.approx(0.45, abs=0.01)


def test_somebody_in_dark_clothes_does_not_dim_the_floor_behind_them():
    watch, person = Watch(), person_at(2.2, 0)
    watch.show(*ROOM)
    watch.show(*ROOM, person=person)
    rgb = np.full((LENS.height, LENS.width, 3), 204, np.uint8)
    rgb[depth_of(person).depth > 0] = 0
    surfaces = watch.mapper.survey(CAMERA, 0.0, (ColorFrame(0, "camera", LENS, rgb), CAMERA))
    assert np.nanmin(surfaces.brightness) > 0.7


def test_a_cat_can_stand_on_the_real_cabinet_in_every_frame(data):
    for frame in recordings.cabinet(data):
        heights = terrain_of(surveyed(frame)).points[:, 2]
        top = heights[heights > 0.15]
        assert len(top) > 30
        assert top == pytest.approx(0.56, abs=0.03)


def test_the_real_office_has_a_floor_two_seats_and_a_desk_with_floor_under_it(data):
    surfaces = surveyed(recordings.office(data))
    cells, places = surfaces.centres(), terrain_of(surfaces).points
    assert area_between_m2(places, -0.05, 0.05) > 0.7
    assert area_between_m2(places, 0.62, 0.74) > 0.2
    for side in (cells[:, 1] > 0, cells[:, 1] < 0):
        assert area_between_m2(cells[side], 0.38, 0.56) > 0.03
    assert area_between_m2(cells, 0.12, 0.38) == 0
    assert (
        area_between_m2(
            cells[np.isfinite(surfaces.headroom[np.isfinite(surfaces.heights)])], -0.05, 0.05
        )
        > 0.5
    )


def test_the_real_living_room_has_a_floor_a_sofa_and_a_table_apart(data):
    terrain = terrain_of(surveyed(recordings.living_room(data)))
    largest = np.argsort(np.bincount(terrain.region))[-3:]
    heights = sorted(np.median(terrain.points[terrain.region == n, 2]) for n in largest)
    assert heights == pytest.approx([0, 0.43, 0.5], abs=0.04)


def test_a_real_overhead_camera_sees_an_open_floor(data):
    assert area_between_m2(terrain_of(surveyed(overhead_walk(data)[0])).points, -0.06, 0.06) > 12
