"""The page: the live view, what the pet feels and why, and three buttons."""

from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import partial
from io import StringIO

import cv2
import numpy as np
import viser
from jinja2 import Environment, PackageLoader

from emotopet.model.arrays import Pixels
from emotopet.model.interventions import Action, Intervention
from emotopet.model.pets import PetState
from emotopet.model.sensors import ColorFrame
from emotopet.model.timing import Throttle

HOST = "127.0.0.1"
PANEL_HZ = 5.0
JPEG_QUALITY = 88
BORDER = (26, 27, 30)
WIDEST_ASPECT = 4.0
BUTTONS: dict[Action, tuple[str, viser.IconName]] = {
    "feed": ("Put down food", viser.Icon.BOWL),
    "call": ("Call", viser.Icon.SPEAKERPHONE),
    "clap": ("Clap", viser.Icon.HAND_STOP),
}

# Autoescaping keeps a pet's name text. viser's markdown is MDX, which would run it as code.
_TEMPLATES = Environment(loader=PackageLoader("emotopet.web"), autoescape=True)


class _PrivateServer(viser.ViserServer):
    def request_share_url(self, verbose: bool = True) -> None:  # noqa: FBT001, FBT002
        """Open no public tunnel. Hiding the Share button leaves its handler in place."""


class Page:
    """Serves on loopback, at `port` or the next free one. `intervene` is called on any thread."""

    def __init__(self, port: int, intervene: Callable[[Intervention], None]) -> None:
        with redirect_stdout(StringIO()):  # viser prints a banner even when it is not verbose.
            self._server = _PrivateServer(HOST, port, label="EmotoPet", verbose=False)
        self.port = self._server.get_port()
        self.address = f"http://{HOST}:{self.port}"
        self._intervene = intervene
        self._name = ""
        self._problems: dict[str, str] = {}
        self._throttle = Throttle(PANEL_HZ)

        gui = self._server.gui
        gui.configure_theme(
            dark_mode=True,
            show_logo=False,
            show_share_button=False,
            brand_color=(232, 149, 74),
        )
        gui.main_panel.dock_right()
        for action, (label, icon) in BUTTONS.items():
            gui.add_button(label, icon=icon).on_click(partial(self._press, action))
        self._pets = gui.add_html(_TEMPLATES.get_template("pets.html").render(pets=()))
        self._health = gui.add_html("")

    def show_view(self, frame: ColorFrame) -> None:
        """Show an image in every open tab."""
        for client in self._server.get_clients().values():
            image = _letterboxed(frame.rgb, client.camera.aspect)
            client.scene.set_background_image(image, "jpeg", jpeg_quality=JPEG_QUALITY)

    def show_pets(self, pets: Sequence[PetState], now: float) -> None:
        """Show each pet's state."""
        self._name = pets[0].name if pets else ""
        if self._throttle.due(now):
            self._pets.content = _TEMPLATES.get_template("pets.html").render(pets=pets)

    def show_problem(self, node: str, problem: str | None) -> None:
        """Show what is wrong with a node, or that nothing is any more."""
        others = {name: text for name, text in self._problems.items() if name != node}
        problems = others | ({node: problem} if problem else {})
        if problems != self._problems:
            self._problems = problems
            self._health.content = _TEMPLATES.get_template("problems.html").render(
                problems=problems
            )

    def close(self) -> None:
        """Stop serving."""
        with redirect_stdout(StringIO()):
            self._server.stop()

    def _press(self, action: Action, _: object) -> None:
        self._intervene(Intervention(action, self._name))


def _letterboxed(rgb: Pixels, aspect: float) -> Pixels:
    """Pad an image to a window's shape, since viser stretches a background to fill it."""
    aspect = min(WIDEST_ASPECT, max(1 / WIDEST_ASPECT, aspect))
    height, width, _ = rgb.shape
    side, top = (
        max(round(height * aspect) - width, 0) // 2,
        max(round(width / aspect) - height, 0) // 2,
    )
    padded = cv2.copyMakeBorder(rgb, top, top, side, side, cv2.BORDER_CONSTANT, value=BORDER)
    return np.asarray(padded, np.uint8)
