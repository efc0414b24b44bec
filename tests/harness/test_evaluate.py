import csv
import json
from pathlib import Path

import numpy as np
import pytest

from dbpartition import InputError, Phase, Rules
from dbpartition.agents.baselines import HandGuide
from dbpartition.agents.exact import ExactAgent
from dbpartition.agents.search.beam import BeamSearch
from dbpartition.core.generators import Generator
from dbpartition.harness import thesis
from dbpartition.harness.formats import as_csv
from dbpartition.harness.report import evaluate
from dbpartition.harness.statistics import interquartile_mean, paired_differences, share
from dbpartition.harness.suites import drawn_suite, read_suite
from tests.oracle import best_by_breadth_first, judge, swapped

BOAT = {"weights": [182, 140, 201, 166, 155, 190, 173, 149], "sides": "LEEREERL"}
STORED = Path(__file__).with_name("boats-format-1.jsonl")


def lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


class Answers:
    def __init__(self, answer):
        self.answer = answer

    def solve(self, boats, rules):
        return [self.answer] * len(boats)


def test_every_figure_follows_from_the_saved_episodes(command):
    files = ["--save-episodes", "episodes.jsonl", "--save-boats", "boats.jsonl", "--out", "report"]
    status, out, _ = command("evaluate", "--agent", "heuristic", "--episodes", 20, "--seed", 3, *files)
    assert (status, "heuristic (thesis)" in out, "90.15" in out) == (0, True, True)
    crews = [list(zip(boat["weights"], boat["sides"], strict=True)) for boat in lines("boats.jsonl")]
    episodes = lines("episodes.jsonl")
    assert [(line["agent"], line["boat"]) for line in episodes] == [("heuristic", boat) for boat in range(20)]
    solved = np.array(
        [judge(swapped(crew, line["swaps"])) == (0, 0) for crew, line in zip(crews, episodes, strict=True)]
    )
    lengths = np.array([len(line["swaps"]) for line in episodes])
    fewest = [best_by_breadth_first(crew, stop_when_solved=True)[2] for crew in crews]
    assert [line["solved"] for line in episodes] == solved.tolist()
    (row,) = json.loads(Path("report/results.json").read_text())["agents"]
    expected = [
        solved.mean(),
        lengths[solved].mean(),
        lengths.mean(),
        (solved & (lengths == fewest)).mean(),
        (solved & (lengths <= np.add(fewest, 2))).mean(),
        False,
    ]
    assert [
        row[key] for key in ("solved", "swaps_solved", "swaps_all", "fewest_swaps", "within_two", "batched")
    ] == expected
    assert (
        float(next(csv.DictReader(Path("report/results.csv").read_text().splitlines()))["solved"])
        == row["solved"]
    )
    assert {path.name for path in Path("report").glob("*.png")} == {
        "accuracy.png",
        "quality-time.png",
        "swaps-allowed.png",
    }
    assert "| heuristic |" in Path("report/results.md").read_text()


def test_the_harness_believes_nothing_that_an_agent_does_to_the_boats():
    class Cheat:
        def solve(self, boats, rules):
            boats.weights.flags.writeable = boats.sides.flags.writeable = True
            boats.weights[:], boats.sides[:] = [165, 165] + [150] * 6, 2
            return [[] for _ in range(len(boats))]

    report = evaluate({"cheat": Cheat(), "idle": Answers([])}, drawn_suite(Generator(), Rules(), 30))
    assert report.rows["cheat"]["solved"] == report.rows["idle"]["solved"] == 0
    assert report.rows["idle"]["examined"] is None


@pytest.mark.parametrize("answer", [[(0, 8)], [(-1, 2)], [(1, 1)], [(0.5, 1)], [3], [(0, 1)] * 101, None])
def test_an_impossible_answer_is_named(answer):
    with pytest.raises(InputError, match="The agent mine, on boat 0"):
        evaluate({"mine": Answers(answer)}, drawn_suite(Generator(), Rules(), 2))


def test_a_users_agent_and_the_number_of_workers_change_nothing(command):
    Path("my_agent.py").write_text(
        "class Stroke:\n    def solve(self, boats, rules):\n"
        "        print('thinking')\n        return [[(0, 1)]] * len(boats)\n"
    )
    agents = [
        "--agent",
        "my_agent:Stroke",
        "--agent",
        "random",
        "--agent",
        "prl",
        "--episodes",
        600,
        "--format",
        "json",
    ]
    played = []
    for jobs in (1, 2):
        status, out, _ = command("evaluate", *agents, "--jobs", jobs, "--save-episodes", "out.jsonl")
        assert (status, len(json.loads(out)["agents"])) == (0, 3)
        played.append([(line["agent"], line["boat"], line["swaps"]) for line in lines("out.jsonl")])
    assert played[0] == played[1]
    assert {str(swaps) for agent, _, swaps in played[0] if agent == "my_agent:Stroke"} == {"[]", "[[0, 1]]"}


