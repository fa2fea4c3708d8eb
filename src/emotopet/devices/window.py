"""A window on the desktop, through GLFW. Its OpenGL context is the one that everything draws in."""

import os
from collections.abc import Sequence

import numpy as np

from emotopet.model.errors import InputError
from emotopet.render.canvas import Canvas
from emotopet.render.opengl import adopt_current_context, context, spare_a_full_disk
from emotopet.render.panels import draw_panel

# SteamVR takes textures from GLX, which a Wayland desktop gives through XWayland.
os.environ.setdefault("PYGLFW_LIBRARY_VARIANT", "x11")
import glfw

TITLE = "EmotoPet"
SIZE = (960, 720)
CLOSE = "close"
KEYS = {
    glfw.KEY_SPACE: "passthrough",
    glfw.KEY_F: "fullscreen",
    glfw.KEY_M: "monitor",
    glfw.KEY_S: "stereo",
    glfw.KEY_H: "headset",
    glfw.KEY_ESCAPE: "windowed",
}


class Window:
    """It starts hidden. Make it before anything is drawn, on the thread that draws."""

    def __init__(self) -> None:
        spare_a_full_disk()
        glfw.ERROR_REPORTING = "raise"
        try:
            glfw.init()
            for hint, value in (
                (glfw.VISIBLE, glfw.FALSE),
                (glfw.AUTO_ICONIFY, glfw.FALSE),  # The experimenter works on another screen.
                (glfw.CONTEXT_VERSION_MAJOR, 3),
                (glfw.CONTEXT_VERSION_MINOR, 3),
                (glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE),
            ):
                glfw.window_hint(hint, value)
            self._handle = glfw.create_window(*SIZE, TITLE, None, None)
        except glfw.GLFWError as error:
            raise InputError(
                f"No window can be opened ({error}). Run this on a desktop, or set "
                "hmd_renderer.display to headless and watch the page."
            ) from error
        finally:
            glfw.ERROR_REPORTING = "log"
        glfw.make_context_current(self._handle)
        glfw.swap_interval(0)  # The headset must not wait for the monitor.
        adopt_current_context()
        self._pressed: list[str] = []
        self._windowed: tuple[int, ...] | None = None  # Its place and size, while it is not.
        glfw.set_key_callback(self._handle, self._press)
        glfw.set_window_close_callback(self._handle, lambda _: self._pressed.append(CLOSE))

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in pixels."""
        width, height = glfw.get_framebuffer_size(self._handle)
        return max(width, 1), max(height, 1)

    def arrange(self, title: str, *, shown: bool, fullscreen: bool) -> None:
        """Show or hide it."""
        handle, screen = self._handle, glfw.get_primary_monitor()
        glfw.set_window_title(handle, f"{TITLE}: {title}")
        fullscreen = shown and fullscreen and bool(screen)
        if self._windowed and not fullscreen:
            glfw.set_window_monitor(handle, None, *self._windowed, glfw.DONT_CARE)
            self._windowed = None
        (glfw.show_window if shown else glfw.hide_window)(handle)
        if fullscreen and not self._windowed:
            self._windowed = (*glfw.get_window_pos(handle), *glfw.get_window_size(handle))
            size = glfw.get_video_mode(screen).size
            glfw.set_window_monitor(handle, screen, 0, 0, *size, glfw.DONT_CARE)

    def requests(self) -> list[str]:
        """Give what has been asked for since the last call, as values of `KEYS` or `CLOSE`."""
        glfw.poll_events()
        pressed, self._pressed = self._pressed, []
        return pressed

    def present(self, canvases: Sequence[Canvas]) -> None:
        """Show some pictures side by side, each as large as it fits."""
        screen, (width, height) = context().screen, self.size
        screen.use()
        screen.viewport = screen.scissor = (0, 0, width, height)
        screen.clear()
        count = len(canvases)
        for index, canvas in enumerate(canvases):
            scale = min(width / count / canvas.size[0], height / canvas.size[1])
            half_width = scale * canvas.size[0] / width
            to_clip = np.diag([half_width, -scale * canvas.size[1] / height, 1, 1])
            to_clip[0, 3] = (2 * index + 1) / count - 1
            draw_panel(canvas, to_clip)
        glfw.swap_buffers(self._handle)

    def _press(self, _handle: object, key: int, _code: int, action: int, _held: int) -> None:
        if action == glfw.PRESS and key in KEYS:
            self._pressed.append(KEYS[key])
