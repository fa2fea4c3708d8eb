"""A scenario's YAML file: a room, and what the owner does in it."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, model_validator

from emotopet.model.documents import Document, find_document, read_document, suggest, validate
from emotopet.model.errors import InputError
from emotopet.model.pets import ThingKind
from emotopet.model.settings import NODE_SETTINGS
from emotopet.sim.floor_plan import BODY_RADIUS_M, FloorPlan
from emotopet.sim.moves import seat_stances
from emotopet.sim.room import Name, Room, Spot
from emotopet.sim.sounds import MOST_CHARACTERS, Voice

MOST_SECONDS = 3600.0
MOST_STEPS = 500
DOOR = "door"

Seconds = Annotated[float, Field(ge=0, le=MOST_SECONDS)]


class Step(Document):
    """One action, begun when the last has ended and no sooner than `at` seconds into the script."""

    at: Seconds = 0.0
    walk: Name | None = None
    sit: Name | None = None
    wait: Seconds | None = None
    put: ThingKind | None = None
    say: str | None = Field(None, min_length=1, max_length=MOST_CHARACTERS)
    clap: int | None = Field(None, ge=1, le=10)
    bang: Name | None = None
    leave: Literal[True] | None = None

    @model_validator(mode="after")
    def _one_action(self) -> "Step":
        actions = [name for name in type(self).model_fields if name != "at"]
        if sum(getattr(self, name) is not None for name in actions) != 1:
            raise ValueError(f"needs exactly one of {', '.join(actions)}")
        return self


class Scenario(Document):
    """A script for the owner, who starts outside the room.

    `cards` lie on the floor from the start. `settings` are by node and then by parameter.
    """

    room: str = Field(min_length=1, max_length=1000)
    seconds: float = Field(gt=0, le=MOST_SECONDS)
    script: tuple[Step, ...] = Field((), max_length=MOST_STEPS)
    repeat: bool = False
    voice: Voice = "rms"
    cards: dict[ThingKind, Spot] = Field(default_factory=dict)
    settings: dict[str, dict[str, object]] = Field(default_factory=dict)


def read_scenario(name: str) -> tuple[Scenario, Room]:
    """Read a scenario, by name or file, and its room, and check that it can be acted there."""
    path = find_document("scenario", name)
    scenario = read_document(Scenario, path)
    for node, values in scenario.settings.items():
        _require(node, NODE_SETTINGS, f"{path}: settings.{node} is not a node.")
        validate(NODE_SETTINGS[node], values, where=f"{path}: settings.{node}.")
    room_path = find_document("room", scenario.room, beside=path.parent)
    room = read_document(Room, room_path)
    plan = FloorPlan(room)
    spots = {DOOR: room.door} | {f"places.{key}": place.at for key, place in room.places.items()}
    for key, spot in spots.items():
        if not plan.reachable(spot):
            raise InputError(
                f"{room_path}: the owner cannot get to {key}. It, and a way to it from the door, "
                f"must be over {BODY_RADIUS_M} m from walls and furniture."
            )
    _check_script(scenario, room, plan, path)
    return scenario, room


def _check_script(scenario: Scenario, room: Room, plan: FloorPlan, path: Path) -> None:
    sofas = [name for name, piece in room.furniture.items() if piece.kind == "sofa"]
    for number, step in enumerate(scenario.script):
        where = f"{path}: script.{number}"
        if step.walk:
            _require(step.walk, room.places, f"{where}: the room has no place {step.walk}.")
        if step.bang:
            sources = {DOOR, *room.places, *room.furniture}
            _require(step.bang, sources, f"{where}: the room has no {step.bang}.")
        if step.sit:
            _require(step.sit, sofas, f"{where}: the room has no sofa named {step.sit}.")
            if not seat_stances(room.furniture[step.sit], plan):
                raise InputError(
                    f"{where}: the owner cannot get to {step.sit}. Clear the floor in front of it."
                )


def _require(name: str, known: Collection[str], fault: str) -> None:
    if name not in known:
        raise InputError(f"{fault} {suggest(name, known) if known else 'Add one to its file.'}")
