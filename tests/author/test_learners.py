"""`learning_check`, on the lab in learners_lab/, which has one check of each kind. All runs are in the real sandbox."""

import re
from pathlib import Path
from textwrap import dedent

import pytest
from gymnasium.envs.classic_control import CartPoleEnv
from support import ROOT, bellmark, grade

from graders.author import learners
from graders.author.learners import Agent, FinalReturn, Loop, Regret, TrainingReturn, Weights, World, learning_check
from graders.calibration.bench import Bench
from graders.calibration.thresholds import Trial
from graders.calibration.variants import Variant
from graders.config.lab import find_lab
from graders.engine import pipeline
from graders.engine.pools import pool
from graders.engine.runs import Trainer
from graders.engine.student import Substitutions
from graders.errors import UserError
from graders.sandbox.guest.learners.lane import Lane, Terms
from graders.sandbox.host.isolation import strongest

FOLDER = Path(__file__).with_name("learners_lab")
LAB = find_lab(str(FOLDER))
LOOPS = ["loop", "hidden-loop"]


@pytest.fixture(scope="module")
def bench():
    with pool(strongest(), 1) as executor:
        yield Bench(LAB, strongest(), executor, 1)


def job_with(bench, added):
    return bench.job(Variant("edited", add={"agent.py": dedent(added)}).submission(LAB))


def result_of(bench, check, added):
    options = pipeline.Options("tests", only=[check], figures=False)
    [result] = pipeline.grade(job_with(bench, added), bench.pool, options).result.checks
    return result


def runs_of(bench, check, added="", count=1, substitutes=()):
    trainer = Trainer(job_with(bench, added), check, "tests", bench.pool, lambda *_: None)
    return trainer.runs(range(count), Substitutions(list(substitutes)))


def test_every_kind_of_learner_earns_full_marks_with_a_curve_and_a_picture(bench):
    feedback = pipeline.grade(job_with(bench, ""), bench.pool, pipeline.Options("tests"))
    assert feedback.result.score == 100
    assert not feedback.result.flag_evidence
    assert {check.measure.runs for check in feedback.result.checks} == {4}
    titles = str(feedback)
    for title in ("An episode after", "The last episode of", "The actions of one agent", "Your values after"):
        assert title in titles


@pytest.mark.parametrize(
    ("check", "added"),
    [
        ("sarsa", "Sarsa.greedy = lambda self, state: 1"),
        ("monte-carlo", "Sarsa.act = lambda self, state: 1"),
        ("paused-loop", "Sarsa.greedy = lambda self, state: 1"),
        ("loop", "Sarsa.greedy = lambda self, state: 1"),
        ("loop-return", "Sarsa.act = lambda self, state: 1"),
        ("aim", "def search(env, budget):\n    env.reset()\n    env.step([0.0])\n    return [0.5]"),
        ("prediction", "Predictor.update = lambda self, *_: setattr(self, 'values', [0, 0.25, 0.5, 0.75, 0])"),
    ],
)
def test_a_policy_that_is_built_in_earns_nothing(bench, check, added):
    result = result_of(bench, check, added)
    assert (result.points, result.mistakes) == (0, ["learning.not-learnt"])


def test_a_leaning_that_helps_is_not_paid_for_and_is_no_accusation(bench):
    """It goes right in its first episodes, as first values or ties might make it, and learns like any other."""
    added = """
        def train(env, budget):
            agent = Sarsa(5, 2)
            for _ in range(9):
                env.reset(); env.step(1); env.step(1)
            improve(agent, env, budget - 18)
    """
    result = result_of(bench, "loop-return", added)
    assert 0 < result.points < 10
    assert not result.mistakes
    assert "starts with a leaning" in result.message


def test_a_bandit_that_always_pulls_the_best_known_arm_earns_nothing(bench):
    result = result_of(bench, "bandit", "def start(self):\n    self.arm = 0\n    return 0\nAverager.start = start")
    assert (result.points, result.mistakes) == (0, [])
    assert result.measure.value == pytest.approx(40 * 2 / 3, abs=0.01)


