"""ε-greedy exploration, judged by counting choices. The random pick may or may not include the best action."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from graders.checks.properties import number, numbers
from graders.checks.tabular.selection import Row, looks_unseen, rows_of, unseen_state_finding
from graders.checks.tabular.table import StudentTable
from graders.engine.student import Evidence, Student
from graders.sandbox.host.faults import Fault
from reports.model import Finding

_EPSILONS = (0.0, 0.1, 0.5, 0.8, 1.0)
_DRAWS = 1000
_GREEDY_DRAWS = 20
_MOSTLY = 0.95  # of the rows: a pick that is random need not come up again
_HIGH, _LOW = 2.5, 1.5  # not whole, so that a value cannot pass for an action
_SIGMAS = 5  # a correct choice fails a few times in a million, and the seed is fixed


@dataclass(frozen=True)
class Dial:
    """The argument that sets how much the student's function explores, for the wording of findings."""

    name: str
    setting: Callable[[float], float]  # for a given ε
    random_share: str  # the chance of a random pick, in terms of the argument


EPSILON = Dial("epsilon", lambda epsilon: epsilon, "epsilon itself")


@dataclass
class _Tallies:
    """How often each action was chosen, for each ε and each of two best actions."""

    counts: dict[tuple[float, int], list[int]]
    actions: int

    def missed(self, epsilon: float) -> list[float]:
        """How often the best action was passed over, for each of the two."""
        return [1 - tally[best] / _DRAWS for (used, best), tally in self.counts.items() if used == epsilon]

    @property
    def rates(self) -> list[float]:
        return [sum(self.missed(epsilon)) / 2 for epsilon in _EPSILONS]

    def follow(self, chance: Callable[[float], float], *, pooled: bool = False) -> bool:
        """Whether the chance of a random pick is this function of ε."""
        return any(
            all(
                _agrees(rate, share * chance(epsilon), 2 * _DRAWS)
                and (pooled or all(_agrees(one, share * chance(epsilon), _DRAWS) for one in self.missed(epsilon)))
                for epsilon, rate in zip(_EPSILONS, self.rates, strict=True)
            )
            for share in (1 - 1 / self.actions, 1)
        )

    def never_tried(self) -> list[int]:
        """The actions that were never chosen while another was better."""
        tallies = self.counts.items()
        return [a for a in range(self.actions) if not any(tally[a] for (_, best), tally in tallies if best != a)]


def check_explore(table: StudentTable, function: str, dial: Dial) -> Iterator[Evidence]:
    student = table.student
    chooser = _Chooser(table, function, dial)
    try:
        if chooser.shares_selects_mistake():
            found = chooser.rate_alone()
        else:
            found = chooser.on_plain_rows() or chooser.greedy_on_any_row() or chooser.exploring_on_any_row()
    except Fault as fault:
        if fault.kind != "answer":
            raise
        yield _not_an_action(student, function, fault)
        return
    if not chooser.table_unchanged:
        yield student.finding(f"{function} changed the table.", function, "choice.changes-table")
    yield from found
    if not found:
        try:
            table.probes.unseen_choice()
        except Fault as fault:
            yield unseen_state_finding(student, fault)


def _not_an_action(student: Student, function: str, fault: Fault) -> Finding:
    found = student.finding_for(fault)
    given = fault.message.partition(" gave ")[2].rpartition(", but ")[0]
    if given == "None":
        student.require_attempt(function, f"{function} returns None.")
        return student.renamed(found, "code.no-return", cost=1)
    if written := re.fullmatch(r"(?:np\.\w+\()?(-?[\d.]+)\)?", given):
        if float(written[1]) in (_HIGH, _LOW):
            return student.renamed(found, "select.value-for-action", cost=1)
        if "." not in written[1]:
            return student.renamed(found, "explore.action-out-of-range", cost=1)
    return found


