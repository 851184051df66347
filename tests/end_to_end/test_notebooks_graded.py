"""A notebook, from `start` through a real kernel and `pack` to its grade."""

import json
import zipfile

import nbformat
import pytest
from downloads import PDF, SELECT_ONLY, STARTER, write_files
from jupyter_client import KernelManager
from nbclient import NotebookClient
from notebooks import EXPORTS, NOISE, cells_of, handed_in, notebook, reference, solution_cells
from support import bellmark, grade, rule_results

from graders.cli.pack import pack_folder
from graders.config.lab import built_in_labs, find_lab
from graders.gradebook.ledger import Ledger
from graders.intake.files import is_untouched
from graders.interactive.kernel_check import RunCell, submission_of
from graders.interactive.starter_notebook import UNANSWERED, starter_notebook
from graders.storage import load

RIGHT_SELECT = "def select(q, state):\n    return max(ACTIONS, key=lambda action: q[state][action])"
CRASHING_UPDATE = (
    "%%time\ndef update(q, state, action, reward, next_state, terminated, alpha, gamma):\n    q[state][7] = 1"
)


class Given:
    """Stands in for a Variant."""

    def __init__(self, files):
        self.files = files

    def submission(self, lab):
        return handed_in(lab.address, self.files)


def run_in_kernel(document, folder):
    """Nothing is saved, as on Colab. Returns every output."""
    manager = KernelManager(transport="ipc", ip=str(folder / ".kernel"))
    client = NotebookClient(document, manager, timeout=600, allow_errors=True)
    client.execute(cwd=str(folder), cleanup_kc=True)
    return [output for cell in document.cells for output in cell.get("outputs", [])]


def assert_frame_fits_and_its_links_stay_inside(browser, frame, folder):
    (folder / "output.html").write_text(f'<meta charset="utf-8">{frame}<div style="height: 200vh"></div>', "utf-8")
    with browser.new_page() as page:
        page.goto((folder / "output.html").as_uri())
        page.wait_for_function("document.querySelector('iframe').style.height !== '600px'")
        inside = page.main_frame.child_frames[0]
        inside.click("a[href^='#']")
        page.wait_for_function("scrollY > 0")
        assert inside.url == "about:srcdoc"
        assert "IndexError" in inside.inner_text("body")


@pytest.mark.parametrize("lab", built_in_labs())
def test_a_starter_notebook_is_valid_and_untouched(lab):
    text = starter_notebook(find_lab(lab), lab)
    nbformat.validate(nbformat.reads(text, 4))
    submission = handed_in(lab, {"a.ipynb": text})
    assert (submission.missing, submission.flags, submission.notes) == ({}, [], [])
    assert all(is_untouched(find_lab(lab), name, source) for name, source in submission.sources.items())
    code = [cell.source for cell in nbformat.reads(text, 4).cells if cell.cell_type == "code"]
    assert not any(cell.startswith("# TODO") for cell in code)


@pytest.mark.parametrize("lab", [pytest.param(lab, marks=pytest.mark.long) for lab in built_in_labs()])
def test_the_reference_passes_every_rule_as_a_messy_notebook(lab):
    text = notebook(*NOISE, *(f"%%capture\n{cell}" for cell in solution_cells(lab)), *NOISE)
    results = rule_results(find_lab(lab), Given({"Copy of lab.ipynb": text}))
    assert {id: result.message for id, result in results.items() if result.status != "passed"} == {}


@pytest.mark.parametrize("form", ["cells", "export", "beside"])
def test_an_unreadable_cell_costs_only_its_own_checks(form):
    sources = reference("rocket")
    tutorial = sources.pop("tutorial_controller.py").replace("def tick(self, current_time):", "def tick(self)")
    own_file = {"state_and_reward.py": sources.pop("state_and_reward.py")} if form == "beside" else {}
    cells = [*cells_of(*sources.values()), tutorial]
    files = {"a.py": EXPORTS["vs-code"](cells)} if form == "export" else {"a.ipynb": notebook(*cells)}
    results = rule_results(find_lab("rocket"), Given(files | own_file))
    [finding] = results.pop("tutorial").findings
    assert (finding.mistake, finding.trace[-1].code) == ("code.syntax", "def tick(self)")
    assert {result.status for result in results.values()} == {"passed"}


@pytest.mark.parametrize("path", ["q_learning.py", "old/q_learning.py"])
@pytest.mark.parametrize("has_work", [True, False])
def test_check_takes_the_kernels_work_before_a_file_beside_it(tmp_path, path, has_work):
    write_files(tmp_path, {path: STARTER.replace("return 0  # TODO", "return OLDER_WORK")})
    cells = [*cells_of(STARTER), RIGHT_SELECT if has_work else "1 + 1"]
    history = [RunCell(run, text, failed=False) for run, text in enumerate(cells, 1)]
    source = submission_of(find_lab("cartpole"), history, tmp_path).sources["q_learning.py"]
    assert (RIGHT_SELECT in source, "OLDER_WORK" in source) == (has_work, not has_work)


