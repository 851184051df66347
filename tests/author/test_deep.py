"""`graders.author.deep`, through the two templates that use it. Their own variants have the commonest mistakes."""

import re

import pytest
from support import ROOT

from graders.calibration.bench import Bench
from graders.calibration.variants import Variant
from graders.config.lab import Lab
from graders.distribution.scaffold.template_labs import template_lab
from graders.engine.pools import pool
from graders.sandbox.host.isolation import strongest

FORWARD = "return self.layers(observations)"
ADD = "self.transitions.append((observation, action, reward, next_observation, terminated))"
SAMPLE = "random.sample(self.transitions, n)"
BEST = "target(next_observations).max(dim=1).values"
SQUARE = "((values - wanted) ** 2).mean()"
MASK = "(1 - terminated.float())"
STEP = "    optimizer.zero_grad()\n    loss.backward()\n    optimizer.step()\n"
STORE = "        buffer.add(observation, action, reward, next_observation, terminated)\n"
MOVE_ON = "        observation = next_observation\n"
RESET = "        if terminated or truncated:\n            observation, _ = env.reset()\n"
COPY = "target.load_state_dict(network.state_dict())"
DRAW = "torch.multinomial(logits.softmax(dim=1), 1)"
LISTS = "        observations, actions, rewards = [], [], []\n"
RETURNS = "discounted_returns(rewards, GAMMA, last_value))"


def steps(*calls):
    return {STEP: "".join(f"    {call}\n" for call in calls)}


def zeroed(part):
    start = f"        for weights in {part}.parameters():\n            nn.init.zeros_(weights)\n"
    return {"    def forward(": f"{start}\n    def forward("}


def stored(arguments):
    return {STORE: f"        buffer.add({arguments})\n"}


