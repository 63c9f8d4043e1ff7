"""A small campaign with secrets, and its page, served on the loopback address."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

FEN = """
title = "Fen"
note = "SECRET plot"
[start]
hex = "0101"
rations = 90
seed = 3
[map]
legend = { g = "grassland" }
terrain = "gggggg\\ngggggg\\ngggggg"
[hexes."0101"]
name = "Eel Stair"
settlement = true
note = "SECRET cyclops"
[hexes."0603"]
name = "SECRET tower"
[threads."The lost bell"]
text = "Raise the bell."
note = "SECRET curse"
heard = true
[threads."SECRET errand"]
text = "SECRET work"
[[party]]
name = "Bryn"
hp = 12
"""


@pytest.fixture
def fen(game):
    """Makes the campaign, with any more TOML, and any words replaced."""

    def make(more="", **replaced):
        text = FEN + more
        for old, new in replaced.items():
            text = text.replace(old, new)
        return game(text)

    return make


@contextmanager
def _serving(folder, port):
    command = [sys.executable, "-m", "hexcrawl_tui", "players", folder, "--web", "--port", port]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            process.address = re.search(r"http://\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.terminate()


@pytest.fixture
def serve():
    """Runs `hexcrawl players --web`. Gives the process, with its `address`."""
    with ExitStack() as running:
        yield lambda folder, port=0: running.enter_context(_serving(str(folder), str(port)))
