"""What goes back to Canvas and Moodle, and what comes in from workbooks and corrected sheets."""

import csv
import shutil
from itertools import product

import openpyxl
import pytest
from downloads import SELECT_ONLY, read_rows, write_files, zipped
from support import grade
from worksheets import LANGUAGES, worksheet

from graders.cli.export import export
from graders.cli.mark import mark, write_sheet
from graders.errors import UserError
from graders.gradebook.grades import Classbook
from graders.gradebook.ledger import Folder

NAMES = {11: "Ann Ash", 12: "Bo Birch", 13: "Cy Cedar"}
LATE_POLICY = "written_share: 0\ndue: 2026-03-13 23:59\nlate_per_day: 10\n"


def graded(once, tmp_path, name, files):
    """Everyone has 10 automatic points."""

    def build(folder):
        grade("cartpole", zipped(dict.fromkeys(files, SELECT_ONLY), folder / "all.zip"), folder / "out", "--jobs", 1)

    out = shutil.copytree(once(name, build) / "out", tmp_path / "out")
    (out / "course.yaml").write_text("written_share: 0\n")
    return out


@pytest.fixture
def moodle(once, tmp_path):
    files = [f"{name}_{id}_assignsubmission_file/q_learning.py" for id, name in NAMES.items()]
    return graded(once, tmp_path, "uploads-moodle", files)


@pytest.fixture
def canvas(once, tmp_path):
    return graded(once, tmp_path, "uploads-canvas", ["ashann_4521_901_q_learning.py", "birchbo_4522_902_lab.py"])


def enter(out, student=None, *words, **options):
    defaults = {"reason": "", "sheet": None, "time_column": None, "overwrite": False, "round": None, "by": "Kim"}
    mark(out, student, list(words), **(defaults | options))


def saved(out, content):
    return write_files(out.parent, {"in.csv": content}) / "in.csv"


def upload(out, kind, content, column=None, separator=","):
    file = out.parent / "upload.csv"
    file.unlink(missing_ok=True)
    export(out, kind, file, gradebook=saved(out, content), column=column, incomplete=False, absent_zero=False)
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream, delimiter=separator))


def test_canvas_gets_only_the_ids_and_the_new_grades(canvas):
    names = (["Student"], ["LastName", "FirstName"])
    sis = ([], ["SIS User ID", "SIS Login ID", "Integration ID"])
    savings = ((",", "utf-8", "."), (";", "cp1252", ","), ("\t", "utf-16", "."))
    for name, ids, (separator, encoding, mark_) in product(names, sis, savings):
        who = [*name, "ID", *ids, "Section"]
        rows = [
            [*who, "Notes", "Lab 5 (501)", "Lab 6 (502)", "Override Score"],
            [""] * (len(who) + 1) + ["Manual Posting"] * 2 + [""],
            ["    Points Possible"] + [""] * len(who) + ["10", f"50{mark_}00", ""],
        ]
        for id, old in (("4521", ""), ("4522", "EX"), ("4523", ""), ("4524", "7")):
            rows.append([*["Björn"] * len(name), id, *[f"s{id}"] * len(ids), "A", "+2 days", "4", old, "90"])
        content = "\r\n".join(map(separator.join, rows)).encode(encoding)
        found = upload(canvas, "canvas", content, "Lab 6", ";" if separator == ";" else ",")
        expected = [(rows[0], "Lab 6 (502)"), (rows[2], f"50{mark_}00"), (rows[3], f"5{mark_}00")]
        assert found == [[*row[: len(who)], last] for row, last in expected]


@pytest.mark.parametrize("kind", ["canvas", "csv", "junit"])
def test_every_flag_is_listed_before_an_upload(canvas, capsys, kind):
    gradebook = saved(canvas, "Student,ID,Section,Lab (1)\nPoints Possible,,,10\nAnn,4521,A,\nBo,4522,A,\n")
    file = canvas.parent / ("up.xml" if kind == "junit" else "up.csv")
    export(canvas, kind, file, gradebook=gradebook, column=None, incomplete=False, absent_zero=False)
    assert "birchbo_4522: renamed-file. lab.py has the functions" in capsys.readouterr().out


@pytest.mark.parametrize("language", LANGUAGES)
def test_moodles_extensions_count_and_its_drafts_are_flagged(moodle, capsys, language):
    (moodle / "course.yaml").write_text(LATE_POLICY)
    text = worksheet(language, {"names", "dates", "text"})
    enter(moodle, sheet=saved(moodle, text))
    assert [change.value for change in Classbook(Folder(moodle)).log if change.item == "due"] == ["2026-03-20 23:59"]
    rows = upload(moodle, "moodle", text)
    ten = "10,00" if "," in LANGUAGES[language].maximum else "10.00"
    assert [row[7] for row in rows[1:]] == [ten, ten, ten, ""]
    assert rows[1][-3:] == ["'=1+1", "-", "- Label the axes"]
    assert "Cy Cedar_13: draft." in capsys.readouterr().out


