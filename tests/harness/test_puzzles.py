"""The harness on puzzles beyond the thesis's: files, references and their proofs."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from dbpartition import InputError, Rules
from dbpartition.agents import exact
from dbpartition.agents.baselines import HandGuide
from dbpartition.agents.lookahead import LookaheadAgent
from dbpartition.agents.proofs import Effort, Proof, prove
from dbpartition.agents.search.beam import BeamSearch
from dbpartition.core.generators import Generator
from dbpartition.core.race import RaceGenerator, race_rules
from dbpartition.harness import reference
from dbpartition.harness.report import evaluate
from dbpartition.harness.suites import drawn_suite, frozen_suite, read_suite
from tests.puzzles import best_outcome, outcome, race_line, random_line

HEEL = {"name": "heel", "levers": [1, -1, 1, -1]}
BOAT = {"weights": [150, 160, 170, 185], "sides": "EEEE", "paddlers": 4.0}


def write(lines):
    Path("boats.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return "boats.jsonl"


def report_of(command, *arguments):
    status, out, error = command("evaluate", *arguments, "--format", "json")
    assert status == 0, error
    return json.loads(out)


def episodes(agent):
    lines = map(json.loads, Path("episodes.jsonl").read_text().splitlines())
    return [line["swaps"] for line in lines if line["agent"] == agent]


def test_a_file_of_different_puzzles_is_judged_as_brute_force_judges_it(command):
    lines = [line for seed in range(16) if best_outcome(line := random_line(seed, 4, seed % 3))[0] == 0]
    found = report_of(command, "--boats", write(lines), "--save-episodes", "episodes.jsonl")
    rows = {row["agent"]: row for row in found["agents"]}
    assert list(rows) == [
        "random",
        "greedy",
        "lookahead",
        "exact",
        "gauge",
        "beam,guide=hand",
        "mcts,guide=hand",
    ]
    assert (found["reference"], found["proven"]) == ("exact", 1)
    for agent, row in rows.items():
        pairs = [
            (outcome(line, swaps), best_outcome(line))
            for line, swaps in zip(lines, episodes(agent), strict=True)
        ]
        assert row["within_two"] == np.mean(
            [own[:2] == best[:2] and own[2] <= best[2] + 2 for own, best in pairs]
        )
        assert row["legal"] == np.mean([own[0] == 0 for own, _ in pairs])
    assert rows["random"]["within_two"] < rows["exact"]["within_two"] == 1


def test_saved_race_boats_are_the_same_puzzle_and_each_gauge_is_reported(command):
    drawn = ["--puzzle", "DragonBoatRace-v0", "--set", "locks=2", "--relaxation", "1,5", "--episodes", 12]
    played = ["--agent", "greedy", "--save-episodes", "episodes.jsonl"]
    first = report_of(command, *drawn, *played, "--save-boats", "boats.jsonl", "--out", "report")
    answers = episodes("greedy")
    second = report_of(command, "--boats", "boats.jsonl", *played)
    assert episodes("greedy") == answers
    untimed = {"ms_per_boat": 0, "cpu_ms_per_boat": 0}
    assert first["agents"][0] | untimed == second["agents"][0] | untimed
    assert first["suite"]["digest"] == second["suite"]["digest"]
    assert [row["agent"] for row in first["baselines"]] == ["random", "greedy", "lookahead"]
    [(_, boats, rules)] = read_suite(Path("boats.jsonl"), Rules()).groups
    assert rules == replace(race_rules(), relaxation=(1, 5))
    assert first["agents"][0]["met_heel"] == (rules.errors(boats.after(answers))[:, 0] == 0).mean()
    table = Path("report/results.md").read_text()
    assert "locks 2, full boat, trim 0 lb by moments, relaxation 1 and 5 lb, gauges for women" in table
    assert "| women met % |" in table


def test_two_tolerances_reach_the_thesiss_agents_and_files(command):
    arguments = ["--agent", "heuristic", "--agent", "prl", "--agent", "scalable", "--episodes", 60]
    loose_trim = report_of(command, *arguments, "--relaxation", "0,200", "--save-boats", "boats.jsonl")
    loose_heel = report_of(command, *arguments, "--relaxation", "200,0")
    assert loose_trim["suite"]["relaxation"] == [0, 200]
    assert loose_trim["agents"][0]["front_back"] == 1 > loose_heel["agents"][0]["front_back"]
    assert read_suite(Path("boats.jsonl"), Rules()).groups[0].rules.relaxations == (0, 200)


def test_beyond_the_exact_solver_a_proof_is_never_wrong(monkeypatch):
    """Small boats are passed off as large ones, so that the exact solver can check the proofs."""
    boats, rules = RaceGenerator(8, 2, "shuffled")(np.random.default_rng(0), 20, race_rules(8)), race_rules(8)
    truths = prove(boats, rules, Effort())
    assert 3 < sum(truth.error_floor > 0 for truth in truths) < 20
    monkeypatch.setattr(exact, "in_reach", lambda boats, rules: False)
    for proof, truth in zip(prove(boats, rules, Effort()), truths, strict=True):
        assert (len(proof.swaps), *proof[1:]) == pytest.approx((len(truth.swaps), *truth[1:]))
    hurried = prove(boats, rules, Effort(width=1, work=1e-4, tries=30))
    pairs = list(zip(hurried, truths, strict=True))
    assert all(own.error_floor <= true.error_floor + 1e-6 for own, true in pairs)
    assert all(own.swaps_floor <= true.swaps_floor for own, true in pairs)
    assert any(own.swaps_floor < true.swaps_floor for own, true in pairs)


def test_what_is_not_proven_is_counted_and_yields_to_a_better_answer(monkeypatch):
    suite = drawn_suite(RaceGenerator(), race_rules(), 10)
    proofs = reference.find_proofs(suite, Effort())
    monkeypatch.setattr(reference, "find_proofs", lambda *_: [Proof([])] * 4 + proofs[4:])
    report = evaluate({"lookahead": LookaheadAgent()}, suite, baselines=False)
    assert report.reference.episodes.swaps[:4] == report.episodes["lookahead"].swaps[:4]
    assert (json.loads(report.json())["reference"], json.loads(report.json())["proven"]) == (
        "best known",
        0.6,
    )
    assert "the fewest swaps on 60.0%" in report.markdown()


@pytest.mark.parametrize("overstated", [{"error_floor": 1000}, {"swaps_floor": 50}])
def test_an_answer_that_beats_a_proof_stops_the_run(command, monkeypatch, overstated):
    proofs = reference.find_proofs(drawn_suite(Generator(), Rules(), 3), Effort())
    proofs[2] = proofs[2]._replace(**overstated)
    monkeypatch.setattr(reference, "find_proofs", lambda *_: proofs)
    status, out, error = command("evaluate", "--agent", "exact", "--episodes", 3)
    assert (status, out) == (1, "")
    assert "On boat 2" in error
    assert "fault of the harness" in error


@pytest.mark.parametrize("name", ["race-repair-v1", "race-shuffled-v1"])
def test_every_frozen_race_has_a_solution_and_its_floor_holds(name):
    suite = frozen_suite(name)
    [(_, boats, rules)] = suite.groups
    assert (len(boats), rules) == (1000, race_rules())
    for boat, proof in enumerate(suite.proofs):
        assert outcome(race_line(boats, boat), proof.swaps)[:2] == (0, 0)
        assert proof.error_floor == 0 < proof.swaps_floor <= len(proof.swaps)
    # A wide beam would be stopped if it beat one.
    played = evaluate({"beam": BeamSearch(HandGuide(), 200)}, frozen_suite(name, 30), baselines=False)
    assert played.rows["beam"]["fewest_swaps"] > 0.5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"gauges": [HEEL], "trim": 5}, "trim would do nothing"),
        ({"gauges": [HEEL | {"levers": [1, "x", 1, 1]}]}, "list of levers"),
        ({"gauges": HEEL}, '"gauges": Input should be a valid array'),
        ({"barred": [[0, 1, 2]] * 2 + [[]] * 2}, "leave no legal seating"),
        ({"barred": [[0.5], [], [], []]}, '"barred": Input should be a valid integer'),
        ({"barred": [[True, False], [], [], []]}, "give a place's number"),
        ({"weights": [150] * 17, "sides": "E" * 17, "paddlers": 4}, "0 to 12 reserves, not 13"),
        ({"gauges": [HEEL | {"hard": True}]}, "no legal seating: the hard gauges cannot be met"),
    ],
)
def test_a_bad_line_is_named_before_any_agent_plays(command, line, message):
    status, _, error = command("evaluate", "--boats", write([BOAT, BOAT | line]), "--agent", "nobody")
    assert status == 1
    assert "boats.jsonl, line 2: " in error
    assert message in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--suite", "race-repair-v1", "--agent", "heuristic"], "knows only the thesis's puzzle"),
        (["--suite", "race-repair-v1", "--agent", "exact"], "up to 10 places"),
        (["--suite", "race-repair-v1", "--set", "locks=1"], "leave out --set"),
        (["--set", "locks=1"], "--set changes a puzzle"),
        (["--puzzle", "DragonBoatRace-v9"], "no environment"),
        (["--puzzle", "DragonBoatAnySize-v0"], "several sizes"),
        (["--relaxation", "0;5"], "as in 0,5"),
    ],
)
def test_bad_options_are_named(command, arguments, message):
    status, _, error = command("evaluate", *arguments)
    assert (status, message in error) == (1, True), error


def test_targets_that_a_files_gauges_would_override_are_refused(command):
    boats = write([BOAT | {"gauges": [HEEL]}])
    status, _, error = command("evaluate", "--boats", boats, "--agent", "exact", "--relaxation", 50)
    assert (status, "--relaxation" in error) == (1, True)


def test_a_guide_for_another_puzzles_actions_is_told_what_to_score():
    class ForTheThesis:
        def score(self, boats, rules):
            return np.zeros((len(boats), 3))

    boats = RaceGenerator(8)(np.random.default_rng(0), 3, race_rules(8))
    with pytest.raises(InputError, match=r"rules\.swaps\(boats\)"):
        BeamSearch(ForTheThesis(), 2).solve(boats, race_rules(8))
