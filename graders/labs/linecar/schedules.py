"""The ε schedule, the settings and the stopping rule. Any values in range are accepted; learning judges them."""

from collections.abc import Iterator

from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import number

_EPISODES = 600  # about as many as the budget holds


def check_schedule(work: Work) -> Iterator[Evidence]:
    epsilons = work.session.each("epsilons", list(range(_EPISODES)), returns=float)
    if set(epsilons) == {1}:
        raise NotStarted("exploration_rate", "exploration_rate gives 1 in every episode.")
    # A schedule that runs on past 0 or starts above 1 acts as 0 or 1 there. It only has to be in range at some time.
    if not any(0 <= epsilon < 1 for epsilon in epsilons):
        what = f"Epsilon starts at {number(epsilons[0])}, and is {number(epsilons[-1])} after {_EPISODES} episodes."
        yield work.finding(what, "exploration_rate", "schedule.out-of-range")

    names = ["GAMMA", "TAU", "LEARNING_RATE", "BATCH_SIZE", "BUFFER_SIZE"]
    values = dict(zip(names, work.session.each("constants", names, returns=float), strict=True))
    rules = {
        "GAMMA": (0 <= values["GAMMA"] <= 1, "from 0 to 1"),
        "TAU": (0 < values["TAU"] <= 1, "above 0, and at most 1"),
        "LEARNING_RATE": (values["LEARNING_RATE"] > 0, "above 0"),
        "BUFFER_SIZE": (values["BUFFER_SIZE"] >= values["BATCH_SIZE"], "at least BATCH_SIZE, or learning never starts"),
    }
    for name, (holds, rule) in rules.items():
        if not holds:
            yield work.finding(f"{name} is {number(values[name])}. It must be {rule}.", name, "schedule.out-of-range")

    # Far below any reward's scale, so that no threshold on the reward can be met.
    if work.session.each("stops", [([-1e12], [False])], returns=bool)[0]:
        what = "After a single episode, which failed and earned next to nothing, should_stop gives True."
        yield work.finding(what, "should_stop", "schedule.stops-at-once")
