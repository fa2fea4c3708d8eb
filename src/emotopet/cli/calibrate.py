"""`emotopet calibrate`."""

import math
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer, echo

from emotopet.cli.notices import warn
from emotopet.cli.options import Host, Remappings, RigName
from emotopet.cli.printing import Paper, write_pdf
from emotopet.model.errors import InputError
from emotopet.model.files import user_path

if TYPE_CHECKING:
    from emotopet.lab.bags import Record
    from emotopet.lab.calibration.sittings import Sitting
    from emotopet.lab.rigs import Parameters, Rig

BOARD_FILE = Path("board.pdf")
OVERLAY_FILE = Path("calibration.png")
SIZES_M = (0.02, 0.5)

BagPath = Annotated[
    Path | None, Option("--bag", metavar="BAG", help="Read this, and not the running graph.")
]
Namespace = Annotated[str, Option(metavar="NAME", help="The running graph's namespace.")]
Seconds = Annotated[
    float | None, Option(metavar="S", min=0, help="Stop taking views after this long.")
]
Size = Annotated[
    float | None,
    Option(metavar="M", help="A black square's side in metres, if the ruler is not 100 mm."),
]
Tolerance = Annotated[
    float, Option(metavar="N", min=0, help="Accept N times the usual limits on the errors.")
]
Overlay = Annotated[Path, Option(metavar="PNG", dir_okay=False, help="The picture to write.")]
DryRun = Annotated[bool, Option("--dry-run", help="Measure and compare, but save nothing.")]

app = Typer(help="Measure where the sensors are, and save that to a rig.", no_args_is_help=True)


@app.command()
def board(
    *,
    out: Annotated[
        Path, Option(metavar="FILE", help=f"A PDF to write, or a folder for {BOARD_FILE}.")
    ] = BOARD_FILE,
    paper: Paper = "a4",
) -> None:
    """Write the board, as a PDF that prints at true size."""
    from emotopet.lab.calibration.board import board_for, printed

    path = write_pdf(out, BOARD_FILE.name, printed(*board_for(paper)))
    echo(f"Wrote {path}. Print it at actual size, check its ruler, and glue it to something flat.")


@app.command()
def lenses(
    *,
    rig: RigName,
    load: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="ROS's calibrationdata.tar.gz, or twice: left, then right."),
    ] = None,
    bag: BagPath = None,
    size: Size = None,
    tolerance: Tolerance = 1.0,
    overlay: Overlay = OVERLAY_FILE,
    dry_run: DryRun = False,
    seconds: Seconds = None,
    namespace: Namespace = "",
    host: Host = "",
    remap: Remappings = None,
) -> None:
    """Find a USB stereo rig's lenses and baseline from the board, or load them."""
    from emotopet.lab.calibration.lenses import LensSitting, load_lenses
    from emotopet.model.settings import HmdCaptureSettings

    if load and (bag or size):
        raise InputError("--load takes finished files, so it goes with neither --bag nor --size.")
    job = _Job(rig, remap, bag, namespace, host, seconds, tolerance, overlay, dry_run)
    cameras = job.rig.settings(HmdCaptureSettings)
    if not cameras or cameras.source != "usb":
        raise InputError(
            f"{rig} has no USB stereo rig: set hmd_capture's source to usb in your rig's file. "
            "A headset's own camera needs only `emotopet calibrate headset`."
        )
    if load:
        finding, parameters, files = load_lenses([user_path(str(path)) for path in load])
        echo(finding)
        job.save(parameters, files)
    else:
        job.run(LensSitting(_checked(size)))


@app.command()
def headset(
    *,
    rig: RigName,
    bag: BagPath = None,
    size: Size = None,
    tolerance: Tolerance = 1.0,
    overlay: Overlay = OVERLAY_FILE,
    dry_run: DryRun = False,
    seconds: Seconds = None,
    namespace: Namespace = "",
    host: Host = "",
    remap: Remappings = None,
) -> None:
    """Tie the headset's tracking space and cameras to the depth camera, from the board."""
    from emotopet.lab.calibration.headset import HeadsetSitting

    job = _Job(rig, remap, bag, namespace, host, seconds, tolerance, overlay, dry_run)
    job.run(HeadsetSitting(job.rig, _checked(size)))


