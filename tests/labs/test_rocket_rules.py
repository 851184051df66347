"""The rocket's rule checks, beyond what its variants show: what is only named, and what stands in."""

import pytest
from support import rule_results

from graders.calibration.variants import REFERENCE, Variant, variants
from graders.config.lab import find_lab
from graders.engine import tasks
from graders.engine.student import Job, Substitutions
from graders.sandbox.host.isolation import strongest
from graders.sandbox.host.launcher_pool import close_launchers

LAB = find_lab("rocket")
WRONG = {variant.name: variant for variant in variants(LAB, "wrong")}
UPDATE = "self.update(self.previous_state, self.previous_action, reward, state)"
FIRING = "self.middle_engine.set_bursting(vy > 0.5)"


@pytest.fixture(autouse=True)
def no_launcher_is_left():
    """A later pool would inherit it."""
    yield
    close_launchers()


@pytest.mark.parametrize(
    ("edit", "check", "mistake"),
    [
        (
            {UPDATE: "self.update(state, self.previous_action, reward, self.previous_state)"},
            "update",
            "tick.wrong-step",
        ),
        ({UPDATE: "pass"}, "update", "tick.wrong-step"),
        ({FIRING: "vy > 0.5 and self.middle_engine.set_bursting(True)"}, "tutorial", "tutorial.never-stops"),
    ],
)
def test_these_are_named_at_no_cost(edit, check, mistake):
    result = rule_results(LAB, Variant("edited", edit))[check]
    assert (result.status, result.mistakes) == ("passed", [mistake])


def test_a_hover_reward_that_is_flat_in_the_angle_gets_a_note():
    flat = {"math.exp(-5 * abs(angle)) + math.exp(-3 * abs(vy) - 2 * abs(angle))": "10 * (abs(angle) < 1.5) - abs(vy)"}
    result = rule_results(LAB, Variant("flat", flat))["hover-design"]
    assert result.status == "passed"
    assert "reward.wide-peak" in [note.id for note in result.notes]


@pytest.mark.long
@pytest.mark.parametrize(
    "name",
    [
        "the angle task has one turn only",
        "a list with one pattern too few",
        "select_action picks the worst",
        "exploring leaves out the last action",
        "tick pays the angle task with the hover reward",
    ],
)
def test_a_rule_mistake_learns_as_the_reference_does(name):
    def tilt(variant, substitutes):
        job = Job(LAB, variant.submission(LAB), strongest())
        return tasks.train(job, "angle", Substitutions(substitutes), 1, permuted=False).run.value

    [check] = WRONG[name].expect
    assert tilt(WRONG[name], LAB.check(check).textbook) <= max(tilt(REFERENCE, []), 0.4)
