"""The paths that users write."""

import pytest

from emotopet.life.saved import PetFolder
from emotopet.mind.rules import read_rules
from emotopet.model.errors import InputError
from emotopet.wire.calibration import read_calibration


@pytest.mark.parametrize("opening", [PetFolder, read_calibration, read_rules])
def test_a_path_that_lacks_the_slash_after_its_tilde_is_refused_with_the_cure(opening):
    with pytest.raises(InputError, match=r"~my_pets/kitty .* begin it with ~/"):
        opening("~my_pets/kitty")
