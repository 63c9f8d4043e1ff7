"""Shared code is checked against the house rules and the state that every rule set has."""

import re
import subprocess
import sys
from pathlib import Path

SHARED_CODE = """\
from hexcrawl_tui.game.engine.play import Play
from hexcrawl_tui.world.scene import Scene

def shared(play: Play, scene: Scene) -> None:
    print(play.house.search, scene.house.weather.effects, play.party.rations)
    print(play.house.serch, scene.house.weather.efects, play.party.ratoins)
    print(play.state.sector, scene.game.state.patrols)  # each is one rule set's own
"""


def test_a_field_that_is_misspelt_or_not_shared_fails_mypy(tmp_path):
    (tmp_path / "shared.py").write_text(SHARED_CODE)
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path, tmp_path / "shared.py"]
    result = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    missing = re.findall(r'shared\.py:\d+: error: "\w+" has no attribute "(\w+)"', result.stdout)
    assert missing == ["serch", "efects", "ratoins", "sector", "patrols"], result.stdout
