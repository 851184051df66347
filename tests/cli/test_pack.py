"""Packing a hand-in, and who gets its grade."""

import zipfile

import pytest
from downloads import PDF, SELECT_ONLY, STARTER, write_files, zipped
from support import bellmark, grade

from graders.cli.pack import pack_folder
from graders.errors import UserError
from graders.gradebook.groups import parties
from graders.gradebook.ledger import HandIn, Roster
from graders.gradebook.rosters import Roll
from graders.intake.platforms import Origin
from graders.intake.roster import Person
from reports.model import Member

WORK = {"q_learning.py": SELECT_ONLY, "report.pdf": PDF}


def packed(tmp_path, files, *members, anyway=False):
    return pack_folder("cartpole", write_files(tmp_path / "work", files), list(members), None, anyway=anyway)


def test_grade_reads_a_packed_hand_in_and_its_members(tmp_path):
    files = WORK | {
        "q_learning.py": f"from parts import bins\n{SELECT_ONLY}",
        "parts/bins.py": "EDGES = open('edges.txt').read()",
        "edges.txt": "0",
        "q_learning_old.py": SELECT_ONLY + "# before\n",
        "plots.py": "import seaborn",
        "old.zip": "",
    }
    folder = write_files(tmp_path / "work", files)
    printed = bellmark("pack", "cartpole", "--member", "1002=Björn Birch", "--member", "ada@example.edu", cwd=folder)
    assert "Left out: old.zip, q_learning_old.py\n" in printed
    hand_in = tmp_path / "cartpole-1002+ada-example-edu.zip"
    zipped({f"alderada_1001_77_{hand_in.name}": hand_in.read_bytes()}, tmp_path / "canvas.zip")
    write_files(tmp_path, {"roster.csv": "id,name,email\n1001,Ada,ada@example.edu\n1002,Björn,bjorn@example.edu\n"})
    options = ("--roster", tmp_path / "roster.csv", "--jobs", 1)
    [result] = grade("cartpole", tmp_path / "canvas.zip", tmp_path / "out", *options).values()
    assert (result["score"], result["flags"], result["notes"]) == (10, [], [])
    assert [member["id"] for member in result["members"]] == ["1002", "1001"]
    assert [file.read_bytes() for file in tmp_path.glob("out/staff/files/*.pdf")] == [PDF]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"QLearning.py": SELECT_ONLY, "report.pdf": PDF}, "q_learning.py is missing"),
        (WORK | {"q_learning.py": STARTER.replace("\n", "\r\n")}, "the starter, unchanged"),
        (WORK | {"q_learning.py": "x = 1\nreturn x\n"}, "q_learning.py, line 2: Python cannot read"),
        (
            WORK | {"q_learning.py": "from bins import GAMMA", "bins.py": "\nimport torch\nGAMMA = torch.ones(1)"},
            "bins.py, line 2: The module 'torch' is not available",
        ),
        (WORK | {"q_learning.py": "from bins import GAMMA"}, "'bins' is not available"),
        (WORK | {"q_learning.py": f"{SELECT_ONLY}\ndef select(q, state):\n    import torch"}, "'torch' is not"),
        (WORK | {"q_learning.py": "#" * 2**21}, "the limit for a source file"),
        (WORK | {"q_learning.py": "import bins", "bins.py": "#" * 2**21}, "bins.py is too large"),
        ({"q_learning.py": SELECT_ONLY}, "no written report"),
        (WORK | {"report.pdf": "My report"}, "report.pdf is not a PDF"),
        (WORK | {f"{n}.pdf": PDF for n in range(30)}, "at most 30 documents"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_wrong_is_named_and_can_be_handed_in_anyway(tmp_path, capsys, files, words):
    assert not packed(tmp_path, files)
    assert words in capsys.readouterr().out
    assert not list(tmp_path.glob("*.zip"))
    assert packed(tmp_path, files, anyway=True)
    assert (tmp_path / "cartpole-hand-in.zip").exists()


def test_an_import_that_grading_never_needs_is_accepted(tmp_path):
    extra = "try:\n    import numba\nexcept ImportError:\n    pass\nif __name__ == '__main__':\n    import matplotlib\n"
    extra += "import seaborn, torch\nseaborn.set_theme()\ninput()\n"
    assert packed(tmp_path, WORK | {"q_learning.py": SELECT_ONLY + extra})


def test_what_was_typed_stays_text(tmp_path):
    assert packed(tmp_path, WORK, "../../x_1_2_y=<b>Å</b>", "CON:*" + "é" * 150)
    [file] = tmp_path.glob("*.zip")
    assert file.name == f"cartpole-x-1-2-y+CON-{'é' * 38}.zip"
    assert "../../x_1_2_y=<b>Å</b>\n" in zipfile.ZipFile(file).read("bellmark.members").decode()


@pytest.mark.parametrize("members", [["=Ada"], ["1001,1002"], ["007", "7"], ["ID=Name"], ["1=A\x1b[2J"]])
def test_a_member_that_is_unclear_is_refused(tmp_path, members):
    with pytest.raises(UserError, match=r"not one member|given twice|in place of ID"):
        packed(tmp_path, WORK, *members)


def test_pack_replaces_only_its_own_zip(tmp_path):
    assert packed(tmp_path, WORK)
    assert packed(tmp_path, WORK)
    zipped({"thesis.txt": "mine"}, tmp_path / "cartpole-hand-in.zip")
    with pytest.raises(UserError, match="not a zip that `pack` wrote"):
        packed(tmp_path, WORK)


@pytest.mark.parametrize(
    ("groups", "uploads", "expected"),
    [
        ("---", {"1": "12"}, {"12": [], "3": []}),
        ("---", {"1": "12", "2": "21"}, {"12": [], "3": []}),
        ("---", {"1": "2"}, {"12": ["members-differ"], "3": []}),
        ("---", {"1": "19"}, {"19": ["not-on-roster"], "2": [], "3": []}),
        ("---", {"1": "12", "2": ""}, {"1": ["members-unconfirmed"], "2": ["members-unconfirmed"], "3": []}),
        ("aa-", {"1": "12"}, {"12": [], "3": []}),
        ("aa-", {"1": "13"}, {"12": ["members-differ"], "3": []}),
        ("aa-", {"3": "13"}, {"1": [], "2": [], "3": ["members-differ"]}),
    ],
)
def test_named_members_share_the_grade_but_never_overrule_the_roster(groups, uploads, expected):
    roster = [Person(id, group=group.strip("-"), ids=[id]) for id, group in zip("123", groups, strict=True)]
    hand_ins = [
        HandIn(id, 1, Origin("canvas", id, declared=list(map(Member, named))), "work") for id, named in uploads.items()
    ]
    assert {
        "".join(sorted(member.id for member in party.members)): [flag.id for flag in party.flags]
        for party in parties(hand_ins, Roll([Roster("roster.csv", roster)]), [])
    } == expected


def test_the_report_is_named_first_and_what_train_wrote_stays_out(tmp_path, capsys):
    trained = dict.fromkeys(["try/learning-curve.png", "try/fine/episodes.csv", "try/edges.csv", "maze.txt"], "0")
    assert packed(tmp_path, WORK | trained | {"q_learning.py": f"{SELECT_ONLY}EDGES = 'try/edges.csv'"})
    printed = capsys.readouterr().out
    assert "Packed: report.pdf, q_learning.py, maze.txt, try/edges.csv\n" in printed
    assert "what `train` wrote in try/." in printed
