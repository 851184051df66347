"""The script around a solution: each kind of statement, at each place in the file, in the main file or a helper."""

import itertools
import random

import pytest
from support import ROOT

from graders.config.lab import built_in_labs, find_lab
from graders.config.starters import graded_names
from graders.engine.loading import load
from graders.engine.remarks import remarks
from graders.engine.student import Job, Student, Substitutions
from graders.labs.cartpole.probes import CartPoleProbes
from graders.sandbox.guest.loader import Importer
from graders.sandbox.host.isolation import strongest
from graders.sandbox.host.launcher_pool import close_launchers
from graders.submission import Submission

REFERENCE = (ROOT / "reference/cartpole/q_learning.py").read_text()
PLACES = {"top": "import random\n", "middle": "def select(", "end": "if __name__ =="}
# Each gives a note, unless its name starts with "fine".
SCRIPTS = {
    "input": "episodes = int(input('How many?'))\nprint(episodes)",
    "exit": "import sys\nsys.exit(0)",
    "quit": "raise SystemExit",
    "os-exit": "import os\nos._exit(0)",
    "raise": "results = []\nprint(max(results))",
    "arguments": "import argparse\np = argparse.ArgumentParser()\np.add_argument('out')\nargs = p.parse_args()",
    "argv": "import sys\nname = sys.argv[1]",
    "file": "history = open('C:\\\\runs\\\\history.txt').read()",
    "library": "import torch, os\nimport pandas as pd\npd.set_option('x', 1)\nos.getcwd()",
    "window": "import tkinter\ntkinter.Tk().mainloop()",
    "pygame": "import pygame\npygame.init()",
    "endless": "n = 0\nwhile True:\n    n += 1",
    "flood": "while True:\n    print('x' * 10_000)",
    "waiting": "import time\nwhile True:\n    time.sleep(1)",
    "thread": "import threading\nthreading.Thread(target=print).start()",
    "crash": "import ctypes\nctypes.string_at(0)",
    "asks-again": "while True:\n    try:\n        n = int(input())\n    except:\n        print('x' * 10_000)",
    "fine-traceback": "import traceback\ntraceback.print_stack()",
    "fine-pause": "import time\ntime.sleep(60)",
    "fine-gym": "import gymnasium\nenv = gymnasium.make('CartPole-v1', render_mode='human')\nenv.reset()",
    "fine-optional": "try:\n    import numba\nexcept ImportError:\n    numba = None\nassert numba is None",
    "fine-annotation": "class Node:\n    def copy(self) -> Node: ...",
    "fine-scipy": "from scipy.stats import norm\nfrom scipy import optimize\nassert abs(norm.cdf(0) - 0.5) < 1e-9",
    "fine-tqdm": "from tqdm.auto import tqdm\nassert sum(tqdm(range(10))) == 45",
    "fine-plot": "import matplotlib, os\nmatplotlib.use('TkAgg')\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\n"
    "plt.title('$x^2$')\nplt.savefig('a.png')\nplt.show()\nassert os.path.getsize('a.png') > 1000",
}
SLOW = "for i in range(60_000):\n    "
# Each leaves VALUE[0] at 60000, by way of a statement that runs long.
DEPENDENCIES = {
    "loop": f"VALUE = [0]\n{SLOW}VALUE[0] += 1",
    "call": "def count():\n    n = 0\n    for i in range(60_000):\n        n += 1\n    return [n]\nVALUE = count()",
    "chain": f"seen = []\n{SLOW}seen.append(i)\nsize = len(seen)\nVALUE = (size,)",
    "global": f"def bump():\n    global VALUE\n    VALUE = (i + 1,)\n{SLOW}bump()",
    "argument": "def bump(_, row):\n    row[0] += 1\ndef outer(x):\n    bump(0, row=x)\n"
    f"VALUE = [0]\n{SLOW}outer(VALUE)",
    "alias": f"VALUE = [0]\nrows = {{'a': VALUE}}\n{SLOW}row = rows.get('a'); row[0] += 1",
    "returned": f"VALUE = [0]\ndef row():\n    return VALUE\n{SLOW}row()[0] += 1",
    "method": "class Box:\n    def __init__(self, row):\n        self.row = row\n    def bump(self):\n"
    f"        self.row[0] += 1\nVALUE = [0]\nbox = Box(VALUE)\n{SLOW}box.bump()",
    "class": "class Box:\n    row = [0]\n    def bump(self):\n        self.row[0] += 1\n"
    f"VALUE = Box.row\n{SLOW}Box().bump()",
    "numpy": f"import numpy as np\nVALUE = np.zeros(1)\n{SLOW}np.add(VALUE, 1, out=VALUE)",
    "wrapped": f"def bump(row):\n    row[0] += 1\ndef timed(*rest):\n    bump(*rest)\nVALUE = [0]\n{SLOW}timed(VALUE)",
    "mapped": f"def bump(row):\n    row[0] += 1\nVALUE = [0]\n{SLOW}list(map(bump, [r for r in [VALUE]]))",
    "comprehension": "VALUE = [sum([1 for i in range(60_000)])]",
    "file": "import json\nwith open('n.json', 'w') as out:\n    json.dump([sum(1 for i in range(60_000))], out)\n"
    "VALUE = json.load(open('n.json'))",
    "then-fails": f"def main():\n    {SLOW}    VALUE[0] += 1\n    input()\nVALUE = [0]\nmain()",
}
# Endless training, beside globals that the graded functions read and it leaves alone.
TRAININGS = {
    "flat": "q = new_table()\nwhile True:\n    state = discretize((0, 0, 0, 0))\n"
    "    update(q, state, choose_action(q, state, 0.5), 1, state, False, learning_rate(1), GAMMA)",
    "main": "import numpy as np\ndef run():\n    q, seen = np.zeros((9, len(ACTIONS))), []\n    while True:\n"
    "        update(q, 0, random.choice(ACTIONS), 1, 0, False, 0.1, GAMMA)\n        seen.append(ACTIONS)\nrun()",
    "takes-a-name": "for episode in range(10**9):\n    learning_rate = 0.5",
    "same-variable": "for i in range(3):\n    GAMMA = 0.999 + 0 * i\nfor i in range(10**9):\n    pass",
}


