"""Whatever a scenario, a room, a saved layout or a player says, it runs or is refused."""

import json
import math
import subprocess
import sys
from contextlib import suppress
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pet_states import cat

from emotopet.model.errors import InputError
from emotopet.model.interventions import Action, Intervention
from emotopet.model.library import LIBRARY
from emotopet.model.settings import SimulatorSettings
from emotopet.sim.simulator import Simulator
from emotopet.space.joinery import piece_model
from emotopet.space.pieces import Kind, Piece


def some(*values):
    return st.sampled_from(values)


def fields(required=None, /, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def row(*parts):
    return st.tuples(*parts).map(list)


JUNK = st.sampled_from(
    [None, True, -1, 0, 10**30, 1e308, math.nan, "", "\0", "a" * 999, [], {"": 1}]
)
SIDE, LENGTH, TURN = some(3, 4.5, 10), some(0.005, 0.02, 0.45, 1), some(-360, -90, 0, 37, 180)
SPOT = row(some(1.5, 2.2, 2.99), some(1.5, 2.2, 2.99))
FLOOR = row(some(0.5, 0.8, 2.5), some(0.5, 0.8))
POINT = row(some(0, 0.5, 2.2), some(0, 0.5, 2.2), some(0, 1.3, 2))
TARGET = some("door", "a", "card", "here") | SPOT | POINT | FLOOR
SECONDS = some(0, 1e-9, 0.5, 3)
PIECE = fields(
    {"kind": some(*get_args(Kind)), "at": SPOT, "size": row(LENGTH, LENGTH, LENGTH | some(30))},
    heading=TURN,
    lift=some(0, 0.5, 30),
    away=st.booleans(),
)
CAMERA = fields(
    {
        "at": row(some(0.001, 0.5, 2.2), some(0.5, 2.2), some(0.001, 1.5, 1.999)),
        "heading": TURN,
        "tilt": some(-30, 0, 40, 90),
        "depth_width": some(160),
    },
    roll=TURN,
    field_of_view=some(30, 110),
)
ROOM = fields(
    {
        "size": row(SIDE, SIDE, some(2, 10)),
        "camera": CAMERA,
        "door": some([0.5, 0.5]),
        "places": some({"here": {"at": [0.8, 0.5], "heading": 0}}),
        "furniture": fields({"a": PIECE}, b=PIECE),
    },
    rt60=some(0, 1e-300, 0.4),
    sun=fields(heading=TURN, elevation=some(5, 85), strength=some(0, 2)),
)
ASK = fields({"action": some(*get_args(Action)), "what": some("yard", "sofa", "")}, at=TARGET)
STEP = st.one_of(
    fields({"walk": FLOOR | some("here")}, speed=some(0.2, 2)),
    *(fields({action: TARGET | some("pet")}) for action in ("look", "rest", "lunge")),
    *(fields({action: TARGET | some("pet")}, seconds=SECONDS) for action in ("reach", "stroke")),
    *(fields({action: SECONDS}) for action in ("wait", "wave", "gesture")),
    fields({"move": some("a")}, to=TARGET | some("away")),
    fields({"ask": ASK}),
    some({"leave": True}, {"clap": 2}, {"bang": "a"}, {"say": "…"}, {"hold": "mug"}),
    some({"put": "food"}, {"sit": "a"}),
)
EVENT = fields({"at": SECONDS, "move": some("a", "card")}, to=TARGET | some("away")) | fields(
    {"at": SECONDS, "bump": fields(tilt=some(-45, 45))}
)
SCRIPT = st.lists(STEP, min_size=1, max_size=4)
SCENARIO = fields(
    {
        "room": some("room.json"),
        "seconds": some(1e-9, 60),
        "percepts": st.booleans(),
        "script": SCRIPT,
        "markers": fields({"card": fields({"id": some(0, 49), "at": POINT}, tilt=some(0, 180))}),
    },
    start=FLOOR,
    repeat=st.booleans(),
    height=some(1.4, 2),
    guests=fields(ann=fields({"script": SCRIPT}, start=FLOOR)),
    events=st.lists(EVENT, max_size=3),
    reactions=st.lists(fields({"when": some("wander"), "say": some("…")}, near=TARGET), max_size=1),
)
ITEM = some("a", "a#2", "everything", "", *LIBRARY)
PLACE = row(*[some(-1000, 0, 0.5, 2, 1000)] * 3)
LAYOUT = fields(
    {
        "name": some("Mine"),
        "furniture": st.lists(fields({"item": ITEM, "at": PLACE}, heading=TURN), max_size=3),
    }
)
ASKED = st.builds(
    Intervention,
    some("place", "move", "remove", "feed", "stroke", "swipe", "clap", "say", "call"),
    what=some("a") | ITEM,
    position=st.none() | PLACE.map(tuple) | some((1e308, -1e308, 1e308)),
    heading=some(0.0, 1e308),
    duration=some(0.0, -1.0, 1e308),
)


def spoil(value, data):
    """Put junk in place of one part."""
    key = data.draw(some(*(value if isinstance(value, dict) else range(len(value)))))
    deeper = isinstance(value[key], dict | list) and value[key] and data.draw(st.booleans())
    spoilt = value.copy()
    spoilt[key] = spoil(value[key], data) if deeper else data.draw(JUNK)
    return spoilt


def runs_or_is_refused(folder, data):
    files = {"room": data.draw(ROOM), "play": data.draw(SCENARIO)}
    files |= data.draw(fields(kept=LAYOUT))
    if name := data.draw(some(None, None, None, None, *files)):
        files[name] = spoil(files[name], data)
    (folder / "kept.json").unlink(missing_ok=True)
    for name, values in files.items():
        (folder / f"{name}.json").write_text(json.dumps(values))
    chosen = SimulatorSettings(scenario=str(folder / "play.json"))
    try:
        simulator = Simulator(chosen, sensors=["depth"], live=True, file=folder / "kept.json")
    except InputError:
        return False
    simulator.see_pets([cat(position=data.draw(some((1.0, 0.0, 0.0), (-9.0, 9.0, 2.0))))])
    for t in (0, 0.5, 4, 4.5, 9, 25):
        simulator.advance(t)
        assert all(np.isfinite(each.bones).all() for each in simulator.figures())
        assert all(np.isfinite(thing.position).all() for thing in simulator.furniture)
        if asked := t == 4 and data.draw(st.none() | ASKED):
            with suppress(InputError):
                simulator.intervene(asked)
    return True


@pytest.mark.parametrize("count", [10, pytest.param(500, marks=pytest.mark.long)])
def test_any_files_run_or_are_refused(tmp_path, count):
    ran = []

    @settings(max_examples=count)
    @given(st.data())
    def attempt(data):
        ran.append(runs_or_is_refused(tmp_path, data))

    attempt()
    assert sum(ran) > count / 5


@pytest.mark.parametrize("kind", get_args(Kind))
def test_every_kind_of_piece_can_be_built_at_the_least_size(kind):
    mesh = piece_model(Piece(kind=kind, at=(1, 1), size=(0.005,) * 3))
    assert np.isfinite(mesh.vertices["position"]).all()


CAPPED = """
import resource, sys
import psutil
from emotopet.model.errors import InputError
from emotopet.model.settings import SimulatorSettings
from emotopet.sim.simulator import Simulator

resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 300_000_000,) * 2)
for path in sys.argv[1:]:
    try:
        simulator = Simulator(SimulatorSettings(scenario=path))
        print("ran", len(simulator.advance(0)))
    except InputError as error:
        print(error)
"""
ROOM_BOUNDS = {"size": [30, 30, 30], "outdoors": True, "door": [0.5, 0.5]}
CAMERA_AT = {"at": [1, 1, 1], "heading": 0, "tilt": 0}
BOX = {"kind": "box", "at": [2, 2], "size": [1, 1, 1]}
# A change to a scenario, one to its room, and what is then said.
BOUNDS = [
    ({}, {"size": [1e6, 1e6, 3]}, "size.0 cannot be"),
    ({}, {"furniture": dict.fromkeys(map(str, range(61)), BOX)}, "at most 60"),
    ({}, {"furniture": {"a": BOX | {"size": [1, 1e9, 1]}}}, "furniture.a.size.1 cannot be"),
    ({}, {"camera": CAMERA_AT | {"depth_width": 10**6}}, "160, 320 or 640"),
    ({}, {"rt60": 1e6}, "rt60 cannot be"),
    ({"headset": {"width": 10**6}}, {}, "960 or 1280"),
    ({"settings": {"simulator": {"rate": 1e9}}}, {}, "rate cannot be"),
    ({"microphones": list(range(3000))}, {}, "at most 48"),
    ({"seconds": 1e12}, {}, "seconds cannot be"),
    ({"script": [{"wait": 1}] * 100_000}, {}, "over the limit of 200 kB"),
    ({}, {"furniture": {"a": {"kind": "bush", "at": [17, 17], "size": [25, 25, 9]}}}, "ran"),
]


def test_beyond_a_limit_it_is_refused_and_at_one_it_runs_in_little_memory(tmp_path):
    plays = [tmp_path / f"play{number}.json" for number in range(len(BOUNDS))]
    for play, (scenario, room, _) in zip(plays, BOUNDS, strict=True):
        den = play.with_suffix(".room.json")
        den.write_text(json.dumps(ROOM_BOUNDS | {"camera": CAMERA_AT} | room))
        play.write_text(json.dumps({"room": den.name, "seconds": 1, "percepts": True} | scenario))
    said = subprocess.check_output([sys.executable, "-c", CAPPED, *plays], text=True)
    for line, (*_, expected) in zip(said.splitlines(), BOUNDS, strict=True):
        assert expected in line
