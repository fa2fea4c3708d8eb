import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from graphs import private_graph
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run sweeps and long runs")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[item for item in items if "long" in item.keywords])
        items[:] = [item for item in items if "long" not in item.keywords]
    # Only short files may be left for the end, or one process would finish long after the other.
    counts = Counter(item.path for item in items)
    early = {item.path for item in items if item.get_closest_marker("lengthy")}
    items.sort(key=lambda item: (item.path not in early, -counts[item.path], item.path))


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings."""
    if "EMOTOPET_TEST_DATA" not in os.environ:
        pytest.skip("set EMOTOPET_TEST_DATA to the folder of real recordings")
    return Path(os.environ["EMOTOPET_TEST_DATA"]).resolve(strict=True)


@pytest.fixture(scope="session")
def bags(data, tmp_path_factory):
    """The folder of bags made from the real recordings, by the tool that is kept beside them."""
    folder = tmp_path_factory.mktemp("bags")
    subprocess.run([sys.executable, data.parent / "tools" / "make_bags.py", folder], check=True)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def graph(tmp_path):
    with private_graph(tmp_path) as live:
        yield live
