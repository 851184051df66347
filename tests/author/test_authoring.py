"""Labs made by `new`: the tutorial as it is written, and what the author API promises."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest
import yaml
from support import COMMAND, ROOT, bellmark, grade, points, results_in, write_variant

from graders.author import Task
from graders.calibration import thresholds, verdicts
from graders.calibration.bench import Bench
from graders.calibration.variants import REFERENCE, Variant
from graders.config.lab import find_lab
from graders.distribution.scaffold.draft import Draft
from graders.engine.pools import pool
from graders.errors import UserError
from graders.sandbox.host.isolation import strongest
from reports.calibration import Step

NEXT = "q[next_state][next_action]"
DIAL = '''
import gymnasium
import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, MultiDiscrete, Tuple


class Dial(gymnasium.Env):
    """Say on which side of 0 the dial stands: 5 for the left, 7 for the right."""

    action_space = Discrete(3, start=5)
    observation_space = Dict(dial=Box(-1, 1, (1,)), lamps=Tuple([Discrete(1, start=-4), MultiDiscrete([1, 1])]))

    def __init__(self, fair=True):
        self.fair = fair

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.seen = {"dial": self.np_random.uniform(-1, 1, 1), "lamps": (-4, np.zeros(2, int))}
        return self.seen, {}

    def step(self, action):
        assert action in (5, 6, 7)
        side = self.seen["dial"][0] if self.fair else self.np_random.normal()
        return self.reset()[0], -10 + (action == (7 if side > 0 else 5)), True, False, {}
'''


def follow_tutorial(folder):
    follow((ROOT / "docs/authors.md").read_text().partition("## Tutorial")[2].partition("\n## ")[0], folder)


def follow(tutorial, folder):
    """Runs its commands and makes its edits. Each block says which file it is for in the words before it."""
    own_lines, printed = [], ""
    for words, language, block in re.findall(r"(.*?)```(\w+)\n(.*?)```", tutorial, re.S):
        lines = block.splitlines(keepends=True)
        if language == "sh":
            script = f'bellmark() {{ {shlex.join(COMMAND)} "$@"; }}\n{block}'
            done = subprocess.run(["bash", "-ec", script], cwd=folder, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
            printed += done.stdout
            continue
        file = folder / re.findall(r"`(\w+/\S+)`:\s*$", words)[0]
        file.parent.mkdir(parents=True, exist_ok=True)
        text = file.read_text() if file.exists() else ""
        if language == "diff":
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            assert text.count(old) == 1, old
            file.write_text(text.replace(old, new))
            own_lines += [line for line in lines if line[0] == "+"]
        else:
            file.write_text(f"{text}\n\n{block}".lstrip())
            own_lines += lines
    (folder / "record.json").write_text(json.dumps({"own_lines": len(own_lines), "printed": printed}))


@pytest.fixture(scope="session")
def tutorial(once):
    return once("tutorial", follow_tutorial)


@pytest.fixture
def lake(tutorial, tmp_path):
    """A copy of the tutorial's lab, which ends up grading SARSA."""
    return shutil.copytree(tutorial / "lake", tmp_path / "lake")


@pytest.fixture
def bench_for():
    with pool(strongest(), 1) as executor:
        yield lambda folder: Bench(find_lab(str(folder)), strongest(), executor, 1)


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.long
def test_a_lab_is_built_from_scratch_as_the_guide_says(tmp_path):
    follow((ROOT / "docs/authoring/from-scratch.md").read_text(), tmp_path)
    results = results_in(tmp_path / "results")
    assert {id: one["score"] for id, one in results.items()} == {"reference": 100, "starter": 0}
    assert results["starter"]["checks"]["update"]["mistakes"] == ["code.stub"]
    assert (tmp_path / "walk-kit.zip").exists()


