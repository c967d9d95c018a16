import random
import secrets
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

from knaves.locale.compiling import FOLDER, compile_catalogues

# OpenSpiel has no wheel for Python 3.15.
NEED_OPENSPIEL = ["envs/test_environments.py", "envs/test_observations.py", "project/test_public_names.py"]
collect_ignore = NEED_OPENSPIEL * (sys.version_info >= (3, 15))

# A shell starts a background job with Ctrl+C ignored, which the programs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """A checkout's catalogues may have changed since it was built. An installed package is tested as it was built."""
    if FOLDER.is_relative_to(config.rootpath / "knaves") and not hasattr(config, "workerinput"):
        for source in FOLDER.glob("*.po"):
            compiled = source.with_suffix(".mo")
            if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
                compile_catalogues()


@pytest.fixture(autouse=True)
def fresh_seeds_repeat(request, monkeypatch):
    """A match that is given no seed gets the same cards in every run of a test."""
    monkeypatch.setattr(secrets, "randbits", random.Random(request.node.nodeid).getrandbits)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the person's own saved data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("KNAVES_HOME", str(folder))
    return folder
