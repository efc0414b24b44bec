"""What both workers have loaded when they start from a snapshot of Python's memory."""

import gc
import json
import random
import sys
from importlib import import_module
from types import ModuleType

from dbpartition.web.device.tab import use_compiled_templates
from dbpartition.web.markup import TEMPLATES


def load_all() -> str:
    """Load the modules and the templates, and return the modules' files as a JSON list.

    Nothing that this loads may hold on to a script's object, an open file or the time.
    """
    for module in ("web.device.jobs", "editor.jobs", "coach.planner"):
        import_module(f"dbpartition.{module}")
    use_compiled_templates()
    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)
    gc.collect()
    gc.freeze()
    return json.dumps(
        [vars(module).get("__file__") for module in sys.modules.values() if isinstance(module, ModuleType)]
    )


def wake() -> None:
    """Or every start would draw the same numbers."""
    random.seed()
