import json
import os
import zipfile

import numpy as np
import pytest
from rooms import aimed
from visits import Visit, near

from emotopet.model.furniture import Naming
from emotopet.perception.room.keeper import Keeper
from emotopet.perception.room.saved import read_memory, write_memory

KNOCKED = aimed((0.05, -0.04, 1.5), heading=7, pitch=30, roll=2)


@pytest.fixture(scope="module")
def memory():
    return Visit().see().see(camera=KNOCKED).stage.memory.named(Naming(1, "Sofá ☕"))


@pytest.fixture
def path(tmp_path, memory):
    write_memory(tmp_path / "new folder/room.zip", memory)
    return tmp_path / "new folder/room.zip"


def running(path):
    visit = Visit()
    keeper = Keeper(path, visit.stage)
    visit.see(camera=KNOCKED).stage.name(Naming(2, "table"))
    keeper.keep(0)
    return visit, keeper


def rewrite_index(path, **changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["index.json"] = json.dumps(json.loads(members["index.json"]) | changes)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def test_the_next_run_has_the_same_world_ids_and_names(path, memory):
    visit, keeper = running(path)
    assert keeper.problem is None
    assert np.array_equal(visit.pose, memory.rooms[0].camera_to_room)
    assert [p.position for p in visit.furniture] == [p.position for p in memory.furniture()]
    assert read_memory(path).names == {1: "Sofá ☕", 2: "table"}
    assert list(path.parent.iterdir()) == [path]


def test_a_name_written_to_the_file_reaches_the_running_stage(path):
    visit, keeper = running(path)
    write_memory(path, read_memory(path).named(Naming(1, "")))
    keeper.keep(1)
    assert {piece.id: piece.name for piece in visit.furniture} == {1: "", 2: "table", 3: ""}


def test_when_the_file_is_set_aside_the_running_stage_starts_anew(path):
    visit, keeper = running(path)
    path.rename(path.with_name("aside"))
    keeper.keep(1)
    assert near(visit.see(camera=KNOCKED).pose, aimed((0, 0, 1.5), pitch=30, roll=2))
    keeper.keep(2)
    assert read_memory(path).names == {}


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"Sof", b"Sog")), "is damaged"),
        (lambda path: rewrite_index(path, rooms=[{}]), "is damaged"),
        (lambda path: rewrite_index(path, version=2, rooms="anew"), "newer EmotoPet, in format 2"),
    ],
    ids=["empty", "cut short", "one byte", "bad index", "newer"],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(path, harm, cause):
    harm(path)
    content = path.read_bytes()
    visit, keeper = running(path)
    keeper.keep()
    assert cause in keeper.problem
    assert f"emotopet room forget --file '{path}'" in keeper.problem
    assert path.read_bytes() == content
    assert visit.rooms

    path.unlink()
    keeper.keep(1)
    assert keeper.problem is None
    assert read_memory(path).names == {2: "table"}


def test_a_full_disk_leaves_the_old_file_whole(path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    content = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        _, keeper = running(path)
    assert "No space left" in keeper.problem
    assert path.read_bytes() == content
    assert list(path.parent.iterdir()) == [path]
    keeper.keep(100)
    assert (keeper.problem, read_memory(path).names[2]) == (None, "table")
