"""An assistant's commands at two class sizes, in CPU-seconds of all their processes together.

The class of 300 is graded for real. Every submission is a starter with one task done, which needs no training:
that makes the first run as short as it can be, and the regrade's target as hard. For the larger class, the same
result is copied to each submission, so that only intake, pages and export are timed.
"""

import shutil
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
from msgspec.structs import replace

from benchmarks.timing import BELLMARK, cost_of, verdict
from graders.config.lab import find_lab
from graders.config.starters import starter
from graders.gradebook.ledger import Folder
from graders.intake.folders import find_submissions
from graders.storage import digest

SMALL, LARGE = 300, 3000
LAB = find_lab("cartpole")


def cpu_of(*arguments: object) -> float:
    return cost_of(*BELLMARK, *arguments).cpu


def make_class(folder: Path, size: int) -> None:
    folder.mkdir()
    source = starter(LAB)["q_learning.py"].replace("return 0  # TODO", "return max(ACTIONS, key=q[state].__getitem__)")
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for id in range(1000, 1000 + size):
            archive.writestr(f"student_{id}_1{id}_q_learning.py", f"{source}# by {id}\n")
            archive.writestr(f"student_{id}_2{id}_report.pdf", f"%PDF-1.4 {id}" * 1000)
    rows = "".join(f"Student {id},{id},\n" for id in range(1000, 1000 + size))
    (folder / "gradebook.csv").write_text(f"Student,ID,Lab (1)\nPoints Possible,,100\n{rows}")


def grade(folder: Path) -> float:
    roster = ("--roster", folder / "gradebook.csv")
    return cpu_of("grade", LAB.name, folder / "submissions.zip", *roster, "--out", folder / "out", "--seed", 1)


def with_results_only(folder: Path, graded: Folder) -> None:
    """Leaves an output folder that has a result for each submission, and nothing else."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    ledger = graded.ledger()
    out = Folder(folder / "out")
    out.save_ledger(replace(ledger, hand_ins=[]))
    shutil.copy(graded.path / "course.yaml", out.path)
    result, figures = graded.graded(ledger.hand_ins[0].result), graded.figures(ledger.hand_ins[0].result)
    for entry in find_submissions(LAB, folder / "submissions.zip"):
        entry.id = ""
        out.save_graded(digest([ledger.grader, digest(entry.read())]), result, figures)


def costs(folder: Path, size: int) -> dict[str, float]:
    out, gradebook = folder / "out", ("--gradebook", folder / "gradebook.csv")
    found = {"intake and pages": grade(folder)}
    assert len(list(out.glob("store/results/*"))) == len(list(out.glob("staff/*.html"))) == size
    found["export"] = cpu_of("export", out, "canvas", *gradebook, "--incomplete", "--out", folder / "filled.csv")
    found["publish"] = cpu_of("publish", out, "--out", folder / "site")
    return found


def time_in_browser(page_file: Path) -> str:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        return "not measured: it needs the dev extra"
    painted = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
    steps = {
        "load": lambda page: page.goto(page_file.as_uri()),
        "sort": lambda page: page.evaluate("document.querySelector('th button').click()"),
        "filter": lambda page: page.evaluate("search.value = '12'; search.oninput()"),
    }
    taken: dict[str, list[tuple[float, float]]] = {name: [] for name in steps}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for page in [browser.new_page() for _ in range(3)]:
            for name, step in steps.items():
                before, began = cpu_by_process(), time.perf_counter()
                step(page)
                page.evaluate(painted)
                wall = time.perf_counter() - began
                taken[name].append((sum(cpu - before.get(pid, 0) for pid, cpu in cpu_by_process().items()), wall))
    return ", ".join("{} {:.2f} ({:.2f})".format(name, *min(times)) for name, times in taken.items())


def cpu_by_process() -> dict[int, float]:
    found = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found[process.pid] = sum(process.cpu_times()[:2])
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        real, small, large = (Path(name, part) for part in ("real", "small", "large"))
        for folder, size in ((real, SMALL), (small, SMALL), (large, LARGE)):
            make_class(folder, size)
        first, again = grade(real), grade(real)
        share = f"{again / first:.1%} (target 2%, {verdict(again <= 0.02 * first)})"
        print(f"Regrading {SMALL} unchanged: {again:.2f} CPU-seconds against {first:.1f}, {share}", flush=True)
        for folder in (small, large):
            with_results_only(folder, Folder(real / "out"))
        few, many = costs(small, SMALL), costs(large, LARGE)
        for what in few:
            ratio = f"{many[what] / few[what]:.1f}× (target 12×, {verdict(many[what] <= 12 * few[what])})"
            print(f"{what}: {few[what]:.2f} CPU-seconds at {SMALL}, {many[what]:.2f} at {LARGE}, {ratio}", flush=True)
        print(
            f"The class page of {LARGE} in Chromium, CPU-seconds (and by the clock): "
            f"{time_in_browser(large / 'out/index.html')}"
        )


if __name__ == "__main__":
    main()
