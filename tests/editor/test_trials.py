"""Keeping a club's trials, and what is shown of them."""

import pytest

from dbpartition.coach import sheets
from dbpartition.coach.model.makeup import format_strength
from dbpartition.coach.roster import read_roster
from dbpartition.core.errors import InputError
from dbpartition.editor import rankings
from dbpartition.editor.history import History
from dbpartition.editor.uploads import Upload
from tests.editor.club import change
from tests.editor.hands import Hands
from tests.editor.test_other_files import FILES, with_files

pytestmark = pytest.mark.usefixtures("in_july")

CLUB = """name,kg,side,gender,200m March
Al,70,left,M,1:10
Bo,71,left,M,1:12
Cy,72,right,M,1:14
Di,73,left,F,1:16
Ed,74,left,M,1:18
Flo,75,right,F,
"""


@pytest.fixture
def hands(in_july):
    hands = Hands()
    hands.open("club.csv", CLUB)
    return hands


def type_trial(hands, results, **typed):
    hands.do("trial")
    hands.answer("Save", results=results, **typed)


def edit(hands, called, button="Save", **typed):
    hands.do("trial", trial=id_of(hands, called))
    hands.answer(button, **typed)


def id_of(hands, name):
    return next(trial.id for trial in hands.document.club.trials if trial.name == name)


def order(hands):
    found = {name: strength for name, strength in hands.people("strength").items() if strength is not None}
    return " ".join(sorted(found, key=lambda name: -found[name]))


def test_a_spreadsheet_with_two_trials_gives_both_and_the_strengths_of_the_commands():
    hands = with_files("club55-two-trials.csv")
    club = hands.document.club
    assert [(trial.name, trial.date) for trial in club.trials] == [
        ("OC1 200m March", "2026-03-01"),
        ("OC1 200m May", "2026-05-01"),
    ]
    people = read_roster(FILES / "club55-two-trials.csv").people
    assert hands.people("strength") == {person.name: person.strength for person in people}
    assert with_files("club55.csv", "may-trial.csv").people("strength") == hands.people("strength")
    hands.do("open_trial", upload=Upload("again.csv", (FILES / "club55-two-trials.csv").read_bytes()))
    assert hands.proposal.lines == {}


def test_of_two_undated_columns_the_one_that_she_names_is_in_use():
    hands = Hands()
    hands.offer("club.csv", "name,kg,TT 1,TT 2\nAl,70,1:10,1:13\nBo,71,1:12,1:11\n")
    hands.answer("Read the file", answer="1")
    hands.apply()
    assert (hands.document.club.in_use.name, len(hands.document.club.trials), order(hands)) == (
        "TT 1",
        2,
        "Al Bo",
    )


def test_a_trial_is_typed_chosen_redated_renamed_corrected_and_deleted(hands):
    first = hands.document.club
    type_trial(hands, "Ed 1:09\nFlo 1:15", name="Make-up")
    assert (hands.document.club.in_use.name, order(hands)) == ("Make-up", "Ed Al Bo Cy Flo Di")
    hands.do("use_trial", trial=id_of(hands, "200m March"))
    assert order(hands) == "Al Bo Cy Flo Di Ed"
    hands.history.adopt(History.from_json(hands.history.to_json().encode(), "stored"))
    assert hands.document.club.in_use.name == "200m March"
    hands.do("undo")
    edit(hands, "Make-up", name="Winter", date="5 Jan 2026")
    assert (hands.document.club.trials[0].name, order(hands)) == (
        "Winter",
        "Al Bo Cy Flo Di Ed",
    )
    edit(hands, "Winter", results="Ed 1:09\nFlo 1:05")
    assert order(hands) == "Flo Al Bo Cy Di Ed"
    with pytest.raises(InputError, match="is not a score"):
        edit(hands, "Winter", measure="score")
    edit(hands, "Winter", "Delete")
    assert hands.document.club == first


@pytest.mark.parametrize("typed", [{"course": "250 m"}, {"name": "250m July"}])
def test_a_few_times_over_another_distance_change_only_their_places(hands, typed):
    type_trial(hands, "Al 1:31\nCy 1:29", **typed)
    assert hands.people("strength") == {"Al": -74, "Bo": -72, "Cy": -70, "Di": -76, "Ed": -78, "Flo": None}


