"""Real processes, killed or side by side. HEXCRAWL_KILLS sets how many are killed."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

from hexcrawl_tui.basics.errors import Refusal
from hexcrawl_tui.files.saves import lock
from hexcrawl_tui.files.saves.recovery import find_damage
from hexcrawl_tui.files.saves.splices import merge
from hexcrawl_tui.store.store import Store
from hexcrawl_tui.world.records import World, WorldChanges
from tests.store.table import PLAIN, RULE_SETS, act, texts
from tests.store.writer import marks

ROOT = Path(__file__).parents[2]
KILLS = int(os.environ.get("HEXCRAWL_KILLS", "6"))


def python(*arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


@contextmanager
def writer(folder, seed):
    """Gives the process and the lines that it prints, which are all there once it is killed."""
    with python("tests.store.writer", folder, seed) as process:
        try:
            lines = [process.stdout.readline()]
            yield process, lines
            assert process.poll() is None, "the writer stopped by itself"
        finally:
            process.kill()
        lines += [line for line in process.stdout.readlines() if line.endswith("\n")]


def assert_agrees(store):
    """The history alone leads to the same game, world and journal."""
    save, game, world, page = store.save, {}, World.empty(), -1
    for turn in reversed(list(save.turns())):
        assert turn.pages[0] == page
        game, page = merge(game, turn.redo), turn.pages[1]
        world.commit(turn.world or WorldChanges())
    assert (game, world.contents, page) == (save.header.game, save.world.contents, save.header.page)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_killed_writer_loses_at_most_its_last_input(game, rules):
    folder, random = game(sample=rules).folder, Random()
    for seed in range(RULE_SETS.index(rules), KILLS, len(RULE_SETS)):
        with writer(folder, seed) as (_, lines):
            time.sleep(random.uniform(0.01, 0.2))
        with Store(folder, writing=True) as store:  # and so the lock has gone with it
            last_two = zip(*(line.split() for line in lines[-2:]), strict=True)
            assert all(mark in pair for mark, pair in zip(marks(store), last_two, strict=True))
            assert_agrees(store)
        assert find_damage(folder) is None


def test_beside_a_writer_readers_see_whole_states_and_other_writers_are_refused(game, monkeypatch):
    monkeypatch.setattr(lock, "TIMEOUT", 0.05)
    campaign, seen = game(sample="thar"), set()
    window = Store(campaign.folder)
    with writer(campaign.folder, 1) as (process, lines):
        refusal = campaign.hexcrawl("do", campaign.folder, "note", "text=Hello", status=2)
        assert "open in another hexcrawl" in refusal.err
        with pytest.raises(Refusal, match="open in another hexcrawl"):
            Store(campaign.folder, writing=True)
        for _ in range(5000):
            window.refresh()
            assert list(window.view(True).log())
            seen |= {marks(window)[0], marks(Store(campaign.folder))[0]}
            if len(seen) > 20 or process.poll() is not None:
                break
    assert len(seen) > 20
    assert seen <= {line.split()[0] for line in lines}


def test_commands_run_at_once_each_count_or_are_refused(game):
    folder = game(PLAIN).folder
    processes = {
        f"Note {n}": python("hexcrawl_tui", "do", folder, "note", f"text=Note {n}")
        for n in range(4)
    }
    for process in processes.values():
        process.communicate()
    done = [text for text, process in processes.items() if process.returncode == 0]
    assert done and {process.returncode for process in processes.values()} <= {0, 2}
    store = Store(folder)
    assert sorted(text for text in texts(store) if text.startswith("Note")) == done
    assert_agrees(store)


def test_a_window_follows_the_game_and_only_wakes_for_a_change(store):
    window = Store(store.folder)
    act(store, "set", rations=7)
    assert not window.refresh()
    store.write()
    assert window.refresh() and window.scene.game.party.rations == 7
    assert not window.refresh()
