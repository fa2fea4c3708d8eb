import numpy as np
import pytest
from rooms import CAMERA, floor_plan
from scipy.spatial.transform import Rotation

from emotopet.life.things import MOST_THINGS, Things
from emotopet.model.arrays import as_point
from emotopet.model.percepts import Marker, Markers
from emotopet.model.sensors import FieldOfView, Transform
from emotopet.space.frames import Frames
from emotopet.space.transforms import inverted, looking, transformed

VIEW = FieldOfView(np.radians(70), np.radians(55), 2.8)
SPOT = (2.0, 0.5, 0.0)
FACING_IT = looking((1.0, 0.5, 1.2), SPOT)
LOOK_S = 0.2


class Home:
    """A room whose food cards lie flat, seen by the room camera or from a head."""

    def __init__(self, *blocks, known=True):
        self.frames, self.stamp_ns = Frames(), 10**9
        self.things = Things(self.frames)
        if known:
            self.find_room(*blocks)

    def find_room(self, *blocks):
        self.frames.add(self.frames.anchoring("camera", CAMERA))
        self.things.see_surfaces(floor_plan(*blocks))

    def look(self, *spots, head=None, seconds=LOOK_S):
        to_camera = inverted(CAMERA if head is None else head)
        flat = tuple(Rotation.from_matrix(to_camera[:3, :3]).as_quat())
        seen = tuple(Marker(0, "food", as_point(transformed(to_camera, s)), flat) for s in spots)
        for _ in range(round(seconds / LOOK_S)):
            self.stamp_ns += round(LOOK_S * 1e9)
            if head is None:
                self.things.see(Markers(self.stamp_ns, "camera", seen, view=VIEW))
            else:
                self.frames.add(
                    [Transform("camera", "eye", inverted(CAMERA) @ head, self.stamp_ns)]
                )
                self.things.see(Markers(self.stamp_ns, "eye", seen, headset=True, view=VIEW))
            self.things.live(LOOK_S, {})
        return self.things.all()


@pytest.mark.parametrize("head", [None, FACING_IT], ids=["room camera", "headset"])
def test_a_bowl_outlasts_hand_after_hand_but_goes_with_its_marker(head):
    home = Home()
    (bowl,) = home.look(SPOT, head=head)
    assert bowl.position == pytest.approx(SPOT, abs=0.002)
    for _ in range(3):
        assert home.look(head=head, seconds=2) == (bowl,)
        home.look(SPOT, head=head)
    assert home.look(head=head, seconds=3.2) == ()


@pytest.mark.parametrize(
    "head",
    [
        looking((1.0, 0.5, 1.2), (0, 0.5, 0)),
        looking((1.0, 0.5, 1.2), (1.6, -0.6, 0)),
        looking((-1.0, 0.5, 1.7), SPOT),
        looking((2.0, 1.3, 0.15), SPOT),
        looking((3.0, 0.5, 1.2), SPOT),
    ],
    ids=["behind", "at the edge", "too far", "edge on", "behind the sofa"],
)
def test_a_bowl_stays_while_the_head_could_not_see_its_marker(head):
    home = Home((2.3, 0, 2.6, 1, 0.8))
    bowls = home.look(SPOT, head=FACING_IT)
    assert home.look(head=head, seconds=10) == bowls
    assert home.look(head=FACING_IT, seconds=3.2) == ()


def test_a_marker_read_from_afar_is_missed_from_there_too():
    home, afar = Home(), looking((-1.0, 0.5, 1.7), SPOT)
    assert home.look(SPOT, head=afar)
    assert home.look(head=afar, seconds=3.2) == ()


def test_a_bowl_outside_the_room_cameras_view_stays_when_the_headset_stops():
    home, aside = Home(), (0.5, 1.8, 0.0)
    bowls = home.look(aside, head=looking((1.0, 1.0, 1.2), aside))
    assert home.look(seconds=10) == bowls


def test_a_bowl_goes_when_a_box_is_put_on_its_marker():
    home = Home()
    home.look(SPOT, head=FACING_IT)
    home.find_room((1.9, 0.4, 2.1, 0.6, 0.1))
    assert home.look(head=FACING_IT, seconds=3.2) == ()


def test_a_marker_seen_only_before_the_room_was_known_is_not_lost():
    home = Home(known=False)
    assert home.look(SPOT) == ()
    home.find_room()
    home.things.catch_up()
    assert [thing.position for thing in home.things.all()] == [pytest.approx(SPOT, abs=0.002)]


def test_an_early_sighting_is_placed_by_where_the_head_then_was():
    home, away = Home(known=False), looking((1.0, 0.5, 1.2), (0, 0, 1))
    home.look(SPOT)
    home.look(SPOT, head=FACING_IT)
    home.look(head=away, seconds=300)
    home.find_room()
    (bowl,) = home.look(head=away)
    assert bowl.position == pytest.approx(SPOT, abs=0.002)


def test_a_headset_that_tf_does_not_place_puts_nothing_anywhere():
    home = Home()
    home.things.see(Markers(0, "eye", (Marker(0, "food", (0.0, 0.0, 1.0)),), headset=True))
    home.things.live(0.05, {})
    assert home.things.all() == ()


def test_a_bowl_ignores_jitter_follows_a_push_and_is_refilled_when_put_down_anew():
    home = Home()
    home.look(SPOT)
    home.things.live(0.05, {"food-1": 0.75})
    assert home.look((2.01, 0.5, 0))[0].position == pytest.approx(SPOT, abs=0.002)
    (pushed,) = home.look((2.1, 0.5, 0))
    assert (pushed.position[0], pushed.amount) == pytest.approx((2.1, 0.25), abs=0.002)
    (anew,) = home.look((2.1, 0, 0))
    assert anew.amount == 1


def test_copies_side_by_side_are_bowls_of_their_own():
    home, beside = Home(), (2.0, 0.35, 0.0)
    bowls = home.look(SPOT, beside)
    assert len(bowls) == 2
    assert home.look(beside, SPOT) == bowls
    assert home.look(beside, seconds=3.2) == bowls[1:]


def test_more_copies_than_the_limit_do_not_churn():
    home, spots = Home(), [(1 + 0.2 * x, 0.2 * y - 1, 0) for x in range(6) for y in range(7)]
    bowls = home.look(*spots)
    assert len(bowls) == MOST_THINGS
    assert home.look(*spots) == bowls
