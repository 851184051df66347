"""Handed-in weights: the `weights` template's check, and files as they can go wrong."""

import io
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from msgspec.structs import replace
from support import bellmark, grade

from graders.calibration.bench import Bench
from graders.calibration.variants import REFERENCE, Variant
from graders.config.lab import Lab
from graders.config.settings import Changes
from graders.distribution.scaffold.template_labs import template_lab
from graders.engine.pools import pool
from graders.sandbox.guest.learners import weights_file
from graders.sandbox.host.isolation import strongest

TEMPLATE = template_lab("weights")
LAB = Lab.at(TEMPLATE.folder, Changes(budgets={"swing-up": 2}))
GOOD = dict(np.load(TEMPLATE.material("reference") / "policy.npz"))
SHAPES = {"w1": (3, "H"), "b1": ("H",), "w2": ("H", 1), "b2": (1,)}


def saved(save=np.savez, **arrays):
    stream = io.BytesIO()
    save(stream, **arrays)
    return stream.getvalue()


def zipped(name, content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return stream.getvalue()


def header_of_a_vast_array():
    stream = io.BytesIO()
    np.lib.format.write_array_header_1_0(stream, {"descr": "<f8", "fortran_order": False, "shape": (2**50,)})
    return stream.getvalue()


BAD_FILES = {
    "is empty": lambda: b"",
    "is damaged, cut short": lambda: saved(**GOOD)[:-40],
    "or of another format": lambda: saved(np.save, arr=GOOD["w1"]),
    "Git LFS": lambda: b"version https://git-lfs.github.com/spec/v1\n",
    "unpacks to 65 MB": lambda: zipped("w1.npy", bytes(65 * 2**20)),
    "is damaged, or holds": lambda: zipped("w1.npy", header_of_a_vast_array()),
    "something other than arrays": lambda: saved(weights=GOOD),
    "arrays of numbers": lambda: zipped("notes.txt", "1"),
    "lacks w1, b1, w2, b2. It has arr_0": lambda: saved(arr_0=GOOD["w1"]),
    r"w1 in the shape \(8, 3\), and it must be \(3, H\)": lambda: saved(**GOOD | {"w1": GOOD["w1"].T}),
    r"w2 in the shape \(7, 1\), and it must be \(8, 1\)": lambda: saved(**GOOD | {"w2": GOOD["w2"][:7]}),
    "NaN or infinity in b2": lambda: saved(**GOOD | {"b2": [np.nan]}),
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_bad_file_is_named_for_what_it_is(tmp_path, words):
    file = tmp_path / "policy.npz"
    file.write_bytes(BAD_FILES[words]())
    with pytest.raises(weights_file.Unusable, match=words):
        weights_file.read(file, SHAPES)


def test_compression_single_precision_and_further_arrays_do_no_harm(tmp_path):
    file = tmp_path / "policy.npz"
    np.savez_compressed(file, generation=60, **{name: array.astype(np.float32) for name, array in GOOD.items()})
    assert np.allclose(weights_file.read(file, SHAPES)["w1"], GOOD["w1"])
    weights_file.scramble(file, 0)
    scrambled = weights_file.read(file, SHAPES)["w1"]
    assert not np.allclose(scrambled, GOOD["w1"])
    assert np.allclose(np.sort(abs(scrambled), axis=None), np.sort(abs(GOOD["w1"]), axis=None))


@pytest.fixture(scope="module")
def swing_up():
    with pool(strongest(), 1) as executor:
        bench = Bench(LAB, strongest(), executor, 1)
        yield lambda submission: bench.grade(submission, "public", ["swing-up"], "tests").checks[0]


def test_a_missing_or_damaged_file_is_the_checks_finding(swing_up):
    reference = REFERENCE.submission(LAB)
    assert swing_up(replace(reference, data={})).mistakes == ["code.missing-file"]
    damaged = swing_up(replace(reference, data={"policy.npz": b"PK"}))
    assert (damaged.points, damaged.mistakes) == (0, ["code.weights"])
    assert "policy.npz is damaged" in damaged.message


def test_weights_are_played_by_the_code_that_they_were_trained_with(swing_up):
    """This `act` fails its own check, and the weights make up for that. The textbook's would play them badly."""
    flipped = Variant("flipped", {"return MAX_TORQUE *": "return -MAX_TORQUE *"}).submission(LAB)
    weights = GOOD | {"w2": -GOOD["w2"], "b2": -GOOD["b2"]}
    result = swing_up(replace(flipped, data={"policy.npz": saved(**weights)}))
    assert result.points > 30


def test_code_may_read_the_file_itself(swing_up):
    added = "OWN = dict(np.load('policy.npz'))\nplain = act\ndef act(weights, seen):\n    return plain(OWN, seen)"
    assert swing_up(Variant("reads", add={"policy.py": added}).submission(LAB)).points > 30


@pytest.mark.long
def test_a_controller_that_needs_no_weights_earns_nothing(swing_up):
    own = {name: array.tolist() for name, array in GOOD.items()}
    added = f"plain = act\ndef act(weights, seen):\n    return plain({own}, seen)"
    result = swing_up(Variant("built in", add={"policy.py": added}).submission(LAB))
    assert (result.points, result.mistakes) == (0, ["learning.not-learnt"])
    assert "With its weights scrambled" in result.message


@pytest.mark.long
def test_the_references_script_writes_weights_that_earn_full_marks(tmp_path):
    work = tmp_path / "work"
    work.mkdir()
    shutil.copy(TEMPLATE.material("reference") / "policy.py", work)
    subprocess.run([sys.executable, "policy.py"], cwd=work, check=True, capture_output=True)
    bellmark("pack", TEMPLATE.folder, work, "--member", "1=Ada", "--anyway", cwd=tmp_path)
    [packed] = [*tmp_path.rglob("*.zip")]
    [result] = grade(TEMPLATE.folder, packed, tmp_path / "out", "--jobs", 1).values()
    assert result["score"] == 100


TORCH_LAB = {
    "lab.yaml": """
title: Weights of PyTorch
credit: Bellmark's tests
files: [policy.py]
weights: [model.pt]
libraries: [torch]
checks:
  - id: balance
    points: 100
    summary: A test.
    learning:
      {measure: return, unit: steps, budget: 2, budget_unit: episodes, runs: {pilot: 4, most: 4},
       thresholds: [{value: 30, share: 0}, {value: 60, share: 1}]}
""",
    "checks.py": """
from graders.author.learners import FinalReturn, Weights, World, learning_check

def load(code, env, weights):
    network = code.make_network()
    network.load_state_dict(weights)
    return network

def act(network, observation):
    import torch
    return network(torch.as_tensor(observation)).argmax()

balance = learning_check("it balances", World("CartPole-v1", max_steps=60), Weights("model.pt", load), FinalReturn(act))
""",
    "reference/policy.py": "import torch\n\ndef make_network():\n    return torch.nn.Linear(4, 2, bias=False)\n",
}


@pytest.mark.long
def test_pytorchs_files(tmp_path):
    torch = pytest.importorskip("torch")
    for name, text in TORCH_LAB.items():
        (tmp_path / "lab" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "lab" / name).write_text(text)
    handed_in = {
        "good": {"weight": torch.tensor([[0.0, 0, -1, -1], [0, 0, 1, 1]])},
        "other-shape": {"weight": torch.zeros(3, 4)},
        "whole-model": torch.nn.Linear(4, 2),
    }
    for name, content in handed_in.items():
        shutil.copytree(tmp_path / "lab/reference", tmp_path / "class" / name)
        torch.save(content, tmp_path / "class" / name / "model.pt")
    results = grade(tmp_path / "lab", tmp_path / "class", tmp_path / "out", "--jobs", 1)
    checks = {name: result["checks"]["balance"] for name, result in results.items()}
    assert checks["good"]["points"] == 100
    assert checks["other-shape"]["mistakes"] == ["code.weights"]
    assert "size mismatch for weight" in checks["other-shape"]["message"]
    assert "torch.save(model.state_dict(), 'model.pt')" in checks["whole-model"]["message"]