@pytest.fixture(scope="module", autouse=True)
def launchers():
    yield
    close_launchers()


def with_script(script, place, home):
    if home == "main":
        return {"q_learning.py": REFERENCE.replace(PLACES[place], f"{script}\n{PLACES[place]}")}
    main = REFERENCE.replace(PLACES[place], f"import extra\n{PLACES[place]}")
    return {"q_learning.py": main, "extra.py": script}


def loaded(sources, data=None):
    """The notes and flags of loading it in the sandbox, and a later import's learning rate and gamma."""
    job = Job(find_lab("cartpole"), Submission("one", sources, data or {}), strongest())
    outcome, job.restraints = load(job, "q_learning.py")
    assert outcome.ending == "done", outcome
    with Student(job, "state", Substitutions()) as student:
        (alpha, _), gamma = student.shared(CartPoleProbes).declared_constants()
    return [remark.id for remark in remarks(outcome.events, has_lost_points=False)], alpha, gamma


@pytest.mark.parametrize("kind", SCRIPTS)
def test_a_statement_that_nothing_graded_needs_costs_nothing(kind):
    combinations = list(itertools.product(PLACES, ["main", "helper"]))
    for place, home in random.Random(kind).sample(combinations, 1 if kind == "fine-plot" else 3):
        ids, alpha, gamma = loaded(with_script(SCRIPTS[kind], place, home))
        assert (alpha, gamma) == (0.5, 0.999)
        assert bool(ids) != kind.startswith("fine"), ids
        assert not {"code.needed-statement", "sandbox"} & set(ids)


