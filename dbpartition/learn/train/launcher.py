"""Training a run with a process for each phase, a progress bar, and a clean stop on Ctrl-C."""

import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from rich.console import Console
from rich.progress import Progress, TextColumn

from dbpartition.core.errors import InputError
from dbpartition.learn.train.configs import part_name
from dbpartition.learn.train.phases import Report, join_phases, train_phase
from dbpartition.learn.train.runs import Run
from dbpartition.runtime.processes import Process, ProcessDied
from dbpartition.runtime.workers import Workers

_SECONDS_BETWEEN_REPORTS = 0.5
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def launch(run: Run, device: str = "cpu", workers: Workers | None = None) -> bool:
    """Train what is left of the run. False means that it was stopped, with its checkpoints saved."""
    stop: list[int] = []
    handlers = [signal.signal(number, lambda number, _: stop.append(number)) for number in _STOP_SIGNALS]
    columns = (*Progress.get_default_columns(), TextColumn("{task.fields[status]}"))
    try:
        with Progress(*columns, console=Console(stderr=True), refresh_per_second=2) as progress:
            bars = {
                env_id: progress.add_task(part_name(env_id), total=1, status="") for env_id in run.env_ids
            }

            def show(env_id: str, share: float, status: str) -> bool:
                progress.update(bars[env_id], completed=share, status=status)
                return not stop

            if len(bars) > 1:
                return _side_by_side(run, device, show)
            (only,) = bars
            return train_phase(run, only, device, lambda share, status: show(only, share, status), workers)
    finally:
        for number, handler in zip(_STOP_SIGNALS, handlers, strict=True):
            signal.signal(number, handler)


def _side_by_side(run: Run, device: str, show: Callable[[str, float, str], bool]) -> bool:
    """If one phase fails, the other saves a checkpoint and stops."""
    failed = threading.Event()

    def train(env_id: str) -> bool:
        def listen(share: float, status: str) -> bool:
            return show(env_id, share, status) and not failed.is_set()

        try:
            with Process() as process:
                return process.run_reporting(listen, _train_elsewhere, run, env_id, device)
        except BaseException as error:
            failed.set()
            if isinstance(error, ProcessDied):
                raise InputError(f"The training of {part_name(env_id)} was killed.") from None
            raise

    with ThreadPoolExecutor(len(run.env_ids)) as threads:
        finished = list(threads.map(train, run.env_ids))
    join_phases(run)
    return all(finished)


def _train_elsewhere(report: Report, run: Run, env_id: str, device: str) -> bool:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # The launcher hears it too, and asks for a clean stop.
    reported = 0.0

    def now_and_then(share: float, status: str) -> bool:
        nonlocal reported
        if time.monotonic() - reported < _SECONDS_BETWEEN_REPORTS and share < 1:
            return True
        reported = time.monotonic()
        return report(share, status)

    return train_phase(run, env_id, device, now_and_then)
