"""Folders named ASSIGNMENT-LOGIN or ASSIGNMENT-TEAM, as GitHub Classroom names its repositories."""

import re
from collections import Counter
from collections.abc import Callable, Collection


def without_assignment(names: Collection[str], is_on_roster: Callable[[str], bool]) -> dict[str, str]:
    """The login or team that each name ends in, if the names are of that kind.

    Both parts can hold hyphens. So one start is taken for the whole class: the one that leaves most names on the
    roster. Trying each name alone would give lab6-jim-b, who is not listed, to the student whose login is b.
    """
    unmatched = [name for name in names if not is_on_roster(name)]
    uses: Counter[str] = Counter()
    matches: Counter[str] = Counter()
    for name in unmatched:
        for hyphen in re.finditer("-", name):
            start = name[: hyphen.end()]
            uses[start] += 1
            if is_on_roster(name[hyphen.end() :]):
                matches[start] += 1
    # A start that few names share, or that one name has and is without a number, is more likely a first name.
    starts = [one for one in matches if 2 * uses[one] > len(names) and (uses[one] > 1 or re.search(r"\d", one))]
    if not starts:
        return {}
    best = max(starts, key=lambda start: (matches[start], -len(start)))
    return {name: name.removeprefix(best) for name in unmatched if name.startswith(best)}
