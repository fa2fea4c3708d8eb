import os
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run sweeps and long runs")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[item for item in items if "long" in item.keywords])
        items[:] = [item for item in items if "long" not in item.keywords]


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings."""
    if "EMOTOPET_TEST_DATA" not in os.environ:
        pytest.skip("set EMOTOPET_TEST_DATA to the folder of real recordings")
    return Path(os.environ["EMOTOPET_TEST_DATA"]).resolve(strict=True)
