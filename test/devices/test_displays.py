import math
from contextlib import closing
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import openvr as vr
import pytest
from devices.triangulation import CASES, errors
from devices.worn import GREEN, Worn, eyes_of, furry, green, sight
from pet_states import cat
from rooms import floor_plan
from stand_in import pose, stand_in

from emotopet.devices import outlooks
from emotopet.devices.displays import QUIT
from emotopet.devices.feeds import Feeds, Moment
from emotopet.model.errors import InputError
from emotopet.model.headset import HEAD, SIDES, TRACKING, camera_frame, controller_frame
from emotopet.model.pets import Looks
from emotopet.model.room import Place
from emotopet.model.sensors import NS_PER_S, ColorFrame, DepthFrame, Lens, Transform
from emotopet.model.showing import ROOM
from emotopet.model.sky import Sky
from emotopet.sim.scenario import read_scenario
from emotopet.sim.virtual import virtual_room
from emotopet.space.cameras import camera_matrix
from emotopet.space.frames import WORLD
from emotopet.space.transforms import inverted, looking, transformed

WHITE = Looks("#ffffff", "solid")
AT_THE_PET = pose((0, 1.0, 0), pitch=-35)


@pytest.fixture
def runtime(tmp_path):
    with stand_in(tmp_path, eye_size=(200, 220)) as running:
        running.set_head(AT_THE_PET)
        yield running


@pytest.fixture
def worn(runtime):
    with closing(Worn(runtime)) as wearing:
        wearing.pets = [cat(position=(1.2, 0.0, 0.0), heading=math.pi / 2, looks=WHITE)]
        yield wearing


@pytest.mark.parametrize("case", CASES)
def test_the_two_eyes_give_the_pets_distance_and_size_within_2_percent(tmp_path, case):
    assert errors(tmp_path, *case) == pytest.approx((0, 0), abs=0.02)


def test_every_frame_has_both_eyes_whatever_goes_wrong(runtime, worn):
    for mishap in (runtime.lose_tracking, lambda: setattr(worn, "films", None), lambda: None):
        for _ in range(5):
            assert worn.show(0.1)
        mishap()
    counts = runtime.counts
    assert (counts.waits, *counts.submits, counts.lacked_an_eye) == (15, 15, 15, 0)
    assert worn.displays.status.frames == 15


def test_a_bent_image_is_straightened_and_stays_in_the_room_as_the_head_turns(runtime, worn):
    worn.lens = lens = Lens(320, 320, 170.0, 170.0, 150.0, 165.0, (-0.25, 0.05, 0.002, 0.0, 0.0))
    spots = np.array([(0.0, 0, -1.4), (-0.8, 0, -1.2), (0.7, 0, -0.9), (0.5, 0, -2.2)])
    films = np.zeros((2, 320, 320, 3), np.uint8)
    for film, eye in zip(films, eyes_of(AT_THE_PET).values(), strict=True):
        seen = ((spots - eye[:3, 3]) @ eye[:3, :3]) * (1, -1, -1)
        still, bend = np.zeros(3), np.array(lens.distortion)
        for spot in cv2.projectPoints(seen, still, still, camera_matrix(lens), bend)[0][:, 0]:
            cv2.circle(film, np.rint(16 * spot).astype(int), 64, (255, 0, 0), -1, cv2.LINE_AA, 4)
    worn.films, worn.pets = tuple(films), []
    worn.settle()
    for _ in range(3):
        worn.show()

    worn.films, moved = None, pose((0.08, 1.03, 0.02), yaw=12, pitch=-40, roll=6)
    runtime.set_head(moved)
    pair = worn.show()
    for side, eye in eyes_of(moved).items():
        rgb = getattr(pair, side)
        centres = cv2.connectedComponentsWithStats((rgb[..., 0] > 128).view(np.uint8))[3][1:]
        ways = sight(side, rgb.shape, *centres.T) @ eye[:3, :3].T
        on_floor = eye[:3, 3] - ways * eye[1, 3] / ways[:, 1:2]
        assert len(on_floor) == len(spots)
        assert np.linalg.norm(on_floor[:, None] - spots, axis=-1).min(axis=0).max() < 0.03


