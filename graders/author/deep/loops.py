"""What the checks of a student's own training loop share: running it, and the mistakes that any loop can have."""

import pickle
from collections.abc import Callable, Iterable, Iterator

from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Box, Discrete

from graders.author.deep.cases import parameters_of
from graders.author.learners.world import World
from graders.engine.arguments import LabError
from graders.engine.student import Student
from graders.sandbox.guest.deep.loops import Record, Step, Task, go_on, watch
from graders.sandbox.guest.learners.handed_env import Outside
from reports.model import Finding

Problem = tuple[str, str]  # a mistake's id, which may be empty, and what happened

_MOST_MESSAGES = 10_000
_WITHOUT_RESET = {
    "start": ("loop.no-reset", "env.step was called before env.reset."),
    "termination": ("loop.no-reset", "An episode terminated, and env.step was called again without env.reset."),
    "truncation": (
        "loop.truncation-ignored",
        "An episode was truncated, and env.step was called again without env.reset.",
    ),
}


def check_loop(
    student: Student,
    world: World,
    names: tuple[str, str, str],
    enough_updates: int,
    problems: Callable[[Record], Iterable[Problem]],
) -> Iterator[Finding]:
    """`names` are those of the loop, the network and the update. `problems` finds those of one kind of loop."""
    train, network, update = names
    student.require_attempt(train, f"{train} is still as the starter has it.")
    budget = max((check.learning.budget for check in student.lab.settings.checks if check.learning), default=10_000)
    task = Task(train, network, update, _places(student, update), _outside(world), budget, enough_updates)
    record = student.probe(watch, task)
    for _ in range(_MOST_MESSAGES):
        record = record or student.probe(go_on)
    if record is None:
        student.reject()
    # Of problems with one name, the first is told.
    found: dict[str, str] = {}
    for mistake, what in _usual_problems(record, update) or problems(record):
        found.setdefault(mistake, what)
    for mistake, what in found.items():
        yield student.finding(what, train, mistake, cost=1 / len(found))


def ending_of(step: Step) -> str:
    if step.terminated or step.truncated:
        return f"where the episode {'terminated' if step.terminated else 'was truncated'}, "
    return ""


def _places(student: Student, update: str) -> tuple[int, int]:
    names = parameters_of(student, update)
    if not {"optimizer", "batch"} <= {*names[2:]}:
        raise LabError(f"The starter's {update} must take two networks first, and then `optimizer` and `batch`.")
    return names.index("optimizer"), names.index("batch")


def _outside(world: World) -> bytes:
    observations = world.observation_space
    is_flat = isinstance(observations, Box) and len(observations.shape) == 1
    if not is_flat or not isinstance(world.action_space, Discrete) or not world.max_steps:
        raise LabError(
            "A loop can be checked on a world with a flat Box of observations, Discrete actions and a time limit."
        )
    spec = EnvSpec(world.spec.id, max_episode_steps=world.max_steps, reward_threshold=world.spec.reward_threshold)
    return pickle.dumps(Outside(observations, world.action_space, spec))


def _usual_problems(record: Record, update: str) -> list[Problem]:
    """After any of these, the batches would tell little."""
    updates = record.updates
    if record.stepped_after in _WITHOUT_RESET:
        return [_WITHOUT_RESET[record.stepped_after]]
    if not record.steps:
        return [("code.env-unused", "The loop ended without a step of the env that it was given.")]
    if not updates:
        return [("loop.never-updates", f"In {len(record.steps):,} steps, the loop never called {update}.")]
    if not any(one.is_given_network for one in updates):
        return [("loop.other-network", f"The first argument of {update} is never the network that the loop was given.")]
    if not any(one.network_step for one in updates):
        return [("loop.optimizer-parameters", f"{len(updates):,} calls of {update} changed no weight of the network.")]
    if not any(step.terminated for step in record.steps):
        return [("loop.resets-early", f"In {len(record.steps):,} steps, the loop never played an episode to its end.")]
    if len(updates) > 2 and all(one.is_new_optimizer for one in updates):
        return [("loop.optimizer-made-anew", f"Each of {len(updates):,} calls of {update} got a new optimizer.")]
    return []
