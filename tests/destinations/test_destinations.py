"""No command replaces what is of another kind, shows what is private, or grades its own output."""

import os
import re
import shutil
import stat
import zipfile
from contextlib import chdir
from pathlib import Path

import pytest
from downloads import PDF, SELECT_ONLY, write_files
from support import bellmark, results_in
from typer.main import get_command

from graders.cli.app import program
from graders.errors import UserError
from graders.storage import private_mode, write_whole

GRADEBOOK = 'Student,ID,SIS User ID,Section,Lab 6 (9)\n    Points Possible,,,,100\n"Alder, Al",1001,a,S,\n'
WORKSHEET = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\nParticipant 7,Bo Birch,,100,-\n"
# Each command, by what it writes in the fixture.
FILE_COMMANDS = {
    "grades.csv": "export out csv --out",
    "junit.xml": "export out junit --out",
    "upload.csv": "export out canvas --gradebook gradebook.csv --incomplete --out",
    "feedback.zip": "export moodle-out moodle-feedback --gradebook worksheet.csv --out",
    "marks.xlsx": "mark out --new-sheet",
    "kit.zip": "kit cartpole --out",
    "bundle.zip": "kit cartpole --gradescope --out",
    "hand-in.zip": "pack cartpole mine --out",
    "page.html": "check cartpole mine --only select --page",
    "hosted.json": "hosted cartpole mine --for gradescope --seed-from out --deadline 0 --out",
}
FOLDER_COMMANDS = {
    "out": "grade cartpole canvas --jobs 1 --roster gradebook.csv --out",
    "site": "publish out --out",
    "calibration": "calibrate cartpole --only reference --seeds 1 --out",
    "tournament": "tournament duel canvas --out",
    "training": "train cartpole mine --out",
    "started": "start cartpole",
}
OTHER_FILES = ["gradebook.csv", "worksheet.csv", "mine/q_learning.py", "mine/report.pdf", "started/handout.html"]
OWN_FILES = ["out/.seed", "out/marks.json", "out/addresses.csv", "out/store/class.json", "out/staff/new.csv"]


def run(line):
    """In this process, which is quicker. Only `grade`, `check` and `hosted` get as far as to start another."""
    get_command(program(line.split()[:1])).main(line.split(), standalone_mode=False)


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.suffix != ".lock")
    return {path: path.is_file() and path.stat().st_mtime_ns for path in files}


def is_public(path):
    return bool(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO))


@pytest.fixture(scope="module")
def outputs(once):
    def build(folder):
        files = {
            "canvas/alderal_1001_1_q_learning.py": SELECT_ONLY,
            "moodle/Bo Birch_7_assignsubmission_file/q_learning.py": SELECT_ONLY,
            "mine/q_learning.py": SELECT_ONLY,
            "mine/report.pdf": PDF,
            "gradebook.csv": GRADEBOOK,
            "worksheet.csv": WORKSHEET,
            "calibration/calibration.json": '{"format":1,"lab":"cartpole"}',
            "tournament/tournament.json": '{\n  "format": 1,\n  "isolation": "none"}',
            "web/index.html": "my home page",
            "web/curves.csv": "my own",
        }
        write_files(folder, files)
        (folder / "out").mkdir()
        for path in (folder, folder / "out"):
            path.chmod(0o755)
        bellmark(*FOLDER_COMMANDS["out"].split(), "out", cwd=folder, umask=0o022)
        bellmark("grade", "cartpole", "moodle", "--jobs", 1, "--out", "moodle-out", cwd=folder)
        earlier = os.umask(0o022)
        try:
            with chdir(folder):
                run("publish out --out site")
                run("start cartpole started")
                for name, command in FILE_COMMANDS.items():
                    if name in ("page.html", "hosted.json"):
                        bellmark(*command.split(), name)
                    else:
                        run(f"{command} {name}")
        finally:
            os.umask(earlier)

    return once("destinations", build)


@pytest.fixture
def here(outputs, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(outputs, tmp_path / "here"))
    return Path.cwd()


@pytest.mark.parametrize("own", FILE_COMMANDS)
def test_a_file_replaces_nothing_of_another_kind(here, own):
    suffix = Path(own).suffix
    Path(f"link{suffix}").symlink_to(own)
    targets = [*FILE_COMMANDS, *FOLDER_COMMANDS, *OTHER_FILES, *OWN_FILES, ".", f"link{suffix}"]
    targets = [target for target in targets if target not in (own, "training")]
    targets += [f"gradebook.csv/new{suffix}", f"out/store/new{suffix}"]
    if own != "kit.zip":
        targets.append(f"site/deeper/new{suffix}")
    for other in FILE_COMMANDS.keys() - {own}:  # under a name that would suit
        targets.append(shutil.copy(other, f"was-{other}{suffix}"))
    before = snapshot(here)
    for target in targets:
        with pytest.raises(UserError) as refusal:
            run(f"{FILE_COMMANDS[own]} {target}")
        assert target in str(refusal.value)
    assert snapshot(here) == before


@pytest.mark.parametrize("own", FOLDER_COMMANDS)
def test_a_folder_takes_over_nothing_of_another_kind(here, own):
    targets = {"out", "site", "calibration", "tournament", "grades.csv", "out/staff", "out/store/new", "site/new"}
    if own not in ("tournament", "started"):
        targets.add("web")
    before = snapshot(here)
    for target in sorted(targets - {own, f"{own}/new"}):
        with pytest.raises(UserError) as refusal:
            run(f"{FOLDER_COMMANDS[own]} {target}")
        assert target in str(refusal.value)
    assert snapshot(here) == before


