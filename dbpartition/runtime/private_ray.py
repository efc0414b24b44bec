"""Keeping a private Ray cluster on this machine. This alone uses Ray's private names: see its range in setup.cfg."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def on_loopback() -> Iterator[None]:
    """Ray nodes started in this block listen on 127.0.0.1 alone and contact nothing outside."""
    with patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0"):
        # Ray's API server asks cloud metadata addresses where it runs, even with statistics and the
        # dashboard off. It has no switch, and tasks do not need it.
        no_server = patch("ray._private.node.Node.start_api_server")
        with no_server, patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False):
            yield
