"""Grading on the twin, as staff and students see it."""

import pytest
from support import bellmark, grade, results_in, write_variant

COURSE = (
    "lab: cartpole\nchecks: {learning: {budget: 15000, thresholds: [{value: 30, share: 0}, {value: 90, share: 1}]}}\n"
)
DESIGNS = {
    "blind": "def discretize(observation):\n    return bin_of(ANGLE_EDGES, observation[2])\nGAMMA = 0.8\n",
    "remembers": "CALLS = []\ndef learning_rate(episode):\n    CALLS.append(episode)\n    return 0.0 * len(CALLS)\n",
}


@pytest.fixture(scope="module")
def graded(once):
    def build(folder):
        for name, code in DESIGNS.items():
            write_variant(folder / "class" / name, "cartpole", q_learning=code)
        (folder / "course.yaml").write_text(COURSE)
        grade(folder / "course.yaml", folder / "class", folder / "out", "--jobs", 1)

    return once("twin-grading", build)


def learning_of(out, name):
    return results_in(out)[name]["checks"]["learning"]


def test_results_and_staff_pages_say_how_each_score_was_had(graded):
    served, refused = (learning_of(graded / "out", name)["measure"] for name in DESIGNS)
    assert (served["trained_on"], served["twin_refused"]) == ("twin", "")
    assert (refused["trained_on"], refused["twin_refused"]) == (
        "code",
        "it keeps a memory outside its table, in `CALLS`",
    )
    pages = "".join(page.read_text() for page in (graded / "out").rglob("*.html"))
    assert "its compiled twin" in pages
    assert "The twin was refused: it keeps a memory" in pages


def test_advice_names_the_change_that_helps_and_no_cause_that_trials_contradict(graded, visit):
    learning = learning_of(graded / "out", "blind")
    first = learning["advice"][0]
    assert set(first) == {"function", "change", "gain"}
    assert first["function"] == "discretize"
    assert "the angular velocity told apart" in first["change"]
    assert first["gain"] > 10
    assert learning["mistakes"] == ["learning.state-too-coarse"]  # gamma is small too, but raising it does not help
    page = visit(graded / "out" / results_in(graded / "out")["blind"]["page"])
    assert first["change"] in page.inner_text("#first")
    assert first["change"] in page.inner_text("#check-learning .advice")


def test_other_jobs_give_the_same_grade_and_a_course_can_turn_advice_off(graded, tmp_path):
    (tmp_path / "course.yaml").write_text(f"{COURSE}advice: off\n")
    grade(tmp_path / "course.yaml", graded / "class/blind", tmp_path / "out", "--jobs", 2)
    again = learning_of(tmp_path / "out", "blind")
    assert again["measure"] == learning_of(graded / "out", "blind")["measure"]
    assert again["advice"] == []


def test_a_run_of_the_twin_can_be_repeated(graded):
    printed = bellmark("rerun", graded / "out", "blind", "--run", 4)
    assert "as when it was graded" in printed
    assert "compiled twin" in printed


def test_check_prints_the_advice_and_calls_its_score_no_estimate(graded):
    printed = bellmark("check", graded / "course.yaml", graded / "class/blind", "--only", "learning", status=1)
    assert "Try in discretize: With the angular velocity told apart" in printed
    assert "estimate" not in printed
