import json
import os
import threading
import time
from pathlib import Path

import psutil
import pytest
import yaml

from dbpartition.experiments import sweep
from dbpartition.experiments.grid import read_grid
from dbpartition.experiments.sweep_report import SweepReport
from dbpartition.learn.load.zips import read_policy
from dbpartition.runtime.private_ray import on_loopback
from dbpartition.runtime.workers import Workers
from tests.learn.tiny import FRONT_BACK, SMALL

GRID = {
    "configs": {"plain": "future/dqn", "warm": {"config": "srl", "envs": [FRONT_BACK]}},
    "seeds": [0, 1],
    "set": SMALL,
    "evaluate": {"episodes": 100},
}


def write_grid(path, **changes):
    Path(path).write_text(yaml.safe_dump(GRID | changes))
    return Path(path)


def policies(folder):
    zips = Path(folder).glob("cells/*/front_back.zip")
    return {path.parent.name: [p.tolist() for p in read_policy(path).parameters()] for path in zips}


def answers(folder):
    return {
        path.parent.name: json.loads(path.read_text())["solved"]
        for path in sorted(Path(folder).glob("cells/*/result-*.json"))
    }


def test_a_rerun_skips_what_is_done_and_redoes_what_changed(command, monkeypatch):
    assert command("sweep", write_grid("grid.yml"))[0] == 0
    plain, warm = json.loads(Path("runs/grid/report.json").read_text())["rows"]
    shares = sorted(bits.count("1") / 100 for name, bits in answers("runs/grid").items() if "warm" in name)
    assert (warm["solved"], warm["solved_low"], warm["solved_high"]) == pytest.approx(
        (sum(shares) / 2, *shares)
    )
    assert (plain["gain"], warm["gain"]) == (None, pytest.approx(warm["solved"] - plain["solved"]))
    assert Path("runs/grid/curves.png").exists()
    assert Path("runs/grid/swaps-allowed.png").exists()
    [by_swaps] = SweepReport(read_grid(Path("grid.yml")), Path("runs/grid")).best_by_swaps.values()
    assert by_swaps["warm"]["shares"][-1] == pytest.approx(warm["best_balance"])
    random = by_swaps["random (baseline)"]["shares"]
    assert random[0] < random[10] < random[-1]

    ran, run_cell = [], sweep.train_cell
    monkeypatch.setattr(
        sweep, "train_cell", lambda cell, start: ran.append(cell.label) or run_cell(cell, start)
    )
    # These networks cannot play a realistic crew's trim; that must cost no training.
    assert command("sweep", write_grid("grid.yml", evaluate={"generator": "realistic"}))[0] == 1
    assert command("sweep", write_grid("grid.yml", evaluate={"episodes": 50}))[0] == 0
    assert (ran, len(list(Path().glob("runs/grid/cells/*/result-*")))) == ([], 8)
    # A result that was cut short, or that lacks today's figures, is worked out again from the cell's zips.
    cut, older = (
        max(cell.glob("result-*"), key=os.path.getmtime) for cell in Path("runs/grid/cells").glob("plain*")
    )
    expected = answers("runs/grid")
    cut.write_bytes(cut.read_bytes()[:50])
    older.write_text(
        json.dumps(
            {key: json.loads(older.read_text())[key] for key in ("format", "suite", "figures", "solved")}
        )
    )
    status, out, _ = command("sweep", "grid.yml")
    assert status == 0
    assert "random (baseline)" in out
    assert "within_two" in json.loads(older.read_text())
    assert answers("runs/grid") == expected
    changed = GRID["configs"] | {"plain": {"config": "future/dqn", "set": {"gamma": 0.6}}}
    assert command("sweep", write_grid("grid.yml", configs=changed))[0] == 0
    assert ran == ["plain", "plain"]


