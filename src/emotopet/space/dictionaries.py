"""OpenCV's dictionaries of markers, and what the first few ids stand for."""

import re

import cv2
import numpy as np

from emotopet.model.arrays import Pixels
from emotopet.model.documents import suggest
from emotopet.model.errors import InputError

ITEMS = {0: "food", 1: "water", 2: "toy"}


class Dictionary:
    """A family of markers, by OpenCV's name or a looser one, such as `4x4_50` or `tag36h11`.

    `where` names the setting or option that a wrong name came from.
    """

    def __init__(self, name: str, *, where: str) -> None:
        names = {_essence(known): known for known in sorted(dir(cv2.aruco)) if "DICT_" in known}
        if _essence(name) not in names:
            raise InputError(
                f"{where} cannot be {name!r:.60}. "
                + suggest("DICT_" + name[:60].upper().removeprefix("DICT_"), names.values())
            )
        self.name = names[_essence(name)]
        self.codes = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, self.name))
        self.cells = self.codes.markerSize + 2  # Along a side, with the black border.

    def __len__(self) -> int:
        return len(self.codes.bytesList)

    def pattern(self, number: int) -> Pixels:
        """Give a marker's cells, top row first: 0 for black and 1 for white."""
        return np.asarray(self.codes.generateImageMarker(number, self.cells) // 255, np.uint8)


def _essence(name: str) -> str:
    """Drop case, punctuation and the words that people leave out."""
    spelt = name.lower().replace("\N{MULTIPLICATION SIGN}", "x")
    return re.sub(r"cv2|dict|aruco|april|tag|[\W_]", "", spelt)
