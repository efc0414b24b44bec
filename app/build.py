"""Write the app as a static site. It needs Python with pip, and Node.js with npm."""

import argparse
import base64
import hashlib
import json
import shutil
import sys
import zipfile
from itertools import product
from pathlib import Path

from app import dependencies, licences, packs, patches, preloads
from app.dependencies import APP, CACHE, NODE_MODULES

FROM_NPM = {
    # As .js, since some hosts do not know that .mjs is a script.
    "pyodide.js": "pyodide/pyodide.mjs",
    "pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "highs.js": "highs/build/highs.mjs",
    "highs.wasm": "highs/build/highs.wasm",
}
FROM_WHEELS = {
    "cjk.ttc": ".ttc",
    **{f"Roboto-{weight}.woff2": f"/Roboto-{weight}.woff2" for weight in ("Regular", "Medium", "Bold")},
}
"""Each file, by how its path in a wheel ends."""

ON_DEMAND = ("cjk.ttc",)
SERVICE_WORKER = "service-worker.js"
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def build(target: Path) -> None:
    if target.exists() and any(target.iterdir()) and not (target / "own.pack").exists():
        sys.exit(f"{target} holds something else than the app, and was left alone.")
    dependencies.install_node_modules()
    wheels = dependencies.wheels()
    stdlib, python = packs.compile_all(wheels)

    shutil.rmtree(site := CACHE / "site", ignore_errors=True)
    shutil.copytree(packs.PACKAGE / "web" / "static", site, ignore=shutil.ignore_patterns("socket.js"))
    shutil.copytree(APP / "static", site, dirs_exist_ok=True, ignore=shutil.ignore_patterns(SERVICE_WORKER))
    shutil.move(python / "templates" / "index.html", site)
    preloads.add_preloads(site / "index.html")
    # In a folder, so the service worker leaves the crew's page alone, and an old app never answers a new link.
    shutil.move(python / "templates" / "crew", site)
    _copy_third_parties(wheels, site)
    packs.write_stdlib(stdlib, site)
    packs.write_packs(python, site)
    (site / "licences.txt").write_text(licences.text(wheels), "utf-8")
    write_service_worker(site)
    licences.copy_sources(wheels, site / "sources")
    shutil.copy(patches.__file__, site / "sources")
    shutil.rmtree(target, ignore_errors=True)
    shutil.move(site, target)


def _copy_third_parties(wheels: list[Path], site: Path) -> None:
    for name, source in FROM_NPM.items():
        shutil.copyfile(NODE_MODULES / source, site / name)
    patches.patch(site / "pyodide.asm.js", patches.PYODIDE)
    patches.patch(site / "highs.js", patches.HIGHS)
    lock = json.loads((NODE_MODULES / "pyodide" / "pyodide-lock.json").read_text())
    (site / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as files:
            for member, (name, ending) in product(files.namelist(), FROM_WHEELS.items()):
                if member.endswith(ending):
                    (site / name).write_bytes(files.read(member))


def write_service_worker(site: Path) -> None:
    """It lists every file's hash, so any change makes it a new version."""
    files = {}
    for path in sorted(site.iterdir()):
        if path.is_file() and path.name != SERVICE_WORKER:
            content = path.read_bytes()
            files[path.name] = {
                "hash": f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}",
                "size": len(content),
                "type": TYPES.get(path.suffix, "application/octet-stream"),
                "onDemand": path.name in ON_DEMAND,
            }
    script = (APP / "static" / SERVICE_WORKER).read_text("utf-8")
    listing = json.dumps(files)
    version = hashlib.sha256(listing.encode()).hexdigest()[:16]
    heading = f'const FILES = {listing};\nconst VERSION = "{version}";\n'
    (site / SERVICE_WORKER).write_text(heading + script, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=APP.parent / "site")
    site = parser.parse_args().site
    build(site)
    print(f"The app is in {site}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {site}")


if __name__ == "__main__":
    main()