def test_a_failing_cell_is_reported_and_the_rest_go_on(command):
    configs = {"broken": {"config": "future/dqn", "set": {"bach_size": 1}}, "fine": "future/dqn"}
    status, out, error = command(
        "sweep", write_grid("grid.yml", configs=configs, seeds=[0], paddlers=[8, 12])
    )
    assert (status, "bach_size" in error, "2 of 4 cells kept failing" in error, "Not finished" in out) == (
        1,
        True,
        True,
        True,
    )
    rows = json.loads(Path("runs/grid/report.json").read_text())["rows"]
    assert [(row["config"], row["paddlers"]) for row in rows] == [("fine", 8), ("fine", 12)]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seed": [1]}, "grid.yml: seed"),
        ({"paddlers": [9]}, "9 paddlers"),
        ({"configs": ["absent"]}, "absent"),
        ({"seeds": list(range(9000))}, "limit"),
        ({"set": {"gamma": 5}}, "gamma is 5"),
        ({"configs": ["prl"], "suite": "thesis"}, "thesis-v1"),
        ({"suite": "thesis-v1"}, "trains front_back alone"),
        ({"evaluate": {"suite": "thesis-v1", "seed": 1}}, "leave out seed"),
    ],
)
def test_a_bad_sweep_file_is_named_before_any_work(changes, message, command):
    status, _, error = command("sweep", write_grid("grid.yml", **changes))
    assert (status, message in error, Path("runs").exists()) == (1, True, False)


def test_a_private_cluster_listens_on_loopback_alone_and_runs_no_statistics_server():
    from ray._private.authentication.authentication_utils import is_token_auth_enabled

    with Workers(jobs=1, ray="local") as workers:
        assert workers.map(divmod, [(7, 2)]) == [(3, 1)]
        assert workers.map(is_token_auth_enabled, [()]) == [True]
        abandoned = workers.submit(time.sleep, 600)
        processes = [
            child for child in psutil.Process().children(recursive=True) if child.status() != "zombie"
        ]
        assert not any("dashboard.py" in " ".join(process.cmdline()) for process in processes)
        listening = {
            link.laddr.ip
            for process in processes
            for link in process.net_connections()
            if link.status == "LISTEN"
        }
    # A thread that still waited for it would keep Python from ending.
    assert isinstance(abandoned.exception(timeout=0), TimeoutError)
    assert listening
    assert listening <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}


def test_a_two_node_cluster_that_loses_a_node_gives_the_answers_of_one_process(tmp_path, monkeypatch):
    from ray.cluster_utils import Cluster

    cells, log = read_grid(write_grid(tmp_path / "grid.yml")), tmp_path / "started"
    assert not sweep.run_sweep(cells, tmp_path / "alone", Workers())

    def noted(cell, start):
        import ray

        from dbpartition.experiments.sweep import train_cell

        node = ray.get_runtime_context().get_node_id()
        with log.open("a") as lines:
            lines.write(f"{node} {cell.name}\n")
        while node == doomed_id:
            time.sleep(1)
        return train_cell(cell, start)

    def kill_in_mid_cell():
        deadline = time.monotonic() + 240
        while time.monotonic() < deadline and not (log.exists() and doomed_id in log.read_text()):
            time.sleep(0.1)
        cluster.remove_node(doomed, allow_graceful=False)

    with on_loopback():
        quick_notice = {"health_check_period_ms": 500, "health_check_failure_threshold": 16}
        node = {"num_cpus": 1, "object_store_memory": 100 * 2**20}
        cluster = Cluster(
            initialize_head=True,
            head_node_args=node | {"include_dashboard": False, "_system_config": quick_notice},
        )
        try:
            doomed = cluster.add_node(**node)
            doomed_id = doomed.node_id
            monkeypatch.setattr(sweep, "train_cell", noted)
            with Workers(ray=cluster.address) as workers:
                assert workers.count == 2
                (killer := threading.Thread(target=kill_in_mid_cell)).start()
                assert not sweep.run_sweep(cells, tmp_path / "cluster", workers)
                killer.join()
        finally:
            cluster.shutdown()
    started = [line.split() for line in log.read_text().splitlines()]
    (lost,) = [name for node, name in started if node == doomed_id]
    assert [name for _, name in started].count(lost) == 2
    assert len(answers(tmp_path / "alone")) == 4
    assert answers(tmp_path / "cluster") == answers(tmp_path / "alone")
    assert policies(tmp_path / "cluster") == policies(tmp_path / "alone")
