"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Seed = Annotated[int | None, Option(metavar="N", help="Seed every random choice.")]
RigName = Annotated[str, Option("--rig", metavar="RIG", help="A rig's name or file.")]
Remappings = Annotated[
    list[str] | None,
    Option("--remap", metavar="OURS:=THEIRS", help="Use another name for a topic. Repeatable."),
]
Assignments = Annotated[
    list[str] | None,
    Option("--set", metavar="NODE.PARAMETER=VALUE", help="Set a parameter, in YAML. Repeatable."),
]
Seconds = Annotated[
    float | None, Option(metavar="S", min=0, help="Stop this long after every node is up.")
]
Out = Annotated[Path, Option(metavar="DIR", file_okay=False, help="The folder for trace.jsonl.")]
WithVideo = Annotated[bool, Option("--video", help="Also write view.mp4.")]