def test_the_comfort_notice_stays_for_ten_seconds_of_a_good_picture(worn):
    worn.films, films = None, worn.films
    worn.show()
    worn.show(30)
    worn.films = films
    first = worn.show()
    assert worn.displays.status.notice == outlooks.COMFORT
    worn.show(9)
    assert worn.displays.status.notice == outlooks.COMFORT
    later = worn.show(2)
    assert not worn.displays.status.notice
    for side in SIDES:
        assert green(getattr(first, side)).mean() < green(getattr(later, side)).mean() - 0.02


def test_a_stalled_camera_is_taken_away_and_not_passed_off_as_live(worn):
    worn.settle()
    worn.films, films = None, worn.films
    assert green(worn.show(0.2).left).mean() > 0.8
    assert worn.displays.status.camera_age_s == pytest.approx(0.2)
    pair = worn.show(0.1)
    assert not green(pair.left).any()
    assert not green(pair.right).any()
    assert worn.displays.status.notice == outlooks.BLIND
    worn.films = films[:1]
    assert not green(worn.show().left).any()
    worn.films = films
    assert furry(worn.show().left).any()
    assert not worn.displays.status.notice


def test_with_tracking_lost_the_cameras_show_and_the_pet_does_not(runtime, worn):
    below = np.s_[160:]  # The notice.
    runtime.set_head(pose((0, 1.0, 0)))
    assert furry(worn.settle().left[below]).any()
    runtime.lose_tracking()
    assert green(worn.show(0.1).left[below]).all()
    assert worn.displays.status.notice == outlooks.LOST
    assert not worn.shown.transforms


def test_one_button_gives_plain_passthrough_and_takes_it_back(runtime, worn):
    runtime.set_controller("left", pose((0, 0.5, 2.0)))
    plain = []
    worn.settle()
    for buttons in [("b",), ("b",), (), ("b",)]:
        runtime.hold("left", *buttons)
        plain.append(bool(green(worn.show().right).all()))
    assert plain == [True, True, True, False]


@pytest.mark.parametrize("failing", [False, True])
def test_when_steamvr_quits_or_fails_the_view_goes_on_and_can_return(runtime, worn, failing):
    runtime.set_controller("left", pose())
    worn.show()
    runtime.fail(compositor=vr.VRCompositorError_RequestFailed) if failing else runtime.quit()
    assert worn.show() is None
    assert worn.displays.status.display == "headless"
    assert "SteamVR" in worn.displays.problem if failing else worn.displays.problem == QUIT
    assert worn.shown.controllers.controllers == ()

    runtime.fail()
    runtime.restart()
    worn.displays.change(display="headset")
    assert green(worn.show().left).any()
    assert (worn.displays.problem, worn.displays.status.notice) == (None, outlooks.COMFORT)


def test_a_display_that_cannot_be_had_changes_nothing(worn):
    with pytest.raises(InputError, match="No window"):
        worn.displays.change(display="monitor", passthrough=True)
    assert furry(worn.settle().left).any()


def test_the_head_and_the_controllers_are_placed_by_the_origin(runtime):
    runtime.set_controller("right", pose((0.2, 0.9, -0.5)))
    with closing(Worn(runtime, origin=(2.0, 1.0, 0.0, 90.0))) as worn:
        worn.show()
    edges = {each.child: each for each in [*worn.shown.static_transforms, *worn.shown.transforms]}
    assert set(edges) == {TRACKING, HEAD, controller_frame("right")}
    hand = edges[TRACKING].matrix @ edges[controller_frame("right")].matrix
    assert hand[:3, 3] == pytest.approx([2.2, 1.5, 0.9])
    assert worn.shown.controllers.controllers[0].position == pytest.approx([2.2, 1.5, 0.9])


def test_the_topics_carry_what_the_eyes_were_given(worn):
    worn.settle()
    pair = worn.show(1, wanted=SIDES)
    assert all(np.array_equal(worn.shown.views[s].rgb, getattr(pair, s)) for s in SIDES)


