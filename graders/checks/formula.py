"""A function with one right answer for each case, and the wrong answers that have a name."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np

from graders.checks.properties import Property, number
from graders.engine.student import Student
from graders.text.untrusted import plain
from reports.model import Finding

Case = TypeVar("Case")
Answer = TypeVar("Answer")


def _is_close(case: object, answer: Any, wanted: Any) -> bool:
    """Numbers may differ by what single precision would lose. Lists, dicts and arrays are compared item by item."""
    if isinstance(answer, np.ndarray | np.generic) or isinstance(wanted, np.ndarray | np.generic):
        return _is_close(case, _as_python(answer), _as_python(wanted))
    if isinstance(answer, Mapping) and isinstance(wanted, Mapping):
        return answer.keys() == wanted.keys() and all(_is_close(case, answer[key], wanted[key]) for key in wanted)
    if isinstance(answer, list | tuple) and isinstance(wanted, list | tuple):
        return len(answer) == len(wanted) and all(_is_close(case, *pair) for pair in zip(answer, wanted, strict=True))
    if isinstance(answer, int | float) and isinstance(wanted, int | float):
        is_whole = isinstance(answer, int) and isinstance(wanted, int)
        return answer == wanted if is_whole else math.isclose(answer, wanted, rel_tol=1e-5, abs_tol=1e-6)
    return bool(answer == wanted)


def _as_python(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


@dataclass
class Formula(Generic[Case, Answer]):
    """A form is a function from a case to an answer. A mistake is named only if it explains every case.

    mistakes   by id, the form that gives each wrong answer, or a list of such forms
    symptoms   by id, a test of a case and its answer, for a mistake with no one form. They are tried after `mistakes`
    accepted   other forms that count as right, if the student's function keeps to one of them on every case
    agree      whether, for a case, the student's answer counts as the wanted one
    wording    what to say about a case and its wrong answer
    """

    cases: Property[Case]
    expected: Callable[[Case], Answer]
    _: KW_ONLY
    mistakes: Mapping[str, Callable[[Case], Answer] | Sequence[Callable[[Case], Answer]]] = field(default_factory=dict)
    symptoms: Mapping[str, Callable[[Case, Answer], bool]] = field(default_factory=dict)
    accepted: Sequence[Callable[[Case], Answer]] = ()
    agree: Callable[[Case, Answer, Answer], bool] = _is_close
    wording: Callable[[Case, Answer], str] | None = None

    def check(
        self,
        student: Student,
        function: str,
        ask: Callable[[list[Case]], list[Answer]],
        answers: list[Answer] | None = None,
        *,
        cost: float = 1.0,
    ) -> Iterator[Finding]:
        """The finding for the student's `function`, on the smallest case that it gets wrong.

        `ask` gets its answers to some cases. Give the `answers` to all of them, if you have those already.
        """
        if answers is None:
            answers = self.cases.observe(ask)
        if any(self.follows(form, answers) for form in (self.expected, *self.accepted)):
            return
        # An example that an accepted form gives too would mislead, so it is the last resort.
        failure = self.cases.counterexample(ask, answers, self._is_allowed)
        failure = failure or self.cases.counterexample(ask, answers, self.is_right)
        assert failure
        what = (self.wording or self._usual_wording)(*failure)
        yield student.finding(what, function, self.mistake(answers), cost=cost)

    def check_each(
        self, student: Student, function: str, ask: Callable[[Case], Answer], *, cost: float = 1.0
    ) -> Iterator[Finding]:
        """Like `check`, with an `ask` that gets the answer to one case."""
        return self.check(student, function, lambda cases: [ask(case) for case in cases], cost=cost)

    def is_right(self, case: Case, answer: Answer) -> bool:
        return self.agree(case, answer, self.expected(case))

    def follows(self, form: Callable[[Case], Answer], answers: Sequence[Answer]) -> bool:
        pairs = zip(self.cases.cases, answers, strict=True)
        return all(self.agree(case, answer, form(case)) for case, answer in pairs)

    def mistake(self, answers: Sequence[Answer]) -> str:
        """The id of the first mistake that explains all of these answers, or ""."""
        for mistake, forms in self.mistakes.items():
            if any(self.follows(form, answers) for form in ([forms] if callable(forms) else forms)):
                return mistake
        for mistake, shows in self.symptoms.items():
            if all(map(shows, self.cases.cases, answers)):
                return mistake
        return ""

    def _is_allowed(self, case: Case, answer: Answer) -> bool:
        return any(self.agree(case, answer, form(case)) for form in (self.expected, *self.accepted))

    def _usual_wording(self, case: Case, answer: Answer) -> str:
        start = f"With {self.cases.describe(case)}"
        wanted = self.expected(case)
        if isinstance(answer, np.ndarray) and isinstance(wanted, np.ndarray) and wanted.shape == answer.shape != ():
            # A whole table would hide the entry that matters.
            for index in np.ndindex(answer.shape):
                if not _is_close(case, answer[index], wanted[index]):
                    right = _text(wanted[index])
                    return f"{start}, entry {list(index)} should be {right}. Yours is {_text(answer[index])}."
        return f"{start}, the answer is {_text(wanted)}. Yours is {_text(answer)}."


def _text(answer: object) -> str:
    answer = _as_python(answer)
    if isinstance(answer, list | tuple):
        return plain(f"[{', '.join(map(_text, answer))}]", 300)
    return number(answer) if isinstance(answer, float) else plain(repr(answer), 300)
