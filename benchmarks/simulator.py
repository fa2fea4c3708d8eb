"""Measures the simulator's cost, and how soon it brings food. Takes about a minute."""

import time

import numpy as np

from emotopet.model.interventions import Intervention
from emotopet.model.settings import SimulatorSettings
from emotopet.sim.simulator import Simulator

MEALS = 40
MEAN_PAUSE_S = 12.0

began = time.process_time()
settings = SimulatorSettings(scenario="home")
simulator = Simulator(settings)
print(f"Start: {time.process_time() - began:.1f} s of CPU")

costs_ms, t = [], 0.0
while t < simulator.scenario.seconds:
    began = time.process_time()
    simulator.advance(t := t + 1 / settings.rate)
    costs_ms.append(1000 * (time.process_time() - began))
print(
    f"A pair of frames with its sound, in CPU ms: mean {np.mean(costs_ms):.1f}, "
    f"median {np.median(costs_ms):.1f}, 95th percentile {np.percentile(costs_ms, 95):.1f}"
)

waits = []
for pause in np.random.default_rng(0).exponential(MEAN_PAUSE_S, MEALS):
    simulator.advance(t := t + pause)
    asked, before = t, simulator.truth().cards.get("food")
    if simulator.intervene(Intervention("feed")):
        while simulator.truth().cards.get("food") == before:
            simulator.advance(t := t + 1 / settings.rate)
        waits.append(t - asked)
print(f"Food, {len(waits)} times: median {np.median(waits):.1f} s, longest {max(waits):.1f} s")
