"""What it costs to grade a class of notebooks, against the same class as .py files. Their scores must be the same."""

import ast
import base64
import json
import tempfile
from pathlib import Path
from random import Random

from nbformat import v4

from benchmarks.timing import class_of, grading

SETUP = "!pip install -q gymnasium\n%matplotlib inline\nfrom IPython.display import clear_output"
PICTURES = 10  # of 100 kB each


def as_notebook(source: str) -> str:
    lines = source.split("\n")
    ends = [node.end_lineno for node in ast.parse(source).body]
    cells = [v4.new_code_cell(SETUP)]
    for start, end in zip([0, *ends], ends, strict=False):
        cells += [v4.new_markdown_cell("Some words."), v4.new_code_cell("\n".join(["%%time", *lines[start:end]]))]
    picture = {"image/png": base64.b64encode(Random(0).randbytes(75_000)).decode()}
    cells[-1].outputs = [v4.new_output("display_data", picture)] * PICTURES
    return v4.writes(v4.new_notebook(cells=cells))


def scores_in(out: Path) -> dict[str, float]:
    return {one["id"]: one["score"] for one in json.loads((out / "results.json").read_text())["submissions"]}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        class_of(root / "py", "numpy-*")
        for file in root.glob("py/*/q_learning.py"):
            folder = root / "ipynb" / file.parent.name
            folder.mkdir(parents=True)
            (folder / "Copy of lab.ipynb").write_text(as_notebook(file.read_text()))
        grading("cartpole", root / "py/numpy-good-1", "--jobs", 1)  # so that neither pays for compiling the twin
        costs = {
            kind: grading("cartpole", root / kind, "--jobs", 1, out=root / f"{kind}-out") for kind in ("py", "ipynb")
        }
        plain = scores_in(root / "py-out")
        same = sum(plain[id] == score for id, score in scores_in(root / "ipynb-out").items())
    for kind, cost in costs.items():
        print(f"{len(plain)} submissions as .{kind}: {cost.cpu:.1f} CPU-seconds")
    print(f"{costs['ipynb'].cpu / costs['py'].cpu:.2f}× the time, and {same} of {len(plain)} scores are the same")


if __name__ == "__main__":
    main()
