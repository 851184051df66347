"""Whose each file is, in translated, ambiguous and unknown downloads."""

from itertools import product

import pytest
from downloads import SELECT_ONLY, STARTER, write_files, zipped

from graders.config.lab import find_lab
from graders.errors import UserError
from graders.intake.folders import find_download
from graders.intake.repositories import without_assignment
from graders.intake.roster import Person

LAB = find_lab("cartpole")


def entries(tmp_path, files, roster=(), *, as_zip=True):
    if not isinstance(files, dict):
        files = dict.fromkeys(files, SELECT_ONLY)
    path = zipped(files, tmp_path / "download.zip") if as_zip else write_files(tmp_path / "download", files)
    return find_download(LAB, path, roster=roster).entries


@pytest.mark.parametrize("word", ["attempt", "poging", "Versuch", "försök", "intento", "lần thử", "尝试"])
def test_blackboards_names_in_any_language(tmp_path, word):
    for title, users in product(("Lab 6", "Lab_6"), (["aash", "b_birch"], ["700001", "700002"])):
        names = [f"{title}_{user}_{word}_2026-03-13-21-00-00_q_learning.py" for user in users]
        found = entries(tmp_path, names)
        assert [(entry.id, entry.origin.submitted.hour) for entry in found] == [(user, 21) for user in users]


def test_one_file_with_a_time_in_its_name_does_not_make_a_download_blackboards(tmp_path):
    names = [f"ash_4521_9900{n}_{file}" for n, file in enumerate(("q_learning.py", "my_log_2026-03-13-21-00-00.txt"))]
    assert [entry.id for entry in entries(tmp_path, [*names, "bo_4522_99003_q_learning.py"])] == ["ash_4521", "bo_4522"]


@pytest.mark.parametrize("name", ["team_101", "owls_2026", "lab_6_group_4522", "pair_7", "ashann"])
def test_the_roster_tells_canvas_ids_from_numbers_in_names(tmp_path, name):
    roster = [Person("4521", "Ash, Ann", group=name, canvas=["4521"])]
    roster += [Person(id, f"Other {id}", canvas=[id]) for id in ("101", "2026", "4522", "99001")]
    for late, file in product(("", "LATE_"), ("q_learning.py", "700001_q_learning.py", "2026_03_q_learning.py")):
        [entry] = entries(tmp_path, [f"{name}_{late}4521_99001_{file}"], roster)
        assert (entry.origin.key, entry.origin.name, entry.contents().files[0].path) == ("4521", name, file)


@pytest.mark.parametrize(
    "names",
    [
        ["team_101_4521_99001_q_learning.py", "gruppe_102_4522_99002_q_learning.py"],
        ["owls_101_4521_99001_q_learning.py", "birchbo_4522_99002_q_learning.py"],
        ["ashann_4521_99001_700001_q_learning.py", "birchbo_4522_99002_700002_q_learning.py"],
    ],
)
def test_canvas_ids_without_a_roster(tmp_path, names):
    assert sorted(entry.origin.key for entry in entries(tmp_path, names)) == ["4521", "4522"]


@pytest.mark.parametrize("assignment", ["lab6", "q-learning-lab", "lab-6-b"])
def test_repositories_lose_the_assignments_name(assignment):
    roster = {"annash", "bo-b", "b", "team-1"}
    logins = ["annash", "bo-b", "jim-b", "team-1"]
    found = without_assignment([f"{assignment}-{login}" for login in logins], roster.__contains__)
    assert list(found.values()) == logins


def test_a_first_name_is_no_assignment():
    is_on_roster = {"smith", "bo", "cy"}.__contains__
    assert without_assignment(["ann-smith"], is_on_roster) == {}
    assert without_assignment(["ann-smith", "ann-lee", "bo", "cy"], is_on_roster) == {}


@pytest.mark.parametrize(
    "pattern", ["{}.py", "{}_q_learning.py", "q_learning - {}.py", "all/{}.py", "{}/lab6.py", "a/b/{}/src/main.py"]
)
@pytest.mark.parametrize("names", [("ann", "bo"), ("1001", "1002", "1003")])
def test_a_zip_with_a_file_for_each_student_is_a_class(tmp_path, pattern, names):
    files = {pattern.format(name): SELECT_ONLY for name in names}
    found = entries(tmp_path, files)
    assert len(found) == len(names)
    assert all(entry.read().sources["q_learning.py"] == SELECT_ONLY for entry in found)


@pytest.mark.parametrize("as_zip", [True, False])
def test_a_starter_beside_the_students_files_changes_nothing(tmp_path, as_zip):
    files = {"q_learning.py": STARTER, "ann.py": SELECT_ONLY, "bo.py": STARTER}
    assert [entry.id for entry in entries(tmp_path, files, as_zip=as_zip)] == ["ann.py", "bo.py"]


@pytest.mark.parametrize(
    ("names", "as_zip"),
    [
        (["monday/ann/q_learning.py", "monday/bo/q_learning.py", "friday/cy.py", "friday/di.py"], True),
        (["unzipped/ann/q_learning.py", "unzipped/bo/q_learning.py"], False),
        (["q_learning.py", "q_learning (1).py", "q_learning (2).py"], True),
        (["q_learning.py", "ann.py", "bo.py"], False),
        (["ann.ipynb", "bo.ipynb"], True),
    ],
)
def test_several_people_are_never_one_submission(tmp_path, names, as_zip):
    with pytest.raises(UserError, match="several people's work"):
        entries(tmp_path, names, as_zip=as_zip)


def test_loose_files_with_helpers_get_a_question(tmp_path):
    files = {"ann_lab.py": SELECT_ONLY, "ann_bins.py": "N = 6\n", "bo_lab.py": SELECT_ONLY}
    with pytest.raises(UserError, match="several people's work"):
        entries(tmp_path, files)


@pytest.mark.parametrize(
    "names",
    [
        ["lab6.py", "lab6_old.py"],
        ["q_learning.py", "q_learning_v2.py", "backup/q_learning.py"],
        ["q_learning.py", "experiment.py"],
    ],
)
def test_one_students_versions_stay_one_submission(tmp_path, names):
    assert [entry.id for entry in entries(tmp_path, names)] == ["download.zip"]


def test_one_students_many_copies_stop_no_class(tmp_path):
    names = ["bo/q_learning.py", *(f"ann/run{n}/q_learning.py" for n in range(9))]
    assert [entry.id for entry in entries(tmp_path, names)] == ["ann", "bo"]
