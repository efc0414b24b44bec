"""The policies and training configs that come with the package."""

from importlib.resources import files
from pathlib import Path


def shipped_policies() -> dict[str, Path]:
    """A zip, or a folder of two, for each name."""
    return {path.stem: path for path in sorted((Path(__file__).parents[1] / "policies").iterdir())}


def shipped_configs() -> dict[str, Path]:
    """Names are paths below ``zoo_configs`` without the suffix, such as ``thesis/prl``."""
    root = Path(str(files("dbpartition.zoo_configs")))
    return {path.relative_to(root).with_suffix("").as_posix(): path for path in sorted(root.rglob("*.yml"))}
