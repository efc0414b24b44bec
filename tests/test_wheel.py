"""The built wheel, used away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_carries_every_file_and_finds_its_configs_and_policies(tmp_path):
    source, litter = tmp_path / "source", shutil.ignore_patterns("__pycache__")
    for folder in ("dbpartition", "zoo_configs"):
        shutil.copytree(ROOT / folder, source / folder, ignore=litter)
    wanted = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("setup.cfg", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"],
        cwd=source,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert {name if name.startswith("dbpartition/") else f"dbpartition/{name}" for name in wanted} <= set(
            wheel.namelist()
        )
        wheel.extractall(site := tmp_path / "site")
    script = (
        "from dbpartition.core.shipped import *; import json;"
        "print(json.dumps([shipped_configs()['thesis/prl'], shipped_policies()['prl']], default=str))"
    )
    found = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        check=True,
    )
    assert all(Path(path).is_relative_to(site) and Path(path).exists() for path in json.loads(found.stdout))
