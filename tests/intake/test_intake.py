"""What intake makes of downloads and of the files within them. Nothing here needs grading."""

import gzip
import tarfile
import zipfile
from datetime import UTC, datetime

import pytest
from downloads import REFERENCE, SELECT_ONLY, STARTER, tarred, write_files, zip_link, zipped
from support import ROOT

from graders.config.lab import find_lab
from graders.errors import UserError
from graders.intake.folders import find_download, find_submissions
from graders.intake.roster import people_in
from graders.intake.tables import read_table
from graders.text.values import moment, number

LAB, NAME = find_lab("cartpole"), "q_learning.py"


def entries(path, lab=LAB):
    return {entry.id: entry for entry in find_submissions(lab, path)}


def code(path):
    return {id: entry.read().sources.get(NAME) for id, entry in entries(path).items()}


def one(tmp_path, files, lab=LAB):
    return entries(write_files(tmp_path / "class/student", files).parent, lab)["student"].read()


@pytest.mark.parametrize(
    ("name", "id", "key", "late"),
    [
        ("doejane_12_34_q_learning.py", "doejane_12", "12", False),
        ("doejane_LATE_1234_5678_q_learning-3.py", "doejane_1234", "1234", True),
        ("team_2_1234_5678_q_learning.py", "team_2_1234", "1234", False),
        ("doejane_1234_5678_20260301_q_learning.py", "doejane_1234", "1234", False),
        ("LATE_anon_Ab3xZ_5678_q_learning.py", "anon_Ab3xZ", "anon_Ab3xZ", True),
        ("李明_1234_5678_q_learning-0b1c2d3e-0a0b-4c4d-8e8f-0123456789ab.py", "李明_1234", "1234", False),
    ],
)
def test_canvas_names(tmp_path, name, id, key, late):
    [entry] = entries(zipped({name: REFERENCE}, tmp_path / "download.zip")).values()
    assert (entry.id, entry.origin.key, entry.origin.late) == (id, key, late)
    assert entry.read().sources[NAME] == REFERENCE


def test_a_helper_gets_back_the_name_that_canvas_changed(tmp_path):
    files = {"a_100_1_q_learning-1.py": REFERENCE, "a_100_2_bins-1.py": "N = 6\n", "b_200_text.html": "<p>Sorry</p>"}
    found = entries(zipped(files, tmp_path / "download.zip"))
    assert found["a_100"].read().sources == {NAME: REFERENCE, "bins.py": "N = 6\n"}
    assert "holds: text.html" in found["b_200"].read().missing[NAME]


def test_a_download_may_be_unzipped_wrapped_or_alone_in_a_folder(tmp_path):
    files = {"Jane Doe_7_assignsubmission_file_q_learning.py": REFERENCE, "Al Bo_8_assignsubmission_file/a.txt": ""}
    write_files(tmp_path / "unzipped", files)
    write_files(tmp_path, {"alone/download.zip": zipped(files)})
    zipped({f"lab 6/{name}": text for name, text in files.items()}, tmp_path / "wrapped.zip")
    for name in ("unzipped", "alone", "wrapped.zip"):
        assert code(tmp_path / name) == {"Jane Doe_7": REFERENCE, "Al Bo_8": None}


def test_blackboards_latest_attempt_counts(tmp_path):
    files = {
        "Lab_6_j_doe_attempt_2026-03-12-10-00-00_q_learning.py": STARTER,
        "Lab_6_j_doe_attempt_2026-03-13-11-30-00_q_learning.py": REFERENCE,
        "Lab_6_j_doe_attempt_2026-03-13-11-30-00.txt": "Name: Jane Doe (j_doe)\nAssignment: Lab_6\n",
        "Lab_6_bo_attempt_2026-03-13-09-00-00_q_learning.py": SELECT_ONLY,
    }
    download = zipped(files, tmp_path / "gradebook.zip")
    assert code(download) == {"j_doe": REFERENCE, "bo": SELECT_ONLY}
    origin = entries(download)["j_doe"].origin
    assert (origin.name, origin.submitted, origin.flags[0].id) == (
        "Jane Doe",
        datetime(2026, 3, 13, 11, 30),
        "attempts",
    )


def test_gradescopes_export_names_every_member(tmp_path):
    listing = (
        "---\nsubmission_5:\n  :submitters:\n  - :name: Jane Doe\n    :sid: '007'\n    :email: j@example.edu\n"
        "  - :name: Al Bo\n    :email: al@example.edu\n  :created_at: 2026-03-13 20:00:01.123456000 Z\n...\n"
        "submission_6:\n  :submitters:\n  - :name: Cy\n    :sid: 9\n  :created_at: 2026-03-13 13:00:00 -07:00\n"
    )
    files = {"submission_metadata.yml": listing, "submission_5/q_learning.py": REFERENCE}
    download = zipped({f"assignment_1_export/{name}": text for name, text in files.items()}, tmp_path / "export.zip")
    assert code(download) == {"007+al@example.edu": REFERENCE, "9": None}
    pair, single = (entry.origin for entry in entries(download).values())
    assert [member.name for member in pair.members] == ["Jane Doe", "Al Bo"]
    assert single.submitted == datetime(2026, 3, 13, 20, tzinfo=UTC) == pair.submitted.replace(second=0, microsecond=0)