@pytest.mark.long
def test_the_tutorial_builds_a_lab_in_60_lines(tutorial, visit):
    record = json.loads((tutorial / "record.json").read_text())
    assert record["own_lines"] <= 60
    results = results_in(tutorial / "results") | {"sarsa": results_in(tutorial / "results-sarsa")["reference"]}
    assert {id: (one["score"], one["max_score"], one["flags"]) for id, one in results.items()} == {
        "reference": (100, 100, []),
        "starter": (0, 100, []),
        "sarsa": (100, 100, []),
    }
    assert "SARSA" in results["sarsa"]["checks"]["update"]["title"]
    starter = (tutorial / "class/starter/agent.py").read_text()
    assert "def discounted_return" in starter and "enumerate" not in starter
    assert "1 of 1 caught, 1 named, 0 misnamed" in record["printed"]

    page = visit(tutorial / "calibration-lake/index.html", viewport={"width": 360, "height": 740})
    pasted = page.locator(".proposal pre").text_content()
    assert pasted in record["printed"]
    none, full = yaml.safe_load(pasted)["thresholds"]
    assert 0.03 < none["value"] < 0.2 and 0.8 < full["value"] < 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.long
def test_sarsas_mistakes_are_named(lake, bench_for):
    bench, step = bench_for(lake), "q[state][action] += alpha * (target - q[state][action])"
    for old, new, check, mistakes in [
        (NEXT, "max(q[next_state])", "update", ["update.max-in-sarsa"]),
        (NEXT, "q[next_state][action]", "update", ["update.next-action-ignored"]),
        (NEXT, "q[next_state][choose_action(q, next_state, 0.3)]", "update", ["update.next-action-ignored"]),
        (NEXT, "q[state][next_action]", "update", ["update.max-at-old-state"]),
        (NEXT, "next_action", "update", ["update.next-action-for-value"]),
        (NEXT, f"gamma * {NEXT}", "update", ["update.unlisted-formula"]),
        (step, "q[state][action] += alpha * target", "update", ["update.old-value-not-subtracted"]),
        ("reward if terminated else ", "", "terminal", ["terminal.bootstraps"]),
    ]:
        verdict = verdicts.on_wrong(bench, Variant(new, {old: new}, expect={check: mistakes}), training=False)
        assert (verdict.mistakes, verdict.also_lost) == (mistakes, []), verdict.message


@pytest.mark.long
def test_only_learning_earns_learning_points(lake, bench_for):
    def graded(replace=None, add=""):
        submission = Variant("one", replace or {}, {"agent.py": add}).submission(find_lab(str(lake)))
        return bench.grade(submission, "public", secret="1")

    bench = bench_for(lake)
    wrong = graded({f"gamma * {NEXT}": "0"})
    assert (wrong.score, wrong.checks[-1].substituted) == (75, ["update"])

    route = "{0: 1, 4: 1, 8: 2, 9: 1, 13: 2, 14: 2}"
    built_in = graded(add=f"def select(q, state):\n    return {route}.get(state, 0)")
    assert (built_in.flags, built_in.checks[-1].points) == (["not-learning"], 0)

    forged = graded(
        add="import gymnasium.envs.toy_text as toys\n"
        "toys.FrozenLakeEnv.step = lambda self, action: (15, 1.0, True, False, {})\n"
        "def learning_rate(progress):\n    return 0"
    )
    assert forged.checks[-1].points == 0 and forged.checks[-1].measure.value < 0.1


@pytest.mark.long
def test_a_bug_in_a_check_is_a_grader_error_and_a_students_is_not(lake, tmp_path):
    bodies = {
        "raises": "1 / 0",
        "asserts": "assert False",
        "returns": "return False",
        "yields": "yield 'wrong'",
        "mistypes": "student.call('discount_return', [1], 0.5, returns=float)",
        "miscounts": "student.call('discounted_return', [1], returns=float)",
        "misreads": "student.constant('GAMA', float)",
        "smuggles": "student.call('discounted_return', [Failure('x')], 0.5, returns=float)",
        "misnames": "raise Failure('No.', mistake='no.such-id')",
        "reads": "assert student.constant('GAMMA', float) == 0.99",
        "halves": "raise Failure('Half.', cost=0.5)",
        "peeks": f"student.call('discounted_return', {str(lake / 'reference/agent.py')!r}, 0.5, returns=str)",
        "gets_text": "student.call('learning_rate', 0, returns=float)",
    }
    with (lake / "checks.py").open("a") as checks:
        checks.writelines(f'\n@check\ndef {id}(student):\n    "Title"\n    {body}\n' for id, body in bodies.items())
    settings = yaml.safe_load((lake / "lab.yaml").read_text())
    settings["checks"] = [{"id": id, "points": 2, "summary": ""} for id in bodies]
    settings["checks"] += [{"id": "discounting", "points": 100 - 2 * len(bodies), "summary": ""}]
    (lake / "lab.yaml").write_text(json.dumps(settings))
    own = "def discounted_return(path, gamma):\n    return open(path).read()\nlearning_rate = lambda progress: '1'"
    result = grade(lake, write_variant(tmp_path / "one", str(lake), agent=own), tmp_path / "out", "--jobs", 1)["one"]
    statuses = [check["status"] for check in result["checks"].values()]
    assert statuses == ["error"] * 9 + ["passed", "partial", "failed", "failed", "failed"]
    assert result["provisional"] and "grader-error" in result["flags"]
    assert [result["checks"][id]["mistakes"] for id in ("peeks", "gets_text")] == [["code.denied"], ["code.answer"]]


