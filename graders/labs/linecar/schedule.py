"""The ε schedule, the settings and the stopping rule. Any values in range are accepted; learning judges them."""

from collections.abc import Iterator

from graders.author import Evidence, Fault, Finding, Student, number

from . import probes
from .probes import Episodes

_EPISODES = 600  # about as many as the budget holds
_SURE_EPISODES = 200  # the budget holds these, however long they are
_REHEARSED_STEPS = 3000  # or more, while ε is still 1
_POOR = -1e12  # far below any reward's scale, so that no threshold on the reward can be met


def rehearse(student: Student) -> list[float]:
    """Train for a moment, and give each episode's ε."""
    return list(student.probe(probes.rehearse, _REHEARSED_STEPS))


def schedule(student: Student) -> Iterator[Evidence]:
    """the schedule and the settings are in range"""
    yield from _check_epsilon(student)
    yield from _check_settings(student)
    yield from _check_stopping(student)


def _check_epsilon(student: Student) -> Iterator[Finding]:
    try:
        epsilons = student.probe(probes.epsilons, list(range(_EPISODES)))
    except Fault as fault:
        if fault.kind not in ("exception", "answer"):
            raise
        student.probe(probes.epsilons, list(range(1, _EPISODES)))
        fault.context = "With episode = 0:"
        yield student.renamed(student.finding_for(fault), "schedule.episode-zero", cost=1)
        return
    if len(set(epsilons)) == 1 and epsilons[0] >= 1 and student.is_attempted("exploration_rate"):
        epsilons = rehearse(student) or epsilons  # it may go by steps that another function counts
    course = (
        f"Epsilon is {number(epsilons[0])} in episode 0, and {number(epsilons[-1])} in episode {len(epsilons) - 1}."
    )
    outside = [episode for episode, epsilon in enumerate(epsilons[:_SURE_EPISODES]) if not -1e-9 <= epsilon <= 1 + 1e-9]
    if set(epsilons) == {1}:
        what = "exploration_rate gives 1 in every episode."
        yield student.without_effect("exploration_rate", what, "schedule.never-falls")
    elif not any(0 <= epsilon < 1 for epsilon in epsilons):
        yield student.finding(course, "exploration_rate", "schedule.out-of-range")
    elif outside:
        what = f"In episode {outside[0]}, epsilon is {number(epsilons[outside[0]])}. It must be from 0 to 1."
        yield student.finding(what, "exploration_rate", "schedule.out-of-range", cost=0.5)
    # These are in range, so they are named and cost nothing here.
    elif min(epsilons[len(epsilons) // 2 :]) > epsilons[0] + 0.2:
        yield student.finding(course, "exploration_rate", "schedule.rises", cost=0)
    elif len(epsilons) == _EPISODES and (most := max(epsilons[2:])) <= 0.02:
        what = f"From episode 2 on, epsilon is at most {number(most)}."
        yield student.finding(what, "exploration_rate", "learning.exploration-dies", cost=0)
    elif len(epsilons) == _EPISODES and 0.5 < epsilons[-1] < epsilons[0]:
        yield student.finding(course, "exploration_rate", "learning.exploration-stays-high", cost=0)


def _check_settings(student: Student) -> Iterator[Finding]:
    names = ["GAMMA", "TAU", "LEARNING_RATE", "BATCH_SIZE", "BUFFER_SIZE"]
    values = dict(zip(names, student.probe(probes.constants, names), strict=True))
    rules = {
        "GAMMA": (0 <= values["GAMMA"] <= 1, "from 0 to 1"),
        "TAU": (0 < values["TAU"] <= 1, "above 0, and at most 1"),
        "LEARNING_RATE": (0 < values["LEARNING_RATE"] <= 1, "above 0, and at most 1"),
        "BUFFER_SIZE": (values["BUFFER_SIZE"] >= values["BATCH_SIZE"], "at least BATCH_SIZE, or learning never starts"),
    }
    for name, (holds, rule) in rules.items():
        if not holds:
            what = f"{name} is {number(values[name])}. It must be {rule}."
            yield student.finding(what, name, "schedule.out-of-range")


def _stops(student: Student, completed: list[bool]) -> list[bool]:
    """The answer after each of these episodes. Their rewards rise all the time, so there is no plateau."""
    student.restart()
    rewards = [_POOR * 0.95**episode for episode in range(len(completed))]
    cases = [Episodes(rewards[:count], completed[:count]) for count in range(1, len(completed) + 1)]
    return student.probe(probes.stops, cases)


def _check_stopping(student: Student) -> Iterator[Finding]:
    try:
        failing = _stops(student, [False] * 30)
    except Fault as fault:
        if fault.kind != "exception":
            raise
        student.probe(probes.stops, [Episodes([_POOR] * _EPISODES, [False] * _EPISODES)])
        fault.context = "In the first episodes:"
        yield student.renamed(student.finding_for(fault), "schedule.needs-many-episodes", cost=1)
        return
    succeeding = _stops(student, [True] * 30)
    if failing[-1] and not succeeding[-1]:
        what = "should_stop gives True after 30 episodes that all failed, and False after 30 that were all completed."
        yield student.finding(what, "should_stop", "schedule.stop-inverted")
    elif failing[0]:
        what = "After a single episode, which failed and earned next to nothing, should_stop gives True."
        yield student.finding(what, "should_stop", "schedule.stops-at-once")
    elif succeeding[0]:
        what = "After a single episode, which was completed, should_stop gives True."
        yield student.finding(what, "should_stop", "schedule.stops-at-first-success", cost=0.5)