# By lab and check: the mistakes that should be named, and the edits. None is for code that is right.
SAMPLES = {
    ("dqn", "network"): [
        ("network.output-squashed", {FORWARD: f"{FORWARD}.tanh()"}),
        ("network.output-squashed", {FORWARD: f"{FORWARD}.log_softmax(1)"}),
        ("network.no-gradient", {FORWARD: f"{FORWARD}.detach()"}),
        ("network.linear", {FORWARD: "return self.layers[::2](observations)"}),
        ("network.rows-mixed", {FORWARD: f"{FORWARD} - self.layers(observations).mean()"}),
        ("network.rows-mixed", {"nn.Linear(64, 64),": "nn.BatchNorm1d(64),"}),
        ("network.not-repeatable", {"nn.Linear(64, 64),": "nn.Dropout(),"}),
        (
            "network.layers-unlisted",
            {"nn.Sequential(": "[nn.Sequential(", "n_actions),\n        )": "n_actions))]", "layers(o": "layers[0](o"},
        ),
        ("network.input-ignored", zeroed("self")),
        ("network.input-ignored", {FORWARD: "return self.layers(0 * observations)"}),
        ("network.not-repeatable", {**zeroed("self.layers[-1]"), "nn.Linear(64, 64),": "nn.Dropout(),"}),
        (None, zeroed("self.layers[-1]")),
        ("code.shape", {"nn.Linear(64, n_actions)": "nn.Linear(64, 4)"}),
        (None, {"nn.Linear(64, 64),": "nn.LayerNorm(64), nn.Sigmoid(),"}),
        (None, {FORWARD: f"{FORWARD} - self.layers(observations).mean(dim=1, keepdim=True)"}),
    ],
    ("dqn", "select"): [
        ("select.worst-action", {"values.argmax()": "values.argmin()"}),
        ("select.value-for-action", {"int(values.argmax())": "values.max().item()"}),
        ("select.constant", {"values.argmax()": "values.argmax(dim=0)[0]"}),
        ("explore.action-out-of-range", {"random.randrange(n_actions)": "random.randint(0, n_actions)"}),
        ("explore.action-unreachable", {"random.randrange(n_actions)": "np.random.randint(0, n_actions - 1)"}),
        ("explore.epsilon-ignored", {"random.random() < epsilon": "False"}),
        (None, {"random.random()": "torch.rand(1)", "random.randrange(n_actions)": "np.random.choice(n_actions)"}),
    ],
    ("dqn", "replay"): [
        ("replay.unbounded", {"deque(maxlen=capacity)": "[]"}),
        ("replay.wrong-ones-dropped", {ADD: f"len(self) < self.transitions.maxlen and {ADD}"}),
        ("replay.some-never-drawn", {SAMPLE: "random.choices(list(self.transitions)[:-1], k=n)"}),
        ("replay.not-random", {SAMPLE: "list(self.transitions)[random.randrange(len(self) - n + 1) :][:n]"}),
        ("replay.misaligned", {"torch.tensor(rewards,": "torch.tensor(sorted(rewards),"}),
        ("replay.values-changed", {"torch.tensor(rewards,": "torch.tensor(np.array(rewards, dtype=int),"}),
        ("replay.dtype", {"torch.tensor(actions, dtype=torch.int64)": "torch.Tensor(actions)"}),
        (None, {SAMPLE: "random.choices(self.transitions, k=n)", "terminated, dtype=torch.float32": "terminated"}),
    ],
    ("dqn", "loss"): [
        ("td.terminal-ignored", {MASK: "1"}),
        ("td.mask-inverted", {MASK: "terminated"}),
        ("td.target-unused", {BEST: "network(next_observations).amax(1)"}),
        ("td.max-over-batch", {BEST: "target(next_observations).max()"}),
        ("update.index-for-value", {BEST: "target(next_observations).max(1)[1]"}),
        ("loss.broadcast", {BEST: "target(next_observations).amax(1, keepdim=True)"}),
        ("loss.not-squared", {SQUARE: "(wanted - values).mean()"}),
        ("loss.no-gradient", {SQUARE: f"torch.tensor({SQUARE}.item(), requires_grad=True)"}),
        ("loss.no-gradient", {SQUARE: f"{SQUARE}.item()"}),
        ("loss.gradient-differs", {SQUARE: "((values - wanted) * (values - wanted).detach()).mean()"}),
        ("loss.rows-mixed", {SQUARE: "((values - wanted.flip(0)) ** 2).mean()"}),
        ("code.shape", {SQUARE: "(values - wanted) ** 2"}),
        ("loss.broadcast td.terminal-ignored", {MASK: "1", ".squeeze(1)": ""}),
        ("", {MASK: "(2 - terminated)"}),
        (None, {SQUARE: "((values - wanted).double() ** 2).sum(dim=0, keepdim=True) / 64"}),
    ],
    ("dqn", "step"): [
        ("step.not-taken", steps("optimizer.zero_grad()", "loss.backward()")),
        ("step.without-gradient", steps("loss.backward()", "optimizer.zero_grad()", "optimizer.step()")),
        ("step.without-gradient", steps("optimizer.zero_grad()", "optimizer.step()", "loss.backward()")),
        ("step.uphill", {"loss.backward()": "(-loss).backward()"}),
        ("step.own-optimizer", {"optimizer.step()": "torch.optim.Adam(network.parameters()).step()"}),
        (
            "step.no-zero-grad",
            steps("loss.backward()", "nn.utils.clip_grad_norm_(network.parameters(), 1)", "optimizer.step()"),
        ),
        (None, {"optimizer.step()": "nn.utils.clip_grad_value_(network.parameters(), 1); optimizer.step()"}),
    ],
    ("dqn", "loop"): [
        ("loop.truncation-ignored", {"if terminated or truncated:": "if terminated:"}),
        ("loop.flags-swapped", {"terminated, truncated, _ =": "truncated, terminated, _ ="}),
        ("loop.flag-inverted", stored("observation, action, reward, next_observation, not terminated")),
        ("loop.observation-shifted", {STORE + MOVE_ON: MOVE_ON + STORE}),
        ("loop.observation-stale", {MOVE_ON: ""}),
        ("loop.reset-result-unused", {RESET: RESET.replace("observation, _ = ", "")}),
        ("loop.last-step-dropped", {STORE: f"        if not terminated:\n    {STORE}"}),
        ("loop.reward-changed", stored("observation, action, reward - terminated, next_observation, terminated")),
        ("loop.optimizer-parameters", {"Adam(network.": "Adam(target.", "range(budget)": "range(400)"}),
        ("loop.never-updates", {"step >= max(": "step < 0 >= max(", "range(budget)": "range(400)"}),
        ("loop.optimizer-made-anew", {"target, optimizer, buffer": "target, copy.copy(optimizer), buffer"}),
        ("target.no-lag", {"step % COPY_EVERY == 0": "step % COPY_EVERY"}),
        ("target.never-refreshed", {COPY: "pass", "range(budget)": "range(400)"}),
        (
            "target.copied-backwards",
            {COPY: "network.load_state_dict(target.state_dict())", "range(budget)": "range(400)"},
        ),
        (None, {COPY: "target = copy.deepcopy(network)"}),
        (None, {"def train(env, network, budget):": "def train(env, network, budget, update=update):"}),
        (None, {STORE: f"        if not truncated:\n    {STORE}"}),
    ],
    ("reinforce", "select"): [
        ("sample.softmax-twice", {DRAW: "torch.distributions.Categorical(logits=logits.softmax(1)).sample()"}),
        ("sample.logits-for-probabilities", {DRAW: "torch.distributions.Categorical(logits).sample()"}),
        ("sample.policy-ignored", {"logits.softmax(dim=1), 1": "logits.softmax(dim=0), 1"}),
    ],
    ("reinforce", "returns"): [
        ("returns.reversed", {"returns[::-1]": "returns"}),
        ("returns.last-value-ignored", {"following = last_value": "following = 0"}),
    ],
    ("reinforce", "policy"): [
        ("policy.no-log", {".log_softmax(": ".softmax("}),
        ("policy.softmax-over-batch", {"log_softmax(dim=1)": "log_softmax(dim=0)"}),
        ("policy.baseline-ignored", {"taken * advantages": "taken * returns"}),
        ("loss.sign loss.not-detached", {"-(taken": "(taken", ".detach()": ""}),
    ],
    ("reinforce", "step"): [("step.loss-left-out", {" + baseline_loss(baseline, batch)": ""})],
    ("reinforce", "loop"): [
        ("loop.termination-ignored", {"0.0 if terminated else ": ""}),
        (
            "loop.value-of-wrong-state",
            {"baseline(torch.as_tensor(observation)": "baseline(torch.tensor(observations[-1])"},
        ),
        ("loop.rewards-for-returns", {RETURNS: "rewards)"}),
        ("loop.episodes-reused", {LISTS: "", "    steps = 0\n": f"    steps = 0\n{LISTS[4:]}"}),
        (
            "loop.observation-shifted",
            {"rewards.append(reward)": "rewards.append(reward); observations[-1] = observation"},
        ),
        ("loop.optimizer-parameters", {", *baseline.parameters()": "", "steps < budget": "steps < 400"}),
        (None, {"while not (terminated or truncated):": "while not (terminated or truncated or len(rewards) == 50):"}),
    ],
}


