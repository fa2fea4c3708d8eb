"""The simulator as a source of records, like a bag."""

from collections.abc import Callable, Iterator, Sequence

from emotopet.lab.bags import Record
from emotopet.lab.interpreter import Interpreter
from emotopet.lab.pipeline import Pipeline
from emotopet.lab.replay import Outcome, Watch, run_through
from emotopet.lab.rigs import Rig, RigChoice
from emotopet.lab.stages import RAW
from emotopet.lab.storage.definitions import make, rooted
from emotopet.lab.trace import Trace
from emotopet.model.sensors import NS_PER_S
from emotopet.model.settings import SimulatorSettings
from emotopet.model.setups import NodeSetup
from emotopet.sim.simulator import Simulator
from emotopet.wire import topics

_ALWAYS_ROUNDED = {channel.name for channel in (*RAW, topics.TF, topics.TF_STATIC)}


class Simulation:
    """A simulator that plays to a pipeline, and is shown what comes of it."""

    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self._interpreter = simulator, Interpreter(simulator.settings)
        self._surfaces: object = None
        self._furniture: object = None

    def records(self, seconds: float | None = None, *, recorded: bool = False) -> Iterator[Record]:
        """Play to some time, or to the scenario's end.

        Raw data is rounded as a bag would hold it, and so are percepts that are to be `recorded`.
        """
        readers = {channel.name: channel.reader() for channel in topics.ALL}
        for t, source, reading in self.simulator.play(seconds):
            now_ns = round(t * NS_PER_S)
            for channel, exact in self._interpreter.values(source, reading):
                value = exact
                if recorded or channel.name in _ALWAYS_ROUNDED:
                    read = readers[channel.name]
                    *_, value = (read(*named) for named in channel.messages(make, exact, now_ns))
                yield Record(now_ns / NS_PER_S, channel, value)

    def watch(self, _t: float, pipeline: Pipeline) -> None:
        """Show the simulator what its node would have subscribed to."""
        simulator, interpreter = self.simulator, self._interpreter
        simulator.see_pets(pipeline.pets, pipeline.frames)
        simulator.see_sky(pipeline.sky)
        interpreter.names, interpreter.words = pipeline.core.names, pipeline.core.words
        if pipeline.surfaces is not self._surfaces and pipeline.surfaces:
            self._surfaces = pipeline.surfaces
            simulator.see_surfaces(pipeline.surfaces)
        if pipeline.furniture is not self._furniture:
            self._furniture = pipeline.furniture
            simulator.see_furniture(pipeline.furniture)


class Untraced(Trace):
    """Keeps nothing, and spends no time on the lines that come at every tick."""

    def __init__(self) -> None:
        super().__init__(len)

    def people(self, *_: object) -> None:
        """Pass over the people."""

    def markers(self, *_: object) -> None:
        """Pass over the markers."""

    def pets(self, *_: object) -> None:
        """Pass over the pets."""


def run_scenario(  # noqa: PLR0913
    scenario: str,
    assignments: Sequence[str] = (),
    *,
    seed: int | None = None,
    rig: str = "lab",
    seconds: float | None = None,
    trace: Trace | Callable[[str], object] | None = None,
    watch: Watch | None = None,
) -> Outcome:
    """Do as `emotopet simulate`, with no files. `trace` may be a function that takes each line."""
    added = {"simulator": {"scenario": scenario}}
    chosen = RigChoice(rig, seed, assignments, (), added).resolve()
    simulation = Simulation(Simulator(chosen.settings(SimulatorSettings) or SimulatorSettings()))

    def both(t: float, pipeline: Pipeline) -> None:
        simulation.watch(t, pipeline)
        if watch:
            watch(t, pipeline)

    if not isinstance(trace, Trace):
        trace = Trace(trace) if trace else Untraced()
    return run_through(simulation.records(seconds), chosen, trace, both)


def setups(rig: Rig) -> Iterator[Record]:
    """Give what a rig's nodes would say of themselves, if they ran live."""
    moved = {ours: rooted(theirs) for ours, theirs in rig.remappings.items()}
    for node, settings in rig.nodes.items():
        yield Record(0.0, topics.RIG, NodeSetup(node, settings.model_dump(mode="json"), moved))
