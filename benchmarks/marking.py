"""Marking in the browser in a class of 3,000: the time from giving a rubric item until the next student is shown.

Most of the class has been marked already, item by item, so the log is as long as it gets. The class is made as in
week.py. `--keep DIR` keeps it there for the next run.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.timing import BELLMARK, verdict
from benchmarks.week import LARGE, grade, make_class, with_results_only
from graders.gradebook import marks
from graders.gradebook.enter_marks import Entering
from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder
from graders.gradebook.pages import refresh

TARGET = 200  # milliseconds
STUDENTS = 30  # timed in each setting
UNMARKED = 200
# Presses both keys at once, and waits until the next student has been painted.
MARK_AND_MOVE = """async () => {
  const name = document.getElementById("student"), before = name.textContent, began = performance.now();
  const shown = new Promise(done => new MutationObserver(() => name.textContent !== before && done())
    .observe(name, { childList: true }));
  for (const key of "1n") dispatchEvent(new KeyboardEvent("keydown", { key }));
  await shown;
  await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - began;
}"""


def make_large_class(folder: Path) -> None:
    make_class(folder / "real", 1)
    grade(folder / "real")
    make_class(folder / "large", LARGE)
    with_results_only(folder / "large", Folder(folder / "real/out"))
    grade(folder / "large")


def mark_most(folder: Folder) -> int:
    """Three items and a comment for each answer. Returns the length of the log."""
    book = Classbook(folder, log=[])
    entering = Entering(book, marks.signature("Kim"))
    items = {item.name: item for item in book.items}
    for record in book.records[UNMARKED:]:
        for id, rubric in book.rubrics.items():
            for count in (1, 2, 3):
                ticks = marks.Ticks(list(rubric.items)[:count])
                entering.add(record, items[id], marks.spelt(rubric.points(ticks)), "", ticks=ticks)
            entering.add(record, items[marks.comment_on(id)], rubric.comments[0], "")
    marks.save_marks(folder, entering.changes)
    refresh(folder)
    return len(entering.changes)


@contextmanager
def marking(browser: Browser, folder: Folder) -> Iterator[tuple[subprocess.Popen[str], Page]]:
    command = [*map(str, BELLMARK), "serve", str(folder.path), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = browser.new_page(viewport={"width": 1400, "height": 900})
            page.goto(next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))))
            page.wait_for_selector("#rubric li")
            yield server, page
        finally:
            server.terminate()
            server.communicate()


def report(setting: str, server: subprocess.Popen[str], page: Page, colleague: Page | None = None) -> None:
    process = psutil.Process(server.pid)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def cpu_seconds() -> float:
        """Of the server and of the page's own thread. Unlike the clock, they hardly depend on the machine's load."""
        metrics = {one["name"]: one["value"] for one in devtools.send("Performance.getMetrics")["metrics"]}
        return sum(process.cpu_times()[:2]) + metrics["ThreadTime"]

    clock = []
    cpu = []
    for _ in range(STUDENTS):
        if colleague:
            colleague.evaluate(MARK_AND_MOVE)
        time.sleep(1)  # for the report to load; a marker takes far longer
        before = cpu_seconds()
        clock.append(page.evaluate(MARK_AND_MOVE))
        cpu.append(1000 * (cpu_seconds() - before))
    slow = quantiles(clock, n=10)[-1]
    print(
        f"{setting}: median {median(clock):.0f} ms by the clock (target {TARGET}, {verdict(median(clock) < TARGET)}), "
        f"9 in 10 within {slow:.0f} ms; CPU time of server and page {median(cpu):.0f} ms",
        flush=True,
    )


def measure(folder: Folder) -> None:
    print(f"{LARGE} students, and {mark_most(folder)} entries in the log", flush=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with marking(browser, folder) as (server, page):
            report("One server", server, page)
            with marking(browser, folder) as (_, colleague):
                colleague.keyboard.press("q")
                colleague.wait_for_selector("#part-behaviour[aria-current=true]")
                report("While a second server saves marks too", server, page, colleague)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="DIR")
    with tempfile.TemporaryDirectory() as name:
        folder = parser.parse_args().keep or Path(name)
        folder.mkdir(exist_ok=True)
        if not (folder / "large").exists():
            make_large_class(folder)
        measure(Folder(folder / "large/out"))


if __name__ == "__main__":
    main()
