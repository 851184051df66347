"""Every command on every lab, small and large, in seconds by the clock: `python -m benchmarks.commands [LAB…]`.

With `--all`, it also times `calibrate` and grades each lab's examples, which takes far longer.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import BELLMARK, cost_of, grading
from graders.config.lab import Lab, built_in_labs, find_lab

CLASS_SIZE = 300
SHORT_TRAINING = {"pole": ("--design", "suggested", "--games", 1000), "linecar": ("--steps", 5000)}
UNTIL_THE_FIRST_FRAME = """import os, pygame, graders.cli
pygame.display.flip = lambda: os._exit(0)
graders.cli.main()"""


def timings(lab: Lab, scratch: Path) -> Iterator[tuple[str, float]]:
    def seconds(*arguments: object) -> float:
        return cost_of(*BELLMARK, *arguments, cwd=scratch, ok=(0, 1)).wall

    name, reference, starter = lab.name, lab.material("reference"), lab.material("starter")
    yield "`start`", seconds("start", name)
    yield "`kit`", seconds("kit", name, "--out", "kit.zip")
    yield "`pack`", seconds("pack", name, name, "--anyway")
    yield "`check`, the starter", seconds("check", name, starter)
    yield "`check`, the reference", seconds("check", name, reference)
    screenless = os.environ | {"SDL_VIDEODRIVER": "dummy", "DISPLAY": ":none"}
    playing = (sys.executable, "-c", UNTIL_THE_FIRST_FRAME, "play", name, reference)
    yield "`play`, to its first frame", cost_of(*playing, cwd=scratch, env=screenless).wall
    yield "`train`, one short run", seconds("train", name, reference, "--runs", 1, *SHORT_TRAINING.get(name, ()))
    yield "`train`, in full", seconds("train", name, reference)
    yield "`grade`, the starter", grading(name, starter).wall
    yield "`grade`, the reference", grading(name, reference, out=scratch / "one").wall
    yield "`rerun`", seconds("rerun", "one", name)
    hosted = ("--for", "gradescope", "--out", "results.json", "--deadline", 540, "--seed-from", "seeded")
    seconds("grade", name, starter, "--out", "seeded")
    yield "`hosted`, the reference", seconds("hosted", name, reference, *hosted)
    if "--all" in sys.argv:
        yield "`calibrate`, 4 seeds", seconds("calibrate", name, "--only", "reference", "--seeds", 4)
        yield "`grade`, the examples", grading(name, lab.material("examples")).wall

    for number in range(CLASS_SIZE):
        copy = shutil.copytree(starter, scratch / "class" / f"s{number}") / lab.settings.files[0]
        copy.write_text(f"{copy.read_text()}# {number}\n")
    yield f"`grade`, {CLASS_SIZE} starters", grading(name, scratch / "class", out=scratch / "many").wall
    yield "the same again", grading(name, scratch / "class", out=scratch / "many").wall
    yield "`mark` one of them", seconds("mark", "many", "s1", "comment=Good.")
    yield "`export` them", seconds("export", "many", "csv", "--out", "grades.csv")
    yield "`publish` them", seconds("publish", "many", "--out", "site")
    yield "`similar` on them", seconds("similar", "many")


if __name__ == "__main__":
    labs = [word for word in sys.argv[1:] if word != "--all"] or built_in_labs()
    table = {}
    for lab in map(find_lab, labs):
        with tempfile.TemporaryDirectory() as folder:
            for row, taken in timings(lab, Path(folder)):
                table.setdefault(row, []).append(f"{taken:.1f}" if taken < 20 else f"{taken:.0f}")
                print(lab.name, row, table[row][-1], file=sys.stderr, flush=True)
    for cells in (
        ["", *(f"`{name}`" for name in labs)],
        ["---"] * (len(labs) + 1),
        *([r, *c] for r, c in table.items()),
    ):
        print(f"| {' | '.join(cells)} |")
