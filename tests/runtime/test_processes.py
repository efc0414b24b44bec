import os
import subprocess
import sys
import threading
import time
from multiprocessing.connection import Connection

import psutil
import pytest

from dbpartition.runtime.processes import Process, ProcessDied


def test_a_task_reports_and_hears_the_answers():
    with Process() as process:
        answers = process.run_reporting(pow, lambda report, top: [report(2, n) for n in range(top)], 3)
    assert answers == [1, 2, 4]


def test_a_crash_a_timeout_and_a_kill_each_leave_a_process_that_works():
    with Process() as process:
        with pytest.raises(ProcessDied):
            process.run(os._exit, 1)
        with pytest.raises(TimeoutError):
            process.run(time.sleep, 600, timeout=0.1)
        killer = threading.Thread(target=process.kill)
        with pytest.raises(ProcessDied):
            process.run_reporting(killer.start, lambda report: report() or time.sleep(600))
        with pytest.raises(ZeroDivisionError):
            process.run(divmod, 1, 0)
        assert process.run(os.getpid) != os.getpid()


def test_an_unguarded_script_runs_once_and_its_process_ends_with_it(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import os\n"
        "from dbpartition.runtime.processes import Process\n"
        "process = Process()\n"
        "print(process.run(os.getpid), flush=True)\n"
        "os._exit(0)\n"
    )
    # Reading the output to its end waits for the other process, which holds it too.
    [pid] = subprocess.run([sys.executable, script], capture_output=True, timeout=120).stdout.split()
    alive = {process.pid for process in psutil.process_iter(["status"]) if process.info["status"] != "zombie"}
    assert int(pid) not in alive


def test_a_process_killed_halfway_through_its_result_is_noticed():
    def task():
        def die_midway(connection, data, *rest):
            os.write(connection.fileno(), bytes(data)[:10])
            os._exit(1)

        Connection._send = die_midway
        return bytes(100)

    with Process() as process, pytest.raises(ProcessDied):
        process.run(task, timeout=60)
