"""What a study asks of each participant."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import Field, JsonValue

from emotopet.model.documents import Document, find_document, read_document, suggest, validate
from emotopet.model.errors import InputError
from emotopet.model.settings import NODE_SETTINGS

POINTS, MOST_CONDITIONS = 7, 6
ONLOOKERS = ("dashboard", "rviz_markers")  # The nodes that make no difference to a participant.

Name = Annotated[str, Field(pattern=r"^\w[\w .-]*$", max_length=40)]
Sentence = Annotated[str, Field(min_length=1, max_length=300)]
Assigned = dict[str, JsonValue]  # By `NODE.PARAMETER`.
ByNode = Mapping[str, Mapping[str, object]]


class Protocol(Document):
    """Everybody does one block of `seconds` in each condition. `settings` hold in them all."""

    title: Sentence
    conditions: dict[Name, Assigned] = Field(min_length=2, max_length=MOST_CONDITIONS)
    settings: Assigned = Field(default_factory=dict)
    seconds: float = Field(ge=1, le=3600)
    practice_seconds: float = Field(default=60, ge=1, le=3600)
    raw: bool = False
    instructions: str = Field(default="", max_length=3000)
    lowest: Sentence = "Strongly disagree"
    highest: Sentence = "Strongly agree"
    questions: dict[Name, Sentence] = Field(min_length=1, max_length=50)

    def parameters(self, condition: str) -> ByNode:
        """Give what a block sets, as each node would report it. Refuse what cannot be set."""
        given: dict[str, dict[str, object]] = {}
        for target, value in (self.settings | self.conditions[condition]).items():
            node, _, name = target.partition(".")
            if node not in NODE_SETTINGS or name not in NODE_SETTINGS[node].live:
                live = (f"{n}.{each}" for n, kind in NODE_SETTINGS.items() for each in kind.live)
                raise InputError(
                    f"{target:.60} is not a parameter that can be set on a running rig. "
                    f"{suggest(target, live)}"
                )
            given.setdefault(node, {})[name] = value
        return {
            node: validate(NODE_SETTINGS[node], values, where=f"{node}.").model_dump(
                mode="json", include=set(values)
            )
            for node, values in given.items()
        }

    def uncontrolled(self, rigs: Iterable[ByNode]) -> Iterator[str]:
        """Say which parameters differ among some rigs, of those that it does not set."""
        controlled = {
            target for each in (self.settings, *self.conditions.values()) for target in each
        }
        values: dict[str, dict[str, None]] = {}
        for node, given in (pair for rig in rigs for pair in rig.items()):
            for name, value in given.items() if node not in ONLOOKERS else ():
                values.setdefault(f"{node}.{name}", {})[str(value)] = None
        for target, found in values.items():
            if len(found) > 1 and target not in controlled:
                yield f"{target} has been {' and '.join(found)}."


def read_protocol(name: str) -> Protocol:
    """Read a shipped protocol by its name, or the user's own by its path."""
    path = find_document("protocol", name)
    protocol = read_document(Protocol, path)
    try:
        _check(protocol)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return protocol


def _check(protocol: Protocol) -> None:
    first, *others = map(protocol.parameters, protocol.conditions)
    if all(other == first for other in others):
        raise InputError("Its conditions are all the same. Make them differ in some parameter.")
    varied = {target for assigned in protocol.conditions.values() for target in assigned}
    for condition, assigned in protocol.conditions.items():
        if unset := sorted(varied - assigned.keys() - protocol.settings.keys()):
            raise InputError(
                f"The condition {condition} does not set {unset[0]}, and so would keep the value "
                "of whichever came before. Give it a value in every condition."
            )
    for names in (protocol.conditions, protocol.questions):
        folded = [" ".join(name.casefold().split()) for name in names]
        if twice := [name for name in folded if folded.count(name) > 1]:
            raise InputError(f"Two names differ only in case or spaces: {twice[0]}. Rename one.")
