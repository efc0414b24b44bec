import pytest

from dbpartition import InputError
from dbpartition.runtime.files import atomic_path, check_outputs, write_atomically


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    write_atomically(target := tmp_path / "kept.txt", "old")

    def fail_halfway():
        with atomic_path(target) as scratch:
            scratch.write_text("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept.txt", "old")]


def test_a_private_file_stays_private(tmp_path):
    (target := tmp_path / "lineup.json").touch(mode=0o600)
    write_atomically(target, "new")
    assert target.stat().st_mode & 0o777 == 0o600


def test_outputs_may_not_replace_inputs_or_folders(tmp_path):
    with pytest.raises(InputError, match="named twice"):
        check_outputs([tmp_path / "a"], [tmp_path / "x" / ".." / "a"])
    with pytest.raises(InputError, match="cannot write"):
        check_outputs([tmp_path])
