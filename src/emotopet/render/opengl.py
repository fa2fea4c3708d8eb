"""What every drawing shares: the context, shader files and the projection of a lens."""

import os
import shutil
import sys
from collections.abc import MutableMapping
from functools import cache
from pathlib import Path

import moderngl
import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from platformdirs import user_cache_path

from emotopet.model.arrays import Floats
from emotopet.model.errors import InputError
from emotopet.model.heap import trim_heap
from emotopet.model.sensors import Lens

NEAR_M = 0.05
FAR_M = 100.0
CACHE_BYTES = 20_000_000
FEW_CORES = 2  # Other nodes fill these, so software OpenGL would only wait for threads of its own.

_SHADERS = Environment(  # noqa: S701 - GLSL, not HTML
    loader=PackageLoader("emotopet.render", "shaders"), undefined=StrictUndefined
)


_adopted: list[moderngl.Context] = []


def draw_on_one_thread(environment: MutableMapping[str, str]) -> None:
    """On a small machine, keep software OpenGL from starting threads."""
    if sys.platform == "linux" and len(os.sched_getaffinity(0)) <= FEW_CORES:
        environment.setdefault("LP_NUM_THREADS", "0")


def spare_a_full_disk() -> None:
    """Call it before making a context. On a full disk, Mesa's mapped cache would end in SIGBUS."""
    cache = user_cache_path()
    if shutil.disk_usage(next(filter(Path.exists, (cache, *cache.parents)))).free < CACHE_BYTES:
        os.environ.setdefault("MESA_SHADER_CACHE_DISABLE", "true")


def adopt_current_context() -> None:
    """Draw with a window's context, and not a headless one. Call it before anything is drawn."""
    _adopted.append(moderngl.create_context(require=330))


@cache
def context() -> moderngl.Context:
    """Give this process's one context. Its users set the state that they rely on."""
    gl = _adopted[0] if _adopted else _headless()
    gl.gc_mode = "context_gc"  # Whoever replaces much calls `gc`, on the thread that draws.
    return gl


def tidy() -> None:
    """Free what has been dropped, after much was drawn once. glibc would keep 100 MB of it."""
    context().gc()
    trim_heap()


def _headless() -> moderngl.Context:
    spare_a_full_disk()
    backend = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_context(require=330, standalone=True, **backend)  # type: ignore[arg-type]
    except Exception as error:  # glcontext raises bare exceptions.
        raise InputError(
            f"OpenGL 3.3 is not available ({error}). On Debian or Ubuntu: "
            "sudo apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri"
        ) from error


def program(vertex: str, fragment: str, **constants: object) -> moderngl.Program:
    """Compile two files from `shaders/`, which may use Jinja's `include` and the constants."""
    return context().program(
        vertex_shader=_SHADERS.get_template(vertex).render(constants),
        fragment_shader=_SHADERS.get_template(fragment).render(constants),
    )


def projection(lens: Lens) -> Floats:
    """Map the optical frame to clip space, with w as depth in metres.

    The image's top row is OpenGL's first, so pixels are uploaded and read back with no flip. That
    mirrors the winding: triangles that are anticlockwise from outside need `front_face = "cw"`.
    """
    width, height = lens.width, lens.height
    span = FAR_M - NEAR_M
    return np.array(
        [
            [2 * lens.fx / width, 0, (2 * lens.cx + 1) / width - 1, 0],
            [0, 2 * lens.fy / height, (2 * lens.cy + 1) / height - 1, 0],
            [0, 0, (FAR_M + NEAR_M) / span, -2 * FAR_M * NEAR_M / span],
            [0, 0, 1, 0],
        ]
    )


def sights(lens: Lens, camera_to_world: Floats) -> Floats:
    """Map a place in a picture, from 0 to 1 each way and then 1, to its line of sight."""
    across = (lens.width / lens.fx, 0, -(lens.cx + 0.5) / lens.fx)
    down = (0, lens.height / lens.fy, -(lens.cy + 0.5) / lens.fy)
    matrix: Floats = camera_to_world[:3, :3] @ np.array([across, down, (0, 0, 1)])
    return matrix


def uniform_bytes(matrices: Floats) -> bytes:
    """Lay out a matrix, or a stack of them, as GLSL expects."""
    return np.swapaxes(matrices, -1, -2).astype(np.float32).tobytes()
