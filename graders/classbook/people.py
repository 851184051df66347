"""Who is who: finds people by their ids, and joins the tables that list them."""

from collections.abc import Iterable

from msgspec.structs import replace

from graders.intake.roster import Person
from graders.text.values import bare, key


def merged(known: list[Person], more: list[Person]) -> list[Person]:
    """Two tables about the same class, which need not use the same kind of id."""
    people, directory = {person.id: person for person in known}, Directory(known)
    listed = {id for person in more for id in person.ids}
    for new in more:
        old = directory.by_id(*new.ids)
        if old is None and (old := directory.by_anything(new.id, *new.others)) and listed & set(old.ids):
            old = None  # another row is theirs
        if old is None:
            people[new.id] = new
            continue
        people[old.id] = replace(
            old,
            name=old.name or new.name,
            email=old.email or new.email,
            group=old.group or new.group,
            ids=list(dict.fromkeys(old.ids + new.ids)),
            others=list(dict.fromkeys(old.others + new.others)),
        )
    return list(people.values())


class Directory:
    """Finds a person, and only if there is exactly one who fits."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._ids: dict[str, dict[str, Person]] = {}
        self._others: dict[str, dict[str, Person]] = {}
        self._names: dict[str, dict[str, Person]] = {}
        for person in people:
            for index, keys in ((self._ids, person.ids), (self._others, person.others)):
                for one in keys:
                    index.setdefault(one, {})[person.id] = person
            self._names.setdefault(bare(person.name), {})[person.id] = person

    def by_id(self, *ids: str) -> Person | None:
        return _only(self._ids, map(key, ids))

    def by_anything(self, *texts: str) -> Person | None:
        keys = list(map(key, texts))
        return _only(self._ids, keys) or _only(self._others, keys) or _only(self._names, map(bare, texts))


def _only(index: dict[str, dict[str, Person]], keys: Iterable[str]) -> Person | None:
    found = {id: person for one in keys if one for id, person in index.get(one, {}).items()}
    return found.popitem()[1] if len(found) == 1 else None
