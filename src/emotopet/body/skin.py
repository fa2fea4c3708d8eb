"""An animal's skinned mesh, kept in the user's cache because it takes seconds to make."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from emotopet.body.anatomy import Build
from emotopet.model.arrays import Floats, Integers

MAKING_MODULES = ("anatomy.py", "field.py", "sculpting.py", "skin.py")
MAKING_LIBRARIES = ("fast-simplification", "numpy", "scikit-image")


@dataclass(frozen=True, eq=False)
class Skin:
    """A standing animal in metres. Faces are anticlockwise from outside; the rest is per vertex.

    `markings` are the signed distances to pale and to pink fur, then the strengths of the bands on
    the trunk and the rings on the legs. `dark` is the signed distance to a dark patch. `fur` is a
    length, and `openness` the share of sky in view.
    """

    faces: Integers
    points: Floats
    normals: Floats
    bones: Integers
    weights: Floats
    markings: Floats
    dark: Floats
    fur: Floats
    openness: Floats

    def posed(self, bones: Floats) -> Floats:
        """Move the points by a matrix for each bone, as the vertex shader does."""
        blended = np.einsum("vb,vbij->vij", self.weights, bones[self.bones, :3])
        moved: Floats = np.einsum("vij,vj->vi", blended[..., :3], self.points) + blended[..., 3]
        return moved


@cache
def skin_of(build: Build, triangles: int) -> Skin:
    """Give a build's mesh, from the user's cache if it is there."""
    return cached_skin(build, triangles, user_cache_path("emotopet") / "bodies")


def cached_skin(build: Build, triangles: int, folder: Path) -> Skin:
    """Read a mesh from a folder. One that is missing or damaged is made, and saved if it can be."""
    path = folder / f"{_fingerprint(build, triangles)}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
        return Skin(**np.load(file))

    from emotopet.body.sculpting import sculpt  # noqa: PLC0415 - its libraries are slow to load

    arrays = sculpt(build, triangles)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch, path.name)
            np.savez(draft, **arrays)
            draft.replace(path)
    return Skin(**arrays)


def _fingerprint(build: Build, triangles: int) -> str:
    sources = [(files("emotopet.body") / name).read_bytes() for name in MAKING_MODULES]
    recipe = (build, triangles, sources, [version(name) for name in MAKING_LIBRARIES])
    return hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]
