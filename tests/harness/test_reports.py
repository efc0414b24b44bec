"""What a reader of a report sees: tracks, intervals, which boats, and the forms for a paper."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import stats

from dbpartition import InputError, Rules
from dbpartition.agents.exact import ExactAgent
from dbpartition.cli.catalogue import AGENTS, load_agent
from dbpartition.core.generators import Generator
from dbpartition.core.tracks import track_of
from dbpartition.harness.curves import read_curves
from dbpartition.harness.formats import Table
from dbpartition.harness.report import evaluate
from dbpartition.harness.statistics import interquartile_mean, paired_differences
from dbpartition.harness.suites import drawn_suite

TRACKS = {
    "observation": ["random", "dqn", "supervised", "srl", "prl", "pairs"],
    "model": ["greedy", "lookahead", "heuristic", "gauge", "scalable", "ppo", "evolved"],
    "search": ["exact", "beam", "mcts", "cpsat", "ppo,best_of=2", "dqn,best_of=2"],
}


class Idle:
    def solve(self, boats, rules):
        return [[]] * len(boats)


def test_every_shipped_agent_declares_its_track():
    assert set(AGENTS) <= {name for names in TRACKS.values() for name in names}
    for track, names in TRACKS.items():
        assert {name: load_agent(name).track for name in names} == dict.fromkeys(names, track)


def test_an_agent_that_declares_no_track_counts_as_a_search_and_a_wrong_one_is_named():
    agent = Idle()
    assert track_of(agent) == "search"
    agent.track = "obs"
    with pytest.raises(InputError, match="use observation, model, search"):
        evaluate({"idle": agent}, drawn_suite(Generator(), Rules(), 1))


def test_tables_go_track_by_track_and_files_keep_the_named_order():
    agents = {"exact": ExactAgent(), "greedy": load_agent("greedy")}
    report = evaluate(agents, drawn_suite(Generator(), Rules(), 30))
    for table in report.tables(pairs=True):
        tracks = [row[0] for row in table.cells]
        assert tracks == sorted(tracks, key=list(TRACKS).index)
        assert report.title() in table.title
    assert [(row["agent"], row["track"]) for row in json.loads(report.json())["agents"]] == [
        ("exact", "search"),
        ("greedy", "model"),
    ]
    [_, row] = csv.DictReader(report.csv().splitlines())
    assert row["boats"] == "30 planted boats of 8 paddlers, full boat, trim 30 lb, relaxation 0 lb, seed 0"


def test_exact_takes_the_fewest_swaps_on_real_crews_and_its_extremes_are_reported():
    report = evaluate(
        {"exact": ExactAgent()}, drawn_suite(Generator("realistic"), Rules(), 60), baselines=False
    )
    row, lengths = report.rows["exact"], [len(swaps) for swaps in report.episodes["exact"].swaps if swaps]
    assert row["solved"] < row["fewest_swaps"] == 1
    assert (row["swaps_least"], row["swaps_most"]) == (min(lengths), max(lengths))


def test_bootstrap_intervals_hold_95_per_cent_and_one_seed_has_none():
    values = np.random.default_rng(0).normal(size=40)
    theirs = stats.bootstrap(
        (values,), lambda draws, axis: stats.trim_mean(draws, 0.25, axis), method="percentile", rng=0
    ).confidence_interval
    assert interquartile_mean(values)[1:] == pytest.approx(theirs, abs=0.025)
    hits = np.arange(2000)[None] < 600
    _, low, high = paired_differences({"none": hits & False, "some": hits})["some", "none"]
    assert (high - low) / 2 == pytest.approx(1.96 * (0.3 * 0.7 / 2000) ** 0.5, rel=0.08)
    assert interquartile_mean([0.205]) == (0.205, None, None)


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--suite", "race-repair-v1", "--agent", "greedy", "--agent", "beam,width=2,patience=1", "--pairs"],
        ["--boats", "gauges.jsonl", "--agent", "exact"],
    ],
)
def test_what_evaluate_prints_fits_100_columns_and_cuts_no_figure(arguments, command):
    gauges = [{"name": f"gauge{number}", "levers": [1, -1, number, 0]} for number in range(16)]
    Path("gauges.jsonl").write_text(
        json.dumps({"weights": [150, 160, 170, 185], "sides": "EEEE", "gauges": gauges})
    )
    status, out, _ = command("evaluate", "--episodes", 3, *arguments)
    assert (status, max(map(len, out.splitlines())) <= 100, "…" in out) == (0, True, False)
    assert ("gauge15" in out) == ("--boats" in arguments)
    assert re.search(r"^(exact|greedy) +[\d.]+ +[\d.]+ to [\d.]+ ", out, re.MULTILINE)


def test_latex_keeps_a_users_text_as_text_and_names_each_track_once():
    cells = [["model", r"runs/a_1 & 5% \input{x}", "-3.0"], ["model", "[b]", "1.0*"], ["search", "c", "-"]]
    lines = Table("Mine", ["Track", "Agent", "Gain %"], cells, "$5").latex().splitlines()
    assert lines[lines.index(r"\toprule") + 1 : lines.index(r"\bottomrule")] == [
        r"Track & Agent & Gain \% \\",
        r"\midrule",
        r"model & runs/a\_1 \& 5\% \textbackslash{}input\{x\} & $-$3.0 \\",
        r" & {[}b] & 1.0{*} \\",
        r"\midrule",
        r"search & c & - \\",
    ]
    assert r"\caption{Mine. \$5}" in lines


@pytest.mark.parametrize(("kind", "start"), [("pdf", b"%PDF"), ("svg", b"<?xml")])
def test_a_report_for_a_paper(kind, start, command):
    arguments = ["evaluate", "--agent", "exact", "--episodes", 3, "--out", "paper", "--plots", kind]
    status, out, _ = command(*arguments, "--format", "latex", "--pairs")
    assert (status, out) == (0, Path("paper/results.tex").read_text())
    plots = [path.read_bytes() for path in Path("paper").glob(f"*.{kind}")]
    assert [plot.startswith(start) and b"/Type3" not in plot for plot in plots] == [True] * 3
    assert command(*arguments)[0] == 0


def test_the_zoos_logs_become_curves(command):
    (run := Path("logs/dqn/DragonBoatFrontBack-v0_1") / "DragonBoatFrontBack-v0").mkdir(parents=True)
    (run / "config.yml").touch()
    (run.parent / "0.monitor.csv").write_text('#{"t_start": 100}\nr,l,t\n0,4,1\n10,2,5\n10,')
    (run.parent / "1.monitor.csv").write_text('#{"t_start": 101}\r\nr,l,t\r\n10,3,1\r\n')
    evaluations = {"timesteps": [5, 9], "results": [[0, 0], [10, 0]], "ep_lengths": [[100, 100], [3, 100]]}
    np.savez(run.parent / "evaluations.npz", **evaluations, successes=[[False, False], [True, False]])
    assert read_curves(run.parent) == {
        "front_back": {
            "train/score": {4: 0, 7: 10, 9: 10},
            "train/swaps": {4: 4, 7: 3, 9: 2},
            "test/score": {5: 0, 9: 5},
            "test/solved": {5: 0, 9: 0.5},
            "test/swaps": {9: 3},
        }
    }
    assert "the folder of one run" in command("plot", "logs")[2]
    (run.parent / "evaluations.npz").write_bytes(b"PK")
    assert "evaluations.npz is damaged" in command("plot", run.parent)[2]
    (run.parent / "1.monitor.csv").write_text('#{"t_start": 101}\nr,l,t\nn/a,3,1\n10,3,2\n')
    assert "1.monitor.csv, line 3" in command("plot", run.parent)[2]


def test_a_gif_has_every_swap_and_replaces_no_other_picture(command):
    assert command("evaluate", "--agent", "exact", "--episodes", 3, "--save-episodes", "played.jsonl")[0] == 0
    swaps = json.loads(Path("played.jsonl").read_text().splitlines()[2])["swaps"]
    Image.new("P", (4, 4)).save("mine.gif")
    assert "--force" in command("render", "--agent", "exact", "--out", "mine.gif")[2]
    assert command("render", "--agent", "exact", "--boat", 2)[0] == 0
    with Image.open("episode.gif") as gif:
        assert gif.n_frames == 2 + 6 * len(swaps)
    Path("one.jsonl").write_text('{"weights": [165, 165, 150, 150], "sides": "EEEE"}')
    assert command("render", "--agent", "exact", "--boats", "one.jsonl")[0] == 0
    assert "no boat 1" in command("render", "--agent", "exact", "--boats", "one.jsonl", "--boat", 1)[2]
