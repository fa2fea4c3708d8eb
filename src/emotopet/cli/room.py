"""`emotopet room`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from emotopet.model.errors import InputError
from emotopet.model.files import set_aside

if TYPE_CHECKING:
    from emotopet.perception.room.memory import Memory

MESH_SUFFIXES = (".ply", ".obj", ".stl")

File = Annotated[
    str, Option("--file", metavar="FILE", help="The saved room, if reconstruction.file is set.")
]

app = typer.Typer(help="Look after the saved room, running or not.", no_args_is_help=True)


@app.command("list")
def list_pieces(file: File = "") -> None:
    """List the furniture, with each piece's id."""
    path, memory = _saved(file)
    typer.echo(f"The room in {path}, in metres:")
    typer.echo(f"{'id':>4} {'x':>6} {'y':>6} {'length':>7} {'width':>6} {'height':>7}  name")
    gone = [piece for piece in memory.furniture(gone=True) if piece.name]
    for piece in (*memory.furniture(), *gone):
        (x, y, _), (length, width, height) = piece.position, piece.size
        numbers = f"{piece.id:4} {x:6.2f} {y:6.2f} {length:7.2f} {width:6.2f} {height:7.2f}"
        typer.echo(f"{numbers}  {piece.name}{' (taken away)' if piece in gone else ''}".rstrip())


@app.command()
def name(
    number: Annotated[int, Argument(metavar="ID", help="From `emotopet room list`.")],
    words: Annotated[list[str], Argument(metavar="NAME", help='"" takes the name away.')],
    file: File = "",
) -> None:
    """Name a piece of furniture."""
    from emotopet.model.furniture import Naming
    from emotopet.perception.room.saved import write_memory

    path, memory = _saved(file)
    memory = memory.named(Naming(number, " ".join(words)))
    write_memory(path, memory)
    typer.echo(f"Piece {number} is now {memory.names.get(number, 'nameless')}.")


@app.command()
def export(
    out: Annotated[Path, Argument(metavar="MESH", help="A new .ply, .obj or .stl file.")],
    file: File = "",
) -> None:
    """Write the room's mesh, in `world` and in metres."""
    if out.suffix.lower() not in MESH_SUFFIXES:
        raise InputError(f"The name {out} must end in one of {', '.join(MESH_SUFFIXES)}.")
    if out.exists():
        raise InputError(f"{out} exists already. Give the mesh another name.")
    room = _saved(file)[1].rooms[0]
    if room.room_to_world is None:
        raise InputError("The saved room has no `world`, as its anchor was never found.")

    from emotopet.model.settings import ReconstructionSettings
    from emotopet.perception.room.meshing import build_mesh, write_mesh

    pose = room.room_to_world @ room.camera_to_room
    mesh = build_mesh(room.backdrop, pose, ReconstructionSettings().voxel_size)
    write_mesh(out, mesh)
    typer.echo(f"Wrote {out}: {len(mesh.triangles)} triangles.")


@app.command()
def forget(file: File = "") -> None:
    """Set the saved room aside, so that `world` and the furniture start anew."""
    from emotopet.perception.room.saved import room_file

    path = room_file(file)
    if not path.is_file():
        raise InputError(f"There is no saved room at {path}.")
    aside = set_aside(path, "old")
    typer.echo(f"The room is forgotten. To get it back, rename {aside} to {path.name}.")


def _saved(file: str) -> "tuple[Path, Memory]":
    from emotopet.perception.room.saved import read_memory, room_file

    path = room_file(file)
    if not (path.exists() and (memory := read_memory(path)).rooms):
        raise InputError(
            f"There is no saved room at {path}. `emotopet run` saves one from your camera; "
            "with a bag or the simulator, add --set reconstruction.file=FILE."
        )
    return path, memory
