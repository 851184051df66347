"""Tells from the names in a download which platform made it, and whose each file is."""

import os
import re
from dataclasses import dataclass, field
from datetime import datetime

import yaml
from msgspec import Struct

from graders.errors import UserError
from graders.intake.nodes import Node
from graders.text.decoding import decoded
from graders.text.untrusted import plain
from graders.text.values import moment
from reports.model import Flag, Member

_CANVAS = re.compile(r"(?:^|(?<=_))(?=(LATE_)?(\d+|anon_[A-Za-z0-9]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$)")
_MOODLE = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?")
_BLACKBOARD = re.compile(r"(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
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


def recognised(nodes: list[Node]) -> Sorted | None:
    for platform in (_gradescope, _moodle, _blackboard, _canvas):
        parcels, rest = platform(nodes)
        if parcels and (platform is not _canvas or 2 * len(rest) <= len(nodes)):  # its pattern can be met by chance
            return parcels, rest
    return None


def _shown(text: object) -> str:
    return plain(str(text), 200).strip()


def _canvas(nodes: list[Node]) -> Sorted:
    parcels: dict[str, Parcel] = {}
    rest, attachments = [], []
    for node in nodes:
        readings = [] if node.children else list(_CANVAS.finditer(node.name))
        if not readings:
            rest.append(node)
            continue
        # A name may end in a number, as team_2 does, and a file's name may start with one.
        found = max(readings, key=lambda r: (bool(r[1]), min(len(r[2]), len(r[3] or r[2]), 3)))
        name = _shown(node.name[: found.start()].rstrip("_"))
        origin = Origin("canvas", found[2], name, late=bool(found[1]))
        parcel = parcels.setdefault(f"{name}_{found[2]}".lstrip("_"), Parcel(origin))
        parcel.nodes.append(node.renamed(found[4] or found[5]))
        parcel.origin.upload = max(parcel.origin.upload, int(found[3] or 0))  # Canvas counts attachments upwards
        attachments.append((found[2], found[3] or found[5]))
    return (parcels, rest) if len(set(attachments)) == len(attachments) else ({}, nodes)


def _moodle(nodes: list[Node]) -> Sorted:
    parcels: dict[str, Parcel] = {}
    rest = []
    for node in nodes:
        if found := _MOODLE.fullmatch(node.name):
            name, key = _shown(found[1]), found[2] or ""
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
        latest, name, user = max(attempts), "", head[title_length:]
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
