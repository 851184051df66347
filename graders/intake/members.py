"""The list of group members that `pack` puts into a hand-in: a line of ID or ID=NAME for each."""

from collections.abc import Iterable

from graders.errors import UserError
from graders.intake.listing import File
from graders.text.decoding import decoded
from graders.text.untrusted import plain
from graders.text.values import key, quoted
from reports.model import Member

FILE = "bellmark.members"  # no data file's suffix, so that it is no part of the work that is graded
_MOST_MEMBERS = 20
_LONGEST_LINE = 200


def members_from(lines: Iterable[str]) -> list[Member]:
    members: dict[str, Member] = {}
    for line in lines:
        id, _, name = (" ".join(part.split()) for part in line.partition("="))
        if not id or "," in id or plain(id + name, _LONGEST_LINE) != id + name:
            raise UserError(f'{quoted(line)} is not one member. Give each as ID or "ID=Name", in plain text.')
        if id == "ID":
            raise UserError('Put the member\'s student id in place of ID, as in "1001=Ada Alder".')
        if key(id) in members:
            raise UserError(f"The id {quoted(id)} is given twice. Each member has an id of their own.")
        members[key(id)] = Member(id, name, "")
    if len(members) > _MOST_MEMBERS:
        raise UserError(f"A group has at most {_MOST_MEMBERS} members.")
    return sorted(members.values(), key=lambda member: member.id)


def written(members: list[Member]) -> bytes:
    return "".join(f"{member.id}={member.name}\n" for member in members).encode()


def members_in(files: list[File]) -> list[Member]:
    """Raises UserError if the list cannot be read, or if there are several that differ."""
    lists = []
    for file in (file for file in files if file.name == FILE):
        content = file.content(4 * _MOST_MEMBERS * (_LONGEST_LINE + 2))
        if content is None or (text := decoded(content)) is None:
            raise UserError(f"{file.shown} is not a short text file.")
        lists.append(members_from(line for line in text.split("\n") if line.strip()))
    if len({frozenset(key(member.id) for member in one) for one in lists}) > 1:
        raise UserError("The hand-in has several lists of members, and they differ.")
    return lists[0] if lists else []
