import asyncio
import os

import pytest

from dbpartition.coach import planner
from dbpartition.coach.model.plan import as_plan
from dbpartition.core.errors import InputError
from dbpartition.editor import jobs
from dbpartition.web.process_runner import ProcessRunner
from dbpartition.web.worker import Worker
from tests.editor.boats import eight


def test_a_worker_that_dies_is_reported_and_replaced():
    async def jobs_in_turn(worker):
        first = asyncio.create_task(worker.run("Seating", lambda progress: os._exit(1)))
        await asyncio.sleep(0)
        with pytest.raises(InputError, match="Seating is still under way"):
            await worker.run("Repairing", jobs.repair)
        with pytest.raises(InputError, match="ended unexpectedly"):
            await first
        return await worker.run("Repairing", jobs.repair, as_plan(eight()), 1, ["Bob"], None)

    worker = Worker(ProcessRunner())
    try:
        assert asyncio.run(jobs_in_turn(worker)).saved == planner.repair(eight(), ["Bob"])
    finally:
        worker.runner.kill()