@pytest.mark.parametrize(
    ("answer", "expected"), [("The same", "Bo Di Ed Cy Al"), ("Another", "Cy Bo Al Di Ed")]
)
def test_a_small_sheet_that_names_no_distance_is_asked_about(hands, answer, expected):
    hands.offer("few.csv", "name,time trial\nAl,1:31\nCy,1:29\n")
    assert (len(hands.proposal.open_questions), "No side" in hands.page("proposal")) == (1, False)
    hands.tick("over the same distance", answer)
    hands.apply()
    assert (order(hands), hands.window.view) == (expected, "trials")


def test_the_ranking_goes_by_gender_and_side_and_a_record_has_the_season(hands):
    type_trial(hands, "Bo\nAl", measure="rank", name="Seat race")
    for absent in ("Al", "Bo"):
        hands.do("new_practice")
        hands.answer("Make it", coming=True, title=f"Without {absent}")
        hands.do("tick", name=absent, value=False)
        hands.do("absent", name="Al")
        hands.do("finish")
    hands.do("new_race_day")
    hands.answer("Make it")
    change(hands, None, name="Gus", weight="80")
    groups = rankings.trials(hands.window)["groups"]
    assert {title: [(line.place, line.name) for line in lines] for title, lines in groups.items()} == {
        "Women, left": [(1, "Di")],
        "Women, right": [(None, "Flo")],
        "Men, left": [(1, "Bo"), (2, "Al"), (3, "Ed")],
        "Men, right": [(1, "Cy")],
        "Gender not given, either side": [(None, "Gus")],
    }
    assert (groups["Men, left"][0].result, groups["Gender not given, either side"][0].remarks) == (
        "≈1:10.0",
        (),
    )
    assert groups["Men, left"][0].remarks == ("Seat race, by standing", "came to 1 of 2")
    assert "came to 1 of 2" in hands.page("trials")
    hands.do("record", member=hands.document.id_of("Al"))
    record = rankings.record(hands.window)
    assert [found[1:] for found in record["results"]] == [("2", "2 of 2"), ("1:10.0", "1 of 5")]
    assert [words for _, words in record["events"]] == ["did not show", "away"]
    assert "came to 0 of 2" in hands.page("record")


def test_results_show_on_the_board_when_wanted_and_on_no_sheet():
    hands = with_files("club55.csv")
    hands.do("seat")
    times = {format_strength(one, "time") for one in hands.people("strength").values() if one}
    assert 'class="result private"' not in hands.page("boat")
    hands.do("results")
    page = hands.page("boat")
    assert all(f'class="result private">{time}<' in page for time in (*times, "no result"))
    for kind in ("txt", "html", "svg", "csv"):
        sheet = sheets.render(hands.plan, kind, sheets.Options()).decode()
        assert not any(time in sheet for time in times)


def test_two_coaches_changes_to_trials_are_merged_result_by_result(hands):
    type_trial(hands, "Ed 1:09\nFlo 1:15", name="Make-up")
    type_trial(hands, "Di 1:00", name="Mistake")
    other = Hands()
    other.open("copy.json", hands.send(whole=True))
    edit(hands, "Make-up", results="Ed 1:09.01\nFlo 1:15")
    edit(hands, "Mistake", "Delete")
    edit(other, "Make-up", name="July", results="Ed 1:09\nFlo 1:11")
    other.do("use_trial", trial=id_of(other, "200m March"))
    copies = hands.send(whole=True), other.send(whole=True)
    other.open("copy.json", copies[0])
    hands.open("copy.json", copies[1])
    for side in (hands, other):
        march, july = side.document.club.trials
        assert (july.name, sorted(july.results.values())) == ("July", [-71, -69.01])
        assert (side.document.club.in_use, order(side)) == (march, "Al Flo Bo Cy Di Ed")


@pytest.mark.parametrize("is_finished_later", [False, True])
def test_nobody_was_away_from_a_practice_that_was_held_before_they_joined(hands, is_finished_later):
    hands.do("new_practice")
    hands.answer("Make it", coming=True, title="Tuesday")
    hands.do("tick", name="Al", value=False)
    hands.do("heats")
    hands.answer("Plan")
    hands.do("new_race_day")
    hands.answer("Make it")
    change(hands, None, name="Gus", weight="80")
    hands.go_to("Tuesday")
    if is_finished_later:
        hands.do("finish")

    def came(name):
        hands.do("record", member=hands.document.id_of(name))
        return rankings.record(hands.window)["came"]

    assert [came(name) for name in ("Al", "Bo", "Gus")] == ["came to 0 of 1", "came to 1 of 1", ""]
