"""Training a run with a process for each phase, a progress bar, and a clean stop on Ctrl-C."""

import multiprocessing
import signal
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from typing import Any

from rich.console import Console
from rich.progress import Progress, TextColumn

from dbpartition.core.errors import InputError
from dbpartition.learn.runs import Run, part_name
from dbpartition.learn.training import train_phase
from dbpartition.runtime.workers import Workers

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
    context, pipes, processes = multiprocessing.get_context("spawn"), {}, []
    # The children inherit this, so that a Ctrl-C while they are still importing leaves them to us.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    for env_id in run.env_ids:
        ours, theirs = context.Pipe()
        processes.append(context.Process(target=_child, args=(run, env_id, device, theirs)))
        processes[-1].start()
        theirs.close()
        pipes[ours] = env_id
    signal.signal(signal.SIGINT, handler)
    outcomes: list[Any] = []
    while pipes:
        ready: list[Any] = wait(list(pipes))
        for pipe in ready:
            try:
                message = pipe.recv()
            except (EOFError, ConnectionError):
                message = InputError(f"The training of {part_name(pipes[pipe])} was killed.")
            if isinstance(message, tuple):
                pipe.send(show(pipes[pipe], *message) and all(outcome is True for outcome in outcomes))
            else:
                outcomes.append(message)
                del pipes[pipe]
    for process in processes:
        process.join()
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
    return all(outcomes)


def _child(run: Run, env_id: str, device: str, pipe: Connection) -> None:
    """Asks the parent twice a second whether to go on, and stops too if the parent is gone."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    asked = 0.0

    def report(share: float, status: str) -> bool:
        nonlocal asked
        if time.monotonic() - asked < 0.5 and share < 1:
            return True
        asked = time.monotonic()
        try:
            pipe.send((share, status))
            return pipe.recv()
        except (EOFError, ConnectionError):
            return False

    try:
        outcome: Any = train_phase(run, env_id, device, report)
    except (InputError, OSError) as error:
        outcome = error
    try:
        pipe.send(outcome)
    except ConnectionError:
        sys.exit(1)
