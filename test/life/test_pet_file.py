"""The saved format: the files that every version must open, and any others."""

import json
import math
import os
import subprocess
import sys
from functools import reduce
from operator import getitem
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rooms import plan_of
from stories import Story
from upbringing import EXTRAS

from emotopet.life.keeper import Keeper
from emotopet.life.pet_file import MOST_BYTES, decoded
from emotopet.life.saved import PetFolder, write_pet
from emotopet.model.errors import InputError
from emotopet.model.residents import MOST_RECOLLECTIONS
from emotopet.model.settings import PetSettings
from emotopet.model.settings.pet import MOST_PETS

FIXTURES = Path(__file__).parents[1] / "fixtures/pet"
FAMILY = (FIXTURES / "v1_family.json").read_bytes()
EVERYTHING = (*EXTRAS, "company", "coins", "weather", "style")
ROOM = plan_of([], side_m=2.0)
GONE = object()
ODD = (
    *(GONE, None, True, 0, -1, 1, 7, 999_999, 2**31, 10**30, 5e-324, 1e308, -1e308, math.nan),
    *("", "Tom", "dog", "puddle", "x" * 100, "\0", "\ud800"),
    *([], [0], [1e308] * 2, [1e308] * 3, {}, {"\ud800": 1}),
)


def leaves(value, path=()):
    """Give the path of everything in a JSON value, with what is there."""
    yield path, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))


def with_changes(*changes):
    values = json.loads(FAMILY)
    for (*path, key), value in sorted(changes, key=lambda change: -len(change[0])):
        parent = reduce(getitem, path, values)
        if value is GONE and isinstance(parent, dict):
            parent.pop(key, None)
        else:
            parent[key] = None if value is GONE else value
    return json.dumps(values).encode()


def opened(folder, data, **more):
    Path(folder, "pet-1.json").write_bytes(data)
    return Keeper(PetSettings(folder=str(folder), extras=EVERYTHING, rate=10, **more))


def living(keeper, surfaces=None):
    return Story(surfaces=surfaces, snapshot=keeper.start, **keeper.settings.model_dump())


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*.json")), ids=lambda file: file.stem)
def test_every_value_of_a_committed_pet_is_still_there_once_it_has_woken_and_been_saved(
    file, tmp_path
):
    keeper = opened(tmp_path, file.read_bytes())
    keeper.close(living(keeper).home.saved)
    assert (keeper.notices, keeper.problem) == ([], None)
    saved = dict(leaves(json.loads((tmp_path / "pet-1.json").read_bytes())))
    for path, value in leaves(json.loads(file.read_bytes())):
        if not isinstance(value, dict | list) and path != ("version",):
            assert saved[path] == pytest.approx(value), path


def test_the_committed_family_wakes_with_its_things_and_knows_its_trick(tmp_path):
    story = living(keeper := opened(tmp_path, FAMILY))
    keeper.close(keeper.past)
    assert [(pet.name, pet.species, pet.stage) for pet in story.scene.pets] == [
        *(("Miso", "cat", "grown"), ("Tom", "cat", "grown")),
        *(("Rex", "dog", "grown"), ("Waffle", "cat", "newborn")),
    ]
    items = [thing.item for thing in story.scene.things]
    assert items == ["basket", "litter_tray", "kibble", "water_bowl", "pouf"]
    story.say("park it", None)
    assert story.live(0.5)[-1].cause == 'It had learned that "park it" means lie_down (0.83).'


def lives_or_is_kept(data):
    with TemporaryDirectory() as folder:
        try:
            keeper = opened(folder, data)
        except InputError as error:
            assert "newer EmotoPet" in str(error).encode().decode()  # noqa: PT017
            assert Path(folder, "pet-1.json").read_bytes() == data
            return
        if keeper.notices:
            keeper.close(keeper.past)
            assert "damaged1. pet-1.json" in keeper.notices[0].encode().decode()
            assert Path(folder, "pet-1.json.damaged1").read_bytes() == data
            return
        story = living(keeper, ROOM)
        story.say("park it", None)
        story.say("good", "praise")
        story.live(1.1)
        keeper.close(story.home.saved)
        assert keeper.problem is None


PATHS = [path for path, _ in leaves(json.loads(FAMILY))][1:]
changes = st.lists(st.tuples(st.sampled_from(PATHS), st.sampled_from(ODD)), min_size=1, max_size=2)


@settings(max_examples=30)
@given(changes)
@example([(("family", 1, "style", 0), 1e308)])
@example([(("memories", 0, "place", 0), 1e308)])
@example([(("name",), "Tom")])
@example([(("version",), 7), (("name",), "\ud800")])
@example([(("family", 0, "dead"), True), (("family", 1, "mate"), "Nobody")])
@pytest.mark.filterwarnings("error")
def test_a_changed_file_either_lives_and_is_saved_or_is_kept_as_it_was_with_its_fault(changes):
    lives_or_is_kept(with_changes(*changes))


@pytest.mark.long
@pytest.mark.filterwarnings("error")
def test_so_does_one_with_each_odd_value_in_each_kind_of_place():
    kinds = {tuple(min(k, 1) if isinstance(k, int) else k for k in path): path for path in PATHS}
    for path in kinds.values():
        for value in ODD:
            lives_or_is_kept(with_changes((path, value)))


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("family", [{"name": f"Pet {n}"} for n in range(MOST_PETS + 1)], "24 living pets"),
        ("things", {"": [{"item": "box", "at": [0, 0, 0]}] * 101}, "at most 100"),
        ("words", ["hup"] * 13, "at most 12"),
        ("memories", json.loads(FAMILY)["memories"][:1] * (MOST_RECOLLECTIONS + 1), "at most 5000"),
    ],
    ids=["pets", "things", "words", "memories"],
)
def test_a_file_beyond_a_limit_names_it(key, value, cause):
    with pytest.raises(InputError, match=f"{key}.*{cause}"):
        decoded(with_changes(((key,), value)), where="pet-1.json")


def test_companions_cannot_take_a_saved_family_past_the_limit(tmp_path):
    keeper = opened(tmp_path, FAMILY, companions=[f"Pet {n}" for n in range(MOST_PETS - 3)])
    keeper.close(keeper.past)
    with pytest.raises(InputError, match=f"makes {MOST_PETS + 1} pets"):
        living(keeper)


UNDER_A_MEMORY_CAP = """
import resource, sys, psutil
from emotopet.life.saved import PetFolder
resource.setrlimit(resource.RLIMIT_AS, [psutil.Process().memory_info().vms + 100_000_000] * 2)
with (folder := PetFolder(sys.argv[1])).held():
    print(*folder.notices)
"""


def test_a_huge_file_is_refused_unread(tmp_path):
    (tmp_path / "pet-1.json").write_bytes(FAMILY)
    os.truncate(tmp_path / "pet-1.json", 500 * MOST_BYTES)
    said = subprocess.check_output([sys.executable, "-c", UNDER_A_MEMORY_CAP, tmp_path], text=True)
    assert "over the limit of 8 MB" in said
    (tmp_path / "pet-1.json.damaged1").unlink()


def test_a_pet_that_could_not_be_read_back_does_not_replace_its_file(tmp_path):
    with (folder := PetFolder(str(tmp_path))).held():
        entry = folder.adopt(decoded(FAMILY, where=""))
    with pytest.raises(InputError, match=r"Cannot save Miso.*hunger"):
        write_pet(entry.path, entry.pet.model_copy(update={"hunger": math.nan}))
    assert decoded(entry.path.read_bytes(), where="") == entry.pet
