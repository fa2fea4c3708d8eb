"""Writes `parameters.md` from the settings. A test checks that it is up to date."""

import json
from pathlib import Path
from typing import Any

from emotopet.model.settings import NODE_SETTINGS

PAGE = Path(__file__).with_name("parameters.md")
OPENING = """# Parameters

Set them with `--set NODE.PARAMETER=VALUE`, in a [rig](running.md#rigs), or as ROS parameters. They
are read once, when a node starts, unless they say otherwise. `docs/make_parameters.py` writes this
page.
"""


def page() -> str:
    """Give the page's text."""
    lines = [OPENING]
    for node, kind in NODE_SETTINGS.items():
        lines += [
            f"## `{node}`\n",
            "| Parameter | Default | Range | Meaning |",
            "|---|---|---|---|",
        ]
        for name, field in kind.model_json_schema()["properties"].items():
            default = f"`{json.dumps(field['default'])}` {field['unit']}".strip()
            lines.append(f"| `{name}` | {default} | {_range(field)} | {field['description']} |")
        lines.append("")
    return "\n".join(lines)


def _range(field: dict[str, Any]) -> str:
    if "minimum" in field:
        return f"{field['minimum']} to {field['maximum']}"
    if "maxLength" in field:
        return f"Up to {field['maxLength']} characters"
    if "maxItems" in field:
        return f"Up to {field['maxItems']} items"
    choices = [field["const"]] if "const" in field else field.get("enum", [])
    return ", ".join(f"`{choice}`" for choice in choices)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
