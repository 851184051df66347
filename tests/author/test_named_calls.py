"""Calls to any shape of student code: files in folders, classes, their state, arrays and tensors."""

import itertools
import json
import re

import numpy as np
import pytest
from msgspec import msgpack
from support import rule_results

from graders.author import Array, Fault, Instance, Student, Tensor, tensor
from graders.calibration.variants import REFERENCE, Variant
from graders.config.lab import find_lab
from graders.config.stand_ins import private_names
from graders.config.starters import starter
from graders.engine import answers
from graders.engine.arguments import LabError
from graders.engine.student import Job, Substitutions
from graders.errors import UserError
from graders.sandbox.guest.answers import PackedArray, as_data
from graders.sandbox.guest.console import Stopped
from graders.sandbox.host.isolation import strongest

RULES = """\
import numpy as np


def update(estimate, target, rate):
    # BEGIN SOLUTION
    return np.add(estimate, rate * _error(estimate, target))
    # STARTER: return estimate
    # END SOLUTION


# BEGIN SOLUTION
def _error(estimate, target):
    return target - estimate
# END SOLUTION
"""
AGENT = """\
import numpy as np

from learners.rules import update


class Counter:
    RATE = 0.5

    def __init__(self, size, *, start=0.0):
        self.q = np.full(size, start)
        self.steps = 0

    def learn(self, action, reward):
        self.steps += 1


class Agent(Counter):
    def learn(self, action, reward):
        # BEGIN SOLUTION
        super().learn(action, reward)
        self.q[action] = update(self.q[action], reward, self._rate())

    SHARE = 1

    def _rate(self):
        return self.RATE * self.SHARE
        # STARTER: pass
        # END SOLUTION


def train(agent, rewards):
    # BEGIN SOLUTION
    for reward in rewards:
        agent.learn(0, reward)
    return agent.q, agent.steps
    # STARTER: return None
    # END SOLUTION


def echo(value):
    return value
"""
CHECKS = '''\
import numpy as np

from graders.author import Array, Failure, Formula, Property

UPDATE = Formula(
    Property([np.array([1.0, 2.0]), np.array([0.0, 8.0])]),
    lambda old: old + 0.25 * (4 - old),
    mistakes={"update.adds": lambda old: old + 1},
)


def update(student):
    """update"""
    return UPDATE.check_each(student, "update", lambda old: student.call("update", old, 4, 0.25, returns=Array(2)))


def learn(student):
    """learn"""
    agent = student.new("Agent", 2, start=1.0)
    agent.set("q", np.array([2.0, 6.0]))
    agent.call("learn", 1, reward=2)
    if agent.get("q", Array(2)).tolist() != [2, 4]:
        raise Failure("Not halfway.")


def train(student):
    """train"""
    q, steps = student.call("main.py:train", student.new("Agent", 2), [4, 4], returns=(Array(None), int))
    if (q.tolist(), steps) != ([3, 0], 2):
        raise Failure("Not trained.")
'''
WRONG_UPDATE = {"rate * _error(estimate, target)": "rate * target"}
WRONG_LEARN = {"self.q[action] = update(": "self.q[action] += update("}


def make_lab(folder, **settings):
    checks = [
        {"id": "update", "points": 30, "summary": "", "textbook": ["update"]},
        {"id": "learn", "points": 30, "summary": "", "textbook": ["Agent.learn"], "needs": ["update"]},
        {"id": "train", "points": 40, "summary": "", "textbook": ["train"], "needs": ["learn"]},
    ]
    settings |= {"title": "", "credit": "", "files": ["learners/rules.py", "main.py"], "checks": checks}
    files = {
        "lab.yaml": json.dumps(settings),
        "checks.py": CHECKS,
        "mistakes.yaml": "update.adds: {name: Adds, why: It adds.}",
        "reference/learners/__init__.py": "",
        "reference/learners/rules.py": RULES,
        "reference/main.py": AGENT,
        "reference/notes/private.py": "ANSWER = 1",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "reference/weights.pt").write_bytes(b"\x80\xff")
    return find_lab(str(folder))


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return make_lab(tmp_path_factory.mktemp("shapes"))


def student_of(lab, added=""):
    submission = Variant("one", add={"main.py": added}).submission(lab)
    return Student(Job(lab, submission, strongest()), "train", Substitutions())


def test_the_starter_has_the_labs_folders_and_no_solution(lab):
    files = starter(lab)
    assert sorted(files) == ["learners/__init__.py", "learners/rules.py", "main.py"]
    assert "_rate" not in files["main.py"] and "_error" not in files["learners/rules.py"]
    assert private_names(lab) == {"update", "Agent.learn", "train"}  # the shared textbook's update does not fit