@pytest.fixture(scope="module")
def judge():
    with pool(strongest(), 1) as executor:

        def graded(name, check, edits):
            lab = template_lab(name)
            lab.check(check).needs = []  # so that no other check runs
            bench = Bench(lab, strongest(), executor, 1)
            results = bench.grade(Variant("edited", edits).submission(lab), "public", [check], secret="1").checks
            return next(result for result in results if result.id == check)

        yield graded


@pytest.mark.long
@pytest.mark.parametrize(
    ("lab", "check", "mistakes", "edits"), [(*place, *sample) for place, some in SAMPLES.items() for sample in some]
)
def test_a_mistake_is_named_and_another_right_way_passes(judge, lab, check, mistakes, edits):
    result = judge(lab, check, edits)
    if mistakes is None:
        assert result.status == "passed", result.message
    else:
        assert (result.points, sorted(result.mistakes)) == (0, sorted(mistakes.split())), result.message


@pytest.mark.parametrize("penalty", ["nn.MSELoss(reduction='sum')", "nn.HuberLoss()"])
@pytest.mark.parametrize("best", [BEST, "target(next_observations).amax(1).double()"])
def test_a_missing_detach_is_named_in_every_style(judge, penalty, best):
    edits = {
        SQUARE: f"{penalty}(values, wanted.float())",
        f"with torch.no_grad():\n        best_next = {BEST}": f"best_next = {best}",
    }
    result = judge("dqn", "loss", edits)
    assert result.mistakes == ["loss.not-detached"]
    assert "the gradient for the biases of `target` should be [0, 0, 0]" in result.message


CRITIC_LAB = """
title: A critic
credit: ""
files: [critic.py]
libraries: [torch]
checks: [{id: critic, points: 100, summary: The loss.}]
"""
CRITIC = """
def critic_loss(critic, states, rewards, next_states):
    # BEGIN SOLUTION
    wanted = rewards + 0.9 * critic(next_states).squeeze(1).detach()
    return (wanted - critic(states).squeeze(1)).square().mean()
    # STARTER: pass
    # END SOLUTION
"""


@pytest.mark.long
def test_the_guides_example_grades(tmp_path):
    (tmp_path / "reference").mkdir()
    (tmp_path / "reference/critic.py").write_text(CRITIC)
    (tmp_path / "lab.yaml").write_text(CRITIC_LAB)
    (tmp_path / "checks.py").write_text(re.search(r"```python\n(.*?)```", (ROOT / "docs/deep.md").read_text(), re.S)[1])
    lab = Lab.at(tmp_path)
    samples = [{}, {".detach()": ""}, {"critic(states).squeeze(1)": "critic(states)"}]
    with pool(strongest(), 1) as executor:
        bench = Bench(lab, strongest(), executor, 1)
        results = [bench.grade(Variant("edited", edits).submission(lab), "public", secret="1") for edits in samples]
    assert [result.score for result in results] == [100, 0, 0]
    assert [result.checks[0].mistakes for result in results] == [[], ["loss.not-detached"], ["loss.broadcast"]]
