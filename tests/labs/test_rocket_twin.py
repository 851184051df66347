"""Which rocket designs the twin stands in for, and which it leaves to the real code."""

import json

import numpy as np
import pytest
from support import grade, write_variant

from graders.calibration.variants import Variant
from graders.config.lab import find_lab
from graders.distribution.hosted.stages import grade_in_stages
from graders.engine import twin_tasks
from graders.engine.pools import pool
from graders.engine.student import Job, Substitutions
from graders.engine.twin_tasks import Wanted
from graders.sandbox.host.isolation import strongest
from graders.twin.changes import with_reading_scaled
from graders.twin.design import REGISTERS
from graders.twin.evaluating import evaluate

DECIDES = "state == self.previous_state and self.ticks_since_decision < self.REPEAT_ACTION_MAX"
HOVER_STATE = "state = StateAndReward.get_state_hover(angle, vx, vy)"
HOVER_REWARD = "reward = StateAndReward.get_reward_hover(*self.previous_readings)"
REWARD = "math.exp(-5 * abs(angle)) + math.exp(-3 * abs(vy) - 2 * abs(angle))"
LAUNCH = "self.previous_state = self.previous_action = self.previous_readings = None"
COUNT = "self.ticks_since_decision += 1"
CREATE = "self.task = task"
NO_HOVER = {"tilt = ": "raise NotImplementedError\n        tilt = "}

