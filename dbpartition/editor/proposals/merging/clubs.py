"""Merging two copies of a club. Each fact of a member is one thing."""

from typing import Any

from dbpartition.coach.model.club import ENROLMENT, Club, told_apart
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.people import Person
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.members import LASTING
from dbpartition.editor.proposals.merging.three_ways import Merger, Three, Words
from dbpartition.editor.proposals.merging.trials import with_merged_trials
from dbpartition.editor.proposals.words import described, in_names, value_of

_KEYS = [key for key in Person.model_fields if key in LASTING | ENROLMENT | {"name"}]


def merged_club(proposal: Proposal, clubs: Three[Club]) -> Club:
    """All three are in our unit."""
    ours = clubs.ours
    theirs = clubs.theirs
    everyone = theirs.replace(roll=ours.roll.replace(members=theirs.members | ours.members))
    members = {}
    for member in _in_order(ours, theirs):
        if member in ours.members and member in theirs.members:
            members[member] = _merged_person(proposal, clubs, member, everyone)
        elif _is_kept(proposal, clubs, member, everyone):
            members[member] = everyone.members[member]
    # Of two who have come to one name, it stays with whoever both sides knew.
    order = sorted(members, key=lambda one: (one not in ours.members or one not in theirs.members, one))
    for member, name in told_apart({one: members[one].name for one in order}).items():
        if name != members[member].name:
            proposal.notes.append(
                f"Two people would be called {members[member].name}, so one is {name}. "
                "Rename one under Roster, or remove one if they are the same."
            )
            members[member] = members[member].replace(name=name)
    # Whoever has left keeps the name that they left with, and of two, the same on both devices.
    left = dict(sorted([*ours.gone.items(), *theirs.gone.items()]))
    known = everyone.names | left
    gone = {member: name for member, name in sorted(known.items()) if member not in members}
    club = ours.replace(roll=ours.roll.replace(members={}), gone=gone).with_members(members)
    return with_merged_trials(proposal, clubs, club)


def _in_order(ours: Club, theirs: Club) -> list[Id]:
    """Those whom only one side has come last, in an order that is the same on both."""
    only_ours = [member for member in ours.members if member not in theirs.members]
    only_theirs = [member for member in theirs.members if member not in ours.members]
    first, second = sorted([only_ours, only_theirs])
    return [*(member for member in ours.members if member in theirs.members), *first, *second]


def _is_kept(proposal: Proposal, clubs: Three[Club], member: Id, everyone: Club) -> bool:
    """Of someone whom only one side has: they were added there, or removed on the other."""
    person = everyone.members[member]
    is_ours = member in clubs.ours.members
    base = (
        clubs.base.members.get(member) if len({member in one.members for one in clubs.bases}) == 1 else None
    )
    was_removed = base is not None or member in (clubs.theirs if is_ours else clubs.ours).gone
    if not was_removed or all(member in one.gone for one in clubs.bases):
        return is_ours or proposal.tick(
            Group.NEW, member, described(in_names(person, everyone), everyone.unit)
        )
    if base and all(Three((), _value(base, key), _value(person, key)).stays for key in _KEYS):
        return is_ours and not proposal.tick(Group.LEFT, member, person.name)
    where = (
        "in the copy, and is still a member here" if is_ours else "here, and is still a member in the copy"
    )
    options = {"keep": "A member", "remove": "Removed"}
    answer = proposal.choose(Group.QUESTIONS, member, f"{person.name} was removed {where}.", options)
    return answer == "keep" if answer else is_ours


def _merged_person(proposal: Proposal, clubs: Three[Club], member: Id, everyone: Club) -> Person:
    """For someone whom the base lacks, a fact that only one side has is that side's change."""
    ours = clubs.ours.members[member]
    if ours == clubs.theirs.members[member]:
        return ours
    nobody = Person(name="nobody", side_given=False)

    def words(key: str) -> Words:
        def show(value: Any) -> str:
            return value_of(in_names(_with(ours, {key: value}), everyone), key, everyone.unit) or "not so"

        return Words(Group.FACTS, ours.name, show)

    facts = clubs.map(lambda club: {key: _value(club.members.get(member, nobody), key) for key in _KEYS})
    return _with(ours, Merger(proposal, member).each(facts, words))


def _value(person: Person, key: str) -> Any:
    return (person.side, person.side_given) if key == "side" else getattr(person, key)


def _with(person: Person, values: dict[str, Any]) -> Person:
    side = dict(zip(("side", "side_given"), values["side"], strict=True)) if "side" in values else {}
    return person.replace(**values | side)
