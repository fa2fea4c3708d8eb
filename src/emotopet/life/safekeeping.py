"""What outlives a live core: its saved pet, and its checkpoint."""

from dataclasses import replace
from pathlib import Path

from emotopet.life import requests
from emotopet.life.checkpoint import CHECKPOINT_HZ, Checkpoint
from emotopet.life.household import Household
from emotopet.life.keeper import SAVE_HZ, Keeper
from emotopet.life.purse import FIRST_COINS
from emotopet.model.errors import InputError
from emotopet.model.homes import Home
from emotopet.model.interventions import Intervention
from emotopet.model.library import LIBRARY
from emotopet.model.settings import PetSettings
from emotopet.model.snapshots import Snapshot
from emotopet.model.timing import Throttle


class Safekeeping:
    """`start` is where a crashed core left off, or else the saved pet, or else a new one."""

    def __init__(self, settings: PetSettings, run_folder: Path | None) -> None:
        self._checkpoint = Checkpoint(run_folder) if run_folder else None
        left = self._checkpoint.read() if self._checkpoint else None
        self._keeper = Keeper(left.settings if left else settings) if settings.save else None
        new = Snapshot(settings.model_dump(mode="json"), coins=FIRST_COINS)
        self.start = left or (self._keeper.start if self._keeper else new)
        self.notices = self._keeper.notices if self._keeper else []
        self._name = self.start.settings.name
        self._saving, self._noting = Throttle(SAVE_HZ), Throttle(CHECKPOINT_HZ)

    @property
    def problem(self) -> str | None:
        """Why either cannot be written."""
        problems = (each.problem for each in (self._keeper, self._checkpoint) if each)
        return next(filter(None, problems), None)

    def check(self, intervention: Intervention, settings: PetSettings) -> None:
        """Refuse to give the pet a name that another saved pet has."""
        first = requests.is_for_first(intervention, settings)
        if self._keeper and first and intervention.action in {"rename", "set"}:
            name = requests.setting(intervention, settings)[0].name
            if name != settings.name:
                self._keeper.check_name(name)

    def describe(self, household: Household) -> Home:
        """Give the pet's home, with what only its files can say."""
        home, keeper = household.home, self._keeper
        if keeper is None:
            return home
        return replace(home, number=keeper.number, saved=tuple(sorted((home.name, *keeper.others))))

    def adopt(self, asked: Intervention, household: Household) -> Snapshot:
        """Put the pet away, and give the start of the one that is named, which may be new."""
        settings = requests.adoption(asked, household.settings)
        start = Snapshot(settings.model_dump(mode="json"), coins=FIRST_COINS)
        if self._keeper:
            keeper = Keeper(settings, {"name"})
            if keeper.past.name == self._name:
                raise InputError(f"{self._name} lives here already. Choose another name.")
            self._keeper.close(household.saved)
            self._keeper, start = keeper, keeper.start
        if not start.lived_s:  # It moves into the room as that is, but for what was bought.
            things = (each for each in household.snapshot.things if each.item)
            start = replace(start, things=tuple(t for t in things if not LIBRARY[t.item].price))
        self._name = start.settings.name
        return start

    def keep(self, household: Household, now: float) -> None:
        """Write whichever is due. A new name is saved at once, as a restart looks for it."""
        if self._keeper and (self._saving.due(now) or household.settings.name != self._name):
            self._name = household.settings.name
            self._keeper.save(household.saved)
        if self._checkpoint and self._noting.due(now):
            self._checkpoint.write(household.snapshot)

    def close(self, household: Household) -> None:
        """Write both for the last time."""
        if self._checkpoint:
            self._checkpoint.write(household.snapshot)
        if self._keeper:
            self._keeper.close(household.saved)