SERVED = {
    "the reference": {},
    "a reward for the new readings": {HOVER_REWARD: "reward = StateAndReward.get_reward_hover(angle, vx, vy)"},
    "a negative reward with a condition": {REWARD: "-math.hypot(3 * angle, vx, vy) - (abs(vy) > 1)"},
    "alpha written out": {"self.alpha(visits)": "visits ** -0.7"},
    "other constants": {"FACTOR = 0.95": "FACTOR = 0.8", "MAX = 30": "MAX = 7", "chance = 0.5": "chance = 0.2"},
    "less exploring with each flight": {LAUNCH: f"{LAUNCH}; self.explore_chance *= 0.9"},
    "keys of text": {
        "key = state, action": "key = f'{state} {action}'",
        "value = self.q_table.get((state, action))": "value = self.q_table.get(f'{state} {action}')",
        "get((state, action), 0.0) for": "get(f'{state} {action}', 0.0) for",
    },
    "a counter of ticks": {CREATE: f"{CREATE}; self.ticks = 0", COUNT: f"{COUNT}; self.ticks += 1"},
}
REFUSED = {
    "a state with memory": {
        CREATE: f"{CREATE}; self.before = 0.0",
        HOVER_STATE: f"{HOVER_STATE} + str(angle > self.before); self.before = angle",
    },
    "a state with the last action": {HOVER_STATE: f"{HOVER_STATE} + str(self.previous_action == 3)"},
    "a state with the height": {HOVER_STATE: f"{HOVER_STATE} + str(self.y.get_value() > 900)"},
    "a tick that ignores changes of state": {DECIDES: "self.previous_state and self.ticks_since_decision < 30"},
    "a tick that decides sooner when tilted": {DECIDES: f"{DECIDES} and abs(angle) < 3"},
    "a reward that changes late": {HOVER_REWARD: f"{HOVER_REWARD} + (current_time > 37_000)"},
    "a step size that changes late": {COUNT: f"{COUNT}; self.LEARNING_RATE_CONSTANT = 10 + (current_time > 37_000)"},
    "exploring that stops late": {COUNT: f"{COUNT}; self.explore_chance *= current_time < 37_000"},
    "a memory that this run never acts on": {
        CREATE: f"{CREATE}; self.fastest = 0.0",
        COUNT: f"{COUNT}; self.fastest = max(self.fastest, abs(vx))",
        DECIDES: f"{DECIDES} and self.fastest < 25",
    },
    "steering by hand in late tests": {
        "self.perform_action(action)": "self.perform_action(action if self.explore or current_time < 37_000 else 3)"
    },
    "untried actions first": {
        "self.q_table.get((state, action), 0.0) for": "self.q_table.get((state, action), 99) for"
    },
    "a random reward": {REWARD: "__import__('random').random()"},
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    file = tmp_path_factory.mktemp("rocket") / "course.yaml"
    file.write_text("lab: rocket\nchecks: {angle: {budget: 20000}, hover: {budget: 40000}}\n")
    return file


def job_for(course, edits):
    lab = find_lab(str(course))
    return Job(lab, Variant("edited", edits, {}).submission(lab), strongest())


def confirmed(course, edits):
    return twin_tasks.confirm(job_for(course, edits), "hover", Substitutions(), seed=1)


@pytest.mark.parametrize("name", SERVED)
def test_the_twin_reproduces_a_real_run(course, name):
    confirmation = confirmed(course, SERVED[name])
    assert confirmation.refusal == ""
    assert confirmation.design.commands == [1, 4, 0, 2]


@pytest.mark.parametrize("name", REFUSED)
def test_the_twin_refuses(course, name):
    confirmation = confirmed(course, REFUSED[name])
    assert confirmation.design is None
    assert "failed" not in confirmation.refusal


def test_every_change_that_advice_tries_can_be_trained(course):
    edits = SERVED["a negative reward with a condition"]
    job = job_for(course, edits)
    design = confirmed(course, edits).design
    changes = list(twin_tasks.twin_of(job, "hover").changes(design))
    assert {"get_state_hover", "get_reward_hover", "alpha", "REPEAT_ACTION_MAX"} <= {one.function for one in changes}
    for change in changes:
        [run] = twin_tasks.run(job, "hover", change.design, [Wanted(1, permuted=False)])
        assert run.spent == 40_000

    formula = with_reading_scaled(design.reward, 2, 3).formula
    code = np.array([instruction[:4] for instruction in formula])
    constants = [instruction.constant for instruction in formula]
    for vy, expected in ((0.25, -0.75), (0.5, -2.5)):
        assert evaluate(code, constants, [0.0, 0.0, vy, *[0.0] * REGISTERS]) == expected


@pytest.mark.long
@pytest.mark.parametrize("moment", [0, 6000])
def test_a_saved_table_earns_nothing_whenever_it_is_loaded(course, tmp_path, moment):
    loading = f"""
import json

class QLearningController(QLearningController):
    def alpha(self, n):
        return 1e-6

    def tick(self, current_time):
        if current_time == {moment}:
            with open("table.json") as file:
                self.q_table.update((tuple(key), value) for key, value in json.load(file)["q_table"])
        super().tick(current_time)
"""
    folder = tmp_path / "one"
    write_variant(folder, "rocket", NO_HOVER, q_learning_controller=loading)
    known = [[[f"angle {number}", int(number > 3)], 5.0] for number in range(8)]
    (folder / "table.json").write_text(json.dumps({"q_table": known}))
    result = grade(course, folder, tmp_path / "out", "--jobs", 1)["one"]
    assert (result["checks"]["angle"]["points"], result["checks"]["angle"]["mistakes"]) == (0, ["learning.not-learnt"])
    assert "not-learning" in result["flags"]


def test_a_hosted_grader_has_an_estimate_before_any_whole_run(tmp_path):
    course = tmp_path / "course.yaml"
    course.write_text("lab: rocket\nadvice: false\nchecks: {angle: {budget: 300000}}\n")
    job = job_for(course, NO_HOVER)
    seen = []
    with pool(job.method, 1) as executor:
        grade_in_stages(job, executor, "1", lambda result: seen.append(result.checks[4]))
    estimate = next(check for check in seen if check.measure)
    assert "estimate from shorter runs" in estimate.message
    assert "estimate" not in seen[-1].message
    assert seen[-1].measure != estimate.measure
