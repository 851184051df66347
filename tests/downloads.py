"""Sample downloads and gradebooks, as the platforms make them. Everyone in them is made up."""

import csv
import io
import tarfile
import zipfile

from support import ROOT

REFERENCE = (ROOT / "reference/cartpole/q_learning.py").read_text()
STARTER = (ROOT / "starter/cartpole/q_learning.py").read_text()
# Earns 10 points, for select, and needs no training.
SELECT_ONLY = STARTER.replace("return 0  # TODO", "return max(ACTIONS, key=lambda action: q[state][action])")
WRONG_UPDATE = REFERENCE.replace("(target - q[state][action])", "target")
PDF = b"%PDF-1.4\n% a sample report\n"


def zipped(files, file=None):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    if file:
        file.write_bytes(stream.getvalue())
    return file or stream.getvalue()


def zip_link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o120777 << 16
    return entry


def tarred(files, links=()):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
        for name in links:
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = tarfile.SYMTYPE, "elsewhere"
            archive.addfile(entry)
    return stream.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read_rows(file, separator=","):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=separator))


CANVAS_GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 5 (501),Lab 6 (502),Current Score
,,,,,Manual Posting,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Alder, Ada",1001,s1,ada@example.edu,A,9.00,,90.00
"Birch, Björn",1002,s2,bjorn@example.edu,A,EX,,
"Cedar, Cleo",1003,s3,cleo@example.edu,A,7.50,,75.00
"Dogwood, Dev",1004,s4,dev@example.edu,B,8.00,,80.00
"Elm, Eli",1005,s5,eli@example.edu,B,6.00,,60.00
"Fir, Fay",1006,s6,fay@example.edu,B,,,
"Ginkgo, Gus",1007,s7,gus@example.edu,B,5.00,,50.00
"Student, Test",1099,,0f3a,A,,,
"""


def canvas_week(folder):
    bundle = {
        "lab 6/Q_Learning (1).py": WRONG_UPDATE.replace("\n", "\r\n").encode("cp1252"),
        "lab 6/starter/q_learning.py": STARTER,
        "lab 6/report.pdf": PDF,
        "lab 6/venv/pyvenv.cfg": "",
        "lab 6/venv/lib/q_learning.py": "raise SystemExit",
        zip_link("lab 6/venv/bin/python"): "python3",
        "__MACOSX/lab 6/._Q_Learning (1).py": b"\0\5\26\7",
    }
    files = {
        "alderada_1001_70001_q_learning-2.py": REFERENCE.encode("utf-8-sig"),
        "alderada_1001_70002_2026_report.pdf": PDF,
        "birchbjörn_LATE_1002_70003_lab6.zip": zipped(bundle),
        "cedarcleo_1003_70004_lab6.ipynb": "{}",
        "dogwooddev_1004_70005_q_learning.py": STARTER.replace("return 0  # TODO", "return 1  # a draft"),
        "dogwooddev_1004_70006_q_learning-1.py": SELECT_ONLY,
        "elmeli_1005_70007_work.tar.gz": tarred({"./work/src/q_learning.py": SELECT_ONLY}),
        "ginkgogus_1007_70008_lab.zip": zipped({"../q_learning.py": REFERENCE}),
    }
    zipped(files, folder / "submissions.zip")
    write_files(folder, {"gradebook.csv": CANVAS_GRADEBOOK, "times.csv": "id,submitted\n1002,2026-03-15 09:30\n"})


MOODLE_WORKSHEET = """\
\ufeffIdentifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","Ada Alder",ada@example.edu,Submitted,"Team Red",,50.00,Yes,"Saturday, 14 March 2026, 12:10 AM",-,
"Participant 12","Björn Birch",bjorn@example.edu,Submitted,"Team Red",,50.00,Yes,"Saturday, 14 March 2026, 12:10 AM",-,
"Participant 13","Cleo Cedar",cleo@example.edu,Submitted,"Team Green",,50.00,Yes,"Monday, 16 March 2026, 9:00 AM",-,
"Participant 14","Dev Dogwood",dev@example.edu,Submitted,"Team Blue",,50.00,Yes,"Saturday, 14 March 2026, 2:00 PM",-,
"Participant 15","Eli Elm",eli@example.edu,"No submission","Team Grey",,50.00,Yes,-,-,
"""


def moodle_week(folder):
    # Each team's id is also the id of a participant in another team.
    files = {
        "Team Red_15_assignsubmission_file/q_learning.py": REFERENCE,
        "Team Red_15_assignsubmission_file/report.pdf": PDF,
        "Team Green_11_assignsubmission_file/lab6.zip": zipped({"lab6/QLearning.py": SELECT_ONLY}),
        "Team Blue_12_assignsubmission_file_/code/q_learning.py": SELECT_ONLY + "# blue\n",
    }
    zipped(files, folder / "submissions.zip")
    write_files(folder, {"worksheet.csv": MOODLE_WORKSHEET})
