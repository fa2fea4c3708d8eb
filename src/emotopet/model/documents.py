"""What users write, as YAML files or values, checked against typed fields."""

import json
import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator
from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from emotopet.model.errors import InputError
from emotopet.model.files import read_whole

MOST_FILE_BYTES = 200_000
MOST_DEPTH, MOST_EXPANDED_LETTERS = 40, 1_000_000  # Of YAML, with each alias written out.
MOST_DIGITS = 100
QUOTE_IT = "Put it in quotes."

_TOO_DEEP = f"it is nested over the limit of {MOST_DEPTH} deep"
_PACKAGE = Path(__file__).resolve().parents[1]
# An installed package holds its data. A checkout has it at the top level.
CONFIG = _PACKAGE / "config" if (_PACKAGE / "config").is_dir() else _PACKAGE.parents[1] / "config"
DEFINITIONS = CONFIG.with_name("definitions" if CONFIG.parent == _PACKAGE else "msg")

# pydantic's kinds of fault, where its own words would puzzle somebody who is writing YAML.
_FAULTS = {
    "missing": "is missing.",
    "string_too_short": "is empty.",
    "value_error": "{ctx[error]}.",
    "string_type": "must be text, not {input!r:.60}. " + QUOTE_IT,
    "tuple_type": "must be a list in square brackets, not {input!r:.60}.",
    "model_type": "must hold `key: value` lines, not {input!r:.60}.",
    "dict_type": "must hold `key: value` lines, not {input!r:.60}.",
}


class Document(BaseModel):
    """A frozen set of typed fields that refuses unknown keys."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True
    )

    @field_validator("*", mode="before")
    @classmethod
    def _truth_is_no_number(cls, value: object, info: ValidationInfo) -> object:
        if isinstance(value, bool) and cls.model_fields[str(info.field_name)].annotation in {
            int,
            float,
        }:
            raise ValueError(f"must be a number, not {str(value).lower()}")
        return value


D = TypeVar("D", bound=BaseModel)


def suggest(wrong: str, known: Iterable[str]) -> str:
    """Say which of the known names was probably meant, or else list them."""
    names = sorted(known)
    nearest = get_close_matches(wrong, names, n=1)
    return f"Did you mean {nearest[0]}?" if nearest else f"Choose from: {', '.join(names)}."


def known_name(name: str, known: Collection[str]) -> str:
    """Check, for a field, that a name is one of those that are known."""
    if name not in known:
        raise ValueError(f"cannot be {name!r:.40}. {suggest(name, known)[:-1]}")
    return name


def hexadecimal(color: str) -> str:
    """Check, for a field, that a colour is written as `#rrggbb`."""
    if not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise ValueError(f'must be a colour such as "#8a8a90", in quotes, not {color!r:.40}')
    return color


def validate(kind: type[D], values: object, *, where: str) -> D:
    """Check values against a type. A fault is reported by its key, after the prefix `where`."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        raise InputError(where + _describe(kind, error.errors()[0])) from error


def _describe(kind: type[BaseModel], fault: Mapping[str, Any]) -> str:
    key = ".".join(map(str, fault["loc"])) or "the top level"
    if fault["type"] == "extra_forbidden":
        *path, wrong = map(str, fault["loc"])
        return f"{key} is unknown. {suggest(wrong, _keys_at([kind], path))}"
    if fault["input"] is None:
        return f"{key} is empty."
    return f"{key} " + _FAULTS.get(fault["type"], "cannot be {input!r:.60}. {msg}.").format(**fault)


def _keys_at(kinds: list[type[BaseModel]], path: list[str]) -> set[str]:
    """Give the keys that may stand at a path. Its names and numbers that are no field stay put."""
    for part in path:
        fields = [kind.model_fields[part] for kind in kinds if part in kind.model_fields]
        kinds = [model for field in fields for model in _models(field.annotation)] or kinds
    return {field.alias or name for kind in kinds for name, field in kind.model_fields.items()}


def _models(annotation: object) -> list[type[BaseModel]]:
    if inner := get_args(annotation):
        return [model for each in inner for model in _models(each)]
    return (
        [annotation] if isinstance(annotation, type) and issubclass(annotation, BaseModel) else []
    )


def parse_yaml(source: str | bytes, *, where: str) -> object:
    """Read YAML 1.2, in which `no` and `off` are words and a repeated key is an error."""
    yaml = YAML(typ="safe", pure=True)
    try:
        tree = yaml.compose(source)
        return tree and yaml.constructor.construct_document(_within_limits(tree))
    except RecursionError as error:
        raise InputError(f"{where} is not valid YAML: {_TOO_DEEP}.") from error
    except Exception as error:  # Each tag, such as !!timestamp, has errors of its own.
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}," if mark else ""
        problem = getattr(error, "problem", None) or " ".join(str(error).split())
        # The fault often lies on the line before. repr shows tabs and no-break spaces.
        near = (mark.buffer or "").splitlines()[: mark.line + 1][-2:] if mark else []
        quoted = " then ".join(repr(text.rstrip("\0")[:80]) for text in near)
        ending = f", in {quoted}." if quoted else "."
        raise InputError(f"{where}{line} is not valid YAML: {problem}{ending}") from error


def _within_limits(tree: Node) -> Node:
    """Follow every alias, as whatever reads the values will. One may even hold itself."""
    left, waiting = MOST_EXPANDED_LETTERS, [(tree, 1)]
    while waiting:
        node, depth = waiting.pop()
        left -= 1 + len(node.value)
        if depth > MOST_DEPTH:
            raise ValueError(_TOO_DEEP)
        if left < 0:
            raise ValueError(
                f"its aliases take it over the limit of {MOST_EXPANDED_LETTERS} letters"
            )
        if not isinstance(node, ScalarNode):
            parts = chain.from_iterable(node.value) if isinstance(node, MappingNode) else node.value
            waiting += ((part, depth + 1) for part in parts)
        elif len(node.value) > MOST_DIGITS and str(node.tag).endswith(":int"):
            raise ValueError(f"a number is over the limit of {MOST_DIGITS} digits")
    return tree


def parse_json(source: bytes, *, where: str) -> object:
    """Read JSON."""
    try:
        return json.loads(source)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where} is not valid JSON: {error}.") from error


def read_document(kind: type[D], path: Path, most_bytes: int = MOST_FILE_BYTES) -> D:
    """Read and check a YAML file, or a JSON file if it is named so."""
    source = read_whole(path, most_bytes)
    parse = parse_json if path.suffix.lower() == ".json" else parse_yaml
    return validate(kind, parse(source, where=str(path)), where=f"{path}: ")


def find_document(kind: str, name: str, *, beside: Path = Path()) -> Path:
    """Find a shipped rig, room or scenario by its name, or the user's own by its path."""
    shipped = {path.stem: path for path in (CONFIG / f"{kind}s").glob("*.yaml")}
    if name in shipped:
        return shipped[name]
    # Unlike pathlib's, these raise nothing for an unknown user, or for a name that is too long.
    with suppress(ValueError):
        if os.path.isfile(path := beside / os.path.expanduser(name)):  # noqa: PTH111, PTH113
            return path
    raise InputError(f"There is no {kind} or file named {name:.300}. {suggest(name, shipped)}")
