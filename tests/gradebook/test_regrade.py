"""Grading again: only what changed, in rounds, and after being killed."""

import json
import subprocess

from downloads import SELECT_ONLY, STARTER, write_files
from support import COMMAND, bellmark, eventually, results_in

from graders.storage import FORMAT


def graded(lab, path, out, *options, **keywords):
    return bellmark("grade", lab, path, "--out", out, "--seed", 1, *options, **keywords)


def test_only_what_changed_is_graded_again(tmp_path, small_lab):
    def edit_lab(old, new):
        (small_lab / "lab.yaml").write_text((small_lab / "lab.yaml").read_text().replace(old, new, 1))

    files = {"a/q_learning.py": STARTER, "b/q_learning.py": SELECT_ONLY}
    arguments = small_lab, write_files(tmp_path / "class", files), tmp_path / "out"
    assert "Graded 2." in graded(*arguments)
    edit_lab("Show the curves.", "Show curves.")
    assert "Graded 0, and 2 were unchanged." in graded(*arguments)
    write_files(tmp_path / "class", {"a/q_learning.py": SELECT_ONLY + "# mine\n"})
    printed = graded(*arguments)
    assert "Graded 1, and 1 were unchanged." in printed
    assert "Scores that moved (1):\n  a: 0 → 10\n" in printed

    edit_lab("id: select\n    points: 10", "id: select\n    points: 15")
    edit_lab("id: update\n    points: 25", "id: update\n    points: 20")
    assert "Scores that moved (1):\n  b: 10 → 15\n" in graded(*arguments, "--only", "b")
    assert [(one["score"], one["flags"]) for one in results_in(tmp_path / "out").values()] == [
        (10, ["outdated"]),
        (15, []),
    ]
    assert "Graded 1, and 1 were unchanged." in graded(*arguments)
    with (small_lab / "checks.py").open("a") as checks:
        checks.write("# changed\n")
    assert "Graded 2." in graded(*arguments)


def test_the_best_or_the_latest_round_counts(tmp_path):
    out = tmp_path / "out"
    first = write_files(
        tmp_path / "first", {f"{id}/q_learning.py": SELECT_ONLY for id in "ac"} | {"b/q_learning.py": STARTER}
    )
    second = write_files(tmp_path / "second", {"a/q_learning.py": STARTER, "b/q_learning.py": SELECT_ONLY})

    def standing():
        return {id: (one["score"], one["round"]) for id, one in results_in(out).items()}

    graded("cartpole", first, out)
    (out / "course.yaml").write_text("count: best\n")
    assert "Add --round 2" in graded("cartpole", second, out, status=2)
    assert "b (round 2): 0 → 10" in graded("cartpole", second, out, "--round", 2)
    assert standing() == {"a": (10, 1), "b": (10, 2), "c": (10, 1)}
    (out / "course.yaml").write_text("count: latest\n")
    graded("cartpole", first, out)
    assert standing() == {"a": (0, 2), "b": (10, 2), "c": (10, 1)}
    assert "with --round" in graded("cartpole", second / "a", out, status=2)


def test_a_killed_run_is_carried_on(tmp_path):
    out = tmp_path / "out"
    write_files(tmp_path / "class", {f"s{n}/q_learning.py": f"{SELECT_ONLY}# {n}\n" for n in range(12)})
    command = [*COMMAND, "grade", "cartpole", tmp_path / "class", "--out", out, "--jobs", "1"]
    with subprocess.Popen(command) as grader:
        eventually(lambda: list(out.glob("store/results/*.json")), "a first result")
        grader.kill()
    finished = {file: file.stat().st_mtime_ns for file in out.glob("store/results/*.json")}
    bellmark(*command[len(COMMAND) :])
    assert {file: file.stat().st_mtime_ns for file in finished} == finished
    assert [one["score"] for one in results_in(out).values()] == [10] * 12
    assert {json.loads(file.read_text())["format"] for file in out.rglob("*.json")} == {FORMAT}

    next(iter(finished)).write_text('{"format": 1, "cont')
    assert "Graded 1, and 11 were unchanged." in bellmark(*command[len(COMMAND) :])
    (out / "store/class.json").write_text('{"format": 2}')
    assert "has format 2" in bellmark("mark", out, status=2)


def test_an_output_folder_within_the_submission_is_no_part_of_it(tmp_path):
    write_files(tmp_path, {"q_learning.py": STARTER})
    graded("cartpole", tmp_path, tmp_path / "out")
    assert "Graded 0, and 1 were unchanged." in graded("cartpole", tmp_path, tmp_path / "out")


def test_a_result_that_the_grader_could_not_finish_is_not_printed_as_a_score(tmp_path, small_lab):
    checks = small_lab / "checks.py"
    sound = checks.read_text()
    arguments = small_lab, write_files(tmp_path / "class", {"a/q_learning.py": SELECT_ONLY}), tmp_path / "out"
    assert "   10  a\n" in graded(*arguments, "--jobs", 1)
    checks.write_text(f'{sound}\n\ndef select(student):\n    """Broken"""\n    raise KeyError\n')
    printed = graded(*arguments, "--jobs", 1)
    assert "    –  a  no score yet" in printed
    assert "a: 10 → no score yet" in printed
    checks.write_text(sound)
    assert "→" not in graded(*arguments, "--jobs", 1)
