"""The code and data that a config rests on, so that a sweep can tell when its results have gone stale."""

import ast
import hashlib
import re
import site
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from dbpartition.envs.sources import ROSTER, is_roster
from dbpartition.learn.load.players import policy_zips

TRAINING = "core", "agents", "envs", "learn"
JUDGING = *TRAINING, "harness"
"""The folders of this package whose code decides each."""

_LIBRARIES = {"dbpartition", "gymnasium", "numpy", "rl_zoo3", "sb3_contrib", "stable_baselines3", "torch"}


class Inputs(NamedTuple):
    """A ``digest`` of some code and data, and when the last of the user's own files among them ``changed``."""

    digest: str
    changed: float


def inputs_of(settings: dict[str, Any], folders: tuple[str, ...]) -> Inputs:
    """These ``folders`` of the package, the user's modules that ``settings`` name or reach, and the files named."""
    texts = list(_texts(settings))
    files = sorted(
        _modules_named([text for _, text in texts]) | {*(p for pair in texts for p in _data(*pair))}
    )
    digest = hashlib.sha256(b"".join(map(_package_digest, folders)))
    for content in sorted(map(_file_digest, files)):  # A project that is moved is the same project.
        digest.update(content)
    return Inputs(digest.hexdigest()[:10], max((path.stat().st_mtime for path in files), default=0.0))


@cache
def _package_digest(folder: str) -> bytes:
    return b"".join(map(_file_digest, sorted((Path(__file__).parents[1] / folder).rglob("*.py"))))


def _file_digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _texts(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Every text among some settings, with the key that it stands under. A wrapper's name is itself a key."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, own in value.items():
            yield from [("", str(name)), *_texts(own, str(name))]
    elif isinstance(value, list | tuple):
        for own in value:
            yield from _texts(own, key)


def _data(key: str, text: str) -> Iterator[Path]:
    """A roster, a data set, a teacher's zips, or any other file that a setting names."""
    if key == "dataset":
        from dbpartition.envs.datasets import dataset_folder

        yield from (path for path in dataset_folder(text).rglob("*") if path.is_file())
    elif key:
        for name in {text.removeprefix(ROSTER) if is_roster(text) else text, *re.split("[,=]", text)}:
            with suppress(OSError, ValueError, RuntimeError):  # Most texts are no path at all.
                if (path := Path(name).expanduser()).is_file():
                    yield path
                elif key == "teacher" and path.is_dir():
                    yield from policy_zips(path)


def _modules_named(texts: list[str]) -> set[Path]:
    """Their sources, and those of all that they import, short of the standard library and installed packages."""
    dotted = r"[A-Za-z_]\w*(?:[.:]\w+)+"
    imported = r"""(?<=import__\(['"])[\w.]+|(?<=import_module\(['"])[\w.]+"""
    waiting = [name.partition(":")[0] for text in texts for name in re.findall(f"{imported}|{dotted}", text)]
    named = {name.partition(".")[0] for name in waiting}
    found: set[Path] = set()
    while waiting:
        for spec in _specs(waiting.pop(), named):
            if spec.has_location and (path := Path(str(spec.origin))) not in found:
                found.add(path)
                waiting += _imports(path, spec.parent or "")
    return found


def _specs(name: str, named: set[str]) -> Iterator[ModuleSpec]:
    """Of each package and module along a dotted name, found without running any.

    An installed package counts as the user's only if it is among those that the config has ``named``.
    """
    top, *rest = name.split(".")
    if top in _LIBRARIES or top in sys.stdlib_module_names or top == "__main__":
        return
    spec = find_spec(top)
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    if (
        spec
        and top not in named
        and any(Path(spec.origin or "").is_relative_to(place) for place in installed)
    ):
        return
    while spec:
        yield spec
        if not rest or not spec.submodule_search_locations:
            return
        places, part = list(spec.submodule_search_locations), rest.pop(0)
        full_name = f"{spec.name}.{part}"
        # Asked for the full name, a package with no __init__.py would need its parent imported.
        if spec := PathFinder.find_spec(part, places):
            spec.name = full_name


def _imports(path: Path, package: str) -> list[str]:
    """The dotted names that a source file imports. One that does not parse will be reported by the training."""
    names = []
    with suppress(SyntaxError, ValueError, ImportError):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                names += [f"{module}.{alias.name}" for alias in node.names]
    return names
