"""Works out who made each hand-in. Whoever is in doubt is no member until the staff say so."""

from dataclasses import dataclass, field

from graders.gradebook import names
from graders.gradebook.ledger import HandIn
from graders.gradebook.marks import MEMBERS, Change, Subject
from graders.gradebook.people import CANVAS, MOODLE, SCHOOL, Identity, distinct, label
from graders.gradebook.rosters import LARGEST_GROUP, Roll
from graders.intake.repositories import without_assignment
from graders.intake.roster import Person
from graders.text.values import key, quoted
from reports.model import Flag, Member


@dataclass
class Doubt:
    """A doubt about who made a hand-in. Its grade waits, as does that of any of `people` who has no other."""

    evidence: str
    people: list[Person]
    is_likely: bool = False  # they are probably members, so that `--members all` may confirm them
    is_rivalry: bool = False  # they have another hand-in, whose grade waits too


@dataclass
class Claim:
    hand_in: HandIn
    uploaders: list[Person] = field(default_factory=list)  # as the download has it: one student, or a team
    members: list[Person] = field(default_factory=list)
    group: str = ""  # the name of the roster's group that shares it
    named: dict[str, Member] = field(default_factory=dict)  # by id: members only because the hand-in names them
    is_confirmed: bool = False
    doubts: list[Doubt] = field(default_factory=list)
    left_out: list[Doubt] = field(default_factory=list)  # its own grade does not wait for these
    flags: list[Flag] = field(default_factory=list)

    @property
    def ids(self) -> set[str]:
        return {member.id for member in self.members}

    def dispute(self, doubt: Doubt) -> None:
        disputed = {person.id for person in doubt.people}
        self.members = [member for member in self.members if member.id not in disputed]
        self.doubts.append(doubt)


def claims(hand_ins: list[HandIn], roll: Roll, log: list[Change]) -> list[Claim]:
    found = [Claim(hand_in) for hand_in in sorted(hand_ins, key=lambda one: (one.round, one.id))]
    words = _confirmations(log)
    folders = {one.origin.key for one in hand_ins if one.origin.platform == "folder"}
    logins = without_assignment(folders, lambda name: _is_on_roster(name, roll))
    for claim in found:
        _find_uploaders(claim, roll, logins)
        theirs = [word for word in words.get(claim.hand_in.id, []) if word.round in (0, claim.hand_in.round)]
        if theirs and theirs[-1].value and theirs[-1].subject:
            _follow_staff(claim, theirs[-1].subject, roll)
        else:
            _add_declared(claim, roll)
    _share_with_groups(found, roll)
    unconfirmed = [claim for claim in found if not claim.is_confirmed and not claim.hand_in.origin.members]
    for claim in unconfirmed:
        _dispute_unlikely(claim, roll)
    _dispute_rivals(found)
    for claim in found:
        _flag_draft(claim)
    return found


def _is_on_roster(name: str, roll: Roll) -> bool:
    return bool(roll.directory.with_id(name) or roll.directory.called(name) or roll.groups_called(name))


def _flag_draft(claim: Claim) -> None:
    if drafts := [person.draft for person in claim.uploaders if person.draft]:
        evidence = (
            f"Moodle lists it as {quoted(drafts[0])}. It was graded all the same; `grade --drop ID` sets it aside."
        )
        claim.flags.append(Flag("draft", evidence))


def _listed(people: list[Person]) -> str:
    return " and ".join(map(label, people))


def _confirmations(log: list[Change]) -> dict[str, list[Change]]:
    words: dict[str, list[Change]] = {}
    for change in log:
        if change.item == MEMBERS and change.subject:
            for id in change.subject.hand_ins:
                words.setdefault(id, []).append(change)
    return words


def _follow_staff(claim: Claim, word: Subject, roll: Roll) -> None:
    claim.members = distinct(roll.directory.same_as(one).person or _unlisted(one, roll) for one in word.people)
    claim.is_confirmed = True
    claim.doubts = []
    for member in claim.hand_in.origin.declared:
        identity = roll.directory.identify(member)
        if key(member.id) not in word.declared and not (identity.person and identity.person.id in claim.ids):
            evidence = f"It has come to name {label(member)} since the staff said who made it."
            claim.doubts.append(Doubt(evidence, _candidates(identity)))


def _unlisted(person: Person, roll: Roll) -> Person:
    """A person who is no longer on a roster. If someone else now has their id, they get another."""
    id = f"{person.id} (earlier)" if person.id in roll.directory.people else person.id
    return Person(
        id=id,
        name=person.name,
        email=person.email,
        ids=person.ids,
        others=person.others,
        canvas=person.canvas,
        moodle=person.moodle,
    )


def _candidates(identity: Identity) -> list[Person]:
    return [identity.person] if identity.person else identity.suspects


