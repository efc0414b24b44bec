"""One strength from several trials, and how they are read from columns and from typed lines. Everyone is invented."""

import csv
import json
from pathlib import Path
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.trials import Trial, as_strength, figures
from dbpartition.coach.roster import read_roster
from dbpartition.coach.roster.trial_headings import course_in, days_in, typed_day
from dbpartition.coach.roster.typed_results import as_typed, typed_results
from dbpartition.core.errors import InputError

pytestmark = pytest.mark.usefixtures("in_july")

TWO_TRIALS = Path(__file__).parents[2] / "editor" / "files" / "club55-two-trials.csv"
MARCH = dict(zip("abcdefgh", range(70, 86, 2), strict=True))
NAMES = ["Ada Fenwold", "Bram Ostrel", "Paddler 1"]


def trial(name, results, measure="time", course="200m"):
    strengths = {member: as_strength(result, measure) for member, result in results.items()}
    return Trial(id=name, name=name, measure=measure, course=course, results=strengths)


def strengths(*trials):
    return {member: figure.strength for member, figure in figures(trials).items()}


def order(found):
    return "".join(sorted(found, key=lambda member: -found[member]))


def read(*lines, **options):
    return read_roster("club.csv", data="\n".join(lines).encode(), **options)


def test_whoever_missed_is_scaled_by_the_median_ratio_of_those_who_did_both():
    may = trial("May", {"a": 77, "b": 79.2, "c": 81.4, "d": 200, "e": 50}, course="250m")
    assert strengths(trial("March", MARCH), may)["h"] == -92.4


