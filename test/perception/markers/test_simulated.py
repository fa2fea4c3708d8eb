import pytest
from perception.markers.desk import BENT_HEADSET, ROOM_CAMERA, sightings


@pytest.mark.parametrize("changes", [BENT_HEADSET, ROOM_CAMERA], ids=["headset", "room camera"])
def test_a_card_a_metre_away_is_placed_within_a_centimetre(changes):
    range_m, error_m, _ = sightings(changes, seed=0, seconds=1.6).T
    assert len(range_m) >= 5
    assert range_m == pytest.approx(1, abs=0.15)
    assert error_m.max() < 0.01