def _find_uploaders(claim: Claim, roll: Roll, logins: dict[str, str]) -> None:
    origin = claim.hand_in.origin
    if origin.members:
        for member in origin.members:
            identity = roll.directory.identify(member)
            if identity.person:
                claim.uploaders.append(identity.person)
            else:
                claim.doubts.append(_unclear_member(member, identity.suspects))
        claim.members = distinct(claim.uploaders)
        return
    people, groups = _fitting(claim.hand_in, roll, logins)
    in_groups = [person for group in groups for person in roll.groups.get(group, [])]
    if len(people) == len(groups) == 1 and people[0] in in_groups:
        groups = []  # a group that is named after one of its members
    if len(people) + len(groups) > 1:
        fits = [*map(label, people), *(f"the group {group}" for group in groups)]
        claim.doubts.append(Doubt(f"It could be the hand-in of {' or of '.join(fits)}.", distinct(people + in_groups)))
        return
    claim.uploaders = people or in_groups
    claim.members = list(claim.uploaders)
    if groups and not in_groups:
        _doubt_unsure_members(claim, groups[0], roll)
    if not people and not groups and (namesakes := roll.directory.called(origin.name)):
        claim.left_out.append(Doubt("That hand-in has the same name, and an id that is on no roster.", namesakes))


def _fitting(hand_in: HandIn, roll: Roll, logins: dict[str, str]) -> tuple[list[Person], list[str]]:
    """The people and the groups that a hand-in's name in the download fits. `logins` is by folder name."""
    origin = hand_in.origin
    directory = roll.directory
    if origin.platform == "canvas":
        if people := directory.with_id(origin.key, [CANVAS]) or directory.with_id_and_name(origin.key, origin.name):
            return people, []
        # An id of unknown kind may be a student number, so the name must not be someone else's.
        if people := directory.with_id_of_kind(origin.key, CANVAS):
            return distinct(people + directory.called(origin.name)), []
        return [], roll.groups_called(origin.name)
    if origin.platform == "moodle":
        if groups := roll.groups_called(origin.name):
            return [], groups
        # A team's id may equal some participant's, so the name has to fit as well.
        people = [one for one in directory.with_id_of_kind(origin.key, MOODLE) if not one.name or _fits(one, hand_in)]
        return people or directory.with_id_and_name(origin.key, origin.name), []
    if origin.platform == "blackboard":
        people = directory.with_id_of_kind(origin.key, SCHOOL) or directory.with_id_and_name(origin.key, origin.name)
        return people, [] if people else roll.groups_called(origin.key)
    if login := logins.get(origin.key):
        return directory.with_id(login), roll.groups_called(login)
    return directory.with_id(origin.key) or directory.called(origin.key), roll.groups_called(origin.key)


def _fits(person: Person, hand_in: HandIn) -> bool:
    return names.overlap(person.name, hand_in.origin.name)


def _unclear_member(member: Member, suspects: list[Person]) -> Doubt:
    is_likely = len(suspects) == 1 and (not member.name or names.overlap(member.name, suspects[0].name))
    evidence = f"It names {label(member)}. On the roster, that could be {' or '.join(map(label, suspects))}."
    return Doubt(evidence, suspects, is_likely=is_likely)


def _add_declared(claim: Claim, roll: Roll) -> None:
    """Adds the members that a hand-in names. What students typed never overrules the platform or the roster."""
    origin = claim.hand_in.origin
    if not origin.declared:
        return
    # Whoever gives their own id on the platform gives their partners' too.
    is_any_kind = key(origin.key) in [key(member.id) for member in origin.declared]
    identities = [roll.directory.identify(member, is_any_kind=is_any_kind) for member in origin.declared]
    declared = distinct(person for identity in identities for person in _candidates(identity))
    declared_ids = {person.id for person in declared}
    it_names = f"It names {', '.join(map(label, origin.declared))} as members"

    group = distinct(one for uploader in claim.uploaders for one in _group_of(uploader, roll))
    if origin.members or any(uploader.group for uploader in claim.uploaders):
        if declared_ids == {person.id for person in (claim.uploaders if origin.members else group)}:
            return
        partners = [person for person in declared if person.id not in claim.ids]
        is_large = any(roll.is_large(names.group_key(uploader.group)) for uploader in claim.uploaders)
        if is_large and partners and not origin.members:
            evidence = f"{it_names}. Its group on the roster is too large to be a lab group."
            claim.doubts.append(Doubt(evidence, partners, is_likely=all(one.person for one in identities)))
        else:
            evidence = f"{it_names}. The group on the platform or the roster is another, and that one counts."
            claim.flags.append(Flag("members-differ", evidence))
        return
    if claim.uploaders and any(person.group for person in declared):
        claim.flags.append(Flag("members-differ", f"{it_names}, but the roster has one of them in another group."))
        return
    if claim.ids - declared_ids:
        evidence = f"{it_names}, but not the student who handed it in, who is a member too."
        claim.flags.append(Flag("members-differ", evidence))

    members = []
    for member, identity in zip(origin.declared, identities, strict=True):
        if identity.person:
            members.append(identity.person)
            if identity.person.id not in claim.ids:
                claim.named[identity.person.id] = member
        elif any(suspect.id not in claim.ids for suspect in identity.suspects):
            claim.doubts.append(_unclear_member(member, identity.suspects))
    claim.members = distinct(members + claim.uploaders)


