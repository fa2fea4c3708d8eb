from dataclasses import replace

import numpy as np
import pytest

from emotopet.body.anatomy import BONES, Build, Part, ellipsoid
from emotopet.body.skin import cached_skin, skin_of
from emotopet.body.species import SPECIES

EGG = Build((Part("hips", ellipsoid((0, 0, 0.02), (0.03, 0.02, 0.02)), 0.005, 0.0),), (), ())


def volume(skin):
    return np.linalg.det(skin.points[skin.faces]).sum() / 6


@pytest.mark.parametrize("species", SPECIES.values(), ids=SPECIES)
def test_each_is_the_size_of_a_cat_or_a_puppy(species):
    skin = skin_of(species.build, 3500)
    x, y, z = skin.points.T
    trunk = np.isin(skin.bones[:, 0], [BONES.index(name) for name in ("hips", "belly", "chest")])
    assert 0.22 < z[trunk].max() < 0.27
    assert 0.33 < x.max() - x[trunk].min() < 0.46
    assert np.abs(y[z < 0.18]).max() < 0.10
    assert z.min() == pytest.approx(0, abs=0.002)
    assert 3.0 < volume(skin) * 1000 < 6.0  # Litres, and so about kilograms.


@pytest.mark.parametrize("species", SPECIES.values(), ids=SPECIES)
def test_every_bone_holds_some_skin_and_all_skin_is_held(species):
    skin = skin_of(species.build, 3500)
    assert set(skin.bones[skin.weights > 0.2]) == set(range(len(BONES)))
    assert skin.weights.sum(axis=1) == pytest.approx(1)


def test_a_mesh_keeps_the_volume_of_its_parts(tmp_path):
    assert volume(cached_skin(EGG, 600, tmp_path)) == pytest.approx(4.19 * 0.03 * 0.02**2, rel=0.03)


def test_a_mesh_is_made_once_and_again_when_its_recipe_changes(tmp_path):
    made = cached_skin(EGG, 200, tmp_path)
    (file,) = tmp_path.iterdir()
    written = file.stat()
    assert np.array_equal(cached_skin(EGG, 200, tmp_path).points, made.points)
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)

    furry = replace(EGG, parts=(replace(EGG.parts[0], fur=0.01),))
    assert cached_skin(furry, 200, tmp_path).fur == pytest.approx(0.01)


@pytest.mark.parametrize("kept_bytes", [0, 3, 2000])
def test_a_damaged_cache_is_replaced(tmp_path, kept_bytes):
    made = cached_skin(EGG, 200, tmp_path)
    (file,) = tmp_path.iterdir()
    size = file.stat().st_size
    file.write_bytes(file.read_bytes()[:kept_bytes])
    assert np.array_equal(cached_skin(EGG, 200, tmp_path).points, made.points)
    assert file.stat().st_size == size


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert len(cached_skin(EGG, 200, tmp_path / "file/bodies").faces) == 200