@pytest.mark.parametrize(
    "script",
    [
        "GAMMA = float(input('gamma? ') or 0.75)",
        "GAMMA = float(input().strip() or '0.75')",
        "GAMMA = 0.5 if input('Short-sighted? [y/N] ').lower() == 'y' else 0.75",
        *(
            f"try:\n    GAMMA = float(input())\nexcept {caught}:\n    GAMMA = 0.75"
            for caught in ("ValueError", "Exception", "(EOFError, ValueError)")
        ),
    ],
)
def test_a_prompt_with_a_default_gets_that_default(script):
    ids, _, gamma = loaded({"q_learning.py": f"{REFERENCE}\n{script}"})
    assert (ids, gamma) == (["code.prompt"], 0.75)


@pytest.mark.parametrize("home", ["main", "helper"])
@pytest.mark.parametrize("kind", DEPENDENCIES)
def test_what_graded_code_depends_on_runs_to_its_end(kind, home):
    sources = with_script(DEPENDENCIES[kind], random.Random(kind).choice(list(PLACES)), home)
    prefix = "extra." if home == "helper" else ""
    sources["q_learning.py"] += f"\ndef learning_rate(episode):\n    return {prefix}VALUE[0]\n"
    assert loaded(sources)[1] == 60_000


@pytest.mark.parametrize("kind", TRAININGS)
def test_training_that_only_reads_the_graded_code_is_stopped(kind):
    assert loaded(with_script(TRAININGS[kind], "end", "main")) == (["code.trains-on-import"], 0.5, 0.999)


@pytest.mark.parametrize("name", built_in_labs())
def test_every_lab_loads_with_a_script_after_it(name):
    lab = find_lab(name)
    sources = {file.name: file.read_text() for file in lab.material("reference").glob("*.py")}
    sources[lab.settings.files[-1]] += "\nint(input())\n"
    outcome, restraints = load(Job(find_lab(name), Submission("one", sources), strongest()), lab.settings.files[-1])
    assert (outcome.ending, list(restraints.values())) == ("done", ["skip"])


@pytest.mark.parametrize("name", built_in_labs())
def test_a_loop_may_take_any_graded_functions_name_for_a_variable(name):
    lab = find_lab(name)
    sources = {file.name: file.read_text() for file in lab.material("reference").glob("*.py")}
    main = lab.settings.files[-1]
    plain = vars(Importer(sources, print).load(main[:-3]))
    functions = [name for name in graded_names(lab) if callable(plain.get(name))]
    sources[main] += f"\nwhile True:\n    {' = '.join(functions)} = 1.0\n"
    events = []
    module = Importer(sources, lambda kind, _: events.append(kind), graded=graded_names(lab)).load(main[:-3])
    assert all(callable(getattr(module, name)) for name in functions)
    assert events == ["trains-on-import"]


@pytest.mark.parametrize(
    ("statement", "file"),
    [
        ("import sys\nsys.path.append('utils')\nfrom rates import G", "utils/rates.py"),
        ("import sys\nsys.path.insert(0, 'C:\\\\lab\\\\Utils')\nfrom rates import G", "utils/rates.py"),
        ("from rates import G", "src/deep/rates.py"),
        ("from Rates import G", "rates.py"),
        ("from utils.Rates import G", "Utils/rates.py"),
        ("import utils.rates\nG = utils.rates.G", "utils/Rates.py"),
        ("from utils import rates\nG = rates.G", "utils/RATES.py"),
        ("import importlib\nG = importlib.import_module('rates').G", "rates.py"),
        ("exec(open('rates.py').read())", "rates.py"),
    ],
)
def test_a_helper_is_found_as_on_the_students_machine(statement, file):
    sources = {
        "q_learning.py": f"{REFERENCE}\n{statement}\nGAMMA = G\n",
        file: "G = 0.25",
        "old/versions/a/rates.py": "G = 0",
    }
    assert loaded(sources) == ([], 0.5, 0.25)


