"""Scenarios lived through the whole pipeline, kept as a renderer would be told them."""

from functools import cache
from io import StringIO

import numpy as np

from emotopet.lab.pipeline import Pipeline
from emotopet.lab.playback import ALL_RECOMPUTED
from emotopet.lab.rigs import RigChoice
from emotopet.lab.simulation import Simulation
from emotopet.lab.trace import Trace
from emotopet.model.settings import PetSettings, SimulatorSettings
from emotopet.sim.simulator import Simulator
from emotopet.space import matter
from emotopet.space.transforms import inverted


class Run(Trace):
    """The first pet's `states`, with the newest of the `maps` at each."""

    def __init__(self):
        super().__init__(StringIO().write)
        self.states, self.maps, self._newest, self.solids = [], [], None, []

    def gaps(self, spells):
        """Give how far the middle of each planted sole is from the simulator's own surface."""
        soles = (spell[0].mean(axis=0) for spell in spells)
        return np.array([abs(z - matter.top(self.solids, (x, y), z + 0.05)) for x, y, z in soles])

    def room(self, _t, camera_to_world, surfaces):
        self.camera_to_world, self._newest = camera_to_world, surfaces

    def pets(self, _t, pets):
        self.states += pets[:1]
        self.maps += [self._newest] * len(pets[:1])


@cache
def run_of(scenario, *assignments):
    rig = RigChoice("lab", 0, assignments, (), {"simulator": {"scenario": scenario}}).resolve()
    simulator = Simulator(rig.settings(SimulatorSettings))
    run, ticks = Run(), 0
    pipeline = Pipeline(rig, ALL_RECOMPUTED, run, drawing=False)
    for record in Simulation(simulator).records():
        while (t := ticks / rig.settings(PetSettings).rate) < record.t:
            pipeline.think(t)
            ticks += 1
        pipeline.take(record)
        simulator.see_pets(pipeline.pets, pipeline.frames)
    # The camera ties the true room to the pet's `world`, as it does in the picture.
    truth = simulator.truth()
    to_own = run.camera_to_world @ inverted(truth.camera_to_world)
    run.solids = [solid.moved(to_own) for solid in truth.solids]
    return run