def test_the_reference_passes_and_the_starter_is_not_started(lab):
    assert [result.status for result in rule_results(lab, REFERENCE).values()] == ["passed"] * 3
    blank = rule_results(lab, Variant("starter", add=starter(lab)))
    assert [result.mistakes for result in blank.values()] == [["code.stub"]] * 3


@pytest.mark.parametrize(("wrong_update", "wrong_learn"), [(True, False), (False, True), (True, True)])
def test_each_mistake_costs_once_and_is_pointed_at(lab, wrong_update, wrong_learn):
    edits = (WRONG_UPDATE if wrong_update else {}) | (WRONG_LEARN if wrong_learn else {})
    # The stand-ins must bring their own helpers, since the student's of the same names may mean something else.
    added = {"main.py": "Agent._rate = lambda self: 0.9"} if wrong_learn else {}
    results = rule_results(lab, Variant("wrong", edits, added))
    assert [result.points for result in results.values()] == [30 * (not wrong_update), 30 * (not wrong_learn), 40]
    if wrong_update:
        assert results["update"].mistakes == ["update.adds"]
        assert "entry [0] should be 1.75. Yours is 2." in results["update"].message
    if wrong_learn:
        place = results["learn"].findings[0].trace[0]
        assert (place.file, place.line, place.function) == ("main.py", 18, "Agent.learn")


@pytest.mark.parametrize(
    ("added", "mistakes", "line"),
    [
        ("class Agent(Counter):\n    def learn(self, action, reward):\n        pass", ["code.stub"], "def learn"),
        ("def mine(self, action, reward):\n    self.q[action] = 0\nAgent.learn = mine", [], "def mine"),
        ("class Base(Counter):\n  def learn(self, action, reward): self.q[0] = 1\nclass Agent(Base): ...", [], "def l"),
        ("class Agent(Counter):\n    def learn(self, action, reward):\n        del self.q", ["code.answer"], "def l"),
        (
            "class Agent(Counter):\n    def learn(self, action, reward):\n        self.q = [[1]]",
            ["code.shape"],
            "def l",
        ),
        ("class Agent(Counter):\n    def learn(self):\n        self.q[0] = 1", ["code.exception"], "def learn(self)"),
    ],
)
def test_a_method_is_found_however_it_was_written(lab, added, mistakes, line):
    results = rule_results(lab, Variant("own", add={"main.py": added}))
    assert results["learn"].points == 0 and results["learn"].mistakes == mistakes
    assert results["learn"].findings[0].trace[-1].code.startswith(line)
    assert results["train"].points == (0 if mistakes == ["code.stub"] else 40)


def test_a_stand_in_may_call_a_function_of_its_own_name(tmp_path):
    lab = make_lab(tmp_path)
    for file in [*tmp_path.rglob("*.py"), tmp_path / "lab.yaml"]:
        file.write_text(re.sub(r'(\.|call\("|    def )learn\b', r"\1update", file.read_text()))
    results = rule_results(find_lab(str(lab.folder)), Variant("wrong", WRONG_LEARN))
    assert [result.points for result in results.values()] == [30, 0, 40]
    assert results["learn"].findings[0].trace[0].function == "Agent.update"


BUFFERED = """
class Agent(Counter):
    def __init__(self, size, *, start=0.0):
        super().__init__(size, start=start)
        self.waiting = []

    def best(self):
        return self.q.argmax()

    def learn(self, action, reward):
        # BEGIN SOLUTION
        self.steps += 1
        self.waiting.append(reward)
        self.q[action] = update(self.q[action], self.waiting.pop(0), self.RATE)
        # STARTER: pass
        # END SOLUTION
"""
OWN_STATE = """
class Agent(Counter):
    def __init__(self, size, *, start=0.0):
        super().__init__(size, start=start)
        {}

    def learn(self, action, reward):
        self.q[0] = 9
"""


@pytest.fixture(scope="module")
def buffered(tmp_path_factory):
    lab = make_lab(tmp_path_factory.mktemp("buffered"))
    (lab.folder / "reference/main.py").write_text(AGENT + BUFFERED)
    return lab


@pytest.mark.parametrize(
    "state",
    ["self.memory = []", "self.waiting = __import__('collections').deque()", "self.waiting = None"],
)
def test_a_stand_in_brings_the_attributes_that_only_it_uses(buffered, state):
    wrong = OWN_STATE.format(state)
    results = rule_results(buffered, Variant("own", add={"main.py": wrong}))
    assert [result.points for result in results.values()] == [30, 0, 40]


def test_a_stand_in_that_does_not_fit_holds_the_grade(buffered):
    with pytest.raises(UserError, match=r"stand-in for Agent\.learn does not fit(?s:.*)no attribute 'q'"):
        rule_results(buffered, Variant("own", add={"main.py": OWN_STATE.format("del self.q")}))