def test_a_folder_of_repositories_archives_and_loose_files(tmp_path):
    files = {
        "repo/.git/q_learning.py": STARTER + "#",
        "repo/src/q_learning.py": REFERENCE,
        "a.zip": zipped({"inner.tar.gz": tarred({NAME: REFERENCE})}),
        "b.tar.gz": tarred({f"./b/{NAME}": REFERENCE}),
        "c_2026_6_lab.py": REFERENCE,
        "d_2026_6_lab.py": REFERENCE,
        "notes.pdf": "",
    }
    expected = dict.fromkeys(["a.zip", "b.tar.gz", "c_2026_6_lab.py", "d_2026_6_lab.py", "repo"], REFERENCE)
    assert code(write_files(tmp_path / "class", files)) == expected
    assert code(zipped(files, tmp_path / "class.zip")) == expected
    assert find_download(LAB, tmp_path / "class").ignored == ["notes.pdf"]
    assert code(tmp_path / "class/a.zip") == {"a.zip": REFERENCE}


def test_the_names_of_the_java_original_are_understood(tmp_path):
    source = (ROOT / "reference/rocket/state_and_reward.py").read_text()
    assert one(tmp_path, {"StateAndReward.py": source}, find_lab("rocket")).sources["state_and_reward.py"] == source


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({NAME: STARTER.replace("\n", "\r\n").encode("cp1252"), "q_learning - Copy.py": SELECT_ONLY}, []),
        ({"q_learning.py.txt": SELECT_ONLY}, []),
        ({NAME: SELECT_ONLY, "backup/q_learning.py": SELECT_ONLY, "plot_q_learning.py": "import sys\n"}, []),
        ({NAME: SELECT_ONLY, "pyvenv.cfg": "", "Lib/q_learning.py": REFERENCE}, []),
        ({NAME: STARTER, "lab6.py": SELECT_ONLY}, ["renamed-file"]),
        ({NAME: SELECT_ONLY, "q_learning_final.py": REFERENCE}, ["ambiguous-file"]),
        ({NAME: SELECT_ONLY, "old.zip": zipped({NAME: REFERENCE})}, ["ambiguous-file"]),
        ({NAME: SELECT_ONLY, "old.zip": b"PK, cut short"}, ["refused"]),
    ],
)
def test_the_edited_file_is_taken_and_any_doubt_is_flagged(tmp_path, files, flags):
    submission = one(tmp_path, files)
    assert (submission.sources[NAME], [flag.id for flag in submission.flags]) == (SELECT_ONLY, flags)


@pytest.mark.parametrize(
    ("name", "words"), [("lab.ipynb", "cannot be read"), ("QLearning.java", "is Java"), ("lab.rar", "is a RAR archive")]
)
def test_the_wrong_kind_of_file_is_named(tmp_path, name, words):
    assert one(tmp_path, {name: "…", "report.pdf": ""}).missing[NAME].startswith(f"{name} {words}")


def nested(depth):
    return zipped({"more.zip": nested(depth - 1)} if depth else {NAME: REFERENCE})


def tar_that_claims(size, kind=tarfile.REGTYPE):
    entry = tarfile.TarInfo("data")
    entry.size, entry.type = size, kind
    return gzip.compress(entry.tobuf() + bytes(2**21))


def zip_that_claims(size):
    content = bytearray(zipped({NAME: REFERENCE}))
    at = content.rindex(b"PK\1\2") + 24
    content[at : at + 4] = size.to_bytes(4, "little")
    return bytes(content)


def bzip2_zip():
    entry = zipfile.ZipInfo(NAME)
    entry.compress_type = zipfile.ZIP_BZIP2
    return zipped({entry: REFERENCE})


BAD_ARCHIVES = {
    "up.zip": (lambda: zipped({NAME: REFERENCE, "a/../../x": ""}), "escapes its folder"),
    "windows.zip": (lambda: zipped({"..\\q_learning.py": REFERENCE}), "escapes its folder"),
    "absolute.tgz": (lambda: tarred({"/q_learning.py": REFERENCE}), "escapes its folder"),
    "link.zip": (lambda: zipped({zip_link(NAME): "elsewhere"}), "is a link"),
    "link.tgz": (lambda: tarred({NAME: REFERENCE}, links=["data"]), "is a link"),
    "nested.zip": (lambda: nested(3), "nested more than 3 deep"),
    "deep.zip": (lambda: zipped({"d/" * 30 + NAME: REFERENCE}), "nested more than 20 deep"),
    "huge.zip": (lambda: zip_that_claims(2**30), "more than 500 MB"),
    "lying.zip": (lambda: zip_that_claims(10), "damaged"),
    "bzip2.zip": (bzip2_zip, "another method"),
    "huge.tgz": (lambda: tar_that_claims(2**32), "more than 500 MB"),
    "header.tgz": (lambda: tar_that_claims(2**32, tarfile.XHDTYPE), "headers is larger"),
    "entries.zip": (lambda: b"PK\1\2" * 60_000, "more than 50,000 entries"),
    "files.zip": (lambda: zipped({str(n): "" for n in range(5001)}), "more than 5000 files"),
    "cut.tgz": (lambda: tarred({NAME: REFERENCE})[:200], "damaged"),
}


