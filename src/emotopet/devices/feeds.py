"""Which cameras are live, and how old their images are."""

import math
from dataclasses import dataclass

from emotopet.model.headset import SIDES, Side
from emotopet.model.sensors import NS_PER_S, ColorFrame, Source

HEADSET_STALL_S = 0.25  # Nobody should walk by an older picture.
ROOM_STALL_S = 2.0
LONGEST_DELAY_S = 5.0  # A camera whose stamps have never been more recent has a clock of its own.


@dataclass(frozen=True)
class Moment:
    """The time on ROS's clock, which a bag may pause, and on one that always runs."""

    ros: float
    steady: float


@dataclass(frozen=True)
class _Arrival:
    stamp_ns: int
    steady: float
    delay_s: float
    on_our_clock: bool


class Feeds:
    """When each camera last gave a new image. `images` are the newest from the headset's."""

    def __init__(self) -> None:
        self.images: dict[Side, ColorFrame] = {}
        self._arrivals: dict[Source, _Arrival] = {}

    def note(self, source: Source, stamp_ns: int, at: Moment) -> None:
        """Take in an image's arrival. A driver that repeats a stamp has nothing new."""
        last = self._arrivals.get(source)
        if not (stamp_ns and last and last.stamp_ns == stamp_ns):
            delay_s = at.ros - stamp_ns / NS_PER_S
            falling_behind = (
                last is not None
                and last.on_our_clock
                and last.stamp_ns < stamp_ns
                # Or it is our clock that has been put forward.
                and delay_s - last.delay_s < at.steady - last.steady + LONGEST_DELAY_S
            )
            ours = delay_s >= 0 and (falling_behind or delay_s < LONGEST_DELAY_S)
            self._arrivals[source] = _Arrival(stamp_ns, at.steady, delay_s if ours else 0.0, ours)

    def age_s(self, now: Moment, *sources: Source) -> float | None:
        """Give the time since the oldest of some cameras' images was taken, if all have one."""
        if not all(source in self._arrivals for source in sources):
            return None
        arrivals = map(self._arrivals.__getitem__, sources)
        return max(now.steady - each.steady + each.delay_s for each in arrivals)

    def headset_live(self, now: Moment) -> bool:
        """Say whether both of the headset's images are fresh enough to see by."""
        age_s = self.age_s(now, *SIDES)
        return age_s is not None and age_s < HEADSET_STALL_S

    def silent(self, now: Moment, *sources: Source) -> bool:
        """Say whether any of some cameras has given nothing for a long while, or ever."""
        lasts = (self._arrivals[s].steady if s in self._arrivals else -math.inf for s in sources)
        return now.steady - min(lasts) > ROOM_STALL_S

    def room_source(self) -> Source:
        """Say which camera the room is seen by."""
        return "color" if "color" in self._arrivals else "depth"
