"""The boats that every agent gets: drawn from a seed, read from a file, or frozen in the package."""

from dbpartition.harness.suites.files import read_suite
from dbpartition.harness.suites.frozen import frozen_suite, frozen_suites
from dbpartition.harness.suites.suite import MAX_BOATS, Batch, Suite, drawn_suite

__all__ = ["MAX_BOATS", "Batch", "Suite", "drawn_suite", "frozen_suite", "frozen_suites", "read_suite"]
