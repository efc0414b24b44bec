import subprocess
import sys

import optuna
import pytest

from dbpartition import Rules, learn, load_policy
from dbpartition.core.shipped import shipped_configs
from dbpartition.learn.zips import read_policy
from tests.learn.tiny import FRONT_BACK
from tests.oracle import draw

STOCK = [
    sys.executable,
    "-m",
    "rl_zoo3.train",
    "--algo",
    "dqn",
    "--gym-packages",
    "dbpartition",
    "--env",
    FRONT_BACK,
]


@pytest.mark.parametrize("name", ["srl", "prl"])
def test_the_thesis_configs_run_under_the_stock_zoo(name, tmp_path):
    config = str(shipped_configs()[f"thesis/{name}"])
    subprocess.run(
        [*STOCK, "--conf-file", config, "-n", "12", "-params", "learning_starts:8"], cwd=tmp_path, check=True
    )
    player = load_policy(tmp_path / f"logs/dqn/{FRONT_BACK}_1/{FRONT_BACK}.zip")
    assert player.policies["front_back"].net_arch == [2048, 1024, 512]
    assert len(player.solve(draw(2), Rules())) == 2


def test_two_optuna_workers_share_a_study_and_keep_our_extractor(tmp_path):
    shared = [
        "--conf-file",
        str(shipped_configs()["future/dqn"]),
        "-n",
        "128",
        "-optimize",
        "--n-trials",
        "2",
    ]
    shared += ["--storage", "study.log", "--study-name", "boats", "--no-optim-plots", "--n-evaluations", "1"]
    shared += ["--optimization-log-path", "trials", "--eval-episodes", "1"]
    workers = [subprocess.Popen([*STOCK, *shared, "--seed", seed], cwd=tmp_path) for seed in "12"]
    assert [worker.wait() for worker in workers] == [0, 0]
    storage = optuna.storages.JournalStorage(
        optuna.storages.journal.JournalFileBackend(str(tmp_path / "study.log"))
    )
    trials = optuna.load_study(study_name="boats", storage=storage).trials
    assert len({trial.params["learning_rate"] for trial in trials if trial.value is not None}) == 4
    assert isinstance(
        read_policy(tmp_path / "trials/trial_0/best_model.zip").q_net.features_extractor, learn.BoatCNN
    )


def test_our_algorithms_tune_through_the_zoo_and_are_judged_on_their_own_puzzle(
    command, tmp_path, monkeypatch
):
    made, build = [], learn.BoatVecEnv.__init__
    monkeypatch.setattr(
        learn.BoatVecEnv, "__init__", lambda env, *a, **k: made.append(k) or build(env, *a, **k)
    )
    config = tmp_path / "stern.yml"
    config.write_text(
        shipped_configs()["prl"].read_text().replace("max_swaps: 4", "max_swaps: 4\n    trim: -20")
    )
    arguments = [
        "--algo",
        "all_action_dqn",
        "--env",
        FRONT_BACK,
        "--conf-file",
        config,
        "-n",
        1536,
        "-optimize",
    ]
    options = ["--n-trials", 1, "--n-evaluations", 1, "--no-optim-plots", "--optimization-log-path", "trials"]
    assert command("zoo", *arguments, *options)[0] == 0
    assert made[-1] == {"trim": -20}
    assert isinstance(read_policy(tmp_path / "trials/trial_0/best_model.zip"), learn.SortedDuelingPolicy)