def test_a_result_is_scaled_by_its_own_trial_and_not_through_a_later_one():
    january = trial("January", dict.fromkeys("abcde", 100) | {"z": 120})
    march = trial("March", dict.fromkeys("abcde", 50) | dict.fromkeys("fghijk", 50))
    may = trial("May", dict.fromkeys("abcde", 110) | dict.fromkeys("fghijk", 200))
    assert strengths(january, march, may)["z"] == -132


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (trial("make-up", {"h": 69, "x": 75}), "habcxdefg"),
        (trial("a little longer", {"b": 99, "d": 95, "f": 90}, course="250m"), "afcdebgh"),
        (trial("three ranks", {"b": 3, "d": 2, "f": 1}, "rank"), "afcdebgh"),
        (trial("ranks", {"g": 1, "a": 2, "b": 3, "d": 4, "f": 5}, "rank"), "gacbedfh"),
        (trial("watts", {"e": 300, "f": 250, "g": 240, "h": 230}, "score"), "abcdefgh"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_figures_compare_as_they_stand_only_over_one_course(later, expected):
    assert order(strengths(trial("March", MARCH), later)) == expected


FIELDS = st.dictionaries(st.sampled_from("abcdefghijklmnop"), st.integers(60, 99), min_size=1)
KINDS = st.tuples(st.sampled_from(["time", "score", "rank"]), st.sampled_from(["200m", "250m"]))


@given(st.lists(st.tuples(FIELDS, KINDS), min_size=1, max_size=3), FIELDS, KINDS)
def test_a_make_up_of_three_changes_only_their_places(earlier, field, kind):
    trials = [trial(str(place), results, *own) for place, (results, own) in enumerate(earlier)]
    three = dict(list(field.items())[:3])
    before = strengths(*trials)
    make_up = trial("make-up", three, *kind)
    after = strengths(*trials, make_up)
    others = before.keys() - three.keys()
    assert after.keys() == before.keys() | three.keys()
    assert all(after[a] >= after[b] for a in others for b in others if before[a] >= before[b])
    assert all(after[a] >= after[b] for a in three for b in three if make_up.results[a] >= make_up.results[b])
    assert len({strength > 0 for strength in after.values()}) == 1


def test_the_commands_use_the_newest_of_two_trials_and_say_so(command):
    def seconds(cell):
        minutes, rest = cell.split(":")
        return 60 * int(minutes) + float(rest)

    rows = list(csv.DictReader(TWO_TRIALS.read_text().splitlines()))
    march, may = (
        {row["Name"]: seconds(row[heading]) for row in rows if ":" in row[heading]}
        for heading in ("OC1 200m March", "OC1 200m May")
    )
    ratio = median(may[name] / march[name] for name in may.keys() & march.keys())
    expected = {name: time * ratio for name, time in march.items()} | may
    found = {person.name: -person.strength for person in read_roster(TWO_TRIALS).people if person.strength}
    assert found == pytest.approx(expected, abs=0.006)
    chosen = read_roster(TWO_TRIALS, columns=["time=OC1 200m March"]).people
    assert {p.name: -p.strength for p in chosen if p.name in march} == pytest.approx(march)
    status, out, err = command("seat", TWO_TRIALS, "--crew", "mixed", "--out", "boat.json")
    assert (status, 'The trial in use is "OC1 200m May"' in " ".join((out + err).split())) == (0, True)
    assert set(json.loads(Path("boat.json").read_text())["seats"].values()) <= expected.keys()


@pytest.mark.parametrize("headings", ["Time trial,Erg 500m", "TT 1,TT 2", "PB,TT May", "TT 3/5,TT 5/3"])
def test_two_columns_of_times_with_no_dates_are_asked_about(headings):
    lines = (f"name,{headings}", "Al,1:10.1,1:50.2", "Bo,1:11.3,1:49.4")
    with pytest.raises(Problem, match="Which is to be used") as asked:
        read(*lines)
    answers = asked.value.hint.answers
    assert [read(*lines, columns=one.value).people[0].strength for one in answers] == [-70.1, -110.2]


@pytest.mark.parametrize(
    ("headings", "later", "expected"),
    [
        ("OC1 200m March,OC1 250m May", ("1:31", "1:29"), "BACDE"),
        ("OC1 200m March,Make-up trial May", ("1:17", "1:09"), "BCDAE"),
        ("TT March,TT May", ("3:11", "3:09"), "BACDE"),
        ("TT March,Rank May", ("2", "1"), "BACDE"),
        ("TT March,Watts May", ("180", "200"), "BACDE"),
    ],
)
def test_a_column_of_another_kind_or_distance_goes_by_standing(headings, later, expected):
    lines = (f"A,1:10,{later[0]}", f"B,1:12,{later[1]}", "C,1:14,", "D,1:16,", "E,1:18,")
    people = read(f"name,{headings}", *lines).people
    assert order({person.name: person.strength for person in people}) == expected


def test_those_who_did_both_show_another_distance_though_the_fields_overlap():
    lines = ("A,1:10,1:28", "B,1:12,1:30", "C,1:20,", "D,1:29,", "E,1:35,")
    people = read("name,OC1 200m March,Make-up trial May", *lines).people
    assert order({person.name: person.strength for person in people}) == "ABCDE"


def test_times_far_from_the_rest_that_nobody_links_are_asked_about():
    """They may be a beginner's, or of a longer course. By standing, the slowest of the club would be picked."""
    lines = ("A,1:10,", "B,1:12,", "C,1:14,", "D,1:16,", "E,,1:50", "F,,1:52")
    with pytest.raises(Problem, match="Nobody did both") as asked:
        read("name,TT March,TT May", *lines)
    for answer, timed in zip(asked.value.hint.answers, ("ABCD", "EF"), strict=True):
        people = read("name,TT March,TT May", *lines, columns=answer.value).people
        assert "".join(person.name for person in people if person.strength) == timed
    people = read("name,200m March,200m May", *lines).people
    assert order({person.name: person.strength for person in people}) == "ABCDEF"


@pytest.mark.parametrize(
    ("headings", "days"),
    [
        (["OC1 200m March", "OC1 200m May"], ["2026-03-01", "2026-05-01"]),
        (["TT May", "TT March"], ["2026-05-01", "2026-03-01"]),
        (["TT Nov", "TT Feb"], ["2025-11-01", "2026-02-01"]),
        (["TT March", "TT October"], ["2025-03-01", "2025-10-01"]),
        (["Erg 2000m 12th Mar 2025", "Erg 2000 June 3"], ["2025-03-12", "2026-06-03"]),
        (["TT 14/3", "TT 2/5"], ["2026-03-14", "2026-05-02"]),
        (["TT 3/14/25", "TT 5/2/25"], ["2025-03-14", "2025-05-02"]),
        (["1.5km 2026-04-07", "TT 2025", "TT 03/2026"], ["2026-04-07", "2025-01-01", "2026-03-01"]),
        (["TT Mar-25", "Zeitfahren 3.5.2026", "OC1"], ["2025-03-01", "2026-05-03", ""]),
    ],
)
def test_the_day_in_a_heading(headings, days):
    assert days_in(headings) == days


def test_a_course_is_spelled_one_way_and_a_typed_day_is_never_guessed():
    assert list(map(course_in, ["OC1 200 m May", "Erg 2k", "TT 250", "TT 2026"])) == [
        "OC1 200m",
        "Erg 2000m",
        "250m",
        "",
    ]
    assert list(map(typed_day, ["3 May 2026", "2026-05-03", "14/3/2026"])) == ["2026-05-03"] * 2 + [
        "2026-03-14"
    ]
    for typed in ("3/5/2026", "soon", "31 June"):
        with pytest.raises(InputError, match="Write the date"):
            typed_day(typed)


@pytest.mark.parametrize(
    ("text", "measure", "expected"),
    [
        ("Name\tTime\nAda\t1:23,4\nbram ostrel, 85 s\nPaddler 1 DNF", "time", [-83.4, -85]),
        ("1. Ada: 1:23.4\n2. Ostrel, Bram - 1:25\nPaddler 1", "time", [-83.4, -85]),
        ("Ada Fenwold,1:23.4\nBram Ostrel;1:25\nPaddler 1 1:30", "time", [-83.4, -85, -90]),
        ("Ada 215W\nBram -2", "score", [215, -2]),
        ("Bram\nPaddler 1\nAda", "rank", [-3, -1, -2]),
        ("2nd Ada\n1) Bram", "rank", [-2, -1]),
        ("Ada 2\nBram 1st", "rank", [-2, -1]),
    ],
)
def test_typed_results_are_taken_as_meant_and_read_back(text, measure, expected):
    results = typed_results(text, measure, NAMES)
    assert results == dict(zip(NAMES, expected, strict=False))
    assert typed_results(as_typed(results, measure), measure, NAMES) == results


@pytest.mark.parametrize(
    ("text", "measure", "message"),
    [
        (
            "Ada 1:23\nBram 1.25\nPaddler 1 1:24",
            "time",
            'For Bram Ostrel, "1.25" is not a time like the others',
        ),
        ("Ada 1:23\nAda 1:24", "time", "Ada Fenwold has two lines"),
        ("Brem Ostrel 1:23", "time", 'Did you mean "Bram Ostrel"'),
        ("Ada 1:23", "score", "is not a score"),
        ("Ada 0", "rank", "is not a rank"),
        ("Ada", "time", "Give someone a time"),
    ],
)
def test_a_bad_line_is_named(text, measure, message):
    with pytest.raises(InputError, match=message):
        typed_results(text, measure, NAMES)
