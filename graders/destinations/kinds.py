"""The kinds of file and folder that Bellmark writes, each known by what is in it."""

import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

_LONGEST_START = 200_000  # bytes; a page's style sheet comes before anything that tells its kind
_NO_DATE = (1980, 1, 1, 0, 0, 0)


@dataclass(frozen=True)
class Kind:
    name: str  # as in "out is a graded class"
    recognises: Callable[[Path], bool]
    is_private: bool = True  # for staff only
    entries: tuple[str, ...] = ()  # of a folder: the names in it that its commands write
    suffix: str = ""  # of a file: how its name must end

    def fits(self, path: Path) -> bool:
        try:
            return self.recognises(path)
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
            return False


def _starts(file: Path, pattern: bytes) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return bool(re.match(pattern, stream.read(_LONGEST_START), re.DOTALL))


def _zip_entries(file: Path) -> list[zipfile.ZipInfo]:
    if not file.is_file():
        return []
    with zipfile.ZipFile(file) as archive:
        return archive.infolist()


def _zip_has(file: Path, pattern: str) -> bool:
    return any(re.fullmatch(pattern, entry.filename) for entry in _zip_entries(file))


def _is_class(folder: Path) -> bool:
    """Also one whose first `grade` was interrupted, or whose store is gone."""
    if any((folder / "store" / name).exists() for name in ("class.json", "grading.lock", "work")):
        return True
    return _starts(folder / "results.json", rb'\{\s*"format": \d+,\s*"lab": .*"isolation": ')


def _is_kit(file: Path) -> bool:
    # A student who works in the kit and zips all of it again gives its entries dates.
    is_untouched = all(entry.date_time == _NO_DATE for entry in _zip_entries(file))
    return is_untouched and _zip_has(file, r"bellmark-.*\.whl")


def _is_feedback_zip(file: Path) -> bool:
    names = [entry.filename for entry in _zip_entries(file)]
    return bool(names) and all(name.endswith("_assignsubmission_file/feedback.html") for name in names)


def _is_training(folder: Path) -> bool:
    return (folder / "learning-curve.png").exists() or _starts(folder / "curves.csv", rb"run,")


CLASS = Kind(
    "a graded class",
    _is_class,
    entries=(
        "addresses.csv",
        "addresses.json",
        "index.html",
        "marks.json",
        "reruns",
        "results.json",
        "similarity.html",
        "staff",
        "store",
        "students",
    ),
)
SITE = Kind("a published site", lambda folder: (folder / ".bellmark-site").exists(), is_private=False)
CALIBRATION = Kind(
    "a calibration",
    lambda folder: _starts(folder / "calibration.json", rb'\{\s*"format": ?\d+,\s*"lab":'),
    entries=("calibration.json", "index.html"),
)
TOURNAMENT = Kind(
    "a tournament",
    lambda folder: _starts(folder / "tournament.json", rb'\{\s*"format": ?\d+,\s*"isolation":'),
    entries=("tournament.html", "tournament.json"),
)
TRAINING = Kind(
    "the output of `train`",
    _is_training,
    is_private=False,
    entries=(
        "curves.csv",
        "episodes.csv",
        "episodes-needed.csv",
        "evaluations.csv",
        "output.m",
        "q_table.csv",
        "rewards.csv",
        "table.json",
    ),
)
STUDENT_FOLDER = Kind("a student's folder", lambda folder: (folder / "test_checks.py").exists(), is_private=False)

KIT = Kind("a student kit", _is_kit, is_private=False, suffix=".zip")
BUNDLE = Kind(
    "a Gradescope bundle of Bellmark's",
    lambda file: _zip_has(file, r"\.seed") and _zip_has(file, "run_autograder"),
    suffix=".zip",
)
HAND_IN = Kind("a zip that `pack` wrote", lambda file: _zip_has(file, r"bellmark\.members"), suffix=".zip")
FEEDBACK_PAGE = Kind(
    "a feedback page",
    lambda file: _starts(file, rb'<!doctype html>.*name="robots" content="noindex".*id="score"'),
)
HOSTED_RESULT = Kind(
    "a hosted grader's result", lambda file: _starts(file, rb'\s*\{(?!\s*"format").*"(score|gradable)"')
)
GRADES = Kind("a csv export", lambda file: _starts(file, rb'\xef\xbb\xbf"id","name","email","submission",'))
JUNIT = Kind("a junit export", lambda file: _starts(file, rb"<\?xml [^>]*>\n<testsuites name="))
FEEDBACK_ZIP = Kind("a moodle-feedback export", _is_feedback_zip)

# A command fills such a folder, so no other may use it. The other kinds of folder also hold people's own files.
OUTPUT_FOLDERS = (CLASS, SITE, CALIBRATION, TOURNAMENT)
FILES = (KIT, BUNDLE, HAND_IN, FEEDBACK_PAGE, HOSTED_RESULT, GRADES, JUNIT, FEEDBACK_ZIP)


def kind_of(path: Path) -> Kind | None:
    candidates = OUTPUT_FOLDERS if path.is_dir() else FILES
    return next((kind for kind in candidates if kind.fits(path)), None)


def is_own_output(path: Path) -> bool:
    """Whether a staff command wrote this, so that it is nobody's submission."""
    if not path.is_dir():
        return path.suffix.lower() == ".zip" and kind_of(path) in (KIT, BUNDLE, FEEDBACK_ZIP)
    is_part_of_class = path.name in CLASS.entries and CLASS.fits(path.parent)
    # No output folder has code. One that has is still a student's, whatever else is in it.
    return bool(is_part_of_class or kind_of(path)) and not any(path.rglob("*.py"))
