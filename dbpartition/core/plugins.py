"""Finding a user's own object by the name ``module:object``."""

import pkgutil
import re
from typing import Any

from dbpartition.core.errors import blamed_on


def names_an_object(name: object) -> bool:
    return isinstance(name, str) and bool(re.fullmatch(r"[\w.]+:[\w.]+", name))


def resolve(name: str) -> Any:
    with blamed_on(f"Cannot load {name}"):
        return pkgutil.resolve_name(name)