@pytest.mark.parametrize("own", ["grades.csv", "junit.xml", "upload.csv", "feedback.zip", "hand-in.zip"])
def test_a_command_replaces_its_own_output(here, own):
    before = Path(own).stat().st_ino
    run(f"{FILE_COMMANDS[own]} {own}")
    assert Path(own).stat().st_ino != before


def test_an_upload_that_staff_have_edited_stays(here):
    with Path("upload.csv").open("a") as upload:
        upload.write("Late, 1002, b, S, 50\n")
    with pytest.raises(UserError, match="not an unchanged export"):
        run(f"{FILE_COMMANDS['upload.csv']} upload.csv")


def test_only_what_is_for_students_can_be_read_by_others(outputs):
    private = [outputs / name for name in ("out", "grades.csv", "upload.csv", "marks.xlsx", "bundle.zip")]
    private += [outputs / "out/addresses.csv", *outputs.glob("out/staff/*.html")]
    assert not list(filter(is_public, private))
    public = [outputs / "site", outputs / "kit.zip", outputs / "started/q_learning.py", *outputs.glob("site/*.html")]
    assert all(path.stat().st_mode & stat.S_IROTH for path in public)


def test_an_open_class_is_closed_but_not_the_folder_that_it_shares(here):
    Path("out/notes.txt").write_text("mine")
    for path in (Path("out"), *Path("out").iterdir()):
        path.chmod(0o755)
    run(f"{FOLDER_COMMANDS['out']} out")
    still_open = {path.name for path in (Path("out"), *Path("out").iterdir()) if is_public(path)}
    assert still_open == {"out", "notes.txt", "course.yaml"}


@pytest.mark.parametrize(
    ("mode", "most"), [(0o700, 0o700), (0o755, 0o700), (0o1777, 0o700), (0o750, 0o770), (0o2775, 0o770)]
)
def test_a_folder_that_is_shared_with_a_group_stays_so(tmp_path, mode, most):
    tmp_path.chmod(mode)
    assert private_mode(tmp_path) == most
    write_whole(tmp_path / "deep/file", "")
    assert is_public(tmp_path / "deep") == (most == 0o770)


def test_own_output_is_nobodys_submission(here):
    Path("class").mkdir()
    for name in ("out", "site", "calibration", "kit.zip", "bundle.zip", "feedback.zip", "hand-in.zip", "mine"):
        shutil.move(name, "class")
    shutil.copy("class/calibration/calibration.json", "class/mine")
    with zipfile.ZipFile(shutil.copy("class/kit.zip", "class/whole-kit.zip"), "a") as archive:
        archive.write("class/mine/q_learning.py", "mine/q_learning.py")
    bellmark("grade", "cartpole", "class", "--jobs", 1, "--out", "class/again")
    assert set(results_in("class/again")) == {"hand-in.zip", "mine", "whole-kit.zip"}
    for path, out in (("class", "class"), ("class", "class/mine"), ("class/out", "new"), ("class/bundle.zip", "new")):
        with pytest.raises(UserError, match=r"submission|own output"):
            run(f"grade cartpole {path} --out {out}")


def test_a_lost_seed_is_not_replaced_silently(here):
    Path("out/.seed").unlink()
    with pytest.raises(UserError, match=r"out/\.seed is missing.*--new-seed"):
        run(f"{FOLDER_COMMANDS['out']} out")
    assert "Graded 1" in bellmark(*FOLDER_COMMANDS["out"].split(), "out", "--new-seed")


DAMAGE = {
    "deleted": Path.unlink,
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-9]),
    "not text": lambda file: file.write_bytes(b'{"format": 1, "content": "\xff\xfe"}'),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize(
    "pattern", ["store/class.json", "store/work/*", "store/results/*", "store/figures/*", "addresses.json"]
)
def test_a_damaged_store_is_named_and_its_way_out_works(here, pattern, damage):
    before = results_in("out")
    [file] = Path("out").glob(pattern)
    DAMAGE[damage](file)
    shutil.rmtree("out/staff")
    with pytest.raises(UserError, match=rf"^{file} is (damaged|missing).*[Dd]elete it") as refusal:
        run("publish out --out site")
    if damage == "cut short":
        file.unlink()
        for name in ("results.json", "addresses.csv"):
            if name in str(refusal.value):
                Path("out", name).unlink()
        bellmark(*FOLDER_COMMANDS["out"].split(), "out")
        run("publish out --out new-site")
        assert results_in("out") == before


@pytest.mark.parametrize(
    ("entry", "edited"),
    [
        *(("experiments=5", value) for value in ('"5,5"', '"five"', '"nan"', '"-1"', '"1e999"', "5", '"5')),
        ("override-final=5", '"A+"'),
        ("due=2026-03-14T23:59Z", '"next Friday"'),
    ],
)
def test_a_mark_that_was_edited_by_hand_is_named(here, entry, edited):
    run(f"mark out 1001 {entry} --reason appeal")
    file = Path("out/marks.json")
    file.write_text(re.sub(r'"value":"[^"]*"', f'"value":{edited}', file.read_text()))
    for command in ("mark out", "export out csv --out grades.csv", "publish out --out site"):
        with pytest.raises(UserError, match=r"^out/marks\.json .*Correct it in an editor"):
            run(command)
