"""Choosing actions: the greedy choice, and ε-greedy exploration."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from hypothesis import strategies as st

from graders.grading.work import Evidence, NotStarted, Work
from graders.rules.properties import Property, number, numbers
from graders.rules.transitions import VALUES
from graders.sandbox.faults import plain

Row = tuple[float, ...]


class Answer(NamedTuple):
    value: float | None
    text: str
    table_unchanged: bool


def _best_by(key: Callable[[float], float], row: Row, among: range | None = None) -> list[int]:
    actions = among or range(len(row))
    return [action for action in actions if key(row[action]) == max(key(row[other]) for other in actions)]


def _best(row: Row, among: range | None = None) -> list[int]:
    return _best_by(float, row, among)


# Whether an answer is what each mistake would give.
_SELECT_MISTAKES: dict[str, Callable[[Row, float | None], bool]] = {
    "select.value-for-action": lambda row, answer: answer in (max(row), int(max(row))),
    "select.worst-action": lambda row, answer: answer in _best_by(lambda value: -value, row),
    "select.none-on-tie": lambda row, answer: (
        answer in _best(row) or (answer is None and len(_best(row)) > 1)
    ),
    "select.max-seeded-with-zero": lambda row, answer: answer in _best(row) or max(row) <= 0,
    "select.magnitudes": lambda row, answer: answer in _best_by(abs, row),
    "select.rounded-values": lambda row, answer: (
        answer in _best_by(int, row) or answer in _best_by(round, row)
    ),
    "select.actions-miscounted": lambda row, answer: answer is not None and answer - 1 in _best(row),
}


@cache
def _rows(actions: int) -> Property[Row]:
    random = Random(0)
    close = [
        tuple(base + step / 16 for step in random.sample(range(actions + 3), actions))
        for base in (0, 3, -3, 100, -100) * 4
    ]
    return Property(st.tuples(*[VALUES] * actions), lambda row: f"Q[s] = {numbers(row)}", close)


def check_select(work: Work, actions: int, function: str = "select") -> Iterator[Evidence]:
    rows = _rows(actions)

    def probe(cases: list[Row]) -> list[Answer]:
        return work.session.each("selections", cases, returns=Answer)

    seen = rows.observe(probe)
    if len({answer.text for answer in seen}) == 1:
        raise NotStarted(function, f"{function} returns {plain(seen[0].text, 80)}, whatever the values are.")
    if failure := rows.counterexample(probe, seen, lambda row, answer: answer.value in _best(row)):
        row, answer = failure
        best = " or ".join(map(str, _best(row)))
        what = (
            f"With Q[s] = {numbers(row)}, the best action is {best}. Yours returned {plain(answer.text, 80)}."
        )
        yield work.finding(what, function, _select_mistake(rows.cases, seen, probe))
    else:
        text, is_action = work.session.call("unseen_selection", returns=tuple[str, bool])
        if not is_action:
            what = f"For a state that is not in the table yet, any action will do. Yours returned {plain(text, 80)}."
            yield work.finding(what, function, "select.unseen-state")
    if failure := rows.counterexample(probe, seen, lambda _, answer: answer.table_unchanged):
        yield work.finding(
            f"With Q[s] = {numbers(failure[0])}, {function} changed the table.",
            function,
            "choice.changes-table",
        )


def _select_mistake(rows: list[Row], seen: list[Answer], probe: Callable[[list[Row]], list[Answer]]) -> str:
    answers = [answer.value for answer in seen]
    for mistake, explains in _SELECT_MISTAKES.items():
        if all(map(explains, rows, answers)):
            return mistake
    actions = len(rows[0])
    for among in (range(actions - 1), range(1, actions)):
        if all(answer in _best(row, among) for row, answer in zip(rows, answers, strict=True)):
            return "select.actions-miscounted"
    repeated = {answer.value for answer in probe([(1.0, *[0.0] * (actions - 1))] * 200)}
    return "select.random" if len(repeated) > 1 and set(answers) <= set(range(actions)) else ""


_EPSILONS = (0.0, 0.1, 0.5, 0.8, 1.0)
_DRAWS = 1000
_SIGMAS = 5  # with the seed fixed too, a correct choice fails about once in a million


def check_explore(work: Work, actions: int, function: str = "choose_action") -> Iterator[Evidence]:
    """The random pick may or may not include the best action."""
    bests = (0, actions - 1)
    trials = [
        ([2.0 if action == best else 1.0 for action in range(actions)], epsilon)
        for epsilon in _EPSILONS
        for best in bests
    ]
    seen = work.session.each("choices", _DRAWS, trials, returns=tuple[list[int], bool])
    if any(len(counts) != actions or sum(counts) != _DRAWS or min(counts) < 0 for counts, _ in seen):
        work.session.reject()
    counts = {
        (epsilon, row.index(2.0)): tally for (row, epsilon), (tally, _) in zip(trials, seen, strict=True)
    }
    missed = {
        epsilon: 1 - sum(counts[epsilon, best][best] for best in bests) / (2 * _DRAWS)
        for epsilon in _EPSILONS
    }

    def follows(chance: Callable[[float], float]) -> bool:
        return any(
            all(_agrees(missed[e], share * chance(e)) for e in _EPSILONS) for share in (1 - 1 / actions, 1)
        )

    everything = [sum(tally[action] for tally in counts.values()) for action in range(actions)]
    if follows(lambda _: 1) and not _agrees(missed[0], 1):
        raise NotStarted(function, f"{function} pays no attention to the table or to epsilon yet.")
    if not all(unchanged for _, unchanged in seen):
        yield work.finding(f"{function} changed the table.", function, "choice.changes-table")
    rates = ", ".join(f"{missed[epsilon]:.0%}" for epsilon in _EPSILONS)
    expected = ", ".join(f"{epsilon * (1 - 1 / actions):.0%}" for epsilon in _EPSILONS)
    what = (
        f"With epsilon = {', '.join(map(number, _EPSILONS))}, it passed over the best action {rates} of the time.\n"
        f"That should be about {expected}, or epsilon itself if the random pick leaves the best action out."
    )
    never = [
        a for a in range(actions) if not sum(tally[a] for (_, best), tally in counts.items() if best != a)
    ]
    if never and len(never) < actions and any(missed.values()) and all(everything[best] for best in bests):
        text = f"In {len(_EPSILONS) * _DRAWS:,} choices, it never tried action {never[0]} while another was better."
        yield work.finding(text, function, "explore.action-unreachable")
        if missed[0] > missed[1]:
            yield work.finding(what, function, "explore.inverted")
    elif not follows(lambda epsilon: epsilon):
        yield work.finding(what, function, _explore_mistake(missed, follows))


def _explore_mistake(missed: dict[float, float], follows: Callable[[Callable[[float], float]], bool]) -> str:
    rates = list(missed.values())
    if follows(lambda epsilon: 1 - epsilon):
        return "explore.inverted"
    if missed[0] == 1:
        return "explore.greedy-pick-wrong"
    if all(_agrees(rate, sum(rates) / len(rates)) for rate in rates):
        return "explore.epsilon-ignored"
    if missed[0] > 0:
        return "explore.not-greedy-at-zero"
    return "explore.wrong-rate"


def _agrees(observed: float, chance: float) -> bool:
    return abs(observed - chance) <= _SIGMAS * math.sqrt(chance * (1 - chance) / (2 * _DRAWS)) + 1e-9
