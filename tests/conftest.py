import tempfile

import pytest
from hypothesis import HealthCheck, settings

# The first example of a property may compile a kernel, so there is no deadline.
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own saves, scores and settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SNAKETUI_HOME", str(folder))
    return folder


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """Stands in for the system's temporary folder."""
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder
