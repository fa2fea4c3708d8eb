import numpy as np
from perception.markers.photos import degrees_between, facing

from emotopet.perception.markers.outlines import Outline
from emotopet.perception.markers.poses import Sighting
from emotopet.perception.markers.steadying import Steadier
from emotopet.space.transforms import transformed

FOCAL_PX = 525.0
SQUARE = np.array([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)]) * 0.05
TILTED = facing((0, 0, 2.5), pitch=40, roll=10)


def sightings(pose, count):
    """Give corners as rough as a cheap camera's in poor light."""
    points, random = transformed(pose, SQUARE), np.random.default_rng(0)
    corners = points[:, :2] / points[:, 2:] + random.normal(0, 0.2 / FOCAL_PX, (count, 4, 2))
    return [Sighting((Outline(0, each, FOCAL_PX),), 0.1) for each in corners]


def followed(seen):
    steadier = Steadier()
    return [steadier.steadied([each], np.eye(4), None, n / 5)[0] for n, each in enumerate(seen)]


def flips(poses, truth):
    return sum(degrees_between(pose, truth) > 30 for pose in poses)


def test_a_far_marker_does_not_flip_between_its_two_tilts():
    seen = sightings(TILTED, 60)
    assert flips([each.poses[0] for each in seen[5:]], TILTED) >= 5
    assert flips(followed(seen)[5:], TILTED) == 0


def test_a_marker_that_is_really_tilted_the_other_way_is_believed():
    other = facing((0, 0, 2.5), pitch=-40, roll=10)
    assert flips(followed(sightings(TILTED, 20) + sightings(other, 30))[-10:], other) == 0


def test_a_first_sighting_is_taken_to_lie_flat_if_it_may():
    seen = sightings(TILTED, 40)
    knowing_up = [Steadier().steadied([each], np.eye(4), TILTED[:3, 2], 0)[0] for each in seen]
    assert flips(knowing_up, TILTED) < flips([each.poses[0] for each in seen], TILTED) / 2
