"""Runs `emotopet` as a user does, and reads what it wrote."""

import json
import subprocess
import sys
from pathlib import Path

EMOTOPET = Path(sys.executable).with_name("emotopet")


def emotopet(*arguments, status=0, **options):
    done = subprocess.run(
        [EMOTOPET, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def trace(folder, kind=None):
    lines = map(json.loads, (folder / "trace.jsonl").read_text().splitlines())
    return [line for line in lines if kind in {None, line["kind"]}]