def test_a_misspelt_stand_in_shows_when_the_reference_is_graded(tmp_path):
    lab = make_lab(tmp_path)
    lab.check("learn").textbook[:] = ["Agent.lern"]
    with pytest.raises(UserError, match=r"Agent\.lern under `textbook:`"):
        rule_results(lab, REFERENCE)


def test_kept_objects_show_what_calls_did_to_them(lab):
    with student_of(lab, "def echo(value):\n    value['q'][0] += 1\n    return value['q']") as student:
        table = student.keep(np.zeros(2))
        same = student.call("echo", {"q": table}, returns=Instance)
        assert table.read(Array(2)).tolist() == same.call("copy", returns=list[float]) == [1, 0]
        assert student.constant("Agent.RATE", float) == 0.5
        student.restart()
        with pytest.raises(LabError, match="before a restart"):
            table.read(Array(2))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda student: student.new("Agnet", 2),
        lambda student: student.new("Agent"),
        lambda student: student.new("Agent", 2, first=1),
        lambda student: student.new("Agent", 2).call("lern", 0, 1),
        lambda student: student.new("Agent", 2).call("learn", 0),
        lambda student: student.new("Agent", 2).call("learn", 0, 1, action=0),
        lambda student: student.call("learners/rules.py:train", None, []),
        lambda student: student.call("echo", make_lab),
    ],
)
def test_a_call_that_does_not_fit_the_starter_is_the_labs_error(lab, misuse):
    with student_of(lab) as student, pytest.raises(LabError):
        misuse(student)


def test_tensors_go_both_ways_with_their_gradients(tmp_path):
    with student_of(
        make_lab(tmp_path, libraries=["torch"]), "def echo(value):\n    return (value**2).sum()"
    ) as student:
        values = student.keep(tensor([1.0, 3.0], requires_grad=True))
        loss = student.call("echo", values, returns=Instance)
        loss.call("backward")
        assert loss.read(float) == 10 and values.get("grad", Tensor(2)).tolist() == [2, 6]
        with pytest.raises(Fault, match="does not require grad"):
            student.call("echo", tensor([1.0]), returns=Instance).call("backward")
        with pytest.raises(Fault, match=r"where a tensor of shape \(\) is expected"):
            student.call("echo", np.ones(2), returns=Tensor())


def received(value, kind):
    return answers.converted(answers.unpacked(msgpack.decode(msgpack.encode(as_data(value, "f")))), kind, "f gave")


FORMS = [
    np.ndarray.tolist,
    np.float32,
    np.float16,
    np.uint8,
    np.asfortranarray,
    list,
    lambda array: array.astype(object),
]
SHAPES = [(6,), (6, 1), (1, 6), (2, 3), (3, 2)]


def test_every_form_of_an_array_is_taken_in_its_own_shape_only():
    for form, given, wanted in itertools.product(FORMS, SHAPES, SHAPES):
        values = np.arange(6.0).reshape(given)
        if given == wanted:
            assert np.array_equal(received(form(values), Array(*wanted, dtype=int)), values)
        else:
            with pytest.raises(Fault) as raised:
                received(form(values), Array(*wanted))
            assert raised.value.kind == "shape" and str(given) in raised.value.message
            assert str(wanted) in raised.value.message


@pytest.mark.parametrize(
    ("value", "kind", "words"),
    [
        ([[1, 2], [3]], Array(2, 2), "rows differ"),
        (["1", "2"], Array(2), "an array of shape (2,) is expected"),
        ([None, 1], Array(2), "gave [None, 1]"),
        ({0: 1, 1: 2}, Array(2), "gave {0: 1, 1: 2}"),
        ([0.5, np.nan], Array(2, dtype=int), "whole numbers"),
        (np.ones(1), float, "shape (1,), where a single value"),
        (np.ones(2), (Array(2), Array(2)), "2 values are expected"),
        ((np.ones(2), 3), (Array(2), Array(2)), "as value 2 of 2"),
    ],
)
def test_a_wrong_answer_is_described(value, kind, words):
    with pytest.raises(Fault) as raised:
        received(value, kind)
    assert words in raised.value.message


def test_an_answer_that_cannot_be_sent_is_the_students_finding():
    endless = []
    endless.append(endless)
    for value in (endless, np.zeros(10**6), np.zeros((10**6, 0)), range(10**12), 10**30, "x" * 10**7):
        with pytest.raises(Stopped, match="f gave"):
            as_data(value, "f")


@pytest.mark.parametrize("shape", [[3], [-1], [10**12, 0], [1] * 100])
def test_an_array_whose_bytes_do_not_fit_its_shape_is_refused(shape):
    with pytest.raises(ValueError):
        answers.unpacked(msgpack.Ext(0, msgpack.encode(PackedArray(False, "float64", shape, bytes(8)))))
