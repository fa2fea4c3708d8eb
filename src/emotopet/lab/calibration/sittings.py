"""What every calibration does: collect views, guide the user, and judge the result."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from emotopet.lab.bags import Record
from emotopet.model.arrays import Pixels
from emotopet.model.errors import InputError
from emotopet.wire.topics import Channel

MOST_VIEWS = 40
SURE_SHARE = 0.4  # Of its limit. A live sitting goes on until its uncertainty is under this.
ADVICE_S = 1.5  # Advice must hold for this long before it is given.


@dataclass(frozen=True)
class Error:
    """An error in millimetres and degrees, and the most of each that is accepted."""

    mm: float
    degrees: float
    limits: tuple[float, float]

    def __str__(self) -> str:
        return f"{self.mm:.1f} mm and {self.degrees:.2f}°"

    @property
    def share(self) -> float:
        """How much of its limits it takes up."""
        if math.isnan(self.mm + self.degrees):
            return math.inf
        return max(self.mm / self.limits[0], self.degrees / self.limits[1])

    def beyond(self, tolerance: float) -> str:
        """Set it beside its limits."""
        mm, degrees = (tolerance * limit for limit in self.limits)
        return f"{self}, where the limits are {mm:g} mm and {degrees:g}°"


@dataclass(frozen=True, eq=False)
class Result:
    """What was found, as sentences and as parameters by node.

    `misfit` is how far the views miss it, and `causes` says why they might. `uncertainty` is its
    own standard error. A `fault` makes it useless, whatever those are. `lenses` are the texts of
    the files for `hmd_capture.calibration`.
    """

    findings: Sequence[str]
    parameters: Mapping[str, Mapping[str, object]]
    misfit: Error
    causes: str
    uncertainty: Error
    overlay: Pixels
    fault: str | None = None
    lenses: Sequence[str] = ()

    def refusal(self, tolerance: float = 1.0) -> str | None:
        """Say why this is too poor to keep, with the limits so many times as wide."""
        if self.fault:
            return self.fault
        if self.misfit.share > tolerance:
            return f"The views disagree by {self.misfit.beyond(tolerance)}. {self.causes}"
        if self.uncertainty.share > tolerance:
            return (
                f"The result is uncertain by {self.uncertainty.beyond(tolerance)}. Take more "
                "views, which differ more."
            )
        return None


class Sitting(Protocol):
    """One calibration's views. It cannot do without the topics that are `needed`."""

    needed: tuple[Channel, ...]
    helpful: tuple[Channel, ...]
    instructions: str

    @property
    def count(self) -> int:
        """How many views it has."""

    @property
    def obstacle(self) -> str | None:
        """Why the newest data gave no view."""

    @property
    def lack(self) -> str | None:
        """What more it needs before there can be a result."""

    def take(self, record: Record) -> None:
        """Take in one value, and perhaps a view."""

    def result(self) -> Result:
        """Fit all the views."""


def conduct(
    sitting: Sitting, records: Iterable[Record], tell: Callable[[str], None], *, live: bool
) -> Result:
    """Collect views to the end of the records or, if `live`, until more would add little."""
    said = advice = refused = None
    since, result = 0.0, None
    for record in records:
        if isinstance(record.value, InputError):
            refused = str(record.value)
            continue
        before = sitting.count
        sitting.take(record)
        if sitting.obstacle != advice:
            advice, since = sitting.obstacle, record.t
        if live and advice and advice != said and record.t - since >= ADVICE_S:
            tell(said := advice)
        if sitting.count == before:
            continue
        result = sitting.result() if live and not sitting.lack else None
        if sitting.count >= MOST_VIEWS or (result and _conclusive(result)):
            break
        if live:
            more = f"So far, uncertain by {result.uncertainty}. Go on." if result else sitting.lack
            tell(f"\aView {sitting.count}. {more}")
            said = None
    if sitting.lack:
        reasons = [sitting.lack, *([] if sitting.count else [refused or sitting.obstacle or ""])]
        raise InputError(
            f"The views are too few or too alike: {sitting.count} could be used. "
            f"{' '.join(reasons).strip()} Nothing was changed."
        )
    return result or sitting.result()


def _conclusive(result: Result) -> bool:
    return bool(result.fault) or result.uncertainty.share <= SURE_SHARE
