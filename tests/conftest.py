import os

import pytest
from hypothesis import settings
from space import Space

import predigest.validations.days  # noqa: F401  # imported once, so that no run starts a process for its gate

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_outside_settings(tmp_path_factory):
    """No test reads the developer's Prefect profile or git configuration, or goes through a proxy."""
    for name in list(os.environ):
        if name.startswith(("PREFECT_", "GIT_")) or name.lower().endswith("_proxy"):
            del os.environ[name]
    os.environ |= {
        "PREFECT_HOME": str(tmp_path_factory.mktemp("prefect-home")),
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
    }


@pytest.fixture
def space(tmp_path):
    """A workspace in UTC with one topic, `t`, that takes everything, and a small living document."""
    return Space.new(tmp_path / "space")


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo, briefed. Tests only read it."""
    demo = Space(tmp_path_factory.mktemp("demo") / "demo")
    demo.cli("demo", "--direct")
    return demo
