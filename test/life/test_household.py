import numpy as np
import pytest
from rooms import CAMERA, floor_plan
from stories import Story

from emotopet.life.household import Household
from emotopet.model.arrays import as_point
from emotopet.model.interventions import Intervention
from emotopet.model.percepts import Marker, Markers
from emotopet.model.settings import PetSettings
from emotopet.space.frames import Frames
from emotopet.space.transforms import inverted, transformed


def test_there_is_no_pet_until_the_room_is_known():
    home = Household(PetSettings())
    home.intervene(Intervention("feed"))
    assert home.step(0).pets == ()
    home.see_surfaces(floor_plan())
    assert home.step(0.1).pets[0].name == "Kitty"


def test_it_starts_in_the_middle_of_the_largest_surface():
    assert Story((1, -2, 4, 2, 0.7)).pet.position == pytest.approx((2.5, 0, 0.7), abs=0.05)


def test_a_start_with_no_surface_is_moved_and_reported():
    story = Story(start=(9.0, 0.0))
    assert story.pet.position == pytest.approx((3.9, 0, 0), abs=0.05)
    assert "pet_core.start" in story.home.problem


def test_a_marker_judged_too_far_away_still_lands_on_the_floor():
    story = Story()
    seen = 1.06 * transformed(inverted(CAMERA), (2.0, 0.5, 0.0))
    story.home.see_markers(Markers(0, "camera", (Marker(0, "food", tuple(seen)),)))
    assert story.home.step(0.05).things[0].position == pytest.approx((2.0, 0.5, 0), abs=0.01)


def test_a_bowl_outlasts_a_passing_hand_but_goes_with_its_marker():
    story = Story()
    story.cards["water"] = (2, 1, 0)
    story.live(1)
    bowls = story.scene.things
    story.cards.clear()
    story.live(1)
    assert story.scene.things == bowls
    story.live(3)
    assert story.scene.things == ()


@pytest.mark.parametrize(
    ("action", "behavior"), [("feed", "eat"), ("call", "answer"), ("clap", "flee")]
)
def test_interventions_work_with_no_sensors(action, behavior):
    story = Story(hunger=0.6)
    story.home.intervene(Intervention(action, "Kitty"))
    assert story.live(0.5)[-1].behavior == behavior


def test_a_jump_in_time_does_not_move_the_pet():
    story = Story()
    before = story.live(1.5)[-1].position
    for now in (0.0, 5000.0):
        assert story.home.step(now).pets[0].position == pytest.approx(before, abs=0.1)


def test_new_light_alone_moves_the_place_where_it_rests():
    story, sunny = Story(fatigue=0.499), floor_plan()
    sunny.brightness[0, 10:25, 70:85] = 1
    story.home.see_surfaces(sunny)
    assert story.live(15)[-1].position == pytest.approx((3.1, -1.3, 0), abs=0.3)


def test_it_does_not_beg_at_first_for_food_that_was_seen_before_the_room():
    home = Household(PetSettings(hunger=0.9))
    card = Marker(0, "food", as_point(transformed(inverted(CAMERA), np.array([3.0, 0, 0]))))
    home.see_markers(Markers(0, "camera", (card,)))
    home.place(Frames().anchoring("camera", CAMERA))
    home.see_surfaces(floor_plan())
    assert home.step(0.0).pets[0].behavior == "eat"
