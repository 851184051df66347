"""What the tests share: running the real command, making submissions, and driving a real window."""

import errno
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from graders.calibration.bench import Bench
from graders.calibration.variants import Variant
from graders.config.lab import find_lab
from graders.engine.pools import pool
from graders.sandbox.host.isolation import strongest

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, str(ROOT / "graders" / "run.py")]
WITHOUT_LANDLOCK = [
    sys.executable,
    "-c",
    "import os, sys, pyseccomp as s; f = s.SyscallFilter(s.ALLOW); "
    f"f.add_rule(s.ERRNO({errno.ENOSYS}), 'landlock_create_ruleset'); f.load(); os.execv(sys.argv[1], sys.argv[1:])",
]


def bellmark(*arguments, status=0, prefix=(), **options):
    done = subprocess.run(
        [*prefix, *COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=900, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def grade(lab, path, out, *options, seed=1, **keywords):
    """Each submission's result by id, with its checks by id."""
    bellmark("grade", lab, path, "--out", out, *(["--seed", seed] if seed is not None else []), *options, **keywords)
    return results_in(out)


def results_in(out):
    submissions = json.loads((Path(out) / "results.json").read_text())["submissions"]
    return {one["id"]: {**one, "checks": {check["id"]: check for check in one["checks"]}} for one in submissions}


def write_variant(folder, lab, replace=None, **added):
    """The reference with some edits. Keywords name modules, and give the text to append to them."""
    variant = Variant("edited", replace or {}, {f"{module}.py": text for module, text in added.items()})
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in variant.submission(find_lab(lab)).sources.items():
        (folder / name).write_text(source, encoding="utf-8")
    return folder


def rule_results(lab, variant):
    """The result of each of a lab's rule checks, by id. Nothing is trained."""
    rules = [check.id for check in lab.settings.checks if not check.learning]
    with pool(strongest(), 1) as executor:
        result = Bench(lab, strongest(), executor, 1).grade(variant.submission(lab), "public", rules)
    return {check.id: check for check in result.checks}


def points(result):
    return {id: check["points"] for id, check in result["checks"].items()}


def eventually(condition, what="the condition"):
    """Waits far longer than anything should take: tests are not timed."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


class Window:
    """A program's window on a virtual screen. Its title bar carries the game's status."""

    def __init__(self, display, command, cwd):
        self._environment, self._log = {**os.environ, "DISPLAY": display}, Path(cwd) / "window.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                list(map(str, command)),
                cwd=cwd,
                env={**self._environment, "PYTHONUNBUFFERED": "1"},
                stdout=log,
                stderr=log,
            )

    @property
    def output(self):
        return self._log.read_text()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self._environment, capture_output=True, text=True, timeout=60).stdout.strip()

    @property
    def id(self):
        def found():
            assert self.process.poll() is None, self.output
            return self.xdotool("search", "--onlyvisible", "--pid", self.process.pid)

        return eventually(found, "a window").split()[-1]

    @property
    def title(self):
        return self.xdotool("getwindowname", self.id)

    def shows(self, text):
        return eventually(lambda: text in self.title, f"'{text}' in the title")

    def press(self, *keys):
        self.xdotool("windowfocus", "--sync", self.id, "key", "--delay", 40, *keys)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", "--window", self.id, x, y, "click", button)

    def quit(self):
        self.press("Escape")
        assert self.process.wait(60) == 0, self.output