@pytest.mark.parametrize("name", BAD_ARCHIVES)
def test_a_bad_archive_is_refused_for_that_student_alone(tmp_path, name):
    make, words = BAD_ARCHIVES[name]
    found = entries(zipped({f"bad_100_1_{name}": make(), f"good_200_2_{NAME}": REFERENCE}, tmp_path / "download.zip"))
    assert words in found["bad_100"].read().missing[NAME]
    assert found["good_200"].read().sources == {NAME: REFERENCE}


def test_a_path_in_the_download_cannot_reach_another_students_folder(tmp_path):
    files = {f"A_1_assignsubmission_file/../B_2_assignsubmission_file/{NAME}": STARTER}
    files[f"B_2_assignsubmission_file/{NAME}"] = REFERENCE
    assert code(zipped(files, tmp_path / "download.zip")) == {"A_1": None, "B_2": REFERENCE}


def test_a_damaged_download_is_an_error(tmp_path):
    with pytest.raises(UserError, match="cannot be opened: it is damaged"):
        entries(write_files(tmp_path, {"download.zip": b"PK"}) / "download.zip")


@pytest.mark.parametrize(
    "content",
    [
        b"id,name,group\n007,Ann Lee,A\n8,Bo Ek,\n",
        "Class of 2026\r\n\r\nID ;Name;GROUP\r\n7.0;Ann Lee;A\r\n;;\r\n8;Bo Ek;\r\n".encode("utf-8-sig"),
        "Last name\tFirst name\tStudent ID\tTeam\nLee\tAnn\t7\tA\nEk\tBo\t8\n".encode("utf-16"),
    ],
)
def test_a_roster_as_people_save_it(tmp_path, content):
    people = people_in(read_table(write_files(tmp_path, {"roster.csv": content}) / "roster.csv"))
    assert [(person.ids, person.name, person.group) for person in people] == [
        (["7"], "Ann Lee", "A"),
        (["8"], "Bo Ek", ""),
    ]


@pytest.mark.parametrize(
    "text",
    ["2026-03-04 14:05", "2026/03/04 14:05", "04.03.2026 14:05", "4 Mar 2026 2:05 PM", "Mittwoch, 4. März 2026, 14:05"],
)
def test_times_as_people_write_them(text):
    assert moment(text) == datetime(2026, 3, 4, 14, 5)


def test_what_could_mean_two_things_is_refused():
    assert (
        moment("03/04/2026 14:05", "month-first")
        == moment("04/03/2026 14:05", "day-first")
        == moment("2026-03-04T14:05")
    )
    assert moment("13/03/2026 14:05") == moment("3/13/2026 14:05") == datetime(2026, 3, 13, 14, 5)
    assert [number(text) for text in ("7,5", " 7.50", "1,000.5", "1.000,5")] == [7.5, 7.5, 1000.5, 1000.5]
    for read, text, words in (
        (moment, "03/04/2026 14:05", "day or the month first"),
        (moment, "2026-03-04", "time of day"),
        (moment, "46085.5", "not a date"),
        (number, "1,000", "thousands mark"),
        (number, "nan", "not a number"),
    ):
        with pytest.raises(UserError, match=words):
            read(text)


def test_an_emoji_does_not_garble_utf_8(tmp_path):
    source = "α = 0.5  # 👩‍🎨 ✅\n"
    assert one(tmp_path, {NAME: source}).sources[NAME] == source
    table = read_table(write_files(tmp_path, {"r.csv": "id,name\n1,Titu 👩‍🎨 ✅\n"}) / "r.csv")
    assert people_in(table)[0].name == "Titu 👩‍🎨 ✅"


@pytest.mark.parametrize(("name", "encoding"), [("Muñoz Peña", "cp1252"), ("Иван Петров", "cp1251")])
def test_windows_code_pages_are_recognised_and_the_guess_is_shown(tmp_path, name, encoding):
    table = read_table(write_files(tmp_path, {"r.csv": f"id,name\n1,{name}\n2,Ada Alder\n".encode(encoding)}) / "r.csv")
    assert people_in(table)[0].name == name
    assert f"which gives '{name}'" in table.doubts[0]
