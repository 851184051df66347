import subprocess
import sys

import pytest
from support import ROOT

PROGRAM = """
from graders.config.lab import find_lab
from graders.engine.pools import pool
from graders.sandbox.host import launcher_pool
from graders.sandbox.host.isolation import strongest
from graders.sandbox.host.launchers import launcher

setup = launcher_pool.Setup.of(find_lab("cartpole"), strongest())
{before}
with pool(setup.method, 2) as executor:
    {within}
    print(executor.submit(abs, -3).result())
"""


@pytest.mark.parametrize(
    ("before", "within"),
    [
        ("launcher_pool.warm_up(setup)", "pass"),
        ("open_one = launcher(setup.method, setup.lab_folder, setup.limits)", "open_one.close()"),
    ],
    ids=["idle", "in use"],
)
def test_a_pool_ends_although_a_launcher_was_open_when_it_forked(before, within):
    program = PROGRAM.format(before=before, within=within)
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "3\n"), done.stderr
