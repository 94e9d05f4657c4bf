"""A killed window loses at most the change that it was writing. Set MUSTERFIELD_KILLS for a longer trial."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.files.autosave import resume
from game.files.editor_autosave import editor_autosaves
from game.files.scenarios import read_scenario

KEPT = {
    "battle": lambda: resume().orders - 1,
    "editor": lambda: len(read_scenario(editor_autosaves()[0], unfinished=True).pieces),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the windows are forked")
@pytest.mark.parametrize("job", KEPT)
def test_the_work_is_there_at_the_next_start(job, tmp_path, monkeypatch):
    homes = [tmp_path / f"home{number}" for number in range(int(os.environ.get("MUSTERFIELD_KILLS", 2)))]
    command = [sys.executable, "-m", "tests.ui.killing", job, *homes]
    subprocess.run(command, check=True, timeout=600, cwd=Path(__file__).parents[2])
    lost = []
    for home in homes:
        monkeypatch.setenv("MUSTERFIELD_HOME", str(home))
        lost.append(home.with_suffix(".count").stat().st_size - KEPT[job]())
    assert set(lost) <= {-1, 0, 1}, lost
