import pytest

from emotopet.sim import building
from emotopet.sim.cards import Cards
from emotopet.sim.floor_plan import FloorPlan
from emotopet.sim.kinect import Kinect
from emotopet.sim.performance import Performance
from emotopet.sim.scenario import read_scenario


@pytest.fixture(scope="package")
def room():
    return read_scenario("home")[1]


@pytest.fixture(scope="package")
def kinect(room):
    return Kinect(room.camera, building.scenery(room))


@pytest.fixture
def cards(room, kinect):
    return Cards(FloorPlan(room), kinect)


@pytest.fixture
def perform(room, cards):
    """Act a shipped scenario out, with no frames drawn."""

    def start(name="home", seed=0):
        return Performance(read_scenario(name)[0], room, FloorPlan(room), cards, seed)

    return start
