"""`emotopet simulate`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from emotopet.cli.options import Assignments, Out, Remappings, RigName, Seed, WithVideo


def simulate(
    scenario: Annotated[str, Argument(help="A name, such as afternoon, or a file.")],
    *,
    out: Out,
    video: WithVideo = False,
    record: Annotated[
        Path | None, Option(metavar="BAG", help="Also write the raw sensors as a new bag.")
    ] = None,
    seed: Seed = None,
    rig: RigName = "lab",
    remap: Remappings = None,
    assignments: Assignments = None,
) -> None:
    """Run the pet on a scripted scenario, as fast as it can go and the same every time."""
    from emotopet.cli.offline import run_offline, warn
    from emotopet.lab.bags import BagWriter
    from emotopet.lab.rigs import RigChoice
    from emotopet.lab.simulation import simulated
    from emotopet.model.settings import SimulatorSettings
    from emotopet.sim.simulator import Simulator

    added = {"simulator": {"scenario": scenario}}
    chosen = RigChoice(rig, seed, assignments or (), remap or (), added).resolve()
    settings = chosen.settings(SimulatorSettings) or SimulatorSettings(scenario=scenario)
    simulator = Simulator(settings)
    records = simulated(simulator, settings.rate)
    with ExitStack() as files:
        if record:
            records = files.enter_context(BagWriter(record, chosen.remappings)).tee(records)
        run_offline(records, simulator.scenario.seconds, chosen, out, video=video)
    if simulator.problem:
        warn(simulator.problem)
