"""What somebody at the page, or a script, asks to happen."""

from dataclasses import dataclass
from typing import Literal

Action = Literal["feed", "call", "clap"]


@dataclass(frozen=True)
class Intervention:
    """Put down food, call the pet named `name`, or clap."""

    action: Action
    name: str = ""
