"""What the commands that make something to print share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from emotopet.model.files import user_path, write_whole

Paper = Annotated[str, Option(metavar="NAME", help="a4 to a0, letter, legal or tabloid.")]


def write_pdf(out: Path, name: str, pdf: bytes) -> Path:
    """Write a file, under its usual name if `out` is a folder, and give its path."""
    path = user_path(str(out))
    path = path if path.suffix.lower() == ".pdf" else path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, pdf)
    return path
