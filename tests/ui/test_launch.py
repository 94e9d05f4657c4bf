"""What a battle that is named on the command line leaves unloaded, since each module delays its first frame."""

import subprocess
import sys

import pytest

from tests.benchmarks.test_start import LAUNCH, ROOT

UNNEEDED = ("PIL", "fpdf", "joblib", "numpy.ma", "numpy.random", "game.players", "game.ui.editor", "game.ui.start")


@pytest.mark.parametrize(("stem", "other"), [("ford", "action_scene"), ("ogre", "mass_battle")])
def test_a_battle_opens_without_what_it_does_not_need(stem, other):
    patient = "import game.ui.loading; game.ui.loading._UNANNOUNCED_AT_LAUNCH_S = 60\n"
    script = patient + LAUNCH.format(arguments=[stem], condition="not print(*sys.modules, flush=True)")
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "game.ui.battle" in loaded
    assert [name for name in (*UNNEEDED, f"game.rules.{other}") if name in loaded] == []