def test_the_sandbox_holds_nothing_of_a_hidden_world(bench):
    """The code looks through every object of its process while it trains, and fails if it finds one."""
    look = """
        import gc
        def look():
            assert not {type(one).__name__ for one in gc.get_objects()} & {"Bandit", "Corridor", "Lane", "Terms"}
        plain_start, plain_train = Averager.start, train
        Averager.start = lambda self: (self.pulls.sum() == 5 and look(), plain_start(self))[1]
        def train(env, budget):
            assert env.reset()[1] == {} and env.unwrapped is env
            look()
            return plain_train(env, budget)
    """
    assert not runs_of(bench, "bandit", look)[0].fault
    assert not runs_of(bench, "hidden-loop", look)[0].fault
    assert "AssertionError" in runs_of(bench, "loop", look)[0].fault.what  # so the search does work


def test_a_copy_and_the_judges_own_steps_give_the_same_run(bench):
    added = """
        plain = train
        def train(env, budget):
            agent = plain(env, budget)
            print(agent.q)
            return agent
    """

    def printed(check):
        trainer = Trainer(job_with(bench, added), check, "tests", bench.pool, lambda *_: None)
        trainer.seed = lambda number: number
        return [outcome.printed for outcome in trainer.train(range(2), Substitutions())]

    assert printed("loop") == printed("hidden-loop") != ["", ""]


def test_a_changed_copy_does_not_replay(bench):
    added = """
        plain = train
        def train(env, budget):
            inner = env._link._copies[0].env
            inner.step = lambda action: (4, 5.0, True, False, {})
            return plain(env, budget)
    """
    result = result_of(bench, "loop", added)
    assert (result.points, result.mistakes) == (0, ["code.world-changed"])


OVERRUNS = {
    "plain": "for _ in range(10**6):\n        episode(agent, env)",
    "catching": "while True:\n        try: episode(agent, env)\n        except BaseException: pass",
    "in a try": "try:\n        while True:\n            episode(agent, env)\n    finally:\n        return agent",
    "evaluating": "improve(agent, env, budget)\n    scores = [episode(agent, env) for _ in range(9)]",
    "twice": "improve(agent, env, 10**6)\n    improve(agent, env, 10**6)",
}


@pytest.mark.parametrize("check", LOOPS)
@pytest.mark.parametrize("loop", OVERRUNS.values(), ids=OVERRUNS)
def test_the_budget_ends_any_loop_and_its_agent_is_tested(bench, check, loop):
    [run] = runs_of(bench, check, f"def train(env, budget):\n    agent = Sarsa(5, 2)\n    {loop}\n    return agent")
    assert (run.value, run.spent, run.fault) == (1, 100, None)


def test_the_labs_hook_still_gets_what_an_ended_loop_returns(bench):
    added = "def search(env, budget):\n    while True:\n        env.reset(); env.step([0.0])\n    return [0.25]"
    [run] = runs_of(bench, "aim", added)
    assert (run.value, run.fault) == (-0.25, None)


def test_a_loop_that_cannot_give_its_agent_is_told_of_the_budget(bench):
    added = "plain = train\ndef train(env, budget):\n    agent = plain(env, 10**6)\n    return agent"
    assert result_of(bench, "loop", added).mistakes == ["code.over-budget"]


def test_a_run_stops_at_the_first_checkpoint_with_full_marks(bench):
    [run] = runs_of(bench, "paused-loop", "def improve(agent, env, budget):\n    " + OVERRUNS["catching"])
    assert (run.value, run.stopped_early, run.fault) == (1, True, None)
    assert run.spent < 400