def test_a_penalty_is_not_uploaded_past_a_newer_extension(moodle, capsys):
    (moodle / "course.yaml").write_text(LATE_POLICY)
    newer = worksheet("en")
    enter(moodle, sheet=saved(moodle, newer.replace(" - Extension granted until: Friday, 20 March 2026, 11:59 PM", "")))
    assert [row[4] for row in upload(moodle, "moodle", newer)[1:]] == ["10.00", "", "10.00", ""]
    assert "Bo Birch: the worksheet has an extension" in capsys.readouterr().out


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_scale_gets_one_of_its_values_or_a_refusal(moodle, language):
    enter(moodle, "Ann Ash", "override-final=60", reason="oral")
    rows = upload(moodle, "moodle", worksheet(language, maximum="0\n1\n2\n3\n4\n5"))
    assert [row[4] for row in rows[1:]] == ["3", "", "", ""]  # a tenth of 5 is no step
    for scale in ("Fail\nPass", "U\n3\n4\n5", "5\n4\n3\n2\n1"):
        with pytest.raises(UserError, match="which grade earns which step"):
            upload(moodle, "moodle", worksheet(language, maximum=scale))


def test_moodles_grades_go_in_no_other_column(moodle):
    with pytest.raises(UserError, match="only from 'Bewertung'"):
        upload(moodle, "moodle", worksheet("de"), "Bestwertung")


def workbook(out, tabs, hidden=()):
    book = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            tab.append(row)
    book.save(out.parent / "marks.xlsx")
    return out.parent / "marks.xlsx"


def entered(out):
    return [(change.item, change.value) for change in Classbook(Folder(out)).log]


def test_every_tab_is_entered_or_named(canvas, capsys):
    tabs = {
        "Kim": [["id", "experiments"], [4521, 5]],
        "Lee": [["Monday"], ["behaviour", "name", "id"], [6, "Bo", 4522]],
        "Old": [["id", "experiments"], [4521, 1]],
        "Notes": [["Be kind."]],
    }
    with pytest.raises(UserError, match=r"tab 'Old', row 2.*another value"):
        enter(canvas, sheet=workbook(canvas, tabs))
    enter(canvas, sheet=workbook(canvas, tabs, hidden=["Old"]))
    assert sorted(entered(canvas)) == [("behaviour", "6"), ("experiments", "5")]
    assert "were not used: 'Old', 'Notes'" in capsys.readouterr().out


def test_a_percentage_is_not_taken_for_points(canvas):
    book = openpyxl.load_workbook(
        file := workbook(canvas, {"A": [["id", "override-final", "reason"], [4521, 0.8, "x"]]})
    )
    book["A"]["B2"].number_format = "0%"
    book.save(file)
    with pytest.raises(UserError, match="'80%' is a percentage"):
        enter(canvas, sheet=file)


@pytest.mark.parametrize("values", [("2", "5"), ("2", "3", "5"), ("2", "5", "2", "5")])
def test_a_sheet_can_be_corrected_back_to_its_first_value(canvas, values):
    enter(canvas, "4521", "experiments=5")
    write_sheet(canvas, file := canvas.parent / "marks.csv", None)
    untouched = shutil.copy(file, canvas.parent / "copy.csv")
    rows = read_rows(file)
    for value in values:
        enter(canvas, sheet=untouched, overwrite=True)
        rows[0]["experiments (max 12)"] = value
        with file.open("w", newline="") as stream:
            csv.writer(stream).writerows([rows[0].keys(), *(row.values() for row in rows)])
        enter(canvas, sheet=file, overwrite=True)
    assert entered(canvas) == [("experiments", value) for value in ("5", *values)]


@pytest.mark.parametrize(
    ("names", "roster", "owners"),
    [
        (
            ["lab6-annash/q_learning.py", "lab6-bo-b/q_learning.py", "lab6-owls/q_learning.py"],
            "identifier,github_username,github_id,name,group_name\n1,AnnAsh,51,Ann,\n2,bo-b,52,,\n3,b,53,,Owls\n",
            [["1"], ["2"], ["3"]],
        ),
        (
            ["owls_101_4521_99001_q_learning.py", "owls_102_4522_99002_q_learning.py"],
            "name,canvas_user_id,group_name\nAnn,4521,Owls_101\nBo,4522,Owls_102\nCy,101,\n",
            [["4521"], ["4522"]],
        ),
    ],
)
def test_the_roster_settles_whose_download_it_is_also_on_a_later_day(tmp_path, names, roster, owners):
    download = zipped(dict.fromkeys(names, SELECT_ONLY), tmp_path / "all.zip")
    for options in (["--roster", saved(tmp_path / "out", roster)], []):
        results = grade("cartpole", download, tmp_path / "out", "--jobs", 1, *options).values()
        assert [[member["id"] for member in result["members"]] for result in results] == owners