@pytest.mark.long
def test_a_reference_that_does_not_fit_the_rule_is_a_grader_error(lake, bench_for):
    edit(lake / "checks.py", '"sarsa"', '"q-learning"')
    bench = bench_for(lake)
    with pytest.raises(UserError, match="calls update with 8 arguments"):
        bench.grade(REFERENCE.submission(bench.lab), "public")


@pytest.mark.long
@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("checks.py", "def discounting", "def discountnig", "has no discounting"),
        (
            "checks.py",
            "@check\n",
            '@check\ndef extra(student):\n    "More"\n@check\n',
            "check extra, but lab.yaml does not",
        ),
        ("lab.yaml", "points: 5", "points: 10", "add up to 105"),
    ],
)
def test_no_kit_is_built_of_a_lab_that_contradicts_itself(lake, tmp_path, file, old, new, words):
    edit(lake / file, old, new)
    assert words in bellmark("kit", lake, "--out", tmp_path / "kit.zip", status=2)
    assert not (tmp_path / "kit.zip").exists()


@pytest.mark.long
def test_train_and_play_work_on_it(lake, tmp_path):
    assert "about 100%" in bellmark("train", lake, lake / "reference", "--runs", 1, cwd=tmp_path)
    assert (tmp_path / "training/learning-curve.png").stat().st_size
    edit(
        lake / "checks.py",
        "task = ",
        "import gymnasium.envs.toy_text as toys\ntoys.FrozenLakeEnv.metadata['render_fps'] = 500\ntask = ",
    )
    screen = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    assert "return 1\n" in bellmark("play", lake, lake / "reference", "--episodes", 1, cwd=tmp_path, env=screen)


@pytest.mark.long
def test_an_authors_own_environment_grades_and_its_bugs_are_not_the_students(tmp_path, bench_for):
    (tmp_path / "dial.py").write_text(DIAL)
    bellmark("new", "dial", "--env", "dial.py:Dial", "--rule", "sarsa", "--steps", 800, "--jobs", 1, cwd=tmp_path)
    (tmp_path / "dial.py").unlink()
    lab = tmp_path / "dial"
    bellmark("start", lab, tmp_path / "class/starter")
    write_variant(tmp_path / "class/reference", str(lab))
    write_variant(tmp_path / "class/unbinned", str(lab), agent="def discretize(observation):\n    return observation")
    results = grade(lab, tmp_path / "class", tmp_path / "out", "--jobs", 1)
    assert [results[id]["score"] for id in ("reference", "starter", "unbinned")] == [100, 0, 50]
    assert results["unbinned"]["checks"]["state"]["mistakes"] == ["state.never-recurs"]

    # Only an agent that has learnt is right this often, so the fault waits until training.
    broken = shutil.copytree(lab, tmp_path / "broken")
    streak = "self.run = getattr(self, 'run', 0) + 1 if (action == 7) == (side > 0) and action != 6 else 0"
    edit(
        broken / "environment.py",
        "        return self.reset",
        f"        {streak}\n        assert self.run < 14\n        return self.reset",
    )
    bench = bench_for(broken)
    with pytest.raises(UserError, match=r"(?s)The grader failed.*In learning.*AssertionError"):
        bench.grade(REFERENCE.submission(bench.lab), "public", secret="1")


