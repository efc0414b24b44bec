"""The package is quick to import, and still registers its environments."""

import subprocess
import sys
from pathlib import Path

import pytest

CLUB = Path(__file__).parents[1] / "examples" / "club.csv"


@pytest.mark.parametrize(
    "code",
    [
        "import dbpartition, gymnasium; gymnasium.spec('DragonBoat-v0')",
        "import gymnasium, dbpartition; gymnasium.spec('DragonBoat-v0')",
        "import gymnasium; gymnasium.envs.registration._find_spec('dbpartition:DragonBoat-v0')",
    ],
)
def test_the_ids_are_registered_whichever_is_imported_first(code):
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_public_name_is_there_and_no_other():
    import dbpartition

    assert dbpartition.Boats.__name__ == "Boats"
    assert all(hasattr(dbpartition, name) for name in dbpartition.__all__)
    assert not hasattr(dbpartition, "Boat")


def test_seating_a_boat_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "dbpartition", "seat", CLUB]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "pydantic" in imported
    assert not imported & {"numpy", "gymnasium", "pandas"}
