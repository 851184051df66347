"""Which of a submission's variables the twin may ignore."""

from itertools import product
from textwrap import indent

import pytest

from graders.twin.guest.bookkeeping import kept_only_for_show

# How a variable is changed, and how it is then read.
KEPT = [
    ("global kept\nkept += 1", "kept"),
    ("kept.append(reward)", "len(kept)"),
    ("kept[state] += 1", "kept[state]"),
    ("self.kept = reward", "self.kept"),
    ("self.kept[state].add(reward)", "getattr(self, 'kept')"),
]
SHOWN = [
    "pass",
    'print(f"{READ}")',
    "if READ % 100 == 0:\n    print('progress')",
    "mean = READ / 2\nplt.plot(mean)",
    "for item in READ:\n    print(item)",
    "other.append(READ)",
]
USED = [
    "return READ",
    "q[state] = READ",
    "row = q[state]\nrow += READ",
    "row = q[state]\nrow.append(READ)",
    "if READ > 10**6:\n    return",
    "if READ > 10**6:\n    reward = 0\nq[state] = reward",
    "for _ in range(READ):\n    q[state] /= 2",
    "for reward in READ:\n    pass\nreturn reward",
    "while READ:\n    print()",
    "other.append(READ)\nreturn other",
    "print(change(q, READ))",
    "if change(q, READ):\n    pass",
    "late = lambda: READ\nprint(late())",
    "assert READ < 10**6",
    "print(reward := READ)\nreturn reward",
    "try:\n    q[state] = READ\nfinally:\n    pass",
    "def inner():\n    q[state] = READ",
]


def source(keeping, use):
    write, read = keeping
    bodies = [indent(body, "    ") for body in (write, use.replace("READ", read), "q.clear()")]
    names = ("first", "second", "change")
    return "".join(f"def {name}(self, q, state, reward):\n{body}\n" for name, body in zip(names, bodies, strict=True))


@pytest.mark.parametrize(("uses", "is_ignored"), [(SHOWN, True), (USED, False)])
def test_a_variable_is_ignored_only_if_nothing_but_output_depends_on_it(uses, is_ignored):
    for keeping, use in product(KEPT, uses):
        text = source(keeping, use)
        assert ("kept" in kept_only_for_show((text,))) == is_ignored, text