class _Chooser:
    def __init__(self, table: StudentTable, function: str, dial: Dial) -> None:
        self._student = table.student
        self._probes = table.probes
        self._actions = table.actions
        self._row_name = table.row
        self._function = function
        self._dial = dial
        self.table_unchanged = True

    def _counts(self, trials: list[tuple[Row, float]], draws: int) -> list[list[int]]:
        seen = self._probes.choices(draws, trials)
        if any(len(counts) != self._actions or sum(counts) != draws or min(counts) < 0 for counts, _ in seen):
            self._student.reject()
        self.table_unchanged &= all(unchanged for _, unchanged in seen)
        return [counts for counts, _ in seen]

    def _row(self, best: int, high: float = _HIGH, low: float = _LOW) -> Row:
        return tuple(high if action == best else low for action in range(self._actions))

    def _setting(self, epsilon: float) -> str:
        return f"{self._dial.name} = {number(self._dial.setting(epsilon))}"

    def _settings(self) -> str:
        return f"{self._dial.name} = {', '.join(number(self._dial.setting(epsilon)) for epsilon in _EPSILONS)}"

    def _found(self, what: str, mistake: str) -> list[Finding]:
        return [self._student.finding(what, self._function, mistake)]

    def _own_picks(self, rows: list[Row]) -> list[list[int]]:
        picks = self._probes.own_greedy_picks(_GREEDY_DRAWS, rows)
        if not all(action in range(self._actions) for actions in picks for action in actions):
            self._student.reject()
        return picks

    def shares_selects_mistake(self) -> bool:
        """Whether its greedy pick is wrong in just the way that select is, which has been paid for."""
        if not self._student.is_substituted("select"):
            return False
        if len(self._own_picks([self._row(0)])[0]) != 1:
            return False
        rows = rows_of(self._actions, self._row_name).cases
        picks = self._own_picks(rows)
        for greedy in (0.0, 1.0):  # the dial may be the wrong way round too
            seen = self._counts([(row, greedy) for row in rows], 3)
            taken = [[action for action, count in enumerate(counts) if count] for counts in seen]
            alike = sum(set(actions) <= set(own) for actions, own in zip(taken, picks, strict=True))
            if any(map(_misses, rows, seen)) and alike >= _MOSTLY * len(rows):
                return True
        return False

    def rate_alone(self) -> list[Finding]:
        """How often it departs from select's pick, whether or not that is the best."""
        row = self._row(0)
        picks = self._own_picks([row])[0]
        if len(picks) != 1:
            return []
        seen = self._counts([(row, epsilon) for epsilon in _EPSILONS], _DRAWS)
        rates = [1 - counts[picks[0]] / _DRAWS for counts in seen]

        def follow(chances: Iterable[float]) -> bool:
            pairs = list(zip(rates, chances, strict=True))
            shares = (1 - 1 / self._actions, 1)
            return any(all(_agrees(rate, share * chance, _DRAWS) for rate, chance in pairs) for share in shares)

        if follow(_EPSILONS):
            return []
        what = (
            f"With {self._settings()}, it passed over the action that your select picks {_percent(rates)} of the time."
        )
        is_inverted = follow(1 - epsilon for epsilon in _EPSILONS)
        return self._found(what, "explore.inverted" if is_inverted else "explore.wrong-rate")

    def on_plain_rows(self) -> list[Finding]:
        """The rate of random picks, where one action is clearly the best."""
        function = self._function
        dial = self._dial
        actions = self._actions
        trials = [(epsilon, best) for epsilon in _EPSILONS for best in (0, actions - 1)]
        counts = self._counts([(self._row(best), epsilon) for epsilon, best in trials], _DRAWS)
        tallies = _Tallies(dict(zip(trials, counts, strict=True)), actions)
        rates = tallies.rates
        if tallies.follow(lambda _: 1) and rates[0] < 1:
            what = f"{function} picks at random, whatever the table and {dial.name} are."
            self._student.require_attempt(function, what)
            return self._found(what, "explore.epsilon-ignored")
        if len({tuple(tally) for tally in counts}) == 1 and _DRAWS in counts[0]:
            what = f"{function} gives the same action, whatever the table and {dial.name} are."
            self._student.require_attempt(function, what)
            return self._found(what, "explore.epsilon-ignored")

        expected = [epsilon * (1 - 1 / actions) for epsilon in _EPSILONS]
        what = (
            f"With {self._settings()}, "
            f"it passed over the best action {_percent(rates)} of the time.\n"
            f"That should be about {_percent(expected)}, "
            f"or {dial.random_share} if the random pick leaves the best action out."
        )
        is_inverted = tallies.follow(lambda epsilon: 1 - epsilon, pooled=True)
        is_steady = all(_DRAWS in tallies.counts[0, best] for best in (0, actions - 1))
        if rates[0] and is_steady and not is_inverted and (found := self.greedy_on_any_row()):
            return found
        if all(_DRAWS in tally for tally in counts) and len(set(rates)) > 1:
            what = f"With one row and one {dial.name}, {_DRAWS:,} calls always gave the same action.\n{what}"
            return self._found(what, "explore.not-random")
        never = tallies.never_tried()
        if 0 < len(never) < actions and max(rates) > 0.05:
            text = f"In {len(_EPSILONS) * _DRAWS:,} choices, it never tried action {never[0]} while another was better."
            also = self._found(what, "explore.inverted") if is_inverted else []
            return self._found(text, "explore.action-unreachable") + also
        if uneven := self._uneven(tallies):
            return self._found(uneven, "explore.lopsided")
        if not tallies.follow(lambda epsilon: epsilon):
            return self._found(what, _mistake(tallies))
        return []

    def _uneven(self, tallies: _Tallies) -> str:
        """What to say if the actions that are not the best have different chances."""
        last = self._actions - 1
        for epsilon in _EPSILONS[1:]:
            # How often each action was picked while the first was the best, and the first while the last was.
            picks = [tallies.counts[epsilon, last][0], *tallies.counts[epsilon, 0][1:]]
            most, fewest = max(picks), min(picks)
            if most - fewest > _SIGMAS * math.sqrt(most + fewest) + 1:
                return (
                    f"With {self._setting(epsilon)}, while another action was the best, it picked action "
                    f"{picks.index(most)} in {most / _DRAWS:.0%} of the calls, "
                    f"but action {picks.index(fewest)} in {fewest / _DRAWS:.0%}."
                )
        return ""

    def greedy_on_any_row(self) -> list[Finding]:
        """Without exploration it takes a best action, among zeros, negative values and ties too."""
        rows = rows_of(self._actions, self._row_name)

        def probe(cases: list[Row]) -> list[list[int]]:
            return self._counts([(row, 0.0) for row in cases], _GREEDY_DRAWS)

        seen = rows.observe(probe)
        failure = rows.counterexample(probe, seen, lambda row, counts: not _misses(row, counts))
        if not failure:
            return []
        row, counts = failure
        what = (
            f"With {self._row_name} = {numbers(row)} and {self._setting(0)}, it should always take a best action. "
            f"It took another in {_misses(row, counts)} of {_GREEDY_DRAWS} calls."
        )
        missed = [row for row, counts in zip(rows.cases, seen, strict=True) if _misses(row, counts)]
        if all(map(looks_unseen, missed)):
            return self._found(what, "choice.zero-taken-for-unseen")
        return self._found(what, "explore.greedy-pick-wrong")

    def exploring_on_any_row(self) -> list[Finding]:
        """Whether it explores does not depend on the values."""
        last = self._actions - 1
        levels = ((1.0, 0.0), (0.0, -1.0), (-1.0, -2.0), (100.0, -100.0), (0.0, 0.0), (-1.0, -1.0))
        rows = [self._row(last, high, low) for high, low in levels]
        for row, counts in zip(rows, self._counts([(row, 0.5) for row in rows], _DRAWS), strict=True):
            start = f"With {self._row_name} = {numbers(row)} and {self._setting(0.5)},"
            rate = _misses(row, counts) / _DRAWS
            if len(set(row)) == 1:
                if _DRAWS in counts:
                    what = f"{start} it took action {counts.index(_DRAWS)} in all of {_DRAWS:,} calls."
                    return self._found(what, "explore.depends-on-values")
            elif not any(_agrees(rate, share / 2, _DRAWS) for share in (last / self._actions, 1)):
                what = f"{start} it passed over the best action {rate:.0%} of the time. With other values it is right."
                return self._found(what, "explore.depends-on-values")
        return []


def _misses(row: Row, counts: list[int]) -> int:
    return sum(count for value, count in zip(row, counts, strict=True) if value < max(row))


def _mistake(tallies: _Tallies) -> str:
    rates = tallies.rates
    if tallies.follow(lambda epsilon: 1 - epsilon):
        return "explore.inverted"
    if tallies.follow(lambda epsilon: epsilon, pooled=True):
        return "explore.lopsided"
    if rates[0] == 0 and any(rates):
        return "explore.wrong-rate"
    if all(_agrees(rate, sum(rates) / len(rates), 2 * _DRAWS) for rate in rates):
        return "explore.epsilon-ignored"
    return "explore.not-greedy-at-zero"


def _agrees(observed: float, chance: float, draws: int) -> bool:
    return abs(observed - chance) <= _SIGMAS * math.sqrt(chance * (1 - chance) / draws) + 1e-9


def _percent(shares: list[float]) -> str:
    return ", ".join(f"{share:.0%}" for share in shares)
