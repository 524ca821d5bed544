from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

# No deadline: a first call may compile.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_collection_modifyitems(config, items):
    if not SHARED.is_dir():
        extra = [item for item in items if item.get_closest_marker("shared")]
        config.hook.pytest_deselected(items=extra)
        items[:] = [item for item in items if not item.get_closest_marker("shared")]


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data. Mark a test that uses it with `pytest.mark.shared`."""
    return SHARED
