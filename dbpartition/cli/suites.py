"""From the options of ``evaluate`` to the boats that they describe. Nothing heavy is imported until then."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.harness.suites import Suite

_RACE = "DragonBoatRace-v0"


def suite_for(name: str | None, episodes: int | None, given: dict[str, Any]) -> "Suite":
    """``given`` are the options that describe boats, by their names on the command line."""
    from dbpartition.core.rules import Rules
    from dbpartition.envs.sources import generator_for, is_own, is_roster
    from dbpartition.harness.suites import drawn_suite, frozen_suite, read_suite

    if name:
        _refuse("--suite", given, given)
        return frozen_suite(name, episodes)
    if "relaxation" in given:
        given = given | {"relaxation": _relaxation(given["relaxation"])}
    count, seed = 1000 if episodes is None else episodes, given.get("seed", 0)
    generator = given.get("generator", "planted")
    if "boats" not in given and ("puzzle" in given or generator == "race"):
        return _of_puzzle(given, count, seed)
    if "set" in given and "boats" not in given:
        raise InputError(f"--set changes a puzzle: name one, as in --puzzle {_RACE}.")
    rules = Rules(**{key: given[key] for key in ("trim", "relaxation", "phase", "balance") if key in given})
    crew = {key: given[key] for key in ("paddlers", "drummer", "steer", "unit") if key in given}
    if "boats" in given:
        _refuse("--boats", given, ["generator", "puzzle", "set"])
        source, suite = "--boats", read_suite(given["boats"], rules)
        if all(batch.rules.gauges is not None for batch in suite.groups):
            _refuse("A file whose boats have their own gauges", given, ["trim", "relaxation", "balance"])
    else:
        source = f"--generator {generator}"
        _refuse(source, given, ["unit"] * is_roster(generator))
        suite = drawn_suite(generator_for(generator, **crew), rules, count, seed)
    if "boats" in given or is_own(generator):
        harmless = {"paddlers": suite.about["paddlers"], "drummer": 0, "steer": 0, "unit": "lb"}
        _refuse(source, given, [key for key, value in crew.items() if value != harmless[key]])
    return suite


def _of_puzzle(given: dict[str, Any], count: int, seed: int) -> "Suite":
    import gymnasium

    from dbpartition.envs.puzzle import Puzzle
    from dbpartition.harness.suites import drawn_suite
    from dbpartition.runtime.settings import parse_settings

    _refuse("--puzzle", given, ["unit"])
    options = {key: value for key, value in given.items() if key not in ("puzzle", "set", "seed")}
    env_id, own = environment_of(given.get("puzzle", _RACE))
    puzzle = Puzzle.of(gymnasium.spec(env_id).kwargs | own | options | parse_settings(given.get("set", [])))
    if len(set(puzzle.sizes)) > 1:
        raise InputError("That puzzle has several sizes: choose one with --paddlers.")
    return drawn_suite(puzzle.mixture(puzzle.sizes[0]), puzzle.rules, count, seed)


def environment_of(puzzle: str) -> tuple[str, dict[str, Any]]:
    """The environment and its settings in an id, a config or a run. Two phases together are the full boat."""
    import gymnasium

    if puzzle.startswith("DragonBoat") and puzzle in gymnasium.registry:
        return puzzle, {}
    if puzzle.startswith("DragonBoat") and not Path(puzzle).exists():
        ids = [name for name in gymnasium.registry if name.startswith("DragonBoat")]
        raise InputError(f'There is no environment "{puzzle}": use {", ".join(ids)}.')
    from dbpartition.learn.train.configs import read_config

    config = read_config(Path(puzzle) / "config.yml" if Path(puzzle).is_dir() else puzzle)
    *others, last = (key for key in config if key != "launch")
    return "DragonBoat-v0" if others else last, config[last].get("env_kwargs", {})


def _relaxation(text: str) -> float | list[float]:
    try:
        pounds = [float(part) for part in text.strip("()[] ").split(",")]
    except ValueError:
        raise InputError(
            f'The relaxation is "{text}": give pounds, or two for heel and trim, as in 0,5.'
        ) from None
    return pounds[0] if len(pounds) == 1 else pounds


def _refuse(source: str, given: dict[str, Any], options: Iterable[str]) -> None:
    if clashing := [f"--{option}" for option in options if option in given]:
        raise InputError(f"{source} gives the boats as they are: leave out {', '.join(clashing)}.")