@pytest.mark.parametrize("reader", ["float(open(P).read())", "float(Path(P).read_text())", "float(np.loadtxt(P))"])
def test_a_data_file_is_found_as_on_the_students_machine(reader):
    paths = ["'data/gamma.txt'", r"'DATA\\Gamma.TXT'", r"'C:\\Users\\ada\\Data\\gamma.txt'", "'../data/gamma.txt'"]
    paths += ["'/Users/ada/lab/data/gamma.txt'", "os.path.dirname(__file__) + '/data/gamma.txt'"]
    for path in paths:
        script = f"import os, numpy as np\nfrom pathlib import Path\nP = {path}\nassert os.path.exists(P)"
        sources = {"q_learning.py": f"{REFERENCE}\n{script}\nGAMMA = {reader}\n"}
        assert loaded(sources, {"Data/gamma.txt": b"0.25"}) == ([], 0.5, 0.25)


def test_every_clock_and_id_follows_the_seed():
    clocks = ["time", "time_ns", "monotonic", "perf_counter", "perf_counter_ns", "process_time", "localtime", "ctime"]
    seeds = [f"time.{clock}()" for clock in clocks]
    seeds += ["datetime.now()", "datetime.utcnow()", "datetime.today()", "time.strftime('%S%M')", "os.times()"]
    seeds += ["os.getpid()", "uuid.uuid1()", "uuid.uuid4()", "id(object())", "hash(object())", "hash('a')"]
    seeds += ["secrets.token_hex()", "numpy.random.default_rng().random()", "random.SystemRandom().random()"]
    script = "import numpy, os, secrets, time, uuid\nfrom datetime import datetime\n"
    sources = {"q_learning.py": f"{REFERENCE}\n{script}GAMMA = random.Random(str([{', '.join(seeds)}])).random()"}
    first = loaded(sources)
    close_launchers()  # another parent has other addresses
    assert first == loaded(sources)
    assert first[0] == []


@pytest.mark.parametrize("name", ["max", "helper"])
@pytest.mark.parametrize("script", ["{} = 3", "for {} in range(2): pass"])
def test_a_script_may_take_the_name_of_anything_that_functions_only_call(name, script):
    source = f"def helper(): return max(1, 2)\ndef task(): return helper()\n{script.format(name)}"
    assert Importer({"a.py": source}, print, graded=["task"]).load("a").task() == 2


def test_a_variable_that_functions_read_keeps_a_built_in_name():
    source = "max = 7\ndef task(): return max"
    assert Importer({"a.py": source}, print, graded=["task"]).load("a").task() == 7


@pytest.mark.parametrize("change", ["GAMMA = 0.1", "globals().update(GAMMA=0.1)"])
def test_an_experiment_that_is_cut_short_leaves_the_settings_as_declared(change):
    source = f"GAMMA = 0.9\ndef ablate():\n    global GAMMA\n    {change}\n    while True:\n        pass\nablate()"
    importer = Importer({"a.py": source}, print, graded=["GAMMA"], restraints={"a.py#2": "shorten"})
    assert importer.load("a").GAMMA == 0.9


@pytest.mark.parametrize("body", ["pass", "1 / 0"])
def test_a_sweep_over_a_setting_leaves_it_as_declared(body):
    source = f"GAMMA = 0.9\nfor seed, GAMMA in [(0, 0.1)]:\n    {body}"
    assert Importer({"a.py": source}, print, graded=["GAMMA"]).load("a").GAMMA == 0.9


def test_an_object_that_can_be_called_does_not_replace_its_class():
    source = "class Net:\n    def __call__(self): pass\nNet = Net()"
    assert isinstance(Importer({"a.py": source}, print, graded=["Net"]).load("a").Net, type)


@pytest.mark.long
@pytest.mark.parametrize(("place", "is_enabled"), [(0, False), (1, True)])
def test_gradients_that_only_a_closing_demonstration_switches_off_come_back(place, is_enabled):
    torch = pytest.importorskip("torch")
    lines = ["def update(loss): loss.backward()"]
    lines.insert(place, "import torch; torch.set_grad_enabled(False)")
    with torch.enable_grad():
        Importer({"a.py": "\n".join(lines)}, print, graded=["update"], importable=["torch"]).load("a")
        assert torch.is_grad_enabled() == is_enabled