def _group_of(person: Person, roll: Roll) -> list[Person]:
    return roll.groups.get(names.group_key(person.group), [person])


def _share_with_groups(found: list[Claim], roll: Roll) -> None:
    placed_by_staff = {id for claim in found if claim.is_confirmed for id in claim.ids}
    by_group: dict[str, list[Claim]] = {}
    for claim in found:
        if not claim.is_confirmed:
            for group in {names.group_key(member.group) for member in claim.members} - {""}:
                by_group.setdefault(group, []).append(claim)
    for claim in found:
        if claim.is_confirmed or claim.hand_in.origin.members:
            continue
        for member in claim.members:
            if unsure := roll.unsure.get(member.id):
                mates = [one for group in sorted(unsure.groups) for one in roll.groups.get(group, [])]
                mates += [one for group in sorted(unsure.groups) for one in roll.maybe_in[group]]
                claim.doubts.append(Doubt(unsure.reason, distinct(mates)))
        groups = {names.group_key(member.group) for member in claim.members}
        if len(groups) != 1 or not (group := groups.pop()):
            continue
        name = claim.members[0].group
        members = [one for one in roll.groups[group] if one.id in claim.ids or one.id not in placed_by_staff]
        is_large = roll.is_large(group)
        if not has_one_version([one.hand_in for one in by_group[group]]):
            evidence = f"Members of {name} handed in different work, so each is graded alone."
            claim.flags.append(Flag("group-differs", evidence))
            if not is_large:
                claim.left_out.append(Doubt(evidence, members))
        elif not (is_large and claim.doubts):
            claim.members = members
            claim.group = name
        _doubt_unsure_members(claim, group, roll)
        for other in roll.groups_like(group):
            if other not in by_group and other in roll.groups:
                evidence = f"{name} handed in work, and {roll.groups[other][0].group} may be the same group."
                claim.left_out.append(Doubt(evidence, roll.groups[other]))


def _doubt_unsure_members(claim: Claim, group: str, roll: Roll) -> None:
    claim.doubts += [Doubt(roll.unsure[person.id].reason, [person]) for person in roll.maybe_in.get(group, [])]


def has_one_version(hand_ins: list[HandIn]) -> bool:
    """Whether there is one version of the work in each round."""
    return len({(one.round, one.work) for one in hand_ins}) == len({one.round for one in hand_ins})


def _dispute_unlikely(claim: Claim, roll: Roll) -> None:
    is_one_uploader = len(claim.uploaders) == 1
    others = [one for one in claim.members if not (is_one_uploader and one in claim.uploaders)]
    if not others:
        return
    size = max(len(claim.members), roll.sizes[names.group_key(claim.group)])
    if size > LARGEST_GROUP:
        evidence = f"Its group has {size} students, which is more than a lab group has."
        claim.dispute(Doubt(evidence, others, is_likely=True))
    elif names.group_key(claim.group) == "0":
        claim.dispute(Doubt("Its group is called 0, which may stand for no group.", others, is_likely=True))
    elif absent := [person for person in others if person.has_submitted is False]:
        claim.dispute(Doubt(f"The platform lists {_listed(absent)} as not having submitted.", absent, is_likely=True))


def _dispute_rivals(found: list[Claim]) -> None:
    """Disputes a named member who belongs to another hand-in, or who is new and is named by id alone."""
    by_person: dict[str, list[tuple[Claim, set[str]]]] = {}
    for claim in found:
        for id in claim.ids:
            by_person.setdefault(id, []).append((claim, claim.ids))
    for claim in found:
        hand_in = claim.hand_in
        ids = claim.ids
        rivals = [(one.hand_in, theirs) for id in sorted(ids) for one, theirs in by_person[id] if theirs != ids]
        for person in [member for member in claim.members if member.id in claim.named]:
            member = claim.named[person.id]
            taken = [one.id for one, theirs in rivals if person.id in theirs and one.round <= hand_in.round]
            is_new = key(member.id) in hand_in.added or any(one.round < hand_in.round for one, _ in rivals)
            if taken:
                evidence = f"It names {label(person)}, who also belongs to the hand-in {taken[0]}."
                claim.dispute(Doubt(evidence, [person], is_rivalry=True))
            elif is_new and not names.agree(member.name, person.name):
                evidence = f"It names {label(person)} by id alone, and an earlier hand-in did not."
                claim.dispute(Doubt(evidence, [person], is_likely=True))
