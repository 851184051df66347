"""Runs staff commands within the test's process, and makes Canvas downloads whose code was graded beforehand."""

import shutil

from downloads import SELECT_ONLY, read_rows, zipped
from typer.testing import CliRunner

from graders.cli.app import program
from graders.errors import UserError

# Each earns 10 points, and its feedback page says WORK-0, WORK-1 and so on.
WORKS = [f"{SELECT_ONLY}\n\ndef update(*arguments):\n    raise ValueError('WORK-{n}')\n" for n in range(3)]
_AFTER_THE_RESULTS = ("class.json", "course.yaml", "index.html", "results.json", "staff", "students")


class Refusal(Exception):
    pass


def run(*arguments):
    done = CliRunner().invoke(program(arguments[:1]), list(map(str, arguments)))
    if isinstance(done.exception, UserError) or done.exit_code == 2:
        raise Refusal(f"{done.exception} {done.output}")
    if done.exception:
        raise done.exception
    return done.output


def grade_works(folder):
    download = zipped({f"{n}/q_learning.py": work for n, work in enumerate(WORKS)}, folder / "works.zip")
    run("grade", "cartpole", download, "--out", folder / "out", "--seed", 1, "--jobs", 1)


def hand_in(work, members=()):
    files = {"q_learning.py": WORKS[work]}
    if members:
        files["bellmark.members"] = "\n".join(members)
    return zipped(files)


class Course:
    """A class in a folder of its own. `graded` is a folder that `grade_works` has filled."""

    def __init__(self, folder, graded):
        self.folder = folder
        self.out = folder / "out"
        # As a `grade` leaves it that was killed before it wrote its ledger.
        shutil.copytree(graded / "out", self.out, ignore=shutil.ignore_patterns(*_AFTER_THE_RESULTS))
        self.rules()

    def rules(self, **rules):
        rules = {"lab": "cartpole", "written_share": 0} | rules
        (self.folder / "course.yaml").write_text("".join(f"{name}: {value}\n" for name, value in rules.items()))

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def grade(self, files, *options, name="submissions.zip", **rosters):
        """Keywords name rosters, and give their text."""
        for roster, text in rosters.items():
            options += ("--roster", self.write(f"{roster}.csv", text))
        download = zipped(files, self.folder / name)
        return run(
            "grade", self.folder / "course.yaml", download, "--out", self.out, "--seed", 1, "--jobs", 1, *options
        )

    def mark(self, *arguments):
        return run("mark", self.out, *arguments, "--by", "Kim", "--reason", "agreed")

    def rows(self):
        run("export", self.out, "csv", "--out", self.folder / "grades.csv")
        return read_rows(self.folder / "grades.csv")

    def upload(self, gradebook, *options):
        """The cells that go to Canvas, by name."""
        file = self.write("download.csv", gradebook)
        run("export", self.out, "canvas", "--gradebook", file, "--out", self.folder / "upload.csv", *options)
        rows = read_rows(self.folder / "upload.csv")[1:]
        return {row["Student"]: float(row["Lab (1)"]) for row in rows if row["Lab (1)"]}

    def publish(self, *options):
        """Each page with its owner's name."""
        run("publish", self.out, "--out", self.folder / "site", *options)
        rows = read_rows(self.out / "addresses.csv")
        return {self.folder / "site" / row["address"].rpartition("/")[2]: row["name"] for row in rows}
