"""Measures the simulator's cost, and how soon it brings food. Takes about a minute."""

import time

import numpy as np

from emotopet.model.interventions import Intervention
from emotopet.model.settings import SimulatorSettings
from emotopet.sim.simulator import Simulator

MEALS = 40
MEAN_PAUSE_S = 12.0
RATE = SimulatorSettings().rate


def cost(title: str, scenario: str, seconds: float, **options: object) -> Simulator:
    """Print the CPU time to the first frame, and for each after it."""
    began = time.process_time()
    simulator = Simulator(SimulatorSettings(scenario=scenario), **options)
    simulator.advance(0)
    start_s, costs_ms = time.process_time() - began, []
    for frame in range(1, round(seconds * RATE)):
        began = time.process_time()
        simulator.advance(frame / RATE)
        costs_ms.append(1000 * (time.process_time() - began))
    print(
        f"{title}: start {start_s:.1f} s, then {np.mean(costs_ms):.0f} ms a frame "
        f"({np.percentile(costs_ms, 95):.0f} at the 95th percentile), in CPU time"
    )
    return simulator


def food(simulator: Simulator) -> list[list[float]]:
    """Give the food card's pose, if it is down."""
    return simulator.truth().markers.get("food", np.empty(0)).tolist()


home = cost("home", "home", 120)
cost("home, depth alone", "home", 120, sensors={"depth"})
cost("crossing", "crossing", 14)
cost("desk, with a headset", "desk", 5, changes={"headset": True})

t, waits = 120.0, []
for pause in np.random.default_rng(0).exponential(MEAN_PAUSE_S, MEALS):
    home.advance(t := t + pause)
    asked, before = t, food(home)
    if home.intervene(Intervention("feed")):
        while food(home) == before:
            home.advance(t := t + 1 / RATE)
        waits.append(t - asked)
print(f"Food, {len(waits)} times: median {np.median(waits):.1f} s, longest {max(waits):.1f} s")
