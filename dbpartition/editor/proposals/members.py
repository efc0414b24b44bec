"""What a list of people proposes for the club: who joins, whose facts change, and who could be removed."""

from collections.abc import Collection, Sequence

from dbpartition.coach import edits
from dbpartition.coach.model.club import DUTIES, ENROLMENT, FACTS, PAIRS, PRESENCE, fields_of, weighed_in
from dbpartition.coach.model.ids import Id, new_id
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import Person, Roster, as_newcomer
from dbpartition.coach.model.race import Entry
from dbpartition.coach.recording import with_partners
from dbpartition.coach.rules.rule import Fields
from dbpartition.coach.viewing import Translation
from dbpartition.editor import events
from dbpartition.editor.document import Document
from dbpartition.editor.enrolment import entries_of
from dbpartition.editor.habits import Cells, Habit, filled_cells
from dbpartition.editor.likeness import is_cut_short
from dbpartition.editor.proposals import identity, trials
from dbpartition.editor.proposals.answers import starts_next_event
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.remembering import habits_for, remembering
from dbpartition.editor.proposals.words import change_of, described, in_names
from dbpartition.editor.reading import Opened, People, lineup_of
from dbpartition.editor.season import Season

LASTING = (FACTS | DUTIES) - {"side_given", "strength"}
"""The fields that a list can give to the club. A side's being given goes with the side, and a time is a trial's."""

_NOBODY = Person(name="nobody", side_given=False)


class Intake:
    """One file's people on their way into the club of ``document``. ``ids`` says who each name in it is."""

    def __init__(self, proposal: Proposal, opened: Opened, roster: Roster, strangers: str | None) -> None:
        """Find each of them in the club, and offer to let in the others, who have then ``joined``.

        ``strangers`` is what usually becomes of a file whose people are mostly unknown.
        """
        self.proposal = proposal
        self.opened = opened
        club = identity.club_for(proposal, roster.people, strangers)
        self.start = proposal.season.document_in(club.id) if club else events.empty_club()
        self.document = events.at_work(self.start)
        self.next_event = self.document.event.id if self.start.event.over else None
        club = self.document.club
        if roster.unit and not any(person.weight for person in club.members.values()):
            club = club.in_unit(roster.unit)
            self.document = self.document.with_club(club)
        self.listed = [weighed_in(person, roster.unit or club.unit, club.unit) for person in roster.people]
        self.said = {person.name: filled_cells(person) for person in roster.people}
        self.habits = habits_for(opened, proposal.season, club)
        self.found = identity.identified(proposal, self.listed, club, self.habits)
        self.ids = dict(self.found.ids)
        self.joined = self._let_in()
        # A pasted line is the coach's own word, and no column that came along with the list.
        timed = self.people if opened.upload.is_pasted else self.joined
        self.document = trials.with_list(
            proposal, self.document, roster, self.people, timed, opened.upload.is_pasted
        )

    @property
    def earlier(self) -> Habit | None:
        """The last file with these headings, or with some of them."""
        is_like = (
            self.habits and self.opened.headings and set(self.habits[0].headings) <= set(self.opened.headings)
        )
        return self.habits[0] if is_like else None

    @property
    def people(self) -> dict[Id, Person]:
        """Those of the file's people who are members, as it has them but in the club's unit."""
        found = ((self.ids.get(person.name), person) for person in self.listed)
        return {member: person for member, person in found if member and member in self.document.club.members}

    def update(self, keys: Collection[str], is_trusted: bool) -> None:
        """Offer the cells that differ from the club's facts.

        One that is as it was in an earlier file has no tick, so what the coach typed since then stays. Nor has one
        that replaces a fact, in a file that may be older than the club, and so ``is_trusted`` is false.
        """
        club = self.document.club
        filled = {key for cells in self.said.values() for key in cells}
        changes: dict[Id, Fields] = {}
        for member, person in self.people.items():
            cells = self.said[person.name]
            said, before = self._said_of(member)
            known = club.members[member]
            for key in sorted({*cells, *self._emptied(said, cells, filled)} & {*keys}, key=_order):
                new = self._cells_of(person, (key, "side_given") if key == "side" else (key,))
                is_news = all(cells.get(key) != earlier.get(key) for earlier in before)
                if new == fields_of(known, new) or member in self.joined or (key == "name" and not is_news):
                    continue
                text = change_of(in_names(known, club), in_names(known.replace(**new), club), key, club.unit)
                is_blank = fields_of(known, new) == fields_of(_NOBODY, new)
                ticked = is_news and (is_trusted or is_blank or bool(said))
                if key == "name":
                    ticked = person.name in self.found.decided and not is_cut_short(person.name, known.name)
                if self.proposal.tick(Group.FACTS, member, text, ticked):
                    changes.setdefault(member, {}).update(new)
        self.document = self.document.with_facts(changes, keeps_own=True)

    def season(self) -> Season:
        """The work with the event on show, and with this file remembered."""
        document = self.document
        is_wanted = any(line.answer for line in self.proposal.lines.values())
        if document.event.id == self.next_event and not (is_wanted and starts_next_event(self.proposal)):
            document = self.start.with_club(document.club)
        said = {member: self.said[name] for name, member in self.ids.items()}
        left_out = [name for name in self.said if name not in self.ids]
        return remembering(self.proposal.season, self.opened, document, said, left_out)

    def _let_in(self) -> set[Id]:
        club = self.document.club
        taken = {name_key(person.name) for person in club.members.values()}
        newcomers = {}
        for person in self.listed:
            if self.ids.get(person.name) in club.members:
                continue
            if name_key(person.name) in taken:
                self.proposal.notes.append(
                    f"Its {person.name} cannot join: another of its people has that name here. "
                    "Change that under Roster, and open the file again."
                )
            elif self._is_wanted(person):
                lasting = fields_of(
                    as_newcomer(person, club.members.values()), LASTING | ENROLMENT | {"side_given"}
                )
                newcomers[self.ids.setdefault(person.name, new_id())] = Person(name=person.name, **lasting)
        self.document = self.document.with_club(club.with_members(newcomers).with_trials(()))
        paired = {member: self._cells_of(person, PAIRS) for member, person in self.people.items()}
        self.document = self.document.with_facts(
            {one: paired[one] for one in newcomers if any(paired[one].values())}
        )
        return set(newcomers)

    def _is_wanted(self, person: Person) -> bool:
        text = described(person, self.document.club.unit)
        if person.name in self.ids:
            return self.proposal.tick(Group.NEW, "back", f"{text} (was removed)", ticked=False)
        is_declined = self.earlier is not None and person.name in self.earlier.passed_over
        return self.proposal.tick(Group.NEW, "new", text, not is_declined)

    def _said_of(self, member: Id) -> tuple[Cells, list[Cells]]:
        """What the last file like this one said of someone; and that alone, or else what any other file did."""
        if self.earlier and member in self.earlier.said:
            return self.earlier.said[member], [self.earlier.said[member]]
        return {}, [habit.said[member] for habit in self.habits if member in habit.said]

    def _emptied(self, said: Cells, cells: Cells, filled: set[str]) -> set[str]:
        """A column that is left out takes nothing away, and an emptied cell does, unless it held a weight."""
        has_all_columns = self.earlier is not None and self.earlier.headings == self.opened.headings
        return {key for key in said.keys() - cells.keys() - {"weight"} if has_all_columns or key in filled}

    def _cells_of(self, person: Person, keys: Sequence[str]) -> Fields:
        """As the club keeps them, with ids for partners."""
        ids = Translation(self.ids)
        if person.together or person.apart:
            person = person.replace(**{pair: ids.paired(getattr(person, pair)) for pair in PAIRS})
            person = with_partners(person, self.document.latest, self.document.club.roll.ids)
        return fields_of(person, keys)