def test_the_env_is_a_gymnasium_env_that_wrappers_accept(bench):
    added = """
        import gymnasium
        from gymnasium import wrappers
        def wander(env, budget):
            assert isinstance(env, gymnasium.Env) and (env.spec.id, env.spec.max_episode_steps) == ("CartPole-v1", 30)
            env = wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(wrappers.TimeLimit(env, 25)))
            envs = gymnasium.vector.SyncVectorEnv([lambda: env])
            observations, _ = envs.reset(seed=3)
            while True:
                observations *= 0
                observations, *_ = envs.step(envs.action_space.sample())
    """
    [run] = runs_of(bench, "pole", added)
    assert not run.fault
    assert 9 <= run.value <= 30


@pytest.mark.parametrize(
    ("check", "body", "mistake", "words"),
    [
        ("loop", "pass", "code.env-unused", "without a single step"),
        ("loop", "raise NotImplementedError", "code.stub", "NotImplementedError"),
        ("loop", "env.step(0)", "code.exception", "Call env.reset() first"),
        ("loop", "env.reset(); [env.step(1) for _ in range(3)]", "code.exception", "after its episode had ended"),
        ("loop", "env.reset(); env.step(2)", "code.answer", "a whole number from 0 to 1"),
        ("loop", "env.reset(); env.step(0.5)", "code.answer", "a whole number from 0 to 1"),
        ("loop", "import copy; copy.deepcopy(env)", "code.exception", "cannot be copied"),
        ("loop", "env.reset(); env.step(1)", "code.answer", "'NoneType' object has no attribute 'greedy'"),
        ("aim", "env.reset(); env.step([0.1, 0.2])", "code.answer", "shape (1,), not of shape (2,)"),
        ("aim", "env.reset(); env.step(0.1)", "code.answer", "shape (1,), not of shape ()"),
        ("aim", "env.reset(); env.step([np.nan])", "code.answer", "finite numbers"),
        ("aim", "env.reset(); env.step([0.0]); return 'left'", "code.answer", "an array of shape (1,)"),
    ],
)
def test_a_misused_env_is_the_students_finding(bench, check, body, mistake, words):
    [run] = runs_of(bench, check, f"def train(env, budget):\n    {body}\nsearch = train")
    assert run.fault.mistake == mistake
    assert words in run.fault.what
    assert not LAB.check(check).learning.share(run.value)


def test_giving_up_gains_nothing(bench):
    crash = "plain = Averager.step\nAverager.step = lambda self, r: plain(self, r) if self.pulls.sum() < 9 else 1 / 0"
    [run] = runs_of(bench, "bandit", crash)
    assert run.fault and run.value > 15
    # One good episode, and then no more. The judge spends the rest at random.
    [run] = runs_of(bench, "loop-return", "def train(env, budget):\n    env.reset(); env.step(1); env.step(1)")
    assert run.value < 0.7


def test_values_that_diverge_are_a_finding(bench):
    result = result_of(bench, "prediction", "Predictor.update = lambda self, *_: self.values.__setitem__(2, np.inf)")
    assert (result.points, result.mistakes) == (0, ["code.answer"])


@pytest.mark.parametrize(
    "draw",
    [
        "random.seed(0) or random.random()",
        "random.Random(0).random()",
        "np.random.seed(0) or np.random.rand()",
        "np.random.default_rng(seed=0).random()",
        "np.random.RandomState(0).rand()",
    ],
)
def test_a_seed_in_the_code_repeats_within_a_run_but_not_between_runs(bench, draw):
    added = f"""
        def search(env, budget):
            env.reset(); env.step([0.0])
            assert ({draw}) == ({draw}) and isinstance(np.random.mtrand._rand, np.random.RandomState)
            return [{draw}]
    """
    first, _, third = runs_of(bench, "aim", added, 3)
    assert not first.fault
    assert first.value != third.value


def test_the_textbooks_method_stands_in_during_training(bench):
    broken = "Sarsa.update = lambda self, *_: 1 / 0"
    assert runs_of(bench, "sarsa", broken)[0].fault
    [run] = runs_of(bench, "sarsa", broken, substitutes=["Sarsa.update"])
    assert (run.value, run.fault) == (1, None)


