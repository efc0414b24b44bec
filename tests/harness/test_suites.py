"""The frozen suites: that they never change, and that their reference answers are what they claim."""

import hashlib
import json

import numpy as np
import pytest

from dbpartition import Rules
from dbpartition.agents.exact import ExactAgent
from dbpartition.core.generators import Generator
from dbpartition.core.race import RaceGenerator, race_rules
from dbpartition.harness.reference import reference_for
from dbpartition.harness.suites import drawn_suite, frozen_suite, frozen_suites
from dbpartition.harness.suites.frozen import FOLDER

DIGESTS = {
    "large-planted-v1": "a681c5e72a0a",
    "large-real-v1": "225cc02b0c83",
    "race-repair-v1": "1f92b4b06223",
    "race-shuffled-v1": "27b6b5028bc2",
    "real-10-v1": "0bfd10e7c623",
    "real-12-v1": "e3c31afdd502",
    "real-16-v1": "3b548db39bd5",
    "real-20-v1": "85d8a389fe61",
    "real-8-v1": "0dd4496e0599",
    "thesis-v1": "528a047a0585",
}


def test_no_suite_has_changed():
    found = {
        path.name.removesuffix(".json.gz"): hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        for path in FOLDER.iterdir()
    }
    assert found == DIGESTS


@pytest.mark.parametrize("name", [name for name in frozen_suites() if not name.startswith("race")])
def test_the_answers_are_legal_and_where_provable_the_exact_solvers(name):
    suite = frozen_suite(name, 300)
    reference, [(_, boats, rules)] = reference_for(suite), suite.groups
    assert reference.episodes.legal.all()
    assert reference.proven == (not name.startswith("large"))
    if reference.proven:
        answers = ExactAgent().solve(boats, rules)
        assert rules.standing(boats.after(answers)).tolist() == reference.episodes.standings.tolist()
        assert list(map(len, answers)) == reference.episodes.lengths.tolist()
    if "planted" in name:
        assert reference.episodes.solved.all()


@pytest.mark.parametrize("name", frozen_suites())
def test_no_drawn_boat_is_a_frozen_one(name):
    suite = frozen_suite(name)
    [(_, boats, rules)], about = suite.groups, suite.about
    generator = (
        RaceGenerator(start=about["start"])
        if "start" in about
        else Generator(about["generator"], boats.paddlers)
    )
    frozen = set(map(bytes, np.sort(boats.weights)))
    for seed in (0, 1):
        drawn = drawn_suite(generator, rules, 500, seed).groups[0].boats
        assert not frozen & set(map(bytes, np.sort(drawn.weights)))


def test_a_seed_that_never_reached_a_frozen_suite_draws_what_the_release_drew():
    assert drawn_suite(Generator(), Rules(), 1, seed=3).groups[0].boats.weights[0].tolist() == [
        214,
        201,
        223,
        212,
        172,
        198,
        192,
        256,
    ]


def test_race_boats_by_name_fit_the_races_own_rules():
    [(_, boats, _)] = drawn_suite("race", race_rules(), 2).groups
    assert (boats.paddlers, boats.reserves) == (20, 4)


def test_evaluate_names_the_suite_and_says_when_it_is_only_a_part(command):
    arguments = ["evaluate", "--suite", "real-10-v1", "--agent", "exact", "--episodes", 20]
    found = json.loads(command(*arguments, "--format", "json")[1])
    assert found["suite"]["name"] == "real-10-v1"
    assert found["agents"][0]["within_two"] == 1
    assert command(*arguments)[1].startswith("Part of suite real-10-v1")
