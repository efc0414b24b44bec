"""From a name, a zip or a folder to something that plays."""

from pathlib import Path
from typing import Any

from dbpartition.core.errors import InputError
from dbpartition.core.shipped import shipped_policies
from dbpartition.core.swaps import Phase
from dbpartition.learn.load.trusted import load_trusted
from dbpartition.learn.load.zips import NeedsTrust, read_policy
from dbpartition.learn.players.sb3_agent import SB3Agent
from dbpartition.learn.players.two_phase import TwoPhasePlayer
from dbpartition.learn.train.runs import Run


def load_player(path_or_name: str | Path, trust: bool = False) -> Any:
    """Even with ``trust``, a zip is unpickled only if it cannot be loaded without."""
    players = [_player(path, str(path_or_name), trust) for path in policy_zips(path_or_name)]
    return TwoPhasePlayer(*players) if len(players) == 2 else players[0]


def sampling(
    player: Any, name: str, sample: bool = False, best_of: int = 1, temperature: float = 1.0, seed: int = 0
) -> Any:
    """A loaded player's network under :class:`SB3Agent`, with these settings. Of two phases, each has them."""
    settings: Any = sample, best_of, temperature, seed
    if isinstance(player, TwoPhasePlayer):
        return TwoPhasePlayer(*(sampling(phase, name, *settings) for phase in player.phases.values()))
    return SB3Agent(player.policy, getattr(player, "wrappers", None), name, *settings)


def needs_trust(path_or_name: str | Path) -> bool:
    try:
        load_player(path_or_name)
    except NeedsTrust:
        return True
    return False


def _player(path: Path, name: str, trust: bool) -> Any:
    try:
        return read_policy(path).player(name)
    except NeedsTrust:
        if not trust:
            raise
    return load_trusted(path, name)


def policy_zips(path_or_name: str | Path) -> list[Path]:
    """A text that names a shipped policy means that policy, whatever lies in the working folder."""
    shipped, path = shipped_policies(), Path(path_or_name)
    if isinstance(path_or_name, str):
        path = shipped.get(path_or_name, path)
    if not path.exists():
        raise InputError(
            f'"{path_or_name}" is neither a file, a folder, nor a shipped policy ({", ".join(shipped)}).'
        )
    if not path.is_dir():
        return [path]
    if (path / "policy.zip").exists():
        return [path / "policy.zip"]
    pair = [path / f"{phase}.zip" for phase in (Phase.LEFT_RIGHT, Phase.FRONT_BACK)]
    if not (found := [member for member in pair if member.exists()]):
        raise InputError(f"{path} holds no policy.zip, left_right.zip or front_back.zip.")
    # A run that was asked for one phase is whole with one zip; any other folder has lost one.
    if len(found) == 1 and not ((path / "config.yml").exists() and len(Run(path).env_ids) == 1):
        raise InputError(
            f"{path} holds {found[0].name} without the other phase; to play one phase, name its zip."
        )
    return found
