"""A study's folder: its plan, and a journal and recordings for each participant."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from emotopet.lab.locks import locked
from emotopet.lab.study.journals import Attempt, Journal
from emotopet.lab.study.plans import Place, Plan
from emotopet.model.documents import read_document
from emotopet.model.errors import InputError
from emotopet.model.files import write_whole

PLAN_FILE = "plan.json"
MOST_PLAN_BYTES = 5_000_000


class Study:
    """Whoever changes one must hold it, by `held` or `planned`."""

    def __init__(self, folder: Path) -> None:
        _require_plan(folder)
        self.folder, self.plan = folder, read_document(Plan, folder / PLAN_FILE, MOST_PLAN_BYTES)
        self._journals: dict[str, Journal] = {}

    @property
    def places(self) -> list[Place]:
        """Everybody who has not withdrawn."""
        return self.plan.present

    @property
    def counted(self) -> list[Attempt]:
        """Every attempt that counts."""
        return [attempt for place in self.places for attempt in self.journal(place).counted]

    def place(self, code: str) -> Place:
        """Find a participant who has not withdrawn."""
        wanted, places = code.strip().upper(), self.plan.places
        if found := next((place for place in self.places if place.code == wanted), None):
            return found
        if any(place.code == wanted for place in places):
            raise InputError(f"{wanted} has withdrawn.")
        raise InputError(
            f"There is no participant {code!r:.40}. Participants are codes, never names: this "
            f"study has {places[0].code} to {places[-1].code}."
        )

    def journal(self, place: Place) -> Journal:
        """Give a participant's."""
        if place.code not in self._journals:
            self._journals[place.code] = Journal(self._folder_of(place.code))
        return self._journals[place.code]

    def token(self, new: str) -> str:
        """Give the token of the participant's page. It is kept, so that a tablet can resume."""
        if not (file := self.folder / ".token").exists():
            file.touch(0o600)
        if not file.read_text():
            file.write_text(new)
        return file.read_text()

    def withdraw(self, gone: Place) -> Place:
        """Delete all of somebody's answers and recordings, and give the place that is added."""
        plan = self.plan.replacing(gone)
        _save(plan, self.folder)
        self.plan = plan
        self.forget_the_withdrawn()
        return plan.places[-1]

    def forget_the_withdrawn(self) -> None:
        """Delete their files, some of which a kill may have left."""
        for code in filter(None, (place.replaces for place in self.plan.places)):
            self._journals.pop(code, None)
            if self._folder_of(code).exists():
                shutil.rmtree(self._folder_of(code))

    def _folder_of(self, code: str) -> Path:
        return self.folder / "participants" / code


@contextmanager
def held(folder: Path) -> Iterator[Study]:
    """Open a study that nobody else may change meanwhile."""
    _require_plan(folder)
    with _locked(folder):
        study = Study(folder)
        study.forget_the_withdrawn()
        yield study


def planned(folder: Path, wanted: Plan, size: int) -> Plan:
    """Write a new plan, or add places to the same one."""
    folder.mkdir(parents=True, exist_ok=True)
    with _locked(folder):
        if (folder / PLAN_FILE).exists():
            plan = Study(folder).plan
            parts = ("protocol", "seed", "rehearsal")
            if other := [part for part in parts if getattr(plan, part) != getattr(wanted, part)]:
                raise InputError(
                    f"{folder} holds a study with another {other[0]} setting. Give a new folder."
                )
            if size < plan.size:
                raise InputError(f"{folder} has {plan.size} places, and none can be taken away.")
        elif (folder / "schedule.csv").exists() or (folder / "participants").exists():
            raise InputError(f"{folder} holds a study's files, but no plan. Give a new folder.")
        else:
            plan = wanted
        plan = plan.grown_to(size)
        _save(plan, folder)
    return plan


def _require_plan(folder: Path) -> None:
    if not (folder / PLAN_FILE).is_file():
        raise InputError(f"{folder} has no {PLAN_FILE}. Make one with `emotopet study plan`.")


def _save(plan: Plan, folder: Path) -> None:
    write_whole(folder / PLAN_FILE, plan.model_dump_json(indent=1).encode(), synced=True)
    plan.schedule().write(folder)


def _locked(folder: Path) -> AbstractContextManager[None]:
    return locked(folder, f"The study in {folder} is being run. Use its page, or stop it first.")
