"""The compiled loop on disk."""

import os
import subprocess
import sys

import pytest
from support import ROOT

from graders.twin import compiling

SCRIPT = """
import numpy as np
from graders.twin.agent import Agent, Episodes, Model
from graders.twin.design import Design, Grid, Reward, Rule
from graders.twin.world import TwinWorld

world = TwinWorld(
    start=lambda random, data: 0.0,
    start_at=lambda row, data: 0.0,
    step=lambda x, action, other, random, data: (x + 1, 0.0, x + 1 == 7),
    readings=lambda x, side: (0.0,),
)
design = Design(Grid([], [0]), Reward(), Rule(0.9), [0], np.zeros(1), np.ones(1))
print(Agent(Model(world, design, [0]), 0).train(Episodes(1, 100)).lengths[0])
"""


@pytest.mark.long
def test_two_processes_at_once_compile_once_and_a_damaged_file_is_replaced(tmp_path):
    def start():
        settings = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_DEBUG_CACHE": "1", "NUMBA_OPT": "0"}
        return subprocess.Popen(
            [sys.executable, "-c", SCRIPT], cwd=ROOT, env=settings, stdout=subprocess.PIPE, text=True
        )

    both = [process.communicate()[0] for process in (start(), start())]
    assert [printed.split()[-1] for printed in both] == ["7", "7"]
    assert sorted("data saved" in printed for printed in both) == [False, True]

    [file] = tmp_path.rglob("*.nbc")
    file.write_bytes(file.read_bytes()[:100])
    printed = start().communicate()[0]
    assert "data saved" in printed
    assert printed.split()[-1] == "7"


def test_with_no_folder_to_write_to_it_compiles_for_itself():
    # This locator finds no folder for a file, as the usual ones do when all of theirs are read-only.
    settings = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator", "NUMBA_DEBUG_CACHE": "1"}
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, env=settings, capture_output=True, text=True)
    assert done.stdout == "7\n", done.stderr


def test_any_change_to_what_a_world_calls_gives_its_files_another_name():
    source = """
GRAVITY = 9.8
def make(mass):
    def inner(x, tau=0.02):
        return x * mass * tau + GRAVITY + 1.5
    return inner
physics = make(0.1)
def step(x):
    return physics(x)
"""

    def name(text):
        names = {"__name__": "world"}
        exec(text, names)
        return compiling._digest(list(compiling._used_by([names["step"]], set())))

    edits = [("9.8", "9.81"), ("0.1)", "0.2)"), ("0.02", "0.03"), ("1.5", "2.5"), ("x * mass", "x / mass")]
    assert name(source) == name(source)
    assert len({name(source), *(name(source.replace(*edit)) for edit in edits)}) == 1 + len(edits)