def with_list(proposal: Proposal, opened: Opened, people: People) -> Season:
    """A list of members. Only a newcomer brings an answer and a result, since neither replaces anything."""
    is_pasted = opened.upload.is_pasted
    roster = people.roster.replace(people=lineup_of(people.roster).people)
    intake = Intake(proposal, opened, roster, "join" if is_pasted else None)
    intake.update(LASTING | {"name"}, is_trusted=True)
    _take_answers(intake, "attendance" in roster.reading.columns.values())
    if (
        not is_pasted
        and trials.has_news(roster, intake.people, intake.document.club)
        and intake.people.keys() - intake.joined
    ):
        proposal.notes.append("It also has new results. For those, open it as A trial.")
    if not is_pasted and intake.joined == intake.document.club.members.keys():
        intake.document = _sized_as_listed(intake.document)
    if (people.enrolled_for or entries_of(intake.document.plan)) and not is_pasted:
        _enrol(intake, people.enrolled_for)
    absent = {} if is_pasted else intake.found.absent
    leavers = [
        one for one, person in absent.items() if proposal.tick(Group.ABSENT, one, person.name, ticked=False)
    ]
    intake.document = intake.document.with_club(intake.document.club.without(leavers))
    return intake.season()


def _sized_as_listed(document: Document) -> Document:
    """A spreadsheet has no more to say of who drums or steers, so its boat is the one that the commands choose."""
    if not (document.event.fitted and document.plan.people):
        return document
    rows = lineup_of(Roster(unit=document.club.unit, people=document.plan.people)).rules.rows
    is_so = rows == document.latest.rules.rows
    return document if is_so else document.replace(edits.update_rules(document.plan, rows=rows))


def _take_answers(intake: Intake, has_column: bool) -> None:
    """Those of newcomers. Where the list has none and the event keeps ticks, a newcomer waits for one."""
    document = intake.document
    people = intake.people
    here = document.people
    others = here.keys() - intake.joined
    said = {member: fields_of(person, PRESENCE) for member, person in people.items()}
    if has_column or any(person.attendance != "confirmed" or person.heats for person in people.values()):
        if any(said[one] != fields_of(here[one], PRESENCE) for one in others & said.keys()):
            intake.proposal.notes.append(
                "It also has answers that differ. For those, open it as Who is coming."
            )
    elif not intake.opened.upload.is_pasted and any(here[one].attendance == "no" for one in others):
        said = {member: fields | {"attendance": "no"} for member, fields in said.items()}
    intake.document = document.with_own({member: said[member] for member in intake.joined})


def _enrol(intake: Intake, entries: Sequence[Entry]) -> None:
    """The squads and age classes that the regatta's races name. Any others stay."""
    document = intake.document
    named = {name_key(group) for entry in entries for group in (entry.squad, entry.age) if group}
    here = document.people
    changes: dict[Id, Fields] = {}
    for member, person in intake.people.items() if entries else ():
        known = here[member]
        new = {
            key: (
                *(group for group in getattr(known, key) if name_key(group) not in named),
                *getattr(person, key),
            )
            for key in sorted(ENROLMENT)
        }
        was = [*known.age_classes, *known.squads]
        now = [group for groups in new.values() for group in groups]
        moves = [f"now in {group}" for group in now if group not in was]
        moves += [f"no longer in {group}" for group in was if group not in now]
        if moves and intake.proposal.tick(Group.FACTS, member, f"{known.name}: {', '.join(moves)}"):
            changes[member] = new
    intake.document = document.with_facts(changes).replace(enrolled=True)


def _order(key: str) -> int:
    return list(Person.model_fields).index(key)
