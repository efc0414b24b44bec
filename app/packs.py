"""The app's Python, compiled ahead and packed. Compiling it on the phone would double the time to start."""

import gzip
import hashlib
import io
import json
import lzma
import re
import shutil
import subprocess
import zipfile
from collections.abc import Iterable
from pathlib import Path

from app.dependencies import APP, CACHE, NODE_MODULES, digest

PACKAGE = APP.parent / "dbpartition"
OWN_FOLDERS = ("coach", "core", "editor", "runtime", "solver", "web")

PACKS = {
    "own.pack": ("dbpartition", "templates"),  # Apart, so that most updates are small.
    "editor.pack": ("annotated_types", "jinja2", "markupsafe", "pydantic", "segno", "typing_"),
    "reading.pack": ("chardet", "dateutil", "python_calamine", "python_dateutil", "six"),
    "printing.xz": ("defusedxml", "fontTools", "fonts/", "fpdf", "uharfbuzz", "xlsxwriter"),
}
"""How the paths in each begin. The last is smaller, but slower to unpack, and so waits for the first sheet."""

UNUSED_IN_WHEELS = re.compile(
    r"""(noto_cjk_sans_otc|xstatic)/ | .*\.(dist-info|data)/ | .*\.(c|cc|h|pxd|pyi|pyx|typed|yaml)$
    | pydantic/(v1/|mypy) | dateutil/(zoneinfo/|rrule) | markupsafe/_speedups | segno/(cli|helpers)
    | fontTools/(cu2qu|diff|merge|mtiLib|qu2cu|t1Lib|ufoLib|voltLib)/ | fontTools/feaLib/(builder|lexer|parser)
    | fontTools/varLib/(avar|interpolat|mutator|plot)""",
    re.VERBOSE,
)
UNUSED_IN_STDLIB = re.compile(
    r"""(_pyrepl|multiprocessing|sqlite3|wsgiref|xmlrpc)/ | logging/(config|handlers) | http/(cookie|server)
    | (_pydatetime|_pydecimal|_pyio|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|profile|pstats)\.py
    | (pydoc|smtplib|socketserver|trace)\.py""",
    re.VERBOSE,
)


def compile_all(wheels: Iterable[Path]) -> tuple[Path, Path]:
    """The folders of the standard library and of all else. Only what has changed is compiled again."""
    stage = CACHE / f"stage-{digest(APP / 'package-lock.json', APP / 'requirements.txt', Path(__file__))}"
    if not stage.exists():
        for earlier in (*CACHE.glob("stage-*"), CACHE / "unpacking"):
            shutil.rmtree(earlier, ignore_errors=True)
        _unpack(wheels, CACHE / "unpacking")
        (CACHE / "unpacking").rename(stage)
    _copy_own(stage / "app" / "dbpartition")
    shutil.rmtree(stage / "app" / "templates", ignore_errors=True)
    subprocess.run(["node", APP / "compile.js", stage], check=True)
    return stage / "stdlib", stage / "app"


def _unpack(wheels: Iterable[Path], stage: Path) -> None:
    _extract(NODE_MODULES / "pyodide" / "python_stdlib.zip", stage / "stdlib", UNUSED_IN_STDLIB)
    for wheel in wheels:
        _extract(wheel, stage / "app", UNUSED_IN_WHEELS)
    (fonts := stage / "app" / "fonts").mkdir()
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(NODE_MODULES / "dejavu-fonts-ttf" / "ttf" / name, fonts)


def _extract(archive: Path, folder: Path, unused: re.Pattern[str]) -> None:
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder, [name for name in files.namelist() if not unused.match(name)])


def _copy_own(target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    for folder in OWN_FOLDERS:
        shutil.copytree(
            PACKAGE / folder, target / folder, ignore=shutil.ignore_patterns("__pycache__", "static")
        )
    (target / "__init__.py").touch()  # The real one is for researchers: it registers the environments.


def _contents(folder: Path) -> dict[str, bytes]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def write_stdlib(folder: Path, site: Path) -> None:
    """The zip that Pyodide wants, compressed as a whole, which is smaller than file by file."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in _contents(folder).items():
            archive.writestr(zipfile.ZipInfo(name), content)  # With no date, so that builds repeat.
    _write_compressed(site / "stdlib.pack", buffer.getvalue())


def write_packs(folder: Path, site: Path) -> None:
    """A pack is a line of JSON with each file's name and size, and then the files."""
    left = _contents(folder)
    for pack, beginnings in PACKS.items():
        files = {name: left.pop(name) for name in list(left) if name.startswith(beginnings)}
        index = json.dumps([[name, len(content)] for name, content in files.items()])
        _write_compressed(site / pack, b"".join([index.encode(), b"\n", *files.values()]))
    if left:
        raise SystemExit(f"{next(iter(left))} is in no pack: add it to PACKS in {__file__}.")


def _write_compressed(path: Path, content: bytes) -> None:
    """Compressing takes most of a second build's time, and so is remembered."""
    kept = CACHE / f"{path.name}-{hashlib.sha256(content).hexdigest()[:16]}"
    if not kept.exists():
        for earlier in CACHE.glob(f"{path.name}-*"):
            earlier.unlink()
        path.write_bytes(
            lzma.compress(content) if path.suffix == ".xz" else gzip.compress(content, 7, mtime=0)
        )
        path.rename(kept)
    shutil.copy(kept, path)
