"""The style of a real owner, for the simulated one to stand in with."""

import json
from pathlib import Path

from emotopet.model.errors import InputError
from emotopet.model.files import user_path
from emotopet.model.individuals import Style


def estimated_style(folder: Path) -> Style:
    """Give the last estimate in a run's trace."""
    trace = user_path(str(folder)) / "trace.jsonl"
    try:
        with trace.open("rb") as file:
            lines = [json.loads(line) for line in file if b'"spatial_extent"' in line]
        *_, last = (line for line in lines if line["kind"] == "style")
        return Style(*(last[name] for name in Style._fields))
    except OSError as error:
        raise InputError(f"simulator.style_from: cannot read {trace}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{trace} has no estimate of a style. That needs some 15 s of gesturing in view."
        ) from error
