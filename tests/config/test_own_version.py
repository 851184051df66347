"""A course's own version of a lab: dropped checks, and questions that are added, reworded or dropped."""

import re
from itertools import combinations

import msgspec
import pytest
from courses import course
from downloads import REFERENCE, SELECT_ONLY, write_files
from support import ROOT, bellmark, grade, results_in

from graders.config.handout import handout
from graders.config.lab import built_in_labs, find_lab, lab_at
from graders.config.settings import Changes, CheckSettings
from graders.distribution.kit.contents import lab_files
from graders.engine.outcomes import Outcomes
from graders.engine.results import assess, needs_not_started, substitutions_after
from graders.engine.tasks import Outcome
from graders.errors import UserError
from reports.model import Finding

[QUESTIONS] = re.findall(
    r"```yaml\n(lab: cartpole\nquestions:.*?)```", (ROOT / "docs/instructors.md").read_text(), re.S
)


def lab_of(folder, text):
    return find_lab(str(course(folder, text)))


@pytest.mark.parametrize("name", built_in_labs())
def test_any_checks_can_be_dropped(tmp_path, name):
    own = {check.id: check.points for check in find_lab(name).settings.checks}
    for dropped in [*combinations(own, 1), *combinations(own, len(own) - 1), list(own)[::2]]:
        lab = lab_of(tmp_path, f"lab: {name}\nchecks:\n" + "".join(f"  {id}: drop\n" for id in dropped))
        kept = {check.id: check.points for check in lab.settings.checks}
        assert (list(kept), sum(kept.values())) == ([id for id in own if id not in dropped], 100)
        factor = 100 / sum(own[id] for id in kept)
        assert all(abs(points - factor * own[id]) < 0.5 and not points % 0.5 for id, points in kept.items())
        text = handout(lab)
        assert all(f"does not grade `{id}`" in text and not re.search(rf"`{id}` \| [\d.]+ \|", text) for id in dropped)


@pytest.mark.parametrize(
    ("ending", "is_asked_for", "substitutes"),
    [("done", True, ["f"]), ("done", False, ["f"]), ("not-started", False, ["f"]), ("not-started", True, [])],
)
def test_a_dropped_check_blocks_nothing_and_still_decides_on_stand_ins(ending, is_asked_for, substitutes):
    dropped = CheckSettings("a", 10, "", textbook=["f"], dropped=True)
    later = CheckSettings("b", 100, "", needs=["a"], textbook=["f"] if is_asked_for else [])
    outcomes = Outcomes(checks={"a": Outcome(ending, evidence=[Finding("It is wrong.")])})
    assessed = assess([dropped, later], {"a": "", "b": ""}, outcomes)
    assert substitutions_after(assessed).substitutes == substitutes
    assert needs_not_started(later, assessed) == []


def test_a_task_that_was_dropped_need_not_be_written(tmp_path):
    thresholds = "[{value: 10, share: 0}, {value: 15, share: 1}]"
    file = course(
        tmp_path, f"lab: cartpole\nchecks:\n  explore: drop\n  learning: {{budget: 6000, thresholds: {thresholds}}}"
    )
    work = write_files(tmp_path / "ada", {"q_learning.py": REFERENCE + "\ndef choose_action(*arguments):\n    pass\n"})
    result = grade(file, work, tmp_path / "out", "--jobs", 1)["ada"]
    assert (result["score"], result["max_score"], "explore" in result["checks"]) == (100, 100, False)
    assert result["checks"]["learning"]["substituted"] == ["choose_action"]
    assert "This course does not grade explore" in bellmark("check", file, work, "--only", "explore", status=2)


def test_questions_are_added_reworded_and_dropped(tmp_path):
    lab = lab_of(tmp_path, QUESTIONS)
    reworded, added = lab.settings.questions
    assert (reworded.text, reworded.points) == ("Which bins did you try, and what happened?", 12)
    assert [(item.id, item.points) for item in added.rubric] == [("horizon", 4), ("tried", 2), ("one-run", -1)]
    assert added.comments == ["How far ahead does the agent look?"]
    assert lab.answers["discount"].startswith("The agent would look")
    assert "2. What would change with γ = 0.5? (`discount`: 6 points" in handout(lab)
    stored = msgspec.json.decode(msgspec.json.encode(lab.changes), type=Changes)
    assert lab_at(lab.address, stored).settings == lab.settings
    assert handout(lab_at(lab.address, stored.for_students())) == handout(lab)

    bellmark("start", tmp_path / "lab6.yaml", tmp_path / "work")
    given = [*lab_files(lab).values(), *(file.read_bytes() for file in (tmp_path / "work").iterdir())]
    for secret in (b"few steps ahead", b"Shows a run", b"How far ahead"):
        assert not any(secret in content for content in given)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("behaviour", "behavior", "no question 'behavior'. Did you mean 'behaviour'"),
        ("behaviour: drop", "behaviour: {drop: true}", "write `ID: drop`"),
        ("behaviour: drop", "behavior: {points: 1, text: Why}", "did you mean 'behaviour'"),
        ("behaviour: drop", "Discount: {points: 1, text: Why}", "Discount is set twice"),
        ("    points: 6\n", "", "A new one needs `text` and `points`"),
        ("discount", "comment", "the marking sheet uses the name"),
        ("discount", "a=b", "an id is one word"),
        ("id: tried", "id: horizon", "two items have the id 'horizon'"),
        ("id: tried, ", "", "needs an id, points and a text"),
        ("points: 4", "points: 7", "'7' is not between 0 and 6"),
        ("What would change with γ = 0.5?", "", "discount.text: this is empty"),
        ("questions:", "checks: {state: drop, select: {points: 15}}\nquestions:", "add up to 95 .* Add 5"),
        ("questions:", "checks: {state: drop}\nrequired_checks: [state]\nquestions:", "There is no check 'state'"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, words):
    with pytest.raises(UserError, match=f"lab6.yaml, line .*{words}"):
        lab_of(tmp_path, QUESTIONS.replace(old, new, 1))


@pytest.mark.long
def test_changed_questions_train_nothing_and_lose_no_mark(tmp_path):
    def written(text):
        printed = bellmark("grade", course(tmp_path, text), tmp_path / "ada", "--out", tmp_path / "out", "--jobs", 1)
        grade = results_in(tmp_path / "out")["ada"]["grade"]
        return "Graded 0" in printed, {answer["id"]: answer["points"] for answer in grade["written"]}, grade["waiting"]

    write_files(tmp_path / "ada", {"q_learning.py": SELECT_ONLY})
    written("lab: cartpole")
    bellmark("mark", tmp_path / "out", "ada", "experiments=9", "behaviour=5")
    assert written(QUESTIONS) == (True, {"experiments": 9, "discount": None}, ["a mark for discount"])
    assert "few steps ahead" in "".join(page.read_text() for page in (tmp_path / "out/staff").glob("*.html"))
    assert written("lab: cartpole") == (True, {"experiments": 9, "behaviour": 5}, [])