def test_a_notebook_from_start_to_its_grade(tmp_path, browser):
    folder = tmp_path / "work"
    bellmark("start", "cartpole", folder, "--notebook")
    file = folder / "cartpole.ipynb"
    document = nbformat.read(file, 4)
    check = next(cell for cell in document.cells if cell.source.startswith("%check"))
    check.source += " --only select --only update"
    typed = ["def select(q, state:\n    return 1", RIGHT_SELECT, CRASHING_UPDATE, "%check"]
    at = document.cells.index(check)
    document.cells[at:at] = map(nbformat.v4.new_code_cell, typed)
    outputs = run_in_kernel(document, folder)
    assert any("Write it as %check LAB" in output.get("text", "") for output in outputs)
    [shown] = [output.data for output in check.outputs]
    assert "select: passed, 10 / 10" in shown["text/plain"]
    assert f"In [{document.cells[at + 2].execution_count}], line 3, in update" in shown["text/plain"]
    assert "SyntaxError" not in shown["text/plain"]
    assert_frame_fits_and_its_links_stay_inside(browser, shown["text/html"], tmp_path)

    assert not pack_folder("cartpole", folder, [], None, anyway=False)  # the saved file is still the starter
    del document.cells[at]
    check.outputs[0].data["text/plain"] *= 10_000  # past what other texts may have
    file.write_text(nbformat.writes(document).replace(UNANSWERED, "Because."), encoding="utf-8")
    assert pack_folder("cartpole", folder, [], tmp_path / "in.zip", anyway=False)
    [result] = grade("cartpole", tmp_path / "in.zip", tmp_path / "out", "--jobs", 1).values()
    assert (result["score"], result["flags"]) == (10, [])
    place = result["checks"]["update"]["findings"][0]["trace"][-1]
    assert (place["file"], place["cell"], place["line"]) == ("cartpole.ipynb", at + 2, 3)
    [page] = tmp_path.glob("out/staff/*.html")
    assert f"cell {at + 2}" in page.read_text() and "%%time" in page.read_text()
    [kept] = tmp_path.glob("out/staff/files/*.txt")
    assert json.loads(kept.read_bytes()) == json.loads(file.read_bytes())


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.ipynb": notebook(*cells_of(SELECT_ONLY))[:-9]}, "a.ipynb cannot be read as a notebook"),
        ({"a.ipynb": notebook(RIGHT_SELECT), "b.ipynb": notebook(*solution_cells("cartpole"))}, "Keep only the one"),
        ({"a.ipynb": notebook(RIGHT_SELECT, *cells_of(STARTER))}, "select is defined more than once"),
        ({"a.ipynb": notebook("ACTIONS = 0, 1", "def select(q, state)\n    return 1")}, "a.ipynb, cell 2, line 1"),
        ({"a.ipynb": starter_notebook(find_lab("cartpole"), "x"), "q_learning.py": SELECT_ONLY}, "no written report"),
    ],
)
def test_pack_says_what_is_wrong_with_a_notebook(tmp_path, capsys, files, words):
    assert not pack_folder("cartpole", write_files(tmp_path / "work", files), [], None, anyway=False)
    assert words in capsys.readouterr().out


def test_pack_takes_a_notebooks_helpers_and_data(tmp_path):
    cells = ["from parts import bins", "open('edges.txt').read()", *cells_of(SELECT_ONLY)]
    files = {"a.ipynb": notebook(*cells), "parts/bins.py": "", "edges.txt": "0", "q_learning.py": STARTER}
    assert pack_folder("cartpole", write_files(tmp_path / "work", files), [], tmp_path / "in.zip", anyway=False)
    assert set(zipfile.ZipFile(tmp_path / "in.zip").namelist()) == {*files, "bellmark.members"}


@pytest.mark.parametrize("first_cell", ["import math", "!pip install gym"])
def test_pack_takes_an_export_under_any_name(tmp_path, first_cell):
    files = {"lab6.py": EXPORTS["colab"]([first_cell, *cells_of(SELECT_ONLY)]), "report.pdf": PDF}
    assert pack_folder("cartpole", write_files(tmp_path / "work", files), [], tmp_path / "in.zip", anyway=False)
    assert set(zipfile.ZipFile(tmp_path / "in.zip").namelist()) == {*files, "bellmark.members"}


@pytest.mark.long
def test_a_large_notebook_that_a_stored_class_did_not_keep_is_no_new_work(tmp_path):
    files = {"ann/q_learning.py": SELECT_ONLY, "ann/report.ipynb": notebook("import q_learning", output="x" * 2**21)}
    download = write_files(tmp_path / "all", files)
    grade("cartpole", download, tmp_path / "out", "--jobs", 1)
    store = tmp_path / "out/store/class.json"
    stored = json.loads(store.read_text())
    del stored["content"]["hand_ins"][0]["documents"]  # as Bellmark 0.1.0 left it
    store.write_text(json.dumps(stored))
    [before] = load(store, Ledger).hand_ins
    grade("cartpole", download, tmp_path / "out", "--jobs", 1)
    [after] = load(store, Ledger).hand_ins
    assert (after.content, list(after.documents)) == (before.content, ["report.ipynb"])
