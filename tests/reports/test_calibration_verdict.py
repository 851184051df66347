import pytest
import yaml

from graders.calibration.verdicts import upper_bound
from reports.calibration import Calibration, CheckRuns, Proposal, ReferenceRecord, Repeatability, Sample, Step
from reports.calibration_verdict import verdict_on
from reports.pages import render


def with_reference(seeds, losses):
    return Calibration(1, "lab", reference=ReferenceRecord(seeds, losses, 93.5, upper_bound(losses, seeds)))


def page_of(calibration):
    return render("calibration.html", title="", calibration=calibration, outcome=verdict_on(calibration), for_course=1)


def test_a_perfect_result_on_few_seeds_is_called_that_and_the_rest_unmeasured():
    page = page_of(with_reference(3, 0))
    assert "No problem in what was measured" in page
    assert "63.2%" not in page
    assert all(words in page for words in ("on 3 of 3 course seeds", "--seeds 200", "--only spread"))
    assert "--seeds 200" not in page_of(with_reference(200, 0))


def test_a_lab_without_learning_checks_is_told_nothing_about_training():
    page = page_of(Calibration(1, "lab", samples=[Sample("reference", "design", 100, [])], has_learning_checks=False))
    for words in ("--only thresholds", "--only spread", "Spread between", "0 of 0"):
        assert words not in page


def test_a_reference_that_loses_points_comes_with_what_to_change():
    [problem] = verdict_on(with_reference(5, 2)).problems
    assert "on 2 of 5 course seeds" in problem.what
    assert "In the course file" in problem.remedy


@pytest.mark.parametrize("sign", [1, -1], ids=["higher is better", "lower is better"])
@pytest.mark.parametrize(
    ("current", "words"), [((30, 80), []), ((30, 120), ["weaker runs"]), ((10, 80), ["chance reaches"])]
)
def test_thresholds_are_judged_against_the_reference_and_chance(sign, current, words):
    steps = [Step(sign * current[0], 0), Step(sign * current[1], 1)]
    proposal = Proposal("learning", "score", [sign * value for value in (90, 95, 99, 100)], "", sign * 20, steps, steps)
    problems = verdict_on(Calibration(1, "lab", [proposal])).problems
    assert len(problems) == len(words)
    assert all(word in problem.what for word, problem in zip(words, problems, strict=True))
    assert yaml.safe_load(proposal.course_yaml())["checks"]["learning"]["thresholds"][0]["value"] == steps[0].value


def test_paying_for_luck_and_a_wide_gap_are_problems():
    runs = CheckRuns("learning", 9, None, [], long_run_value=41, long_run_points=12, max_points=40)
    sample = Sample("noise", "luck", 70, [runs], Repeatability(4.2, 8, 0, 1, 1))
    luck, gap = verdict_on(Calibration(1, "lab", samples=[sample])).problems
    assert "checks.learning.thresholds start beyond 41" in luck.remedy
    assert "4.2 points" in gap.what
