import tarfile
import zlib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from lab.calibration import studio as lab
from stereo_rigs import HEIGHT, WIDTH, calibration

from emotopet.lab.calibration.lenses import LensSitting, load_lenses
from emotopet.lab.calibration.optics import Pair, solved
from emotopet.lab.calibration.sightings import BoardFinder
from emotopet.model.errors import InputError
from emotopet.wire.calibration import read_calibration


@cache
def views():
    sitting = LensSitting()
    for record in lab.waved()[1]:
        sitting.take(record)
    return tuple(sitting.views)


class Blind(BoardFinder):
    """Leaves each view's corners as they are."""

    def find(self, _frame):
        return None


def lacking(chosen):
    sitting = LensSitting()
    sitting.views = list(chosen)
    return sitting.lack


@pytest.mark.long
def test_both_lenses_and_the_baseline_are_found(tmp_path):
    result, true = solved(list(views()), Blind()), lab.waved()[0].cameras
    assert result.refusal() is None
    for text, lens in zip(result.lenses, true.lenses, strict=True):
        (tmp_path / "lens.yaml").write_text(text)
        found = read_calibration(str(tmp_path / "lens.yaml"))
        assert (found.fx, found.cx, found.cy) == pytest.approx((lens.fx, lens.cx, lens.cy), abs=2)
    assert found.baseline == pytest.approx(np.linalg.norm(true.right_to_left[:3, 3]), abs=0.001)


@pytest.mark.long
def test_the_user_is_told_which_corner_has_not_seen_the_board():
    def reaches(view):
        return any(s and (s.pixels.max(axis=1) < 170).any() for s in view.sightings)

    assert lacking(views()) is None
    assert "top left of the left camera" in lacking(v for v in views() if not reaches(v))


@pytest.mark.long
def test_cameras_that_are_swapped_are_refused():
    swapped = [Pair(view.frames[::-1], view.sightings[::-1]) for view in views()]
    assert "Swap hmd_capture.devices" in solved(swapped, Blind()).refusal(tolerance=100)


@pytest.mark.long
def test_a_board_that_moved_between_the_two_exposures_is_refused():
    chance = np.random.default_rng(0)
    late = [
        Pair(
            frames,
            [left, right and replace(right, sights=right.sights + chance.normal(0, 0.04, 2))],
        )
        for frames, (left, right) in ((view.frames, view.sightings) for view in views())
    ]
    assert "disagree" in solved(late, Blind()).refusal()


def test_the_archive_of_ros_gives_what_its_two_files_do(tmp_path):
    calibration(tmp_path, "left"), calibration(tmp_path, "right", baseline=0.07)
    files = [tmp_path / "left.yaml", tmp_path / "right.yaml"]
    with tarfile.open(tmp_path / "calibrationdata.tar.gz", "w:gz") as archive:
        for file in files:
            archive.add(file, file.name)
    finding, parameters, data = loaded = load_lenses([tmp_path / "calibrationdata.tar.gz"])
    assert loaded == load_lenses(files)
    assert "70.0 mm" in finding
    assert parameters == {"hmd_capture": {"width": WIDTH, "height": HEIGHT}}
    assert data == [file.read_bytes() for file in files]
    with pytest.raises(InputError, match="left one first"):
        load_lenses(files[::-1])
    with pytest.raises(InputError, match="--load LEFT --load RIGHT"):
        load_lenses(files[:1])


def test_an_archive_that_is_damaged_part_way_is_refused(tmp_path):
    image = tarfile.TarInfo("left-0000.png")
    image.size, packer = 400_000, zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    start = packer.compress(image.tobuf() + bytes(image.size // 2)) + packer.flush(
        zlib.Z_FULL_FLUSH
    )
    (archive := tmp_path / "calibrationdata.tar.gz").write_bytes(start + b"\xff" * 100)
    with pytest.raises(InputError, match="is not an archive"):
        load_lenses([archive])