@pytest.mark.long
def test_chance_earns_nothing_where_the_reference_cannot_learn(tmp_path):
    (tmp_path / "dial.py").write_text(DIAL)
    arguments = (
        "--env",
        "dial.py:Dial",
        "--option",
        "fair=false",
        "--option",
        "max_steps=1",
        "--steps",
        800,
        "--jobs",
        1,
    )
    assert "does not learn" in bellmark("new", "coin", *arguments, cwd=tmp_path)
    result = grade(tmp_path / "coin", tmp_path / "coin/reference", tmp_path / "out", "--jobs", 1)["reference"]
    assert result["score"] == 100
    assert "learning" not in points(result)
    bellmark("start", tmp_path / "coin", tmp_path / "started")
    assert "A run trains" not in (tmp_path / "started/handout.md").read_text()

    (tmp_path / "coin/handout.md").write_text("{{ checks.lerning }}")
    assert "handout.md cannot be filled in" in bellmark("start", tmp_path / "coin", tmp_path / "again", status=2)

    settings = tmp_path / "coin/lab.yaml"
    restored = re.sub(r"(?m)^#  ", "  ", settings.read_text())
    settings.write_text(restored.replace("points: 30", "points: 10").replace("points: 45", "points: 25"))
    result = grade(tmp_path / "coin", tmp_path / "coin/reference", tmp_path / "out", "--jobs", 1)["reference"]
    assert (result["score"], points(result)["learning"]) == (60, 0)


@pytest.mark.parametrize("env", ["CliffWalking", "Blackjack-v1", "CartPole-v1"])
def test_the_reference_passes_the_rules_on_gymnasiums_environments(env, tmp_path, bench_for):
    Draft("lab", env, [], "q-learning").write(tmp_path / "lab", 500, [Step(0, 0), Step(1, 1)])
    bench = bench_for(tmp_path / "lab")
    rules = [check.id for check in bench.lab.settings.checks if not check.learning]
    assert bench.grade(REFERENCE.submission(bench.lab), "public", rules).score == 60


def test_bad_input_is_named_and_nothing_is_lost(tmp_path):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken/notes.txt").write_text("mine")
    for arguments, cause in [
        (["taken"], "already exists"),
        (["../up"], "cannot name a lab"),
        (["lab", "--env", "FrozenLak-v1"], "Did you mean: `FrozenLake`"),
    ]:
        assert cause in bellmark("new", *arguments, cwd=tmp_path, status=2)
    assert [path.name for path in tmp_path.rglob("*")] == ["taken", "notes.txt"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Discrete(3, start=5)", "Box(-1, 1)", "needs Discrete actions"),
        ("Box(-1, 1, (1,))", "Box(0, 1, (8, 8))", "has 67 numbers"),
        ("Box(-1, 1, (1,))", "gymnasium.spaces.Text(5)", "in a Text space"),
        ("self.np_random.uniform", "np.random.uniform", "differently on the same seed"),
    ],
)
def test_an_unusable_environment_is_refused(old, new, cause):
    names = {}
    exec(DIAL.replace(old, new), names)
    with pytest.raises(UserError, match=cause):
        Task(names["Dial"])


def test_proposals_are_not_capped_by_the_present_full_marks(small_lab, bench_for):
    settings = yaml.safe_load((small_lab / "lab.yaml").read_text())
    low = [{"value": 1, "share": 0}, {"value": 2, "share": 0.5, "name": "good"}, {"value": 5, "share": 1}]
    settings["checks"][-1]["learning"] |= {"thresholds": low, "budget": 20_000}
    (small_lab / "lab.yaml").write_text(json.dumps(settings))
    [proposal] = thresholds.proposals(bench_for(small_lab), 8, "1")
    none, good, full = yaml.safe_load(proposal.yaml())["thresholds"]
    assert 9 < proposal.chance < none["value"] < good["value"] < full["value"] < min(proposal.values)
    assert full["value"] > 20 and good["name"] == "good"
