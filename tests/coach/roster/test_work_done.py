"""The reader's work grows no faster than a file's distinct cells."""

from dbpartition.coach.roster import cells, read_roster
from dbpartition.coach.roster.people import skills


def test_a_role_that_a_column_repeats_is_parsed_once(monkeypatch):
    parsed = []

    def counting(text, words):
        parsed.append(text)
        return cells.parse_skills(text, words)

    monkeypatch.setattr(skills, "parse_skills", counting)
    rows = [f"Paddler {number},70,steer,drum" for number in range(50)]
    roster = read_roster("club.csv", data="\n".join(["name,kg,role,role", *rows]).encode())
    assert all(person.can_drum and person.can_steer for person in roster.people)
    assert sorted(parsed) == ["drum", "steer"]
