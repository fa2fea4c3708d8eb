"""Draws the pets and their things into the camera's image."""

from emotopet.model.settings import RendererSettings
from emotopet.render.view import View
from emotopet.ros.node import Outlet, PetNode
from emotopet.ros.spinning import spin
from emotopet.wire import topics


class HmdRenderer(PetNode[RendererSettings]):
    """Colour, depth, `room/mesh`, `pets` and `things` in; `view/image_raw` out."""

    def __init__(self) -> None:
        super().__init__(RendererSettings)
        self._view = View(self.settings)
        self._images = Outlet(self, topics.VIEW)
        self.listen_to_tf(self._view.place)
        self.listen(topics.COLOR, self._view.see_color, steady=True)
        self.listen(topics.DEPTH, self._view.see_depth, steady=True)
        self.listen(
            topics.PETS, lambda pets: self._view.see_pets(pets, self.seconds()), steady=True
        )
        self.listen(topics.THINGS, self._view.see_things)
        self.listen(topics.MESH, self._view.see_mesh)
        self.create_timer(1 / self.settings.rate, self._draw)

    def _draw(self) -> None:
        if self._images.subscribed and (image := self._view.draw(self.seconds())):
            self._images.publish(image)


def main() -> int:
    """Run the node."""
    return spin(HmdRenderer)


if __name__ == "__main__":
    raise SystemExit(main())
