"""CartPole samples for the twin's benchmarks, put together at random from pieces in students' styles.

The pieces were written after the twin, and the twin has not been tuned to them. Another seed gives another class.
"""

from pathlib import Path
from random import Random

HEAD = """import bisect
import math
import random
from collections import defaultdict
{numpy}
GAMMA = {gamma}
EDGES = {edges}
SHAPE = [len(edges) + 1 for edges in EDGES]
"""

# Each is a table with the state function that fits it.
STATES = {
    "python": [
        """
def new_table():
    return defaultdict(lambda: [0.0, 0.0])
def discretize(observation):
    return tuple(bisect.bisect(edges, value) for edges, value in zip(EDGES, observation))
""",
        """
def new_table():
    return [[0.0, 0.0] for _ in range(math.prod(SHAPE))]
def discretize(observation):
    number = 0
    for edges, value in zip(EDGES, observation):
        number = number * (len(edges) + 1) + bisect.bisect_left(edges, value)
    return number
""",
        """
def new_table():
    return defaultdict(lambda: [5.0, 5.0])
def discretize(observation):
    return "/".join([str(bisect.bisect(EDGES[i], observation[i])) for i in range(4) if EDGES[i]])
""",
        """
def new_table():
    return defaultdict(lambda: [random.uniform(-0.1, 0.1), random.uniform(-0.1, 0.1)])
def discretize(observation):
    x, v, theta, omega = observation
    a, b, c, d = EDGES
    return bisect.bisect(a, x), bisect.bisect(b, v), bisect.bisect(c, theta), bisect.bisect(d, omega)
""",
    ],
    "numpy": [
        """
def new_table():
    return np.zeros([n for n in SHAPE if n > 1] + [2])
def discretize(observation):
    return tuple(int(np.digitize(value, edges)) for value, edges in zip(observation, EDGES) if edges)
""",
        """
def new_table():
    return np.zeros(SHAPE + [2], dtype=np.float32)
def discretize(observation):
    return tuple(np.searchsorted(edges, value) if edges else 0 for value, edges in zip(observation, EDGES))
""",
        """
def new_table():
    return np.random.uniform(-1, 0, size=[n for n in SHAPE if n > 1] + [2])
def discretize(observation):
    return tuple(np.digitize(observation[i], EDGES[i]) for i in range(4) if EDGES[i])
""",
        """
def new_table():
    return defaultdict(lambda: np.zeros(2))
def discretize(observation):
    return tuple(np.digitize(value, edges).item() for value, edges in zip(observation, EDGES) if edges)
""",
    ],
}
SELECTS = {
    "python": [
        "return 0 if q[state][0] > q[state][1] else 1",
        "return max((0, 1), key=lambda action: q[state][action])",
        "a, b = q[state]\n    return random.randrange(2) if a == b else int(b > a)",
    ],
    "numpy": [
        "return int(np.argmax(q[state]))",
        "return q[state].argmax()",
        "return np.random.randint(2) if q[state][0] == q[state][1] else int(np.argmax(q[state]))",
    ],
}
CHOICES = {
    "python": [
        "return random.getrandbits(1) if random.random() < epsilon else select(q, state)",
        "best = select(q, state)\n    return 1 - best if random.random() < epsilon / 2 else best",
        "if random.random() > epsilon:\n        return select(q, state)\n    return random.choice([0, 1])",
    ],
    "numpy": [
        "return np.random.randint(2) if np.random.rand() < epsilon else select(q, state)",
        "if np.random.uniform() >= epsilon:\n        return select(q, state)\n    return int(np.random.rand() < 0.5)",
    ],
}
UPDATES = [
    "future = 0 if terminated else {max}(q[next_state])\n"
    "    q[state][action] += alpha * (reward + gamma * future - q[state][action])",
    "target = reward + gamma * {max}(q[next_state]) * (not terminated)\n"
    "    q[state][action] = (1 - alpha) * q[state][action] + alpha * target",
    "old = q[state][action]\n    target = reward if terminated else reward + gamma * {max}(q[next_state])\n"
    "    q[state][action] = old - alpha * (old - target)",
]
WRONG_UPDATES = [
    "q[state][action] += alpha * (reward + (0 if terminated else gamma * {max}(q[next_state])))",
    "q[state][action] += alpha * (reward + gamma * {max}(q[next_state]) - q[state][action])",
    "pass",
]
REWARDS = [
    "return reward",
    "return reward",
    "return reward",
    "return -30.0 if terminated else reward",
    "return -5 if terminated else {math}.cos(6 * observation[2])",
    "x, _, theta, _ = observation\n    return max(0.1, 1 - (theta / 0.21) ** 2) - 0.1 * abs(x) - 10 * terminated",
    "if terminated:\n        return -1.0\n    return 1.0 if abs({math}.degrees(observation[2])) < 5 else 0.3",
]
RATES = [
    "max({end}, {start} * 0.5 ** (episode / {time}))",
    "{end} + ({start} - {end}) * {math}.exp(-episode / {time})",
    "max({end}, {start} * (1 - episode / (3 * {time})))",
]
BODY = """
def shape_reward(observation, reward, terminated):
    {reward}
def select(q, state):
    {select}
def choose_action(q, state, epsilon):
    {choice}
def update(q, state, action, reward, next_state, terminated, alpha, gamma):
    {update}
def learning_rate(episode):
    return {alpha}
def exploration_rate(episode):
    return {epsilon}
"""