@app.command()
def microphones(
    *,
    rig: RigName,
    bag: BagPath = None,
    tolerance: Tolerance = 1.0,
    overlay: Overlay = OVERLAY_FILE,
    dry_run: DryRun = False,
    seconds: Seconds = None,
    namespace: Namespace = "",
    host: Host = "",
    remap: Remappings = None,
) -> None:
    """Find the microphone array's heading, and a line's spacing, from your voice."""
    from emotopet.lab.calibration.microphones import MicrophoneSitting

    job = _Job(rig, remap, bag, namespace, host, seconds, tolerance, overlay, dry_run)
    job.run(MicrophoneSitting(job.rig))


def _checked(size: float | None) -> float | None:
    if size is not None and not SIZES_M[0] <= size <= SIZES_M[1]:
        raise InputError(f"--size cannot be {size:g}. Give a black square's side in metres.")
    return size


@dataclass
class _Job:
    """What the commands share. All that can be checked is checked before a view is taken."""

    name: str
    remap: list[str] | None
    bag: Path | None
    namespace: str
    host: str
    seconds: float | None
    tolerance: float
    overlay: Path
    dry_run: bool

    def __post_init__(self) -> None:
        from emotopet.lab.calibration.saving import RigTarget
        from emotopet.lab.rigs import RigChoice

        self.rig: Rig = RigChoice(self.name, remappings=self.remap or (), host=self.host).resolve()
        self._target: RigTarget | None = None if self.dry_run else RigTarget(self.name)
        self.overlay = user_path(str(self.overlay))
        if self.overlay.suffix.lower() != ".png" or not self.overlay.parent.is_dir():
            raise InputError(f"--overlay {self.overlay} must be a .png, in a folder that exists.")
        if not math.isfinite(self.tolerance):
            raise InputError("--tolerance must be a number, such as 2.")

    def run(self, sitting: "Sitting") -> None:
        from matplotlib.image import imsave

        from emotopet.lab.calibration.sittings import conduct

        with closing(self._records(sitting)) as records:
            result = conduct(sitting, records, echo, live=not self.bag)
        echo("\n".join(result.findings))
        echo(f"The views agree within {result.misfit}.")
        echo(f"The result is uncertain by {result.uncertainty}.")
        try:
            imsave(self.overlay, result.overlay, format="png")
            echo(f"Look at {self.overlay} to see how it lines up.")
        except OSError as error:
            warn(f"cannot write {self.overlay}: {error.strerror}.")
        if refusal := result.refusal(self.tolerance):
            raise InputError(f"{refusal} Nothing was saved.")
        self.save(result.parameters, [text.encode() for text in result.lenses])

    def save(self, parameters: "Parameters", lens_files: list[bytes]) -> None:
        self.rig.with_nodes(parameters, where="The result cannot be saved: ")
        if not self._target:
            echo("This is a dry run, so nothing was saved.")
            return
        kept, path = self._target.save(parameters, lens_files), self._target.path
        echo(f"Saved to {path}." + (f" The old one is {kept.name}." if kept else ""))
        if lens_files:
            echo(f"Next, run `emotopet calibrate headset --rig {path}`.")
        else:
            echo(f"It takes effect at the next `emotopet run {path}`.")

    def _records(self, sitting: "Sitting") -> Generator["Record", None, None]:
        seconds = math.inf if self.seconds is None else self.seconds
        if self.bag:
            from emotopet.lab.calibration.playing import played

            yield from played(self.bag, self.rig, sitting, seconds)
            return
        from emotopet.cli.live import join_graph

        join_graph(self.rig)
        from emotopet.ros.tap import tapped

        echo(f"{sitting.instructions} It ends by itself, or at Ctrl-C.")
        yield from tapped(
            sitting.needed,
            sitting.helpful,
            namespace=self.namespace,
            remappings=self.rig.remappings,
            seconds=seconds,
            warn=echo,
        )
