"""`libraries:` in lab.yaml."""

import io
import json
import os
import zipfile

import pytest
from support import bellmark, grade

from graders.config.lab import Lab
from graders.config.libraries import requirements_of
from graders.distribution.hosted.bundle import bundle
from graders.engine.fingerprints import grader_fingerprint
from graders.errors import UserError

CHECKS = '''
from graders.author import Note

def answer(student):
    """It shows what answer gives"""
    yield Note("answer", student.call("answer", returns=str))
'''


def new_lab(folder, libraries, source="def answer():\n    return ''\n"):
    (folder / "reference").mkdir(parents=True)
    checks = [{"id": "answer", "points": 100, "summary": "Any text."}]
    settings = {"title": "Libraries", "credit": "", "files": ["work.py"], "libraries": libraries, "checks": checks}
    (folder / "lab.yaml").write_text(json.dumps(settings))
    (folder / "checks.py").write_text(CHECKS)
    (folder / "reference/work.py").write_text(source)
    return folder


def install(site, name, files, *, version="1.0", requires=(), from_folder=False):
    """Lays a package out as pip does."""
    info = f"{name.replace('-', '_')}-{version}.dist-info"
    lines = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {one}" for one in requires)]
    files = {**files, f"{info}/METADATA": "\n".join(["Metadata-Version: 2.1", *lines, ""])}
    if from_folder:
        files[f"{info}/direct_url.json"] = json.dumps({"url": site.as_uri(), "dir_info": {}})
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in files)
    for path, text in files.items():
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_text(text)


def with_site(site):
    return {"env": {**os.environ, "PYTHONPATH": str(site)}}


def answer_in(result):
    check = result["checks"]["answer"]
    assert check["status"] == "passed", check["message"]
    return check["notes"][0]["text"]


LAZY_LIBRARY = """
from importlib import metadata, resources

def describe():
    import lazy_part
    data = resources.files('toolbox').joinpath('words.txt').read_text()
    return f"{lazy_part.WORD} {data} {metadata.version('tool-box')}"
"""
USES_TOOLBOX = """
import toolbox

def answer():
    try:
        import unlisted
    except ImportError as error:
        return f"{toolbox.describe()}. {error}"
"""


def test_a_library_brings_what_it_requires_and_nothing_else(tmp_path):
    site = tmp_path / "site"
    requires = ["lazy-part", "bellmark", "unlisted; extra == 'more'"]
    install(site, "tool-box", {"toolbox/__init__.py": LAZY_LIBRARY, "toolbox/words.txt": "data"}, requires=requires)
    install(site, "lazy-part", {"lazy_part.py": "WORD = 'late'"})
    install(site, "unlisted", {"unlisted.py": ""})
    lab = new_lab(tmp_path / "lab", ["toolbox"], USES_TOOLBOX)
    # Before it grades, the judge proves that the reference and Bellmark's checks are out of reach.
    result = grade(lab, lab / "reference", tmp_path / "out", "--jobs", 1, **with_site(site))["reference"]
    assert answer_in(result).startswith("late data 1.0. The module 'unlisted' is not available.")
    assert "tqdm, tool-box and environments" in answer_in(result)
    assert result["flags"] == []


@pytest.mark.parametrize("command", ["grade", "check", "calibrate", "hosted"])
def test_a_missing_library_stops_the_command_and_gives_no_score(tmp_path, command):
    lab = new_lab(tmp_path / "lab", ["not-installed-here"])
    (tmp_path / ".seed").write_text("0" * 32)
    results = tmp_path / "out/results.json"
    options = {
        "grade": [lab / "reference", "--out", results.parent],
        "check": [lab / "reference"],
        "calibrate": [],
        "hosted": [
            lab / "reference",
            "--for",
            "gradescope",
            "--out",
            results,
            "--deadline",
            99,
            "--seed-from",
            tmp_path,
        ],
    }
    said = bellmark(command, lab, *options[command], status=2, cwd=tmp_path)
    assert 'pip install "not-installed-here"' in " ".join(said.split())
    assert not results.exists()


def test_a_library_that_cannot_be_imported_stops_grading(tmp_path):
    install(tmp_path / "site", "cracked", {"cracked.py": "raise OSError('libcracked.so is gone')"})
    lab = new_lab(tmp_path / "lab", ["cracked"])
    arguments = ["grade", lab, lab / "reference", "--out", tmp_path / "out", "--jobs", 1]
    assert "libcracked.so is gone" in bellmark(*arguments, status=2, **with_site(tmp_path / "site"))