def even(reach: float, bins: int) -> list[float]:
    return [round(reach * (2 * index / bins - 1), 4) for index in range(1, bins)]


def sample(random: Random, style: str, kind: str) -> str:
    """`style` is python or numpy. `kind` is good, middling, weak or broken: an aim, not a measured label."""
    pick = random.choice
    names = {"math": "np" if style == "numpy" else "math", "max": "np.max" if style == "numpy" else "max"}

    def rate(start: float, end: float, time: int) -> str:
        return pick(RATES).format(start=start, end=end, time=time, **names)

    if kind == "middling":
        gamma = pick([0.8, 0.9, 0.95, 0.99])
        bins = [pick([1, 1, 3, 8]), pick([1, 3, 6]), pick([3, 4, 6, 12]), pick([3, 4, 6, 12])]
        reaches = [2.4, 3.0, pick([0.21, 0.42]), pick([1.0, 2.0, 3.5])]
        alpha = pick([str(pick([0.05, 0.1, 0.3, 0.6])), rate(0.8, pick([0.01, 0.2]), pick([30, 400]))])
        epsilon = pick([str(pick([0.1, 0.3])), rate(1.0, pick([0.01, 0.1, 0.2]), pick([20, 300, 1000]))])
    elif kind == "weak":
        gamma = pick([0.6, 0.8, 0.9, 0.95, 0.99])
        bins = [pick([1, 3, 8, 16]), pick([1, 4, 8, 16]), pick([2, 3, 5, 12, 24]), pick([2, 3, 5, 12, 24])]
        reaches = [2.4, pick([1.0, 3.0]), pick([0.21, 0.42]), pick([1.0, 2.0, 4.0])]
        alpha = pick([str(pick([0.02, 0.1, 0.5, 0.9])), rate(0.8, pick([0.005, 0.4]), pick([20, 400]))])
        epsilon = pick([str(pick([0.02, 0.2, 0.4])), rate(1.0, pick([0.0, 0.1, 0.3]), pick([10, 300, 2000]))])
    else:
        gamma = pick([0.98, 0.99, 0.995])
        bins = [1, pick([1, 1, 3]), pick([6, 8]), pick([6, 7, 8])]
        reaches = [2.4, 1.5, pick([0.16, 0.2]), pick([1.0, 1.3])]
        alpha = rate(pick([0.4, 0.5]), pick([0.05, 0.08]), pick([120, 200]))
        epsilon = rate(1.0, pick([0.0, 0.01, 0.02]), pick([80, 130]))
    edges = [even(reach, count) for reach, count in zip(reaches, bins, strict=True)]
    body = BODY.format(
        reward=pick(REWARDS).format(**names),
        select=pick(SELECTS[style]),
        choice=pick(CHOICES[style]),
        update=pick(WRONG_UPDATES if kind == "broken" else UPDATES).format(**names),
        alpha=alpha,
        epsilon=epsilon,
    )
    numpy = "import numpy as np\n" if style == "numpy" else ""
    return HEAD.format(numpy=numpy, gamma=gamma, edges=edges) + pick(STATES[style]) + body


def write(folder: Path, source: str) -> None:
    folder.mkdir(parents=True)
    (folder / "q_learning.py").write_text(source)


def write_class(folder: Path, seed: int) -> Path:
    """Thirty, in the proportions of `benchmarks/class`."""
    random = Random(seed)
    for style in STATES:
        for kind, count in (("good", 6), ("middling", 6), ("broken", 3)):
            for number in range(1, count + 1):
                write(folder / f"{style}-{kind}-{number}", sample(random, style, kind))
    return folder
