import math

import pytest

from emotopet.lab.bags import make
from emotopet.model.errors import InputError
from emotopet.model.percepts import Marker, Markers
from emotopet.model.sensors import FieldOfView
from emotopet.wire.markers import read_markers, write_markers


def carried(*markers, **fields):
    return read_markers(write_markers(make, Markers(5, "eye", markers, **fields), 0))


def test_what_a_headset_could_see_goes_with_what_it_saw():
    view = FieldOfView(1.2, 0.9, 2.5)
    assert carried(headset=True, view=view) == Markers(5, "eye", (), headset=True, view=view)


def test_a_position_alone_is_enough():
    assert carried(Marker(0, "food", (0, 0, 1), (0, 0, 0, 0))).markers == (
        Marker(0, "food", (0, 0, 1)),
    )


@pytest.mark.parametrize("z", [math.nan, math.inf, 1e300])
def test_a_pose_that_is_no_place_is_refused(z):
    with pytest.raises(InputError, match="Marker 7 has no valid pose"):
        carried(Marker(7, None, (0, 0, z)))
