import os
import socket

import pytest

from dbpartition import InputError
from dbpartition.runtime import workers
from dbpartition.runtime.workers import Workers


def test_a_dead_workers_task_is_retried_and_a_hopeless_one_reported(tmp_path):
    def task(kind):
        marker = tmp_path / kind
        first_try = not marker.exists()
        marker.touch()
        if kind == "always dies" or (kind == "dies once" and first_try):
            os._exit(1)
        return os.getpid() and kind

    kinds = ["always dies", "dies once", "fine"]
    with Workers(jobs=2) as pool:
        outcomes = dict(pool.outcomes(task, [(kind,) for kind in kinds]))
    assert isinstance(outcomes[0], Exception)
    assert [outcomes[1], outcomes[2]] == kinds[1:]


def test_bad_input_is_not_tried_again():
    calls = []

    def refuse():
        calls.append(1)
        raise InputError("no")

    with pytest.raises(InputError):
        Workers().map(refuse, [()])
    assert calls == [1]


def test_without_ray_the_flag_says_what_to_install(monkeypatch):
    monkeypatch.setattr(workers, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .*\[ray\]"):
        Workers(ray="local")


def test_an_address_where_nothing_listens_is_refused_at_once():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with (
            pytest.raises(InputError, match="Cannot reach"),
            Workers(ray=f"127.0.0.1:{unused.getsockname()[1]}"),
        ):
            pass
