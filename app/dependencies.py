"""Fetching what the app is made of, each file by the hash that is pinned for it."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

APP = Path(__file__).parent
NODE_MODULES = APP / "node_modules"
CACHE = APP.parent / "build" / "app"

_PLATFORMS = (
    "pyemscripten_2026_0_wasm32",
    # MarkupSafe has no wheel for the first. It runs without its compiled part.
    "manylinux2014_x86_64",
)


def digest(*files: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def install_node_modules(folder: Path = APP) -> None:
    stamp = folder / "node_modules" / f".installed-{digest(folder / 'package-lock.json')}"
    if stamp.exists():
        return
    if (npm := shutil.which("npm")) is None:
        sys.exit("Building the app needs Node.js 18 or later, with npm.")
    subprocess.run([npm, "ci", "--loglevel=error"], cwd=folder, check=True)
    stamp.touch()


def wheels() -> list[Path]:
    folder = CACHE / f"wheels-{digest(APP / 'requirements.txt')}"
    if not folder.exists():
        partial = CACHE / "downloading"
        shutil.rmtree(partial, ignore_errors=True)
        options = [f"--platform={platform}" for platform in _PLATFORMS]
        options += ["--python-version=3.14", "--only-binary=:all:", "--no-deps", "--require-hashes"]
        options += ["--quiet", f"--requirement={APP / 'requirements.txt'}", f"--dest={partial}"]
        subprocess.run([sys.executable, "-m", "pip", "download", *options], check=True)
        partial.rename(folder)
    return sorted(folder.glob("*.whl"))
