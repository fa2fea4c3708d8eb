import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic_core import to_json
from rooms import floor_plan

from emotopet.model.errors import InputError
from emotopet.model.layouts import Layout, Placement
from emotopet.model.settings import SimulatorSettings
from emotopet.sim.scenario import read_scenario
from emotopet.sim.simulator import Simulator
from emotopet.web.album import MOST_PHOTOS, Album, Caption
from emotopet.web.layouts import AS_IT_CAME, MOST_LAYOUTS, Layouts
from emotopet.web.news import News

FIRST_VERSION = Path(__file__).parents[1] / "fixtures/layout/v1.json"
NAME = "Café 🐈"
TEXT = json.dumps({"name": NAME, "things": [{"item": "ball", "at": [1, 2, 0]}]}, indent="\t")


def read(source, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    folder = tmp_path / "emotopet/layouts"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mine.json").write_bytes(source)
    return Layouts("", None).read()


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_a_layout_that_another_program_saved_is_read(encoding, tmp_path, monkeypatch):
    found, faults = read(TEXT.encode(encoding), tmp_path, monkeypatch)
    assert (list(found), faults) == ([NAME], [])


def test_a_layout_that_is_cut_short_is_reported_with_its_line(tmp_path, monkeypatch):
    found, [fault] = read(TEXT[:60].encode(), tmp_path, monkeypatch)
    assert not found
    assert "mine.json is not valid JSON" in fault
    assert "line 5" in fault


@pytest.mark.parametrize(
    ("furniture", "said"),
    [
        ([{"item": "sofa", "at": [300, 0, 0]}], "sofa is at .* in metres"),
        ([{"item": "lamp", "at": [2, 0, 0]}] * 6, "6 lamps"),
        ([{"item": "basket", "at": [2, 0, 0]}] * 61, "61 things"),
    ],
)
def test_a_layout_that_will_not_fit_is_refused_whole(furniture, said, tmp_path, monkeypatch):
    text = json.dumps({"name": "Big", "scenario": "home", "furniture": furniture})
    _, [elsewhere] = read(text.encode(), tmp_path, monkeypatch)
    assert "Big (mine.json) is for another room" in elsewhere
    layouts = Layouts("home", read_scenario("home")[1])
    assert len(layouts.steps(AS_IT_CAME, News())) > 10
    with pytest.raises(InputError, match=said):
        layouts.steps("Big", News())


def test_a_layout_of_the_first_version_opens_whole(tmp_path, monkeypatch):
    read(FIRST_VERSION.read_bytes(), tmp_path, monkeypatch)
    saved = json.loads(FIRST_VERSION.read_bytes())
    layouts = Layouts("home", read_scenario("home")[1])
    assert layouts.read()[0]["Café corner"][0].model_dump(mode="json") == saved
    simulator = Simulator(SimulatorSettings(), changes={"percepts": True})
    _, *things = (s for s in layouts.steps("Café corner", News()) if not simulator.intervene(s))
    assert [Placement.of(each).model_dump(mode="json") for each in simulator.furniture] == saved[
        "furniture"
    ]
    assert [(each.what, list(each.position)) for each in things] == [
        (each["item"], each["at"]) for each in saved["things"]
    ]


def test_a_layout_of_a_later_version_says_to_upgrade(tmp_path, monkeypatch):
    _, [fault] = read(b'{"version": 2, "name": "New", "rugs": []}', tmp_path, monkeypatch)
    assert "version 2 is from a newer EmotoPet" in fault


def test_layouts_and_photos_are_kept_up_to_a_limit(tmp_path, monkeypatch):
    read(TEXT.encode(), tmp_path, monkeypatch)
    album, layouts = Album(str(tmp_path), 1), Layouts("", None)
    album.add(b"", Caption())
    for number in range(MOST_PHOTOS):
        album.file(number + 1).touch()
    for number in range(MOST_LAYOUTS):
        (tmp_path / f"emotopet/layouts/{number}.json").write_text(TEXT)
    with pytest.raises(InputError, match="holds 500 photos"):
        album.add(b"", Caption())
    with pytest.raises(InputError, match="holds 200 layouts"):
        layouts.save("One more", News())
    found, [fault] = layouts.read()
    assert len(found) == MOST_LAYOUTS
    assert "Only the first 200 files" in fault


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)
PLACED = st.fixed_dictionaries(
    {
        "item": st.sampled_from(["sofa", "tuna", "mouse", "puddle", "sofa#2"]),
        "at": st.tuples(*[st.floats(-2, 5)] * 3),
    }
)


@settings(suppress_health_check=list(HealthCheck), max_examples=100)
@given(
    st.lists(PLACED, max_size=2),
    st.dictionaries(st.sampled_from(list(Placement.model_fields)), JSON, max_size=1),
    st.dictionaries(st.sampled_from(list(Layout.model_fields)), JSON, max_size=1),
)
def test_any_layout_is_listed_and_loaded_or_refused(tmp_path, monkeypatch, things, inner, outer):
    values = {"name": "Any", "things": [each | inner for each in things]} | outer
    found, faults = read(json.dumps(values).encode(), tmp_path, monkeypatch)
    assert len(found) + len(faults) == 1
    to_json([*found, *faults])  # As a tab is told of them.
    for name in found:
        with suppress(InputError):
            steps = Layouts("", None).steps(name, News(surfaces=floor_plan()))
            assert len(steps) == 1 + len(values["things"])