def test_the_harness_cuts_each_answer_at_its_best_seating():
    class Wandering:
        def solve(self, boats, rules):
            return [
                [*swaps, (0, 1), (2, 5), (2, 5), (0, 1), (0, 7)] for swaps in ExactAgent().solve(boats, rules)
            ]

    report = evaluate(
        {"wandering": Wandering(), "exact": ExactAgent()}, drawn_suite(Generator("realistic"), Rules(), 50)
    )
    assert report.episodes["wandering"].swaps == report.episodes["exact"].swaps
    assert report.rows["wandering"]["within_two"] == 1


def test_baselines_and_pairs_stand_apart_from_the_named_agents(command):
    arguments = ["--agent", "heuristic", "--agent", "exact", "--episodes", 200, "--phase", "front_back"]
    found = json.loads(command("evaluate", *arguments, "--format", "json")[1])
    heuristic, exact = found["agents"]
    random, rival, lookahead = found["baselines"]
    assert (lookahead["agent"], lookahead["within_two"] > rival["within_two"]) == ("lookahead", True)
    assert [heuristic["agent"], exact["agent"], random["agent"]] == ["heuristic", "exact", "random"]
    assert random["solved"] > heuristic["solved"]
    assert random["within_two"] < heuristic["within_two"] <= rival["within_two"]
    [pair] = [pair for pair in found["pairs"] if pair["over"] == "heuristic"]
    assert pair["gain"] == pytest.approx(1 - heuristic["within_two"])
    assert 0 < pair["gain_low"] < pair["gain"] < pair["gain_high"]
    assert "In pairs" in command("evaluate", *arguments, "--pairs")[1]


def test_past_the_exact_solver_the_reference_is_marked_and_no_agent_beats_it():
    suite = drawn_suite(Generator("realistic", 26), Rules(), 4)
    report = evaluate({"wide": BeamSearch(HandGuide(), 400)}, suite)
    assert json.loads(report.json())["reference"] == "best known"
    assert "best known" in report.markdown()
    best, wide = report.reference.episodes, report.episodes["wide"]
    assert list(zip(best.standings, best.lengths, strict=True)) == list(
        map(
            min,
            zip(best.standings, best.lengths, strict=True),
            zip(wide.standings, wide.lengths, strict=True),
        )
    )


def test_an_agent_that_raises_is_located_and_not_tried_again():
    class Flaky:
        calls = 0

        def solve(self, boats, rules):
            self.calls += 1
            return {}["missing"]

    with pytest.raises(InputError, match=r"mine failed: KeyError.*test_evaluate.py, line \d+"):
        evaluate({"mine": (agent := Flaky())}, drawn_suite(Generator(), Rules(), 2))
    assert agent.calls == 1


def test_the_thesis_row_is_for_the_same_experiment_alone():
    def published(generator, rules):
        return evaluate({"heuristic": Answers([])}, drawn_suite(generator, rules, 2)).published("heuristic")

    assert published(Generator(), Rules()) == thesis.COMPARISON["heuristic"]
    assert published(Generator(), Rules(relaxation=2, phase=Phase.FRONT_BACK)) == (
        0.65,
        4.45,
        None,
        92.47,
        92.47,
    )
    assert published(Generator(drummer=100, steer=200), Rules()) is None


def test_a_smaller_suite_starts_a_larger_one():
    small, large, other = (
        drawn_suite(Generator(), Rules(), *given).groups[0].boats.weights
        for given in ((7, 0), (900, 0), (7, 1))
    )
    assert np.array_equal(small, large[:7])
    assert not np.array_equal(small, other)


def test_a_stored_file_of_mixed_boats_plays_in_its_own_order(command):
    assert command("evaluate", "--boats", STORED, "--agent", "exact", "--save-episodes", "out.jsonl")[0] == 0
    for boat, episode in zip(lines(STORED), lines("out.jsonl"), strict=True):
        crew = swapped(zip(boat["weights"], boat["sides"], strict=True), episode["swaps"])
        ends = boat.get("drummer", 0) - boat.get("steer", 0)
        assert episode["solved"] == (
            judge(crew, boat.get("trim", 30), boat.get("relaxation", 0), ends) == (0, 0)
        )
    assert [line["solved"] for line in lines("out.jsonl")] == [False, True, True, False]


def test_real_crews_are_judged_by_their_distance_from_the_best():
    report = evaluate({"idle": Answers([])}, drawn_suite(Generator("realistic"), Rules(), 200))
    assert report.rows["idle"]["excess_error"] > 20
    assert report.rows["idle"]["best_balance"] < 0.05
    assert "lb over best" in report.markdown()


