"""What to tell the user of a finished run: its final score, and what they would not otherwise notice."""

from dbpartition.envs.puzzle import Puzzle
from dbpartition.harness.curves import Curves, read_curves
from dbpartition.learn.train.configs import part_name, puzzle_of
from dbpartition.learn.train.monitor import score_in_words
from dbpartition.learn.train.runs import Run


def final_score(run: Run) -> str:
    """A sentence. A run of an earlier release, resumed with nothing left to do, has logged no such score."""
    phases = _phases(run)
    scores = [
        score_in_words(puzzle, _last(curves, "test/within_two"), _last(curves, "test/solved"))
        + f" ({name})" * (len(phases) > 1)
        for name, (puzzle, curves) in phases.items()
        if "test/within_two" in curves
    ]
    ending = (
        "Ended with no reward" if any(_never_rewarded(curves) for _, curves in phases.values()) else "Done"
    )
    return f"{ending}. On validation boats: {'; '.join(scores)}." if scores else f"{ending}."


def remarks(run: Run) -> list[str]:
    found = [
        f"No step of {name} earned a reward, so it had none to learn from. {_advice(puzzle, curves)}"
        for name, (puzzle, curves) in _phases(run).items()
        if _never_rewarded(curves)
    ]
    if len(run.env_ids) > 1 and not run.full_zip_path.exists():
        found.append(
            "There is no full.zip, which joins only dbpartition's Q-networks with their own extractor and no "
            f"wrappers. The folder {run.folder} plays the whole boat, in evaluate and in load_policy."
        )
    return found


def _phases(run: Run) -> dict[str, tuple[Puzzle, Curves]]:
    curves = read_curves(run.folder)
    return {
        part_name(env_id): (puzzle_of(run.config, env_id), curves.get(part_name(env_id), {}))
        for env_id in run.env_ids
    }


def _last(curves: Curves, name: str) -> float:
    return curves[name][max(curves[name])]


def _never_rewarded(curves: Curves) -> bool:
    """An algorithm that plays in its own way logs no rewards, and is judged by its validation boats."""
    points = curves.get("train/rewarded") or curves.get("test/solved")
    return bool(points) and not any((points or {}).values())


def _advice(puzzle: Puzzle, curves: Curves) -> str:
    solvable = _last(curves, "test/solvable") if "test/solvable" in curves else 1.0
    if solvable < 0.5:
        return (
            f"Only {solvable:.0%} of these crews have a perfect seating: "
            "in env_kwargs, set goal: best or a relaxation."
        )
    ways = ["a relaxation", "goal: best", "reward: shaped"][:: 1 if puzzle.goal == "solved" else 2]
    return f"Train for longer, or in env_kwargs try {' or '.join(ways)}."
