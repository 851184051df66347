"""Tells from the names in a download which platform made it, and whose each file is."""

import os
import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

import yaml
from msgspec import Struct

from graders.errors import UserError
from graders.intake.nodes import Node
from graders.intake.roster import Person
from graders.text.decoding import decoded
from graders.text.untrusted import plain
from graders.text.values import bare, moment
from reports.model import Flag, Member

_CANVAS = re.compile(r"(?:^|(?<=_))(?=(LATE_)?(\d+|anon_[A-Za-z0-9]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$)")
_GROUP_WORD = re.compile(r"(team|gr[oue]+p|pair|equip)[^\W\d]{0,2}$", re.IGNORECASE)
_MOODLE = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?")
_BLACKBOARD = re.compile(r"(.+?_.+?)_[^\d_]+_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")  # "attempt" is translated
_RECEIPT = re.compile(r"[^:\n]+: *(.*) \((.+)\)")
_GRADESCOPE_LIST = "submission_metadata.yml"
_LARGEST_LIST = 200 * 2**20


class Origin(Struct, omit_defaults=True):
    """What a download says about a hand-in."""

    platform: str = "folder"
    key: str = ""  # the platform's id for the student or the group
    name: str = ""
    members: list[Member] = []
    declared: list[Member] = []  # the members that the hand-in itself names
    submitted: datetime | None = None
    late: bool | None = None  # the platform's own verdict, where it gives one
    flags: list[Flag] = []
    upload: int = 0  # a number that is higher for a later upload, where the download has one


@dataclass
class Parcel:
    origin: Origin
    nodes: list[Node] = field(default_factory=list)


Sorted = tuple[dict[str, Parcel], list[Node]]  # by id, and what belongs to nobody


def recognised(nodes: list[Node], roster: Iterable[Person] = ()) -> Sorted | None:
    """Sorts a platform's download by student. None for any other layout. `roster` settles ambiguous names."""
    for platform in (_gradescope, _moodle):
        parcels, rest = platform(nodes)
        if parcels:
            return parcels, rest
    # A student's own file can fit these patterns by chance, so most of the names have to.
    for parcels, rest in (_blackboard(nodes), _canvas(nodes, roster)):
        if parcels and 2 * len(rest) <= len(nodes):
            return parcels, rest
    return None


def _shown(text: object) -> str:
    return plain(str(text), 200).strip()


@dataclass
class _CanvasName:
    """One way to read a file's name in Canvas's download."""

    name: str
    is_late: bool
    user: str
    attachment: int  # 0 for a text or a link
    file: str


def _canvas(nodes: list[Node], roster: Iterable[Person]) -> Sorted:
    readings = [[] if node.children else _canvas_names(node.name) for node in nodes]
    certain = [ways[0].attachment for ways in readings if len(ways) == 1 and ways[0].attachment]
    usual_attachment = statistics.median(certain) if certain else 0
    names: dict[str, set[str]] = {}  # by user id: the person's own name, and that of their group
    for person in roster:
        for id in person.canvas or person.ids:
            names.setdefault(id, set()).update((bare(person.name), bare(person.group)))
    parcels: dict[str, Parcel] = {}
    rest = []
    attachments = []
    for node, ways in zip(nodes, readings, strict=True):
        if not ways:
            rest.append(node)
            continue
        found = max(ways, key=lambda way: _evidence_for(way, names.get(way.user, set()), usual_attachment))
        origin = Origin("canvas", found.user, found.name, late=found.is_late)
        parcel = parcels.setdefault(f"{found.name}_{found.user}".lstrip("_"), Parcel(origin))
        parcel.nodes.append(node.renamed(found.file))
        parcel.origin.upload = max(parcel.origin.upload, found.attachment)  # Canvas counts attachments upwards
        attachments.append((found.user, found.attachment or found.file))
    return (parcels, rest) if len(set(attachments)) == len(attachments) else ({}, nodes)


def _canvas_names(text: str) -> list[_CanvasName]:
    """Every way to read the name. A group's name may end in a number, and a file's may start with one."""
    return [
        _CanvasName(
            name=_shown(text[: found.start()].rstrip("_")),
            is_late=bool(found[1]),
            user=found[2],
            attachment=int(found[3] or 0),
            file=found[4] or found[5],
        )
        for found in _CANVAS.finditer(text)
    ]