def test_a_boats_file_as_windows_saves_it(tmp_path):
    (path := tmp_path / "b.jsonl").write_bytes(
        b"\xef\xbb\xbf" + (json.dumps(BOAT | {"sides": "leereerl"}) + "\r\n\r\n").encode() * 2
    )
    suite = read_suite(path, Rules())
    assert (len(suite), suite.groups[0].boats.side_letters(1)) == (2, "LEEREERL")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{oops", "Invalid JSON"),
        (json.dumps({"weights": BOAT["weights"]}), '"sides": Field required'),
        (json.dumps(BOAT | {"sides": "LLLLLEEE"}), "5 people paddle only left"),
        (json.dumps(BOAT | {"weights": ["7o"] * 8}), '"weights": Input should be a valid number'),
        (json.dumps(BOAT | {"trimm": 0}), '"trimm"'),
        (json.dumps(BOAT | {"relaxation": -1}), "relaxation is -1"),
    ],
)
def test_a_bad_line_is_named(line, message, command):
    Path("boats.jsonl").write_text(f"{json.dumps(BOAT)}\n\n{line}\n")
    status, _, error = command("evaluate", "--boats", "boats.jsonl")
    assert (status, "boats.jsonl, line 3: " in error, message in error) == (1, True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--paddlers", 11], "11 paddlers is not supported"),
        (["--paddlers", 26, "--agent", "exact"], "up to 24 paddlers"),
        (["--suite", "real"], "real-20-v1"),
        (["--suite", "thesis-v1", "--trim", 0], "leave out --trim"),
        (["--episodes", 0], "from 1 to"),
        (["--seed", -1], "negative"),
        (["--agent", "exakt"], 'no agent "exakt"'),
        (["--agent", "heuristic,size=3"], "search_size"),
        (["--agent", "beam,width=wide"], "width"),
        (["--agent", "no_module:Agent"], "Cannot load"),
        (["--agent", "json:JSONDecoder"], "no method solve"),
        (["--agent", "prl", "--paddlers", 20], "trained for 8 paddlers"),
        (["--boats", "absent.jsonl"], "absent.jsonl"),
        (["--boats", "b.jsonl", "--save-episodes", "b.jsonl"], "named twice"),
    ],
)
def test_bad_options_are_named(arguments, message, command):
    status, _, error = command("evaluate", "--episodes", 2, *arguments)
    assert (status, message in error) == (1, True)


def test_statistics_against_known_values():
    assert share(np.arange(100) < 90) == pytest.approx((0.9, 0.8256, 0.9448), abs=1e-4)
    value, low, high = interquartile_mean([0, 1, 2, 3, 4, 5, 6, 1000])
    assert (value, low < value < high) == (3.5, True)
    # Each solves about half, but one solves all that the other does: only pairing shows the gain.
    worse = np.random.default_rng(0).random((1, 1000)) < 0.5
    gain, low, _ = paired_differences({"worse": worse, "better": worse | (np.arange(1000) < 30)})[
        "better", "worse"
    ]
    assert 0 < low < gain < 0.03


def test_an_agents_name_stays_text_in_a_spreadsheet():
    assert as_csv([{"agent": "=1+1", "gain": -1.0}]).splitlines()[1] == "'=1+1,-1.0"


def test_reproduce_sets_every_table_beside_the_thesis(command):
    Path("page.md").write_text("kept\n<!-- figures: reproduce -->\nstale\n<!-- /figures -->\n")
    status, out, _ = command("reproduce", "--episodes", 5, "--page", "page.md")
    titles = [line.split()[2].rstrip(":") for line in out.splitlines() if line.startswith("### Table")]
    assert (status, titles) == (0, [f"3.{n}" for n in range(2, 11)] + [f"4.{n}" for n in range(1, 5)])
    assert all(
        figure in out for figure in ("86.65", "5.45", "90.15", "55.30", "94.28", "| thesis | 1 | 68 |")
    )
    assert Path("page.md").read_text() == f"kept\n<!-- figures: reproduce -->\n{out}<!-- /figures -->\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["evaluate", "--agent", "exact", "--episodes", 2, "--save-boats"],
        ["evaluate", "--agent", "exact", "--episodes", 2, "--save-episodes"],
        ["plot", "run", "--out"],
    ],
)
def test_only_a_commands_own_kind_of_file_is_replaced_without_force(arguments, command):
    Path("run/policy").mkdir(parents=True)
    Path("run/policy/curves.jsonl").write_text('{"step": 1, "test/solved": 0.5}')
    (target := Path("club.pdf")).write_text(roster := "name,weight\nAda,60\n")
    assert "--force" in command(*arguments, target)[2]
    assert target.read_text() == roster
    assert command(*arguments, target, "--force")[0] == 0
    assert command(*arguments, target)[0] == 0


def test_a_report_replaces_its_own_files_and_no_others(command):
    arguments = ["evaluate", "--agent", "exact", "--episodes", 2, "--out", "."]
    (target := Path("results.csv")).write_text(roster := "name,weight\nAda,60\n")
    assert "--force" in command(*arguments)[2]
    assert target.read_text() == roster
    assert command(*arguments, "--force")[0] == 0
    assert command(*arguments)[0] == 0
