import errno
import os
import subprocess
import sys

import pytest

from dbpartition import InputError
from dbpartition.runtime.files import atomic_path, check_outputs, write_atomically, writing_in


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    write_atomically(target := tmp_path / "kept.txt", "old")

    def fail_halfway():
        with atomic_path(target) as scratch:
            scratch.write_text("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept.txt", "old")]


@pytest.mark.parametrize("private", [False, True])
def test_what_a_killed_save_leaves_is_in_sight_and_gone_after_the_next(tmp_path, private):
    target = tmp_path / "day[1].zip"
    script = (
        f"from dbpartition.runtime.files import *\nwith atomic_path({str(target)!r}, {private}): os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script], umask=0o022).returncode == 9
    [left] = tmp_path.iterdir()
    assert left.name.startswith("day[1].zip.")
    assert left.stat().st_mode & 0o777 == (0o600 if private else 0o644)
    write_atomically(target, "new")
    assert list(tmp_path.iterdir()) == [target]


def test_a_write_that_finds_no_room_names_the_file(tmp_path):
    with (
        pytest.raises(InputError, match=r"checkpoint\.zip: .*No space"),
        atomic_path(tmp_path / "checkpoint.zip"),
    ):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_full_disk_under_another_library_names_the_folder(tmp_path):
    with pytest.raises(OSError, match=tmp_path.name), writing_in(tmp_path):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_private_file_stays_private(tmp_path):
    (target := tmp_path / "lineup.json").touch(mode=0o600)
    write_atomically(target, "new")
    assert target.stat().st_mode & 0o777 == 0o600


def test_outputs_may_not_replace_inputs_or_folders(tmp_path):
    with pytest.raises(InputError, match="named twice"):
        check_outputs([tmp_path / "a"], [tmp_path / "x" / ".." / "a"])
    with pytest.raises(InputError, match="cannot write"):
        check_outputs([tmp_path])