def _evidence_for(way: _CanvasName, names: set[str], usual_attachment: float) -> tuple[bool, ...]:
    """A sort key for readings, strongest sign first. `names` is what the rosters have for this user id."""
    is_named = bool(way.name) and bare(way.name) in names
    ends_before_its_number = bool(_GROUP_WORD.search(way.name))
    # Files that were uploaded in the same weeks have ids near each other.
    has_usual_attachment = abs(way.attachment - usual_attachment) < usual_attachment / 5
    has_long_ids = len(way.user) >= 3 and (way.attachment >= 100 or not way.attachment)
    is_listed = bool(names)
    return (
        way.is_late,
        is_named,
        is_listed and not ends_before_its_number,
        has_usual_attachment,
        not ends_before_its_number,
        has_long_ids,
    )


def _moodle(nodes: list[Node]) -> Sorted:
    parcels: dict[str, Parcel] = {}
    rest = []
    for node in nodes:
        if found := _MOODLE.fullmatch(node.name):
            name = _shown(found[1])
            key = found[2] or ""
            parcel = parcels.setdefault(f"{name}_{key}".rstrip("_"), Parcel(Origin("moodle", key, name)))
            parcel.nodes.append(node if node.children else node.renamed(found[3] or node.name))
        else:
            rest.append(node)
    return parcels, rest


def _blackboard(nodes: list[Node]) -> Sorted:
    students: dict[str, dict[str, list[tuple[Node, str | None]]]] = {}
    rest = []
    for node in nodes:
        if not node.children and (found := _BLACKBOARD.fullmatch(node.name)):
            students.setdefault(found[1], {}).setdefault(found[2], []).append((node, found[3]))
        else:
            rest.append(node)
    # Both the title and a user name may hold underscores. The receipt settles it; failing that, all share the title.
    title_length = os.path.commonprefix(list(students)).rfind("_") + 1  # noqa: RUF071
    parcels = {}
    for head, attempts in students.items():
        latest = max(attempts)
        name = ""
        user = head[title_length:]
        for receipt in (file for node, own in attempts[latest] if own is None for file in node.files()):
            named = _RECEIPT.match((decoded(receipt.content(2**20) or b"") or "")[:500])
            if named and head.endswith(f"_{named[2]}"):
                name, user = named[1], named[2]
        origin = Origin("blackboard", _shown(user), _shown(name))
        origin.submitted = moment("{}-{}-{} {}:{}:{}".format(*latest.split("-")))
        if len(attempts) > 1:
            origin.flags.append(Flag("attempts", f"Of {len(attempts)} attempts, the latest was graded."))
        id = _shown(head if user in parcels else user)
        parcels[id] = Parcel(origin, [node.renamed(own) for node, own in attempts[latest] if own])
    return parcels, rest


def _gradescope(nodes: list[Node]) -> Sorted:
    listing = next((node for node in nodes if node.name == _GRADESCOPE_LIST and not node.children), None)
    if listing is None:
        return {}, nodes
    text = re.sub(r"^\.\.\.$", "", decoded(listing.files()[0].content(_LARGEST_LIST) or b"") or "", flags=re.MULTILINE)
    folders = {node.name: node for node in nodes if node is not listing}
    parcels: dict[str, Parcel] = {}
    try:
        for folder, record in yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)).items():
            members = [
                Member(_shown(one.get(":sid") or one[":email"]), _shown(one[":name"]), _shown(one.get(":email", "")))
                for one in record[":submitters"]
            ]
            members.sort(key=lambda member: member.id)
            # Its own ids change with every upload, so a hand-in goes by who made it.
            id = "+".join(member.id for member in members)
            id = id if id and id not in parcels else _shown(folder)
            origin = Origin("gradescope", id, ", ".join(member.name for member in members), members)
            origin.submitted = moment(record[":created_at"])
            parcels[id] = Parcel(origin, [folders.pop(folder)] if folder in folders else [])
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, UserError) as error:
        raise UserError(f"{_GRADESCOPE_LIST} is not as Gradescope writes it: {_shown(repr(error))}") from None
    return parcels, list(folders.values())
