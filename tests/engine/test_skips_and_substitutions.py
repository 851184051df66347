"""The policy of results.py, on made-up outcomes. No student code runs."""

from copy import deepcopy
from itertools import product

import pytest

from graders.config.settings import CheckSettings
from graders.engine.feedback import feedback
from graders.engine.learning import Scored
from graders.engine.outcomes import MachineFailure, NotRun, Outcomes, Training
from graders.engine.results import assess, substitutions_after
from graders.engine.student import Substitutions
from graders.engine.tasks import Outcome
from graders.submission import Submission
from reports.model import Finding, Measure, Place

CHECKS = [
    CheckSettings("state", 10, "", files=["state.py"]),
    CheckSettings("select", 20, "", files=["agent.py"], textbook=["select"]),
    CheckSettings("update", 30, "", files=["agent.py"], needs=["select"], textbook=["update"]),
    CheckSettings("learning", 40, "", files=["state.py", "agent.py"], needs=["state", "select", "update"]),
]
TITLES = {check.id: check.id.title() for check in CHECKS}


def raised(line, ending="fault", **details):
    finding = Finding("It raised.", "code.exception", trace=[Place("agent.py", line, "f", "")], **details)
    return Outcome(ending, evidence=[finding])


RIGHT = Outcome()
WRONG = Outcome(evidence=[Finding("It is wrong.")])
SLIP = Outcome(evidence=[Finding("It is nearly right.", cost=0.25)])
ADVICE = Outcome(evidence=[Finding("It could be better.", cost=0)])
STUB = Outcome("not-started", evidence=[Finding("It is a stub.", "code.stub")])
BUG = Outcome("error", "our traceback")
LEARNT = Training(Scored(40, "It learns.", Measure(1, 1, 1, 8, 39, 40, at_least=False, settled=True)))


def untrainable(outcome):
    return Training(Scored(0, "", evidence=outcome.evidence))


def outcomes_of(loads=None, **checks):
    usual = {"state": RIGHT, "select": RIGHT, "update": RIGHT, "learning": LEARNT}
    return Outcomes({"state.py": RIGHT, "agent.py": RIGHT} | (loads or {}), checks=usual | checks)


def assessed(loads=None, **checks):
    return assess(CHECKS, TITLES, outcomes_of(loads, **checks))


def statuses(assessments):
    return " ".join(one.result.status for one in assessments.values())


@pytest.mark.parametrize(
    ("select", "status", "points", "expected"),
    [
        (RIGHT, "passed", 20, Substitutions()),
        (ADVICE, "passed", 20, Substitutions()),
        (SLIP, "partial", 15, Substitutions(["select"])),
        (WRONG, "failed", 0, Substitutions(["select"])),
        (raised(1), "failed", 0, Substitutions(["select"])),
        (raised(1, "fatal"), "failed", 0, Substitutions(["select"], avoid=["select"])),
        (STUB, "failed", 0, Substitutions()),
        (Outcome("skipped", "It cannot tell."), "skipped", 0, Substitutions()),
        (BUG, "error", 0, Substitutions()),
        (MachineFailure("A disk is full."), "error", 0, Substitutions()),
    ],
)
def test_the_textbook_stands_in_only_for_a_wrong_attempt(select, status, points, expected):
    found = assessed(select=select)
    assert (found["select"].result.status, found["select"].result.points) == (status, points)
    assert substitutions_after(found) == expected
    learning = found["learning"].result
    assert (learning.points, learning.substituted) == (40, expected.substitutes)
    assert ("textbook's select" in learning.message) == bool(expected.substitutes)


def test_work_that_builds_on_a_stub_is_skipped_unless_it_passes_or_is_a_stub_too():
    found = assessed(select=STUB, update=WRONG, learning=NotRun())
    assert statuses(found) == "passed failed skipped skipped"
    assert found["update"].result.message == "This builds on work that is not started: see select."
    assert substitutions_after(found) == Substitutions()
    assert statuses(assessed(select=STUB, learning=NotRun())) == "passed failed passed skipped"
    stubs = assessed(select=STUB, update=STUB, learning=NotRun())
    assert statuses(stubs) == "passed failed failed skipped"
    assert stubs["learning"].result.message.endswith("see select, update.")


def test_a_fault_is_reported_once_but_both_functions_are_replaced():
    found = assessed(select=raised(7), update=raised(7))
    assert statuses(found) == "passed failed skipped passed"
    assert "same fault as select. Fix that first. agent.py, line 7" in found["update"].result.message
    assert substitutions_after(found).substitutes == ["select", "update"]


@pytest.mark.parametrize(
    "update",
    [raised(8), WRONG, Outcome("fault", evidence=[*raised(7).evidence, *WRONG.evidence]), raised(7, cost=0.5)],
    ids=["another line", "a wrong answer", "one more finding", "some points"],
)
def test_a_check_with_something_of_its_own_to_say_is_not_skipped(update):
    assert assessed(select=raised(7), update=update)["update"].result.findings == update.evidence


@pytest.mark.parametrize(("name", "status"), [("np", "skipped"), ("math", "failed")])
def test_one_undefined_name_is_one_fault_on_any_line(name, status):
    select = raised(3, kind="undefined-name", subject="np")
    update = raised(9, kind="undefined-name", subject=name)
    assert assessed(select=select, update=update)["update"].result.status == status


def test_training_is_skipped_for_a_fault_that_nothing_stands_in_for():
    assert statuses(assessed(state=raised(1), learning=untrainable(raised(2)))) == "failed passed passed skipped"
    assert statuses(assessed(state=raised(1))) == "failed passed passed passed"
    assert statuses(assessed(state=WRONG, learning=untrainable(raised(2)))) == "failed passed passed failed"
    assert statuses(assessed(select=raised(1), learning=untrainable(raised(2)))) == "passed failed passed failed"


def test_a_built_in_policy_fails_and_is_flagged_even_beside_a_stub():
    built_in = Training(Scored(0, ""), not_learnt=Finding("It plays well untrained.", "learning.not-learnt"))
    learning = assessed(update=STUB, learning=built_in)["learning"]
    assert (learning.result.status, [flag.id for flag in learning.flags]) == ("failed", ["not-learning"])


def test_an_import_error_goes_to_the_first_check_that_needs_the_file():
    found = assessed({"agent.py": raised(1)}, select=NotRun(), update=NotRun(), learning=NotRun())
    assert statuses(found) == "passed failed skipped skipped"
    assert "agent.py, which could not be loaded. agent.py, line 1: It raised." in found["learning"].result.message
    assert substitutions_after(found) == Substitutions()


def test_the_graders_failure_to_load_makes_the_whole_result_wait():
    outcomes = outcomes_of({"agent.py": BUG}, **dict.fromkeys(TITLES, NotRun()))
    assert not outcomes.can_run(["state.py"])
    found = assess(CHECKS, TITLES, outcomes)
    result = feedback(Submission("ada"), outcomes, found, list(TITLES)).result
    assert (statuses(found), result.provisional, result.flags) == ("error error error error", True, ["grader-error"])


def test_assessing_changes_nothing_and_no_later_outcome_changes_an_earlier_result():
    for state, select, update in product([RIGHT, SLIP, STUB, BUG, raised(1), raised(1, "fatal")], repeat=3):
        outcomes = outcomes_of(state=state, select=select, update=update)
        before = deepcopy(outcomes)
        whole = assess(CHECKS, TITLES, outcomes)
        assert outcomes == before
        first_two = assess(CHECKS, TITLES, Outcomes(outcomes.loads, checks={"state": state, "select": select}))
        assert first_two == {"state": whole["state"], "select": whole["select"]}
