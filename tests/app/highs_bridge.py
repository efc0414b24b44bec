"""The app's solver for tests that run outside a browser: the same module, script and WebAssembly, under Node.

As a plugin, it gives any of the planner's tests that solver: ``pytest -p tests.app.highs_bridge tests/coach/planner``.
"""

import atexit
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from app.dependencies import install_node_modules
from dbpartition.coach.planner.search import goal_solver
from tests.app.hosting import turn_to_build


@cache
def _node():
    with turn_to_build():
        install_node_modules()
    script = Path(__file__).with_name("highs_lines.mjs")
    node = subprocess.Popen(["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(node.communicate)
    return node


def run(question):
    print(question, file=_node().stdin, flush=True)
    return _node().stdout.readline()


sys.modules["highs_js"] = sys.modules[__name__]
highs = import_module("dbpartition.solver.highs")


def pytest_configure():
    goal_solver.solver = lambda: highs.solve
