"""A sweep reports on today's code and data, and on the boats that it trained on."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from dbpartition.experiments import inputs, sweep
from dbpartition.experiments.grid import read_grid
from dbpartition.experiments.inputs import TRAINING, inputs_of
from dbpartition.learn.train import monitor
from tests.learn.tiny import FRONT_BACK

RELEASED = Path(__file__).with_name("cell-format-1")
NETWORK = """
from stable_baselines3.common.torch_layers import FlattenExtractor
from swept_parts.sizes import WIDTH

class Net(FlattenExtractor):
    pass
"""
TINY = {"policy": "MlpPolicy", "n_timesteps": 8, "n_steps": 4}


@pytest.fixture(autouse=True)
def trained(command, monkeypatch):
    """The labels of the cells that have been trained, in a folder with a network and a module that it imports."""
    monkeypatch.setattr(monitor, "VALIDATION_BOATS", 4)
    sys.path.append(str(Path.cwd()))
    Path("swept_parts").mkdir()
    Path("swept_parts/sizes.py").write_text("WIDTH = 1")
    Path("swept.py").write_text(NETWORK)
    labels, train = [], sweep.train_cell
    monkeypatch.setattr(
        sweep, "train_cell", lambda cell, start: labels.append(cell.label) or train(cell, start)
    )
    yield labels
    for name in ("swept", "swept_parts", "swept_parts.sizes"):
        sys.modules.pop(name, None)


def write_grid(sections, env_id="DragonBoat-v0", **more):
    for name, section in sections.items():
        Path(f"{name}.yml").write_text(yaml.safe_dump({"launch": {"algo": "a2c"}, env_id: TINY | section}))
    grid = {"configs": {name: f"{name}.yml" for name in sections}, "seeds": [0], "evaluate": {"episodes": 10}}
    Path("grid.yml").write_text(yaml.safe_dump(grid | more))
    return "grid.yml"


def test_an_edited_network_is_trained_again_and_nothing_is_lost(command, trained):
    grid = write_grid({"own": {"policy_kwargs": {"features_extractor_class": "swept:Net"}}, "stock": {}})
    assert [command("sweep", grid)[0] for _ in range(2)] == [0, 0]
    assert trained == ["own", "stock"]
    Path("swept_parts/sizes.py").write_text("WIDTH = 2")
    assert "Code or data has changed since 1 cells" in command("sweep", grid)[2]
    assert len(list(Path("runs/grid/cells").glob("own*/policy.zip"))) == 2
    Path("swept_parts/sizes.py").write_text("WIDTH = 1")
    assert command("sweep", grid)[0] == 0
    Path("swept_parts/sizes.py").write_text("WIDTH = 3")
    assert command("sweep", grid, "--reuse")[0] == 0
    assert trained == ["own", "stock", "own"]


@pytest.mark.parametrize(
    ("settings", "edited"),
    [
        ({"env_kwargs": {"generator": ["planted", "roster:club.csv"]}}, "club.csv"),
        ({"env_wrapper": [{"swept.Wrapper": {"scale": 2}}]}, "swept.py"),
        ({"env_kwargs": {"reward": "swept_parts.sizes:pay"}}, "swept_parts/sizes.py"),
        ({"policy_kwargs": "dict(features_extractor_class=__import__('swept').Net)"}, "swept_parts/sizes.py"),
        ({"callback": {"dbpartition.learn.WarmStart": {"teacher": "beam,guide=run"}}}, "run/policy.zip"),
        ({"callback": {"dbpartition.learn.WarmStart": {"dataset": "demos"}}}, "demos/data/main_data.hdf5"),
    ],
)
def test_whatever_a_config_names_counts_and_nothing_else(settings, edited):
    for name in ("club.csv", "run/policy.zip", "demos/data/main_data.hdf5"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(name)
    before = inputs_of(settings, TRAINING).digest
    Path("unrelated.py").write_text("")
    assert inputs_of(settings, TRAINING).digest == before
    Path(edited).write_text(Path(edited).read_text() + "\n")
    assert inputs_of(settings, TRAINING).digest != before


def test_the_packages_own_code_counts(monkeypatch):
    before, digest = inputs_of({}, TRAINING).digest, inputs._file_digest
    monkeypatch.setattr(inputs, "_package_digest", inputs._package_digest.__wrapped__)
    assert inputs_of({}, TRAINING).digest == before
    monkeypatch.setattr(inputs, "_file_digest", lambda path: b"" if path.name == "cnn.py" else digest(path))
    assert inputs_of({}, TRAINING).digest != before


def test_a_cell_of_the_release_is_judged_again_and_not_trained_again(command, trained):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    stored = {path: path.read_bytes() for path in Path("out/cells").rglob("*.*")}
    status, out, _ = command("sweep", "grid.yml", "--out", "out")
    assert (status, trained, "lookahead (baseline)" in out) == (0, [], True)
    assert all(path.read_bytes() == content for path, content in stored.items())


def test_a_cell_of_the_release_is_trained_again_if_its_network_is_newer(command, trained):
    grid = write_grid({"own": {"policy_kwargs": {"features_extractor_class": "swept:Net"}}})
    assert command("sweep", grid)[0] == 0
    for age, expected in ((-100, ["own"]), (100, ["own", "own"])):
        [mark] = Path("runs/grid/cells").glob("*/trained-by.txt")
        os.utime("swept.py", (mark.with_name("config.yml").stat().st_mtime + age,) * 2)
        mark.unlink()
        assert (command("sweep", grid)[0], trained) == (0, expected)


def test_each_cell_is_judged_on_what_it_trained_on_and_the_report_says_what(command):
    real = {"env_kwargs": {"generator": "unplanted", "relaxation": 4}}
    status, out, _ = command("sweep", write_grid({"real": real, "usual": {}}, FRONT_BACK), "--plots", "svg")
    titles = [
        "10 unplanted boats of 8 paddlers, front_back phase, trim 30 lb, relaxation 4 lb, seed 0",
        "10 planted boats of 8 paddlers, front_back phase, trim 30 lb, relaxation 0 lb, seed 0",
    ]
    rows = json.loads(Path("runs/grid/report.json").read_text())["rows"]
    assert (status, [row["boats"] for row in rows]) == (0, titles)
    assert all(title in text for title in titles for text in (out, Path("runs/grid/report.md").read_text()))
    assert [(row["gain"], row["within_two_low"], row["track"]) for row in rows] == [
        (None, None, "observation")
    ] * 2
    assert "Validation boats within two" in Path("runs/grid/curves.svg").read_text()


def test_several_generators_are_judged_in_their_proportions_unless_a_suite_is_named():
    Path("grid.yml").write_text("configs: [scalable]\nevaluate: {episodes: 8}")
    cell = read_grid(Path("grid.yml"))[0]
    suite = cell.evaluation.boats(cell.config, cell.paddlers)
    assert suite.about["generator"] == "realistic+realistic+unplanted+planted"
    assert (suite.groups[0].boats.drummer > 0).tolist() == [True, True, False, False] * 2


def test_a_sweep_takes_a_frozen_suite(command):
    status, out, _ = command("sweep", write_grid({"usual": {}}, suite="thesis-v1"))
    assert (status, out.startswith("Part of suite thesis-v1: 10 planted")) == (0, True)
