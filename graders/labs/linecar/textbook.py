"""The functions that stand in for a student's. See graders/checks/textbook.py."""

from typing import Any


def fit_line(durations: "Any", measured: "Any") -> "Any":
    import statistics

    return statistics.linear_regression(durations, measured)


def make_state(history: "Any") -> "Any":
    recent = ([history[0]] * 2 + history)[-3:]
    return [(value - 30) / 870 for readings in recent for value in readings]


def ReplayBuffer(capacity: int) -> "Any":
    import random

    class Buffer(list):  # type: ignore[type-arg]
        added = 0

        def add(self, *transition: "Any") -> None:
            row, self.added = self.added % capacity, self.added + 1
            self[row : row + 1] = [transition]

        def sample(self, count: int) -> "Any":
            return zip(*random.choices(self, k=count), strict=True)

    return Buffer()


def td_targets(
    online: "Any", target: "Any", rewards: "Any", next_states: "Any", terminated: "Any", gamma: float
) -> "Any":
    return rewards + gamma * target(next_states).max(axis=1) * ~terminated


def td_errors(values: "Any", actions: "Any", targets: "Any") -> "Any":
    return values[range(len(actions)), actions] - targets


def new_target(online: "Any") -> "Any":
    return online.copy()


def soft_update(target: "Any", online: "Any", tau: float) -> None:
    target.parameters = (1 - tau) * target.parameters + tau * online.parameters


def choose_action(values: "Any", epsilon: float) -> int:
    import random

    return random.randrange(len(values)) if random.random() < epsilon else int(values.argmax())


def exploration_rate(episode: int) -> float:
    return max(0.01, 0.96**episode)


def should_stop(rewards: "Any", completed: "Any") -> bool:
    return len(completed) >= 40 and all(completed[-40:])


def add_noise(readings: "Any") -> "Any":
    import random

    shadow = (random.uniform(30, 430), 900)
    glare = (30, random.uniform(500, 900))
    [(low, high)] = random.choices([shadow, glare, (30, 900)], weights=[3, 3, 4])
    return [random.gauss(low + (high - low) * (value - 30) / 870, 70) for value in readings]


def calibrate(sweep: "Any") -> "Any":
    return sum(map(min, sweep)) / len(sweep), max(map(max, sweep))


def rescale(readings: "Any", calibration: "Any") -> "Any":
    low, high = calibration
    return [30 + 870 * (value - low) / (high - low) for value in readings]
