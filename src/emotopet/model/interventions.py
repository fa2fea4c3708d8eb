"""What somebody at the page, or a script, asks to happen."""

from dataclasses import dataclass
from typing import Literal

Action = Literal["feed", "call", "clap", "rename"]


@dataclass(frozen=True)
class Intervention:
    """Put down food, call the pet named `name`, clap, or give the pet that name."""

    action: Action
    name: str = ""
