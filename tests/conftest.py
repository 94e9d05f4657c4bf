import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """The whole suite runs on every core. A few chosen tests are done sooner without starting workers."""
    option = config.option
    is_whole = config.args_source == pytest.Config.ArgsSource.TESTPATHS and not (option.keyword or option.lf)
    if is_whole and getattr(option, "numprocesses", 0) is None and not hasattr(config, "workerinput"):
        option.numprocesses, option.dist = "auto", "worksteal"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test out of the real user's data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MUSTERFIELD_HOME", str(folder))
    return folder