@pytest.mark.parametrize(
    ("typed", "requirement"),
    [
        ("PyTorch", "torch"),
        ("sklearn", "scikit-learn"),
        (" scikit-learn >= 1.0", "scikit-learn>=1.0"),
        ("yaml", "PyYAML"),
    ],
)
def test_a_library_goes_by_any_of_its_names(tmp_path, typed, requirement):
    assert requirements_of(Lab.at(new_lab(tmp_path, [typed]))) == [requirement]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("torch, sklearn", "one by one"),
        ("", "no name of a package"),
        ("torch<1", "but version 2"),
        ("random", "comes with Python"),
        ("bellmark", "holds the answers"),
        ("graders", "holds the answers"),
    ],
)
def test_a_bad_entry_is_named(tmp_path, typed, words):
    with pytest.raises(UserError, match=words):
        requirements_of(Lab.at(new_lab(tmp_path, [typed])))


def test_a_library_whose_folder_holds_the_lab_is_refused(tmp_path, monkeypatch):
    install(tmp_path, "course-tools", {"course_tools/__init__.py": ""})
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(UserError, match="separate folders"):
        requirements_of(Lab.at(new_lab(tmp_path / "course_tools/lab", ["course-tools"])))


def test_the_code_of_a_local_library_is_in_the_fingerprint_and_no_index_is_asked_for_it(tmp_path, monkeypatch):
    install(tmp_path / "site", "our-worlds", {"our_worlds.py": "SIZE = 1"}, from_folder=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    lab = Lab.at(new_lab(tmp_path / "lab", ["our-worlds"]))
    before = grader_fingerprint(lab, "", "", [])
    (tmp_path / "site/our_worlds.py").write_text("SIZE = 2")
    assert grader_fingerprint(lab, "", "", []) != before
    with pytest.raises(UserError, match="our-worlds @ URL"):
        requirements_of(lab)


def test_the_bundle_asks_for_a_version_that_an_index_has(tmp_path, monkeypatch):
    install(tmp_path / "site", "fast-maths", {"fast_maths.py": ""}, version="2.1+cpu")
    monkeypatch.syspath_prepend(tmp_path / "site")
    lab = Lab.at(new_lab(tmp_path / "lab", ["fast_maths"]))
    assert requirements_of(lab, pinned=True) == ["fast_maths==2.1"]
    with zipfile.ZipFile(io.BytesIO(bundle(lab, tmp_path / "new.zip", 100, None))) as archive:
        assert b"\nfast_maths" in archive.read("requirements.txt")


def test_a_clusters_worker_without_the_library_stops_grading(tmp_path, dask):
    install(tmp_path / "site", "only-here", {"only_here.py": ""})
    lab = new_lab(tmp_path / "lab", ["only-here"])
    dask.add_worker()
    arguments = ["grade", lab, lab / "reference", "--out", tmp_path / "out", "--scheduler", dask.address]
    said = " ".join(bellmark(*arguments, status=2, **with_site(tmp_path / "site")).split())
    assert "On the worker at" in said and "only-here is not installed" in said


USUAL_LINES = """
import numpy as np
import torch
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import cross_val_score
from torch import nn
from torch.utils.tensorboard import SummaryWriter

device = torch.device("cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu")
torch.set_num_threads(8)
torch.set_num_interop_threads(2)
torch.manual_seed(0)
assert torch.get_default_dtype() == torch.float32
torch.set_default_dtype(torch.float64)

def answer():
    network = nn.Sequential(nn.Conv2d(1, 4, 3), nn.Flatten(), nn.Linear(144, 300), nn.GELU(), nn.Linear(300, 2))
    network = torch.compile(network.to(device))
    optimizer = torch.optim.AdamW(network.parameters())
    with SummaryWriter("runs") as writer:
        for batch in torch.utils.data.DataLoader(torch.rand(64, 1, 8, 8), 32, shuffle=True, num_workers=2):
            choices = torch.distributions.Categorical(logits=network(batch))
            loss = choices.log_prob(choices.sample()).mean()
            loss.backward()
            optimizer.step()
            writer.add_scalar("loss", loss)
    torch.save(network.state_dict(), "weights.pt")
    network.load_state_dict(torch.load("weights.pt"))
    points = np.random.rand(20, 2)
    scores = cross_val_score(RandomForestRegressor(3, n_jobs=4), points, points[:, 0], n_jobs=-1)
    return f"{device} {torch.get_num_threads()} {loss.item()!r} {torch.seed()} {scores.sum()!r}"
"""


@pytest.mark.long
def test_students_usual_lines_do_no_harm_and_repeat_with_and_without_the_sandbox(tmp_path):
    lab = new_lab(tmp_path / "lab", ["torch", "scikit-learn"], USUAL_LINES)
    result = grade(lab, lab / "reference", tmp_path / "out", "--jobs", 1)["reference"]
    assert answer_in(result).startswith("cpu 1 ")
    assert (result["flags"], result["notes"]) == ([], [])
    assert answer_in(result) in " ".join(bellmark("check", lab, lab / "reference").split())