def test_a_virtual_room_needs_no_camera_and_passthrough_shows_the_real_one(runtime):
    room = read_scenario("home")[1]
    with closing(Worn(runtime, partial(virtual_room, room), origin=(2.5, 0.8, 0.0, 90.0))) as worn:
        worn.films, films = None, worn.films
        empty = worn.settle()
        assert not worn.displays.status.notice
        assert len(np.unique(empty.left.reshape(-1, 3) // 16, axis=0)) > 30
        worn.pets = [cat(position=(2.4, 1.9, 0.006), looks=Looks("#0000ff", "solid"))]
        rgb = worn.show().left.astype(int)
        assert (rgb[..., 2] > 2 * rgb[..., 0] + 40).sum() > 100
        worn.films = films
        worn.displays.change(passthrough=True)
        assert green(worn.show().left).all()


def test_a_room_camera_that_has_stopped_is_dimmed_and_says_so(runtime):
    image = ColorFrame(1, "color", Lens(64, 48, 50, 50, 32, 24), np.full((48, 64, 3), 200, "u1"))
    worn = Worn(runtime, display="headless")
    worn.displays.see_color(image, worn.moment())
    worn.show(1.9, [ROOM])
    assert (worn.shown.views[ROOM].rgb == 200).all()
    worn.displays.see_color(image, worn.moment())  # The same stamp again.
    worn.show(0.2, [ROOM])
    assert np.median(worn.shown.views[ROOM].rgb) < 100
    assert worn.displays.status.notice == outlooks.STALLED


@pytest.mark.parametrize("species", ["cat", "dog"])
def test_a_flinch_has_a_frame_of_its_own_at_once_and_shows_in_it(species):
    lens, camera = Lens(640, 480, 525, 525, 320, 240), looking((0, -1.8, 1.0), (0, 0, 0.1))

    def after(**startled):
        worn = Worn(None, display="headless")
        displays, calm = worn.displays, cat(species=species, posture="sit")
        displays.place([Transform(WORLD, "color", camera)])
        displays.see_color(
            ColorFrame(1, "color", lens, cv2.resize(GREEN, (640, 480))), worn.moment()
        )
        for state in (calm, replace(calm, **startled)):
            displays.see_pets([state], worn.moment())
        wait_s, worn.now = displays.urgent_at - worn.now, worn.now + 0.021
        rgb = displays.show([ROOM], lambda: None).views[ROOM].rgb
        assert displays.urgent_at == math.inf
        return wait_s, rgb

    (never, calm), (wait_s, flinch) = after(), after(posture="flinch", behavior="flee")
    assert (never, wait_s) == (math.inf, pytest.approx(0.02))
    assert (cv2.absdiff(calm, flinch).max(axis=-1) > 40).sum() > 0.15 * furry(calm).sum()


def test_with_nobody_watching_the_status_still_ages(runtime):
    image = ColorFrame(1, "color", Lens(64, 48, 50, 50, 32, 24), np.zeros((48, 64, 3), "u1"))
    worn = Worn(runtime, display="headless")
    worn.displays.see_color(image, worn.moment())
    worn.show(0.1, [ROOM])
    worn.show(60)
    status = worn.displays.status
    assert (status.frames, round(status.camera_age_s), status.notice) == (1, 60, outlooks.STALLED)


@pytest.mark.parametrize(("first_delay", "age"), [(0.05, 20), (500, 0)])
def test_a_camera_that_falls_behind_is_late_unless_its_clock_was_never_ours(first_delay, age):
    feeds = Feeds()
    feeds.note("left", round((1000 - first_delay) * NS_PER_S), Moment(1000, 0))
    feeds.note("left", 1001 * NS_PER_S, Moment(1021, 21))
    assert feeds.age_s(Moment(1021, 21), "left") == age


def test_a_camera_is_not_late_because_our_clock_is_put_forward():
    feeds = Feeds()
    feeds.note("left", 1000 * NS_PER_S, Moment(1000.05, 0))
    feeds.note("left", 1001 * NS_PER_S, later := Moment(4601.05, 1))
    assert feeds.age_s(later, "left") == 0


def test_depth_that_has_stopped_no_longer_hides_the_pet(worn):
    worn.settle()
    wall = np.full((120, 120), 0.6, np.float32)
    worn.displays.place([Transform("world", "depth", looking((0, 0, 1.0), (1.2, 0, 0.1)))])
    lens = Lens(120, 120, 100, 100, 60, 60)
    worn.displays.see_depth(DepthFrame(1, "depth", lens, wall), worn.moment())
    assert not furry(worn.show().left).any()
    assert furry(worn.show(3).left).sum() > 100


def test_a_camera_that_loses_its_own_pose_goes_with_the_head(runtime, worn):
    worn.settle()
    ahead, stamp_ns = looking((0, 0, 1), (1, 0, 0.3)), round(worn.now * NS_PER_S)
    worn.displays.place([Transform(TRACKING, camera_frame(s), ahead, stamp_ns) for s in SIDES])
    runtime.set_head(pose((0, 1.0, 0), yaw=120, pitch=-35))
    assert green(worn.show(0.05).left).mean() < 0.2
    assert green(worn.show(0.1).left).mean() > 0.9


def test_a_pose_that_is_not_a_number_is_lost_tracking(runtime, worn):
    runtime.set_head(pose((math.nan, 1.0, 0)))
    worn.show()
    assert (worn.displays.status.notice, worn.shown.transforms) == (outlooks.LOST, [])


def test_the_status_counts_the_frames_that_the_runtime_missed(tmp_path):
    with stand_in(tmp_path, (32, 32), hz=2000) as runtime, closing(Worn(runtime)) as worn:
        for _ in range(5):
            worn.show()
        assert worn.displays.status.missed == runtime.counts.missed > 0


def test_the_wearer_teleports_to_open_floor_but_not_into_the_sofa_or_in_a_real_room(runtime):
    room = read_scenario("home")[1]

    def after_aiming_at(worn, spot):
        """Aim from beside the head, and give where the head then is in `world`."""
        area = worn.displays.view.frames.between(TRACKING, WORLD)
        x, y, _ = transformed(inverted(area), spot)
        slope = math.degrees(math.atan2(1.0, math.hypot(x, y)))
        runtime.set_controller(
            "right", pose((0, 1, 0), yaw=math.degrees(math.atan2(y, x)), pitch=-slope)
        )
        for buttons in (["thumbstick"], []):
            runtime.hold("right", *buttons)
            worn.show()
        return worn.displays.view.frames.between(HEAD, WORLD)[:2, 3]

    runtime.set_head(pose((0, 1.6, 0)))
    with closing(Worn(runtime, partial(virtual_room, room), origin=(1.0, 0.0, 0.0, 0.0))) as worn:
        worn.settle()
        sofa = room.to_world @ room.furniture["sofa"].pose
        assert after_aiming_at(worn, sofa[:3, 3]) == pytest.approx((1, 0), abs=0.01)
        assert after_aiming_at(worn, (2.2, -0.4, 0)) == pytest.approx((2.2, -0.4), abs=0.01)
        assert worn.shown.static_transforms[0].matrix[:2, 3] == pytest.approx((2.2, -0.4), abs=0.01)
        worn.displays.see_furniture([])
        assert after_aiming_at(worn, sofa[:3, 3]) == pytest.approx(sofa[:2, 3], abs=0.01)
    with closing(Worn(runtime, origin=(1.0, 0.0, 0.0, 0.0))) as worn:
        worn.settle()
        assert after_aiming_at(worn, (2.2, -0.4, 0)) == pytest.approx((1, 0), abs=0.01)


def test_a_wearer_is_taken_to_the_park_and_its_night_never_dims_the_real_room(runtime):
    room = read_scenario("home")[1]
    park = replace(floor_plan(), place=Place("park", outdoors=True, entrance=(0.5, 34.0, 0.0)))
    with closing(Worn(runtime, partial(virtual_room, room))) as worn:
        worn.settle()
        worn.displays.see_surfaces(park)
        day = worn.show(wanted=[ROOM]).left.astype(int)
        assert (day[..., 1] > day[..., [0, 2]].max(axis=-1) + 20).mean() > 0.2
        assert worn.shown.static_transforms[0].matrix[:2, 3] == pytest.approx((0.5, 34.0))
        worn.displays.see_sky(Sky(23.0, "rain", 1.0))
        assert worn.show(1, wanted=[ROOM]).left.mean() < 0.5 * day.mean()
        assert worn.shown.views[ROOM].rgb.std() > 5
        worn.displays.change(passthrough=True)
        assert green(worn.show().left).all()
