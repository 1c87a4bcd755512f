"""The Python side of the page: Pyodide, with the package installed in it and compiled ahead of time."""

from __future__ import annotations

import gzip
import hashlib
import shutil
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from hatchling.builders.wheel import WheelBuilder

from mcpconf_build import BUILD, NODE_MODULES, ROOT, run, run_module

HERE = Path(__file__).parent
PYODIDE = NODE_MODULES / "pyodide"
PYODIDE_PYTHON = "3.14"
# Not in requirements.lock: it only ever runs inside Pyodide, and does not install on Python 3.11.
MICROPIP = "micropip==0.11.1"


class Wheels(NamedTuple):
    micropip: Path
    dependencies: list[Path]


def compress(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def _cached(name: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """The folder build/NAME, filled by `make` unless it was already made from the same inputs."""
    folder = BUILD / name
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in [Path(__file__), *inputs])).hexdigest()
    stamp = folder / f"{digest}.stamp"
    if not stamp.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.touch()
    return folder


def own_wheel() -> Path:
    """Build the package's wheel, which also compiles its catalogues in the checkout."""
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(BUILD), versions=["standard"])
    return Path(wheel)


def downloaded_wheels() -> Wheels:
    """The pure-Python wheels of micropip and of the package's dependencies, at their pinned versions."""
    project, pins = ROOT / "pyproject.toml", ROOT / "requirements.lock"

    def download(folder: Path) -> None:
        dependencies = tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"]
        pure = ("--python-version", PYODIDE_PYTHON, "--platform", "any", "--only-binary", ":all:")
        run_module("pip", "download", "--quiet", *pure, "--constraint", pins, "--dest", folder, MICROPIP, *dependencies)

    wheels = sorted(_cached("wheels", [project, pins], download).glob("*.whl"))
    [micropip] = [wheel for wheel in wheels if wheel.name.startswith("micropip-")]
    return Wheels(micropip, [wheel for wheel in wheels if wheel != micropip])


def payloads() -> dict[str, bytes]:
    """The gzipped files that js/worker.js starts Python from."""
    micropip, dependencies = downloaded_wheels()
    wheels = [own_wheel(), *dependencies]
    driver = HERE / "run_pack.mjs"

    def pack(folder: Path) -> None:
        print("Installing the package in Pyodide ...", flush=True)
        run("node", driver, folder, micropip, *wheels)
        shutil.copy(PYODIDE / "pyodide.asm.wasm", folder)
        for path in list(folder.iterdir()):
            path.with_name(f"{path.name}.gz").write_bytes(compress(path.read_bytes()))

    folder = _cached("runtime", [*wheels, driver, *sorted(HERE.glob("*.py")), ROOT / "package-lock.json"], pack)
    return {path.stem: path.read_bytes() for path in sorted(folder.glob("*.gz"))}