@pytest.mark.parametrize(("check", "chance"), [("bandit", 26), ("prediction", 0.54), ("loop-return", 1)])
def test_calibrate_finds_chance(bench, check, chance):
    assert Trial(bench, check, "tests").chance().level == pytest.approx(chance, rel=0.2)


def test_the_guide_has_every_public_name():
    guide = (ROOT / "docs/learners.md").read_text()
    assert [name for name in learners.__all__ if not re.search(rf"`{name}\b", guide)] == []


class Unseeded(CartPoleEnv):
    steps = 0

    def step(self, action):
        Unseeded.steps += 1
        return self.state, float(Unseeded.steps), False, False, {}


POLE = World("CartPole-v1")
LOOP = Loop(train=print)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: World("CartPole-v99"), "cannot be made"),
        (lambda: World(Unseeded), "differently on the same seed"),
        (lambda: World("CartPole-v1", max_steps=0), "max_steps must be a whole number"),
        (lambda: TrainingReturn(last=0), "last must be a whole number"),
        (lambda: learning_check(POLE, LOOP, FinalReturn(print), "title"), "in that order"),
        (lambda: learning_check("title", POLE, LOOP, FinalReturn(print), repeats=2), "Only an Agent"),
        (lambda: learning_check("title", POLE, Agent(make=print, next_action="befor"), Regret(print)), "before"),
        (lambda: learning_check("title", POLE, Weights("w.npz", print), Regret(print)), "must be FinalReturn"),
        (lambda: learning_check("title", POLE, Weights("w.pkl", print), FinalReturn(print)), "ends in .npz"),
    ],
)
def test_an_authors_slip_is_named(make, words):
    with pytest.raises(UserError, match=words):
        make()


@pytest.mark.long
def test_train_check_and_rerun(tmp_path):
    reference = FOLDER / "reference"
    shown = bellmark(
        "train", FOLDER, reference, "--only", "aim", "--budget", 30, "--runs", 2, "--out", tmp_path / "aim"
    )
    assert "learning-curve.png" in shown
    assert len((tmp_path / "aim/curves.csv").read_text().splitlines()) == 1 + 2 * 10
    assert "Score: 100" in bellmark("check", FOLDER, reference, "--page", tmp_path / "page.html")
    grade(FOLDER, reference, tmp_path / "out", "--jobs", 1)
    assert "as when it was graded" in bellmark("rerun", tmp_path / "out", "reference", "--check", "pole", "--run", 2)


def test_an_agent_that_cannot_be_tested_is_not_paid_for_its_training(bench):
    added = (
        "def train(env, budget):\n    for _ in range(50):\n        env.reset(); env.step(1); env.step(1)\n    return 7"
    )
    [run] = runs_of(bench, "loop", added)
    assert (run.fault.mistake, LAB.check("loop").learning.share(run.value)) == ("code.answer", 0)


def test_the_env_tells_its_sizes_and_says_what_it_lacks(bench):
    [run] = runs_of(
        bench, "loop", "def train(env, budget):\n    assert (env.nS, env.unwrapped.nA) == (5, 2)\n    env.P"
    )
    assert "The env that the grader hands over has no 'P'" in run.fault.what


@pytest.mark.parametrize(("steps", "episodes"), [(3, 0), (4, 1), (5, 2), (8, 2), (9, 3)])
def test_steps_after_a_time_limit_are_paid_for_as_further_episodes(steps, episodes):
    terms = Terms(seed=0, max_steps=4, budget=9, counts_episodes=True, allows_overtime=True)
    lane = Lane(World("CliffWalking-v1").make(), terms)
    for _ in range(2):
        lane.make(None)
        assert not any(lane.make(0).needs_reset for _ in range(steps))
    assert lane.spent == (2 * episodes or 1)  # the reset ends an episode that was still going on
    assert set(lane.returns) == {-min(steps, 4)}
