import os
import sys
from datetime import date

import pytest
from hypothesis import settings

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("MPLBACKEND", "Agg")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run ``dbpartition`` in this process, in an empty folder. Gives the exit status and both outputs."""
    from dbpartition.cli.main import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["dbpartition", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        status = stop.value.code
        return (1, out, err + status) if isinstance(status, str) else (status or 0, out, err)

    return run


@pytest.fixture
def in_july(monkeypatch):
    """A trial's heading may name a month and no year, so its date depends on today's."""
    monkeypatch.setattr("dbpartition.coach.roster.trial_headings.today", lambda: date(2026, 7, 15))
